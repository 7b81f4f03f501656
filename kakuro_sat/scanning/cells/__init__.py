"""Describe each cell of a straightened grid, and tell the white ones from the black."""
