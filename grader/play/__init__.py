"""Step 3: what a program does, learned by playing it."""
