"""Turning what the players observed into verdicts."""
