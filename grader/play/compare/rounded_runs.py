"""Runs whose answers rest on the rounding of floats, and what those are with other roundings."""

import re
from collections.abc import Collection, Iterable, Sequence

from msgspec.structs import replace

from grader.play.compare.flaw import Flaw
from grader.play.compare.programs import Case, Task, reference_reader
from grader.play.compare.rounding import is_too_much, other_roundings
from grader.run.request import Request
from grader.run.session import Session
from grader.run.transcript import Transcript
from grader.text.expectation import is_within
from grader.text.phrases import Phrases

Rivals = dict[int, tuple[Case | None, ...]]  # by the number of the case; None if the run does not finish that way
_LONG = r"\d+\.\d{12,}"


def rounded_runs(session: Session, cases: Sequence[Case], phrases: Phrases, task: Task) -> Rivals:
    """What the reference's copies ask for, in each case where that differs from what it asks for itself."""
    requests, reader = [task.request(case.request) for case in cases], reference_reader(session, phrases)
    found: Rivals = {}
    for copy in other_roundings(session, _given(requests)):
        runs, own = copy.run_many(requests), session.run_many(requests)
        changed = [n for n, run in enumerate(runs) if not run.same_as(own[n]) and not is_too_much(run.ending)]
        plain = [run for run, case in zip(runs, cases, strict=True) if case.bad_line is None]
        ended = [run for run in plain if run.ending.kind == "exited"]
        if not changed:
            continue
        learned = task.learn(session, ended, reader) if ended else None  # the copy has its own line numbers
        for number in changed:
            case, rival = cases[number], None
            if learned and runs[number].ending.kind == "exited":
                meant = task.case(runs[number], "", learned, reader)
                rival = replace(case, showing=meant.showing, effects=meant.effects)
            if differ(case, rival) and rival not in found.get(number, ()):
                found[number] = (*found.get(number, ()), rival)
    return dict(sorted(found.items()))


def is_rounded_run(session: Session, request: Request) -> bool:
    return any(
        not copy.run(request).same_as(session.run(request)) for copy in other_roundings(session, _given([request]))
    )


def differ(case: Case, rival: Case | None) -> bool:
    """Whether they ask for different things, going by more than the last place of a number."""
    if rival is None or (case.effects, case.showing.phrases) != (rival.effects, rival.showing.phrases):
        return True
    own, other = case.showing.numbers, rival.showing.numbers
    return len(own) != len(other) or not all(is_within(a.value, b.value, 0) for a, b in zip(own, other, strict=True))


def runs_as_meant(session: Session, runs: Sequence[Transcript], wrong: Collection[int]) -> list[list[Transcript]]:
    """The same runs, of each of a student's copies that changes one of the `wrong` ones."""
    requests, found = [run.request for run in runs], []
    is_endless = any(run.ending.kind == "limit" for run in runs)
    for copy in other_roundings(session, _given(requests)) if wrong and not is_endless else ():
        again = copy.run_many([requests[number] for number in wrong])
        if not all(run.same_as(runs[number]) for number, run in zip(wrong, again, strict=True)):
            found.append(copy.run_many(requests))
    return found


def may_be_rounding(flaw: Flaw | None, run: Transcript, has_rivals: bool) -> bool:
    """Whether a wrong run's case rests on rounding, or its text is off only in floats that are shown in full."""
    if run.ending.broke or (flaw and flaw.kind == "takes bad input"):
        return False
    wanted, found = (flaw.wanted or "", f"{flaw.found}\n{run.text}") if flaw else ("", "")
    is_off = not set(re.findall(_LONG, wanted)) <= set(re.findall(_LONG, found))
    return has_rivals or (is_off and _shortened(wanted) in _shortened(found))


def _given(requests: Iterable[Request]) -> list[str]:
    """All that a program may read a number from."""
    return [repr((each.lines, each.args, each.files, each.web)) for each in requests]


def _shortened(text: str) -> str:
    return re.sub(_LONG, lambda number: f"{float(number[0]):.10g}", text)
