"""The puzzle, its rules and its words. Imports nothing else of ours."""

from kakuro_sat import compiling

# Every compiled module is in this package or imports it first, so the choice is made in time.
COMPILED = compiling.choose()
