"""Grading a whole class, and the output folder that keeps its results."""
