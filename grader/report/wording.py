"""The phrases that the terminal, plain text and pages share."""

from typing import NamedTuple

from grader.judge.result import Event, Repair, Result, Verdict
from grader.report.audience import is_advice
from grader.text.phrasing import counted, points

_STATUS_WORDS = {"pass": "passed", "fail": "failed", "review": "review", "skipped": "skipped"}


class GameLine(NamedTuple):
    """One line of a game as it stood on the screen: the program's text, and what was typed after it."""

    kind: str  # output, error or note
    text: str
    typed: str | None = None
    blamed_line: int | None = None  # set on the output that was wrong


def status_word(verdict: Verdict) -> str:
    if is_advice(verdict):
        return "advice"
    return "partial" if verdict.status == "fail" and verdict.score else _STATUS_WORDS[verdict.status]


def earned(verdict: Verdict) -> str:
    if not verdict.max_score:
        return ""
    return f"{'?' if verdict.score is None else points(verdict.score)}/{points(verdict.max_score)}"


def passed(result: Result) -> str:
    count = sum(check.status == "pass" for check in result.checks)
    games = f" in {counted(result.games, 'run')} of your code" if result.games else ""
    return f"Passed {count} of {counted(len(result.checks), 'check')}{games}."


def place(where: Verdict | Repair) -> str:
    """Such as "part1.py, line 7" or "lab.ipynb, cell 2, line 7"."""
    if where.line is None:
        return ""
    cell = "" if where.cell is None else f"cell {where.cell}"
    return ", ".join(filter(None, (where.file, cell, f"line {where.line}")))


def nudged(repair: Repair) -> list[Repair]:
    """The edits of a fix that a student is pointed to, each place and question once."""
    asked = [repair, *(edit for edit in repair.further if edit.nudge)]
    return list({(place(edit), question(edit)): edit for edit in asked}.values())


def question(edit: Repair) -> str:
    return edit.nudge or "a small change here mends it."


def nudges(repair: Repair) -> list[str]:
    """Each place to look at, with its question."""
    return [f"{place(edit)}: {question(edit)}" for edit in nudged(repair)]


def edits(repair: Repair) -> list[Repair]:
    """The edits of a fix, or none where the reader may see only its nudge."""
    return [edit for edit in (repair, *repair.further) if edit.before or edit.after]


def game_lines(events: tuple[Event, ...]) -> list[GameLine]:
    lines: list[GameLine] = []
    unfinished = False  # the last line is output that has not reached a line break
    for event in events:
        if event.kind in ("note", "error"):
            lines += [GameLine(event.kind, text) for text in event.text.split("\n")]
            unfinished = False
            continue
        line = lines.pop() if unfinished else GameLine("output", "")
        if event.kind == "input":
            lines.append(line._replace(typed=event.text))
            unfinished = False
            continue
        pieces = event.text.replace("\r\n", "\n").split("\n")
        unfinished = bool(pieces[-1])
        for piece in pieces if unfinished else pieces[:-1]:
            blamed = event.line if event.blamed and piece.strip() else line.blamed_line
            lines.append(GameLine("output", line.text + piece, None, blamed))
            line = GameLine("output", "")
    return lines
