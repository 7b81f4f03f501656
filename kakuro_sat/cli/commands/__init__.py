"""One module for each command. It holds a function of the same name, which click runs."""
