"""What the reference's class does in each sequence of calls."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, groupby, islice

from msgspec import Struct
from msgspec.structs import replace

from grader.errors import RubricFault
from grader.play.classes.equals import equals
from grader.play.classes.lines import INIT, TOGETHER, Interface, Line, Lines, listed_lines, outcomes_of
from grader.play.classes.plans import Planner
from grader.play.classes.thresholds import at_thresholds
from grader.play.compare.drawing import constants_of
from grader.play.compare.rounding import is_by_rounding, other_roundings, unrounded
from grader.run.session import Session
from grader.run.transcript import Outcome

RESULT = "result"  # the variable for an object that a line gives and does not keep


class ExpectedLines(Struct, frozen=True, array_like=True):
    drawn: tuple[Lines, ...]  # the shortest first
    listed: tuple[Lines, ...]
    procedures: tuple[str, ...]  # the methods that return nothing but None
    shares: bool  # whether an object depends on others before it, as with serial numbers


def expected_lines(
    session: Session, interface: Interface, examples: tuple[str | tuple[str, ...], ...], count: int
) -> ExpectedLines:
    """Each sequence, with the attributes read after each call, and what every line must give."""
    _require_class(session, interface)
    plans = listed_lines(examples, interface.name)
    for lines, outcomes in zip(plans, _outcomes(session, plans), strict=True):
        for line, outcome in zip(lines, outcomes, strict=True):
            if outcome.ending.error == "NameError":
                raise RubricFault(f"{_fault(line, outcome)} Keep the lines of one example in one list or block.")
    is_described = not examples or len(interface.methods) > 1 or interface.methods[INIT]
    drawn = _with_readings(session, interface, _plans(session, interface, count) if is_described else [])
    listed = _with_readings(session, interface, plans)
    drawn, listed = (_answered(session, each) for each in (drawn, listed))
    every = [*drawn, *listed]
    read = {line.member for line in chain(*every) if not line.is_call}
    if unread := next((name for name in interface.attributes if name not in read), None):
        raise RubricFault(f"no {interface.name} of the reference has the attribute {unread}.")
    shares = _shares_state(session, interface, every)
    calls = [line for line in chain(*every) if line.is_call]
    giving = {line.member for line in calls if line.value not in ("", "None") or _keeps_result(line)}
    procedures = tuple(sorted({line.member for line in calls if f".{line.member}(" in line.form} - giving))
    drawn = _without_rounding(session, drawn)
    drawn.sort(key=lambda lines: sum(line.is_call for line in lines))
    drawn, listed = ([freed(lines, procedures) for lines in each] for each in (drawn, listed))
    return ExpectedLines(tuple(drawn), tuple(listed), procedures, shares)


def freed(lines: Lines, procedures: Sequence[str]) -> Lines:
    """The lines, with no value asked of a method that has none to give."""
    return tuple(replace(line, value="") if line.is_call and line.member in procedures else line for line in lines)


def answer_again(session: Session, sequences: Sequence[Lines]) -> list[Lines | None]:
    """The reference's answers to sequences that were cut down, or None for one that no longer makes sense."""
    return [
        tuple(map(_answer, lines, outcomes)) if all(map(_makes_sense, lines, outcomes)) else None
        for lines, outcomes in zip(sequences, outcomes_of(session, sequences, together=1), strict=True)
    ]


def _require_class(session: Session, interface: Interface) -> None:
    if "other" in interface.methods[INIT]:
        raise RubricFault("found other among the inputs, but the first object has no other; use examples.")
    if _outcomes(session, [(Line(f"isinstance({interface.name}, type)", ""),)])[0][0].value != "True":
        raise RubricFault(f"the reference has no class named {interface.name}.")


def _plans(session: Session, interface: Interface, count: int) -> list[Lines]:
    planner = Planner(interface, count, constants_of(session.program))
    plans: list[Lines] = [(line,) for line in planner.constructions()]
    if not (starts := _accepted(session, plans)):
        raise RubricFault(f"{_fault(plans[0][0], _outcomes(session, plans[:1])[0][0])} Do the inputs fit its __init__?")
    plans += planner.openings(starts)
    makers = _makers(session, interface, plans)
    plans += _without_idling(session, list(planner.walks(makers)))
    for lines in list(at_thresholds(session, interface, plans)):
        target = next(name for name in lines[-1].names if any(line.assigns == name for line in lines))
        plans.append(planner.questioned(lines, target))
    firsts = list(dict.fromkeys(lines[:1] for lines in plans))
    accepted = [line.arguments for line in _accepted(session, firsts)]
    states = list(dict.fromkeys(planner.from_corners(accepted, makers)))
    plans += (planner.questioned(*state) for state in states)
    if "__eq__" in interface.methods:
        plans += (planner.compared(*state, values) for state, values in equals(session, interface, states, accepted))
    return list(dict.fromkeys(plans))


