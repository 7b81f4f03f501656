"""The options that commands share, and the reading of the files that they name."""
