"""A grid as a picture: one scene, and an output for each medium."""
