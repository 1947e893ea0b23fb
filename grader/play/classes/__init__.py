"""The player that compares a class with the reference's, over sequences of calls."""
