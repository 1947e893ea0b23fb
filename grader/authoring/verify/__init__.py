"""Testing a rubric against its reference, its samples and planted mistakes."""
