"""A book for print. `book.py` has the steps, and `interior.py` says how to add a page."""
