"""The player for programs that hold a secret and read guesses."""
