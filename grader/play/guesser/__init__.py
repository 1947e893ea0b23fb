"""The player for programs that guess the player's number."""

from grader.play.guesser.description import GuesserFacts, facts
from grader.play.guesser.recognition import Guesser, find_guesser, recognise

__all__ = ["Guesser", "GuesserFacts", "facts", "find_guesser", "recognise"]
