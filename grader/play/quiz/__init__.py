"""Taking a quiz whose right answers are worked out from what the program prints."""
