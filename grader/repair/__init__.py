"""Proven fixes: small edits of a student's own code, which count only once the edited program has been graded."""
