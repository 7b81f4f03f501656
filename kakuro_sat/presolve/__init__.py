"""What can be settled about a puzzle without a SAT solver."""
