"""Pictures of a puzzle: one scene, and an output for each medium."""
