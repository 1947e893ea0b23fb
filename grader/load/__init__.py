"""Step 1: assignments and submissions, read from disk into immutable values."""
