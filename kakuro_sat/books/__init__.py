"""A book for print: `book.py` proves and orders the puzzles, and `interior.py` lists the parts."""
