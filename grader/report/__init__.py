"""Step 5: verdicts, rendered for terminals, browsers and gradebooks."""
