"""Pictures as files, and books."""
