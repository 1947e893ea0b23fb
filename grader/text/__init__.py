"""The one reader of text: its encoding, numbers, phrases and directions, and the words of each language."""
