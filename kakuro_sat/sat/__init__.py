"""SAT solvers behind one small interface. Nothing here knows Kakuro."""
