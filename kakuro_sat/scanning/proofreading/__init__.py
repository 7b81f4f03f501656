"""Tell puzzles from answers, check the answers, and account for all else."""
