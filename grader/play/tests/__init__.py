"""Running a student's own tests on right and wrong modules."""
