"""Results as text for a terminal. All that a student wrote goes through `visible`, and no markup is parsed."""

from collections.abc import Iterator
from textwrap import fill, indent

from click import style, unstyle

from grader.judge.result import Event, Repair, Result, Verdict
from grader.report.audience import most_basic_first
from grader.report.direction import isolated
from grader.report.text import visible
from grader.report.wording import GameLine, earned, edits, game_lines, nudges, passed, place, status_word
from grader.text.phrasing import counted, points

WIDTH = 100
_MARGIN = "    "
_COLOURS = {"passed": "green", "failed": "red", "partial": "yellow", "review": "yellow", "advice": "cyan"}


def result_text(result: Result, title: str, width: int = WIDTH) -> str:
    """The whole report, with colour codes that `click.echo` drops where they cannot be shown."""
    blocks = [f"{style(_shown(title), bold=True)}\n{_score(result)}"]
    blocks += [wrapped(f"Note: {note}", width, margin="") for note in result.notes]
    checks = most_basic_first(result.checks)
    blocks += [_verdict(check, width) for check in checks if check.status == "fail"]
    blocks += _each_reason_once([check for check in checks if check.status in ("review", "skipped")], width)
    blocks += ["\n".join(_heading(check) for check in checks if check.status == "pass"), _closing(result)]
    return "\n\n".join(filter(None, blocks))


def verdict_text(verdict: Verdict, width: int = WIDTH) -> str:
    """One verdict as plain text. For a student, pass it through `audience.verdict_for_student` first."""
    return unstyle(_verdict(verdict, width))


def game_text(events: tuple[Event, ...]) -> str:
    """A game as it stood on the screen, with what was typed in square brackets."""
    return "\n".join(map(_game_line, game_lines(events)))


def repairs_text(result: Result, width: int = WIDTH) -> str:
    """Each proven fix once, with the checks that it mends. Empty if there is none."""
    mended: dict[str, list[str]] = {}
    for verdict in most_basic_first(result.checks):
        if verdict.repair:
            mended.setdefault(_repair(verdict.repair, width), []).append(verdict.id)
    blocks = [f"{style('Where to look', bold=True)} for {', '.join(ids)}\n{text}" for text, ids in mended.items()]
    return "\n\n".join(blocks)


def changes_text(old: Result, new: Result) -> str:
    """What differs between two results of one assignment."""
    lines = [style("Since the last check", bold=True)]
    for before, after in zip(old.checks, new.checks, strict=True):
        if (before.status, before.score) != (after.status, after.score):
            was = " ".join(filter(None, (status_word(before), earned(before))))
            lines.append(f"{_heading(after)}, was {was}")
        elif after.status == "fail" and before.message != after.message:
            lines.append(f"{_heading(after)}, now in another way")
    if old.score != new.score:
        went = "up" if new.score > old.score else "down"
        lines.append(f"The score went {went} from {points(old.score)} to {points(new.score)}.")
    return "\n".join(lines if lines[1:] else [*lines, "No verdict changed."])


def _score(result: Result) -> str:
    score = style(f"Score: {points(result.score)}/{points(result.max_score)}", bold=True)
    return f"{score}, and {counted(result.pending, 'point')} for a person to judge" if result.pending else score


def _closing(result: Result) -> str:
    advice = " Start with the first failure." if result.failed else ""
    return f"{_score(result)}. {passed(result)}{advice}"


def _each_reason_once(checks: list[Verdict], width: int) -> list[str]:
    """One block for each explanation, under the headings of all the checks that share it."""
    by_reason: dict[str, list[str]] = {}
    for check in checks:
        by_reason.setdefault(_explanation(check, width), []).append(_heading(check))
    return ["\n".join([*headings, reason]).rstrip() for reason, headings in by_reason.items()]


def _heading(verdict: Verdict) -> str:
    word = status_word(verdict)
    label = style(f"{word.upper():<7}", fg=_COLOURS.get(word), bold=True)
    name = "" if verdict.hidden else style(f" ({_shown(verdict.id)})", dim=True)
    return f"{label} {earned(verdict):>5}  {_shown(verdict.title)}{name}"


def _verdict(verdict: Verdict, width: int) -> str:
    return f"{_heading(verdict)}\n{_explanation(verdict, width)}".rstrip()


def _explanation(verdict: Verdict, width: int) -> str:
    blocks = [wrapped(verdict.message, width), game_text(verdict.transcript)]
    if verdict.line is not None:
        code = f":\n{_MARGIN * 2}{style(_shown(verdict.code.strip()), bold=True)}" if verdict.code.strip() else ""
        blocks.append(f"{_MARGIN}{_shown(place(verdict))}{code}")
    if verdict.hint:
        blocks.append(wrapped(f"Hint: {verdict.hint}", width))
    if verdict.comment:
        blocks.append(wrapped(f"Comment: {verdict.comment}", width))
    if verdict.detail:
        blocks.append(indent(_shown(verdict.detail.rstrip()), _MARGIN))
    return "\n\n".join(filter(None, blocks))


def _game_line(line: GameLine) -> str:
    text = _shown(line.text, whole=line.kind == "output")
    if line.kind == "note":
        return _MARGIN + style(text, italic=True)
    if line.kind == "error" or line.blamed_line:
        text = style(text, fg="red")
    if line.typed is not None:
        text += style(f"[{_shown(line.typed, whole=True)}]", fg="cyan", bold=True)
    mark = style(f"   <-- line {line.blamed_line}", fg="red", bold=True) if line.blamed_line else ""
    return f"{_MARGIN}{style('|', dim=True)} {text}{mark}"


def _repair(repair: Repair, width: int) -> str:
    asked = [wrapped(nudge, width) for nudge in nudges(repair)]
    return "\n".join([*asked, *(line for edit in edits(repair) for line in _diff(edit))])


def _diff(edit: Repair) -> Iterator[str]:
    yield style(f"{_MARGIN}@ {_shown(place(edit))}", dim=True)
    for sign, text, colour in (("-", edit.before, "red"), ("+", edit.after, "green")):
        yield from (style(f"{_MARGIN}{sign} {line}", fg=colour) for line in _shown(text).splitlines())


def wrapped(text: str, width: int, margin: str = _MARGIN) -> str:
    """The text made visible, with each of its lines filled to the width."""
    lines = visible(text).splitlines()
    filled = (
        fill(line, width, initial_indent=margin, subsequent_indent=margin, break_on_hyphens=False) for line in lines
    )
    return isolated("\n".join(filled))


def _shown(text: str, *, whole: bool = False) -> str:
    return isolated(visible(text), whole=whole)
