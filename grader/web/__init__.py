"""The self-check that runs in a student's browser, and its export."""
