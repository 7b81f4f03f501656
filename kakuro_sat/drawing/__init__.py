"""Pictures of a puzzle: one scene, an output for each medium, and the pages of a book."""
