"""From a puzzle to a verdict or a count."""
