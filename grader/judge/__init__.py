"""Step 4: observations and a rubric, turned into a verdict for each check."""
