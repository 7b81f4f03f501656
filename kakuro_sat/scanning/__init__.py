"""Pictures and PDFs to puzzles. `scan.py` is the way in, and the only part that needs no extra."""
