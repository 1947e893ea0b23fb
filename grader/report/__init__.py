"""Verdicts as terminal text, pages and JSON."""
