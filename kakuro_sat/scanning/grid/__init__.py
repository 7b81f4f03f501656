"""Find the grids on a page, and straighten them."""
