"""The review desk: a local page on which staff decide what the grader left to a person."""
