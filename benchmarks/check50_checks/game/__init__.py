"""Five games of project1's first part. check50 cannot steer randomness, so each one replaces random.random."""

import shlex
import sys

import check50

LAUNCHER = "import random, runpy, sys; random.random = lambda: float(sys.argv[1]); runpy.run_path('part1.py')"


def play(secret: int, *turns: tuple[int, str]) -> None:
    process = check50.run(shlex.join([sys.executable, "-c", LAUNCHER, str((secret - 0.5) / 10)]))
    for guess, reply in turns:
        process.stdin(str(guess)).stdout(reply)
    process.exit(0)


@check50.check()
def wins() -> None:
    """a right first guess wins"""
    play(4, (4, "You got it"))


@check50.check()
def near() -> None:
    """a near guess is almost there"""
    play(4, (6, "almost there"), (4, "You got it"))


@check50.check()
def middling() -> None:
    """a guess that is 5 away is close"""
    play(1, (6, "close"), (1, "You got it"))


@check50.check()
def far() -> None:
    """a far guess is not even close"""
    play(10, (4, "not even close"), (10, "You got it"))


@check50.check()
def loses() -> None:
    """five misses lose"""
    play(10, *[(9, "almost there")] * 4, (8, "you lose"))
