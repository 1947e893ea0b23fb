"""Playgrade grades introductory Python programs by playing them."""

__version__ = "0.5.0"
