"""The commands under "Prove" in the help."""
