"""Comparing a submission with the reference solution: the inputs, the expected values and the match."""
