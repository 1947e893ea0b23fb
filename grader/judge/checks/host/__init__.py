"""Checks for a program that holds a secret and reads guesses."""

from grader.judge.checks.host import code, endings, hints, invalid, secret, start, wins
from grader.judge.checks.host.common import observe

__all__ = ["CHECKS", "observe"]

CHECKS = {
    "runs": start.runs,
    "welcome": start.welcome,
    "secret": secret.secret,
    "random": secret.random,
    "int": code.converts,
    "loop": code.loop,
    "hints": hints.hints,
    "win": wins.win,
    "count": wins.count,
    "limit": endings.limit,
    "loss": endings.loss,
    "reveal": endings.reveal,
    "invalid": invalid.invalid,
    "text": invalid.text,
}