def _accepted(session: Session, plans: Sequence[Lines]) -> list[Line]:
    """Of these constructions, those that the reference does not refuse."""
    return [line for (line,), (outcome,) in zip(plans, _outcomes(session, plans), strict=True) if outcome.value]


def _without_idling(session: Session, plans: Sequence[Lines]) -> Iterator[Lines]:
    """The plans without further repeats of a call that has twice been refused, or twice given the same answer."""
    for lines, outcomes in zip(plans, _outcomes(session, plans), strict=True):
        runs = groupby(zip(lines, outcomes, strict=True), lambda pair: (pair[0], pair[1].value, pair[1].ending.error))
        yield tuple(
            line for (line, value, _), same in runs for _ in islice(same, None if value in ("None", "True") else 2)
        )


def _makers(session: Session, interface: Interface, plans: Sequence[Lines]) -> set[str]:
    """The methods that always return a new object of the class. Refuses one that cannot be called as described."""
    ends: dict[str, list[tuple[Line, Outcome, str]]] = {}
    for lines, held in zip(plans, _holdings(session, interface, plans), strict=True):
        ends.setdefault(lines[-1].member, []).append((lines[-1], *held[-1]))
    for method, calls in ends.items():
        if all(outcome.ending.broke and not outcome.ending.stack for _, outcome, _ in calls):
            raise RubricFault(f"{_fault(*calls[0][:2])} Does the rubric describe {method} rightly?")
    names = {method: {held for _, outcome, held in calls if outcome.value} for method, calls in ends.items()}
    return {method for method, held in names.items() if held == {"1"} and method != INIT}


def _holdings(session: Session, interface: Interface, plans: Sequence[Lines]) -> list[list[tuple[Outcome, str]]]:
    """How each line ends, and how many variables hold the object of the class that it gives ("False" if none)."""

    def probed(line: Line) -> tuple[Line, Line]:
        name, text = line.assigns or "_", line.text
        if not line.assigns:
            text = f"_ = {text}" if _is_expression(text) else f"_ = None\n{text}"
        probe = f"isinstance({name}, {interface.name}) and sum(each is {name} for each in globals().values())"
        return Line(text, line.member), Line(probe, "")

    found = _outcomes(session, [tuple(chain(*map(probed, lines))) for lines in plans], shown=plans)
    return [
        [(call, (call.value and probe.value) or "False") for call, probe in zip(each[::2], each[1::2], strict=True)]
        for each in found
    ]


def _with_readings(session: Session, interface: Interface, plans: Sequence[Lines]) -> list[Lines]:
    """After each call every object is read, so that a change to the wrong one shows."""
    sequences = []
    for plan, holdings in zip(plans, _holdings(session, interface, plans), strict=True):
        lines: list[Line] = []
        objects: list[str] = []
        for line, (outcome, held) in zip(plan, holdings, strict=True):
            if _lacks_object(outcome):
                continue
            name = line.assigns or RESULT
            given = [name] if held != "False" else []
            lines.append(replace(line, form=f"{name} = {line.form}") if given and not line.assigns else line)
            if given and line.member != INIT:
                lines.append(Line(f"isinstance({name}, {interface.name})", ""))
            if line.assigns and outcome.value:
                objects = [each for each in objects if each != name] + given
            for target in dict.fromkeys([*given, *(each for each in line.names if each in objects), *objects]):
                lines += (Line(interface.reading(each, target), each) for each in interface.attributes)
        sequences.append(tuple(lines))
    return list(dict.fromkeys(sequences))


def _answered(session: Session, sequences: Sequence[Lines]) -> list[Lines]:
    """An attribute that the reference cannot give just then, such as the mean of nothing, is not asked for."""
    return [
        tuple(_answer(*pair) for pair in zip(lines, outcomes, strict=True) if _makes_sense(*pair))
        for lines, outcomes in zip(sequences, _outcomes(session, sequences, together=1), strict=True)
    ]


