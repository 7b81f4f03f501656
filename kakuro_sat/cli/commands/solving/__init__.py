"""The commands under "Solve" in the help."""
