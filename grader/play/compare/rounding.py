"""Telling answers that rest on the rounding of floats, such as whether 110 is less than `100 * 1.1`.

Two right ways to work out a threshold may differ in the last place. A copy of the program that sets each result back to
the short decimal that it stands for shows what the arithmetic means.
"""

import ast
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cache
from typing import TypeVar

from msgspec import structs

from grader.errors import Undecided
from grader.play.compare.meaning import as_meant, rounds
from grader.play.compare.reference import Reference
from grader.play.compare.values import parsed, same
from grader.run.program import Program
from grader.run.session import Session
from grader.run.transcript import Ending, Outcome

T = TypeVar("T")
RECORDING = "is recording"  # in an assignment's memo, while its answers are gathered for a kit
ONLY_ROUNDING = (
    "differs from the reference only through the rounding of floats, as in 100 * 1.1, which is 110.00000000000001, "
    "or of a tie such as 2.5. A person has to say whether that matters."
)
_DECIMAL = re.compile(r"\d\.\d")
_TOLERANCE = 1e-9
_MORE_STEPS = 10  # since each call of a helper is one


@contextmanager
def unrounded(session: Session, inputs: Iterable[str], lean: int = 0) -> Iterator[Session | None]:
    """A session of that copy, or None if the program works out no floats from these inputs or is only a candidate."""
    program, copy = session.program, None
    if not session.is_tentative and _has_floats(program, inputs):
        with suppress(RecursionError):  # each `elif` lies inside the one before
            modules = {name: as_meant(source, lean) for name, source in program.modules.items()}
            copy = replace(program, source=as_meant(program.source, lean), modules=modules)
    if copy is None:
        yield None
    else:
        with Session(copy, structs.replace(session.limits, steps=_MORE_STEPS * session.limits.steps)) as other:
            yield other


def other_roundings(session: Session, inputs: Sequence[str]) -> Iterator[Session]:
    """The copy, and if the program rounds, those that round a tie up and down."""
    for lean in (0, 1, -1) if any(map(rounds, session.program.nodes)) else (0,):
        with unrounded(session, inputs, lean) as copy:
            if copy:
                yield copy


def if_needed(reference: Reference, ask: Callable[..., dict[int, T]], *arguments: object) -> Callable[[], dict[int, T]]:
    """Gives the reference's answer when called, so that a right program never waits for it. A kit records it."""

    @cache
    def answer() -> dict[int, T]:
        with suppress(Undecided):  # an older kit does not hold it
            return reference.answer(ask, *arguments)
        return {}

    if reference.assignment.memo.get(RECORDING):
        answer()
    return answer


def is_by_rounding(value: str, error: str, meant: Outcome) -> bool:
    """Whether the copy ends a call otherwise than with this value or this exception."""
    ending = meant.ending
    if is_too_much(ending):
        return False
    if error or ending.error:
        return error != ending.error
    with suppress(Undecided):
        return value not in ("", meant.value) and not same(parsed(value), parsed(meant.value or ""), _TOLERANCE)
    return False


def is_too_much(ending: Ending) -> bool:
    """Whether a copy broke only because it takes more steps and frames than the program."""
    return ending.kind == "limit" or ending.error in ("died", "RecursionError")


def _has_floats(program: Program, inputs: Iterable[str]) -> bool:
    constants = (node.value for node in program.nodes if isinstance(node, ast.Constant))
    is_written = any(isinstance(node, ast.Div) for node in program.nodes) or float in map(type, constants)
    is_named = "float" in program.names or not program.imports.isdisjoint({"json", "math", "statistics"})
    return is_written or is_named or any(map(_DECIMAL.search, inputs))
