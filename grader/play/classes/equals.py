"""Finding a new object that the reference calls equal to one that has been used."""

import ast
from collections.abc import Iterator, Sequence
from contextlib import suppress

from grader.assignment.inputs import Values
from grader.play.classes.lines import INIT, Interface, Line, Lines, outcomes_of
from grader.run.session import Session
from grader.run.transcript import Outcome

State = tuple[Lines, str]  # a sequence, and the variable of the object that it leaves


def equals(
    session: Session, interface: Interface, states: Sequence[State], accepted: Sequence[Values]
) -> Iterator[tuple[State, Values]]:
    """Each state that has an equal, with its arguments: the object's own values, or some that are `accepted`."""
    shapes, lengths = interface.shapes(INIT), interface.lengths(INIT)
    looks = [(*lines, Line(f"tuple(getattr({target}, '__dict__', dict()).values())", "")) for lines, target in states]
    tries: list[tuple[State, Values, Lines]] = []
    for (lines, target), run in zip(states, outcomes_of(session, looks), strict=True):
        own = _literal(run[-1])
        if any(isinstance(value, float) for value in own):
            continue  # another right way to work it out may differ in the last place
        own = own[: len(shapes)]
        is_described = len(own) in lengths and all(shape.fits(each) for shape, each in zip(shapes, own, strict=False))
        # The second line is the only one to fail if the constructor refuses the object's own values.
        searches = (
            Line(f"next((each,) for each in {pool!r} if {target} == {interface.name}(*each))", "")
            for pool in (list(accepted), [own] * is_described)
        )
        tries.append(((lines, target), lines[0].arguments, (*lines, *searches)))
    for (state, first, _), run in zip(tries, outcomes_of(session, [each[2] for each in tries]), strict=True):
        if (found := _literal(run[-1]) or _literal(run[-2])) and found[0] != first:
            yield state, found[0]


def _literal(outcome: Outcome) -> Values:
    with suppress(SyntaxError, ValueError):
        return tuple(ast.literal_eval(outcome.value or ""))
    return ()
