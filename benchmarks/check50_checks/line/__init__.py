"""Three inputs for a program that prints a line in capitals."""

import sys

import check50


def shouts(line: str) -> None:
    check50.run(f"{sys.executable} shout.py").stdin(line, prompt=False).stdout(line.upper()).exit(0)


@check50.check()
def word() -> None:
    """shouts a word"""
    shouts("hello")


@check50.check()
def words() -> None:
    """shouts two words"""
    shouts("good Morning")


@check50.check()
def digits() -> None:
    """keeps digits"""
    shouts("room 12")
