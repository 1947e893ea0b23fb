"""Drafting a rubric from a solution."""
