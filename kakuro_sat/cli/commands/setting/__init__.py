"""The commands under "Set" in the help."""
