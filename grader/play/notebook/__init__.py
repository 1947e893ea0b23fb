"""Reading what a notebook does: its search functions, its experiments and its text."""
