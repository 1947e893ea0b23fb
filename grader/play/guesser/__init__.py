"""The player for programs that guess the player's number."""