def _without_rounding(session: Session, sequences: list[Lines]) -> list[Lines]:
    """Each sequence up to the first line whose answer rests on the rounding of floats."""
    with unrounded(session, (line.text for line in chain(*sequences))) as copy:
        if copy is None:
            return sequences
        found = outcomes_of(copy, sequences)
    sound = (lines[: _count_sound(lines, meant)] for lines, meant in zip(sequences, found, strict=True))
    return list(filter(None, dict.fromkeys(sound)))


def rounded_lines(session: Session, sequences: Sequence[Lines]) -> dict[int, int]:
    """By the number of a sequence, the first of its lines that a copy of the reference answers otherwise."""
    found: dict[int, int] = {}
    for copy in other_roundings(session, [line.text for line in chain(*sequences)]):
        for number, (lines, meant) in enumerate(zip(sequences, outcomes_of(copy, sequences), strict=True)):
            if (count := _count_sound(lines, meant)) < found.get(number, len(lines)):
                found[number] = count
    return dict(sorted(found.items()))


def _count_sound(lines: Lines, meant: Sequence[Outcome]) -> int:
    pairs = enumerate(zip(lines, meant, strict=True))
    return next((at for at, (line, outcome) in pairs if is_by_rounding(line.value, line.error, outcome)), len(lines))


def _shares_state(session: Session, interface: Interface, sequences: Sequence[Lines]) -> bool:
    """Whether the reference does otherwise the second time round. Refuses one that cannot be compared at all."""

    def results(changed: Sequence[Lines], seed: int = 0) -> list[list[object]]:
        found = outcomes_of(session, changed, seed=seed)
        return [[(each.value, each.attributes, each.ending.error) for each in outcomes] for outcomes in found]

    usual = results(sequences)
    if any(results(sequences, seed) != usual for seed in (1, 2)):
        raise RubricFault(f"the reference's {interface.name} is random, so its calls cannot be compared.")
    unread = results([(*(line for line in lines[:-1] if line.is_call), *lines[-1:]) for lines in sequences])
    if any(bare[-1:] != whole[-1:] for bare, whole in zip(unread, usual, strict=True)):
        raise RubricFault("reading the attributes changes the reference's object; list such a call under methods.")
    twice = results([lines * 2 for lines in sequences])
    return any(both[len(once) :] != once for both, once in zip(twice, usual, strict=True))


def _outcomes(
    session: Session, sequences: Sequence[Lines], *, together: int = TOGETHER, shown: Sequence[Lines] = ()
) -> list[Sequence[Outcome]]:
    """How each line ends. One that neither returns nor raises on purpose is the rubric's fault, told as `shown`."""
    found = outcomes_of(session, sequences, together=together)
    for lines, outcomes in zip(shown or sequences, found, strict=True):
        for index, outcome in enumerate(outcomes):
            if _is_accident(outcome):
                raise RubricFault(_fault(lines[index * len(lines) // len(outcomes)], outcome))
    return found


def _is_accident(outcome: Outcome) -> bool:
    ending = outcome.ending
    if ending.error in ("NameError", "UnboundLocalError"):
        return bool(ending.stack)
    return not outcome.value and (ending.kind != "crashed" or ending.error in ("died", "RecursionError"))


def _lacks_object(outcome: Outcome) -> bool:
    """Whether the line uses an object whose construction was refused."""
    return outcome.ending.error == "NameError"


def _makes_sense(line: Line, outcome: Outcome) -> bool:
    return bool(outcome.value) or (line.is_call and not _lacks_object(outcome) and not _is_accident(outcome))


def _answer(line: Line, outcome: Outcome) -> Line:
    value = outcome.value if outcome.value != "None" or _is_expression(line.text) else ""
    return replace(line, value=value or "", error=outcome.ending.error, attributes=outcome.attributes or "")


def _keeps_result(line: Line) -> bool:
    return bool(line.assigns) and not line.error


def _is_expression(text: str) -> bool:
    with suppress(SyntaxError):
        return bool(compile(text, "", "eval"))
    return False


def _fault(line: Line, outcome: Outcome) -> str:
    ending = outcome.ending
    what = f"raises {ending.error}: {ending.message.rstrip('.')}" if ending.kind == "crashed" else "does not return"
    return f"with the reference, {line.text} {what}."
