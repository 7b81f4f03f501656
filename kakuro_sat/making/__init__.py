"""New puzzles, and mended ones."""
