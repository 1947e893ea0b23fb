"""The players, which learn what a program does by playing it."""
