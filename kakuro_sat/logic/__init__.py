"""Solving as a person does: one engine behind explain, grade and the generator."""
