"""Pictures and PDFs to puzzles. `scan.py` is the way in, and can be imported without the extra.

`pages.py` gives each page as pixels, with a PDF's own text. It then goes through four stages:

1. `grid/` finds squares that stand in rows and columns, and straightens them.
2. `cells/` describes each cell, and tells the white ones from the black.
3. `numbers/` reads the sums, settles the unclear ones, and checks them against the pixels.
4. `proofreading/` gives each printed answer to its puzzle, and names whatever was not read.

`page_reading.py` leads the stages for a page, and `grid_reading.py` collects one grid's doubts.

A threshold whose comment gives no reason was set by trial, on the benchmarks' real pictures and the
tests' drawn ones. After changing one, measure the accuracy again, as docs/benchmarks.md describes.
Lengths are in the pixels of a straightened cell, and colours in levels from 0 to 255, unless a
comment gives another unit.
"""
