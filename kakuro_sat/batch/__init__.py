"""Many puzzles: finding them, and working on them in order, here or on a cluster."""
