"""Checks for a program that holds a secret and reads guesses."""

from grader.judge.checks.host import code, endings, hints, invalid, secret, start, wins
from grader.judge.checks.host.common import observe
from grader.judge.checks.host.levels import at_each_level, can_be_lost, level

__all__ = ["CHECKS", "observe"]

CHECKS = {
    "runs": at_each_level(start.runs),
    "welcome": at_each_level(start.welcome),
    "level": level,
    "secret": at_each_level(secret.secret, None),
    "random": at_each_level(secret.random),
    "int": at_each_level(code.converts),
    "loop": at_each_level(code.loop),
    "hints": at_each_level(hints.hints),
    "win": at_each_level(wins.win, None),
    "count": at_each_level(wins.count),
    "limit": at_each_level(endings.limit, can_be_lost),
    "loss": at_each_level(endings.loss, can_be_lost),
    "reveal": at_each_level(endings.reveal, can_be_lost),
    "invalid": at_each_level(invalid.invalid),
    "again": at_each_level(invalid.again),
    "text": at_each_level(invalid.text),
}
