"""The puzzle, its rules and its words. Imports nothing else of ours."""
