"""Formulas for other solvers, and certificates that anyone can check."""
