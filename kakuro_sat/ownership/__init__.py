"""Which files may be replaced. `rule.py` has the one rule, and every output is written by it."""
