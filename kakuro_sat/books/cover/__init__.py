"""A book's wraparound cover. design.py puts it together from the other modules here."""
