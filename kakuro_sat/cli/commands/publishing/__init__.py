"""The commands under "Publish" in the help."""
