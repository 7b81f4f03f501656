"""Solving as a person does: one deducer behind explain, grade and the generator."""
