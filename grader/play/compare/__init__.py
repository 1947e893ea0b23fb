"""The players that compare a program or a function with the reference solution."""
