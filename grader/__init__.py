"""Playgrade grades introductory Python programs by playing them."""

__version__ = "0.4.0"
