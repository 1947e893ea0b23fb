"""Three calls of a function that gives the mean of a list."""

import shlex
import sys

import check50


def gives(numbers: list[int], mean: float) -> None:
    code = f"from mean import mean; print(mean({numbers}))"
    check50.run(shlex.join([sys.executable, "-c", code])).stdout(str(mean)).exit(0)


@check50.check()
def one() -> None:
    """the mean of one number"""
    gives([4], 4.0)


@check50.check()
def half() -> None:
    """a mean that is not whole"""
    gives([1, 2], 1.5)


@check50.check()
def negative() -> None:
    """negative numbers"""
    gives([-6, 0, -3], -3.0)
