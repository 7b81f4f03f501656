"""Pictures and PDFs to puzzles. `scan.py` is the way in, and can be imported without the extra.

A file becomes a puzzle by this path, which `grids.py` leads for each page:

1. `pages.py` gives each page as pixels, with a PDF's own text.
2. `squares.py` finds the shapes that could be cells. `lattice.py` gathers them into rows and
   columns, and straightens them. `turning.py` says which way up they are.
3. `cells.py` describes each cell: its colour, its lines (`lines.py`), and the words of ink in it
   (`ink.py`, `discs.py`, `triangles.py`). `marks.py` finds its ink wherever that stands.
4. `colouring.py` tells white cells from black ones. It weighs their looks (`appearance.py`,
   `tints.py`) with the rules (`weighing.py`), and finds where the grid ends (`borders.py`).
5. `numbers.py` tells which word is which sum. `typeset.py` reads each from the PDF's text, or else
   asks `recogniser.py`, which runs the model that `model.py` finds.
6. `choosing.py` settles the unclear sums, and `witness.py` holds the result against the pixels,
   with the help of `glyphs.py`. `reading.py` leads steps 5 and 6, and collects the doubts.
7. `fragments.py` tells a piece of a grid from a whole one, and `digit_grids.py` reads a grid that
   has no sums. `answer_key.py` gives each printed answer to its puzzle, by `captions.py`.
   `wording.py` knows what a PDF says about its grids and its key, in each language.
8. `accounting.py` sees that nothing else that was seen goes unmentioned. `scan.py` then solves
   each puzzle, and reports it in the types of `findings.py`.

Most thresholds here were set by trial, and have no theory behind them. After changing one, run the
tests and measure the accuracy again, as docs/benchmarks.md describes.
"""
