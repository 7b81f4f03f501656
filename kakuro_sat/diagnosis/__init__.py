"""What is wrong with a puzzle, in clues and cells."""
