"""Small changes to code, which the search for a fix tries and `verify` plants."""
