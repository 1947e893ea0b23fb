"""Crashes and endless loops, in a beginner's words."""

from dataclasses import replace

from grader.judge.diagnoses import LIMITS, advice_for
from grader.judge.doubts import fault_of_this_machine
from grader.judge.finding import Finding, failed, review
from grader.judge.missing_modules import advice_on_module
from grader.play.evidence import Evidence
from grader.run.program import Program
from grader.run.transcript import Ending, Transcript

FOR_A_PERSON = "A person will look at this check."


def accident(game: Transcript, when: str, *, caption: str = "", ending: Ending | None = None) -> Finding:
    """The finding for a run that broke. `when` completes "your program crashed...": "after the right guess".

    It must be free of the program's own wording and numbers, since it is part of the mistake that students share.
    """
    ending = ending or game.ending
    if doubt := fault_of_this_machine(ending):
        return review(f"{doubt} {FOR_A_PERSON}", game=game, line=ending.line, caption=caption)
    if ending.kind == "limit":
        limit = LIMITS.get(ending.error, LIMITS["steps"])
        message, mistake = f"Your program {limit.did} {when}. {limit.advice}", f"{limit.mistake} {when}"
    elif ending.error == "died":
        message = f"Your program crashed {when}: {ending.message}. {advice_for(ending.error, '')}"
        mistake = f"bring Python itself down {when}"
    else:
        advice = advice_on_module(ending) or advice_for(ending.error, ending.message)
        message = f"Your program crashed {when}, with {_exception(ending).rstrip('.')}. {advice}"
        mistake = f"crash with {ending.error} {when}"
    return failed(message, game=game, line=ending.line, mistake=mistake, caption=caption)


def breakdown(evidence: Evidence, when: str, ending: Ending | None = None) -> Finding:
    """The same for a built-in check, as sure as its evidence."""
    assert evidence.run is not None
    return replace(accident(evidence.run, when, caption=evidence.caption, ending=ending), basis=evidence.basis)


def named_as(finding: Finding, when: str, occasion: str) -> Finding:
    """An accident whose mistake names the occasion in place of `when`, which holds an input that differs by student."""
    return (
        replace(finding, mistake=f"{finding.mistake.removesuffix(when)}{occasion}".strip())
        if finding.mistake
        else finding
    )


def traceback_text(ending: Ending, program: Program) -> str:
    """A traceback of the student's own lines only."""
    frames = [
        f"{place.file}, {place}: {program.code_at(line)}"
        for line in dict.fromkeys(ending.stack)
        if (place := program.locate(line))
    ]
    if ending.kind == "limit":
        return "\n".join([*frames, f"Stopped here: it {LIMITS.get(ending.error, LIMITS['steps']).did}."])
    return "\n".join([*frames, ending.message if ending.error == "died" else _exception(ending)])


def _exception(ending: Ending) -> str:
    return f"{ending.error}: {ending.message}" if ending.message else ending.error
