"""Find the puzzles in a text or a workbook. `loading/` adds pictures to this.

`sources.py` gets the bytes of a file, and `passages.py` cuts them into one passage for each puzzle.
A format reads a passage into a sheet, and `puzzles.py` checks that as a puzzle.
"""
