"""Step 2: a program, its random draws and its input, run in a worker to give a transcript."""
