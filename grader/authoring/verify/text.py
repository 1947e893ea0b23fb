"""What `verify` prints."""

from collections.abc import Iterator
from textwrap import dedent

from click import style

from grader.authoring.verify.allowed import NAME
from grader.authoring.verify.mistakes import Planted
from grader.authoring.verify.run import GradedFolder, Verification
from grader.report.terminal import wrapped
from grader.report.text import visible
from grader.text.phrasing import points

_WIDTH = 110
_MEANINGS = {
    "caught": "failed a check",
    "review": "went to a person",
    "missed": "changed the behaviour, and no check noticed",
    "allowed": f"changed the behaviour in a way that {NAME} allows",
    "wording": "changed only free wording",
    "strict": "changed only wording, and did not pass",
    "unchanged": "changed nothing in any game that was played",
}
_HEADINGS = {
    "missed": f"Missed. Add a check, or if the handout allows the change, list it in the reference's {NAME}.",
    "review": "Left to a person.",
    "strict": "Only reworded, yet not passed. Does the handout ask for these exact words?",
    "wording": "Free wording.",
    "allowed": "Allowed.",
    "unchanged": "No change seen.",
}
_ALWAYS_LISTED = ("missed", "review", "strict")


def verification_text(found: Verification, *, verbose: bool = False) -> str:
    blocks = ["\n".join([style(visible(found.assignment), bold=True), *_rows(found)])]
    for fate, heading in _HEADINGS.items():
        listed = [mistake for mistake in found.mistakes if mistake.fate == fate]
        if listed and (verbose or fate in _ALWAYS_LISTED):
            blocks.append(style(heading, bold=True))
            blocks += map(_mistake, sorted(listed, key=lambda m: (m.file, m.cell or 0, m.line)))
    return "\n\n".join(blocks)


def _rows(found: Verification) -> Iterator[str]:
    yield from _row("reference", f"earns {_score(found.reference)}", found.reference.problems)
    if found.template:
        yield from _row("template", f"earns {_score(found.template)}", found.template.problems)
    right = sum(not sample.problems for sample in found.samples)
    surprises = tuple(f"{sample.name}: {problem}" for sample in found.samples for problem in sample.problems)
    summary = f"{right} of {len(found.samples)} get their expected verdicts"
    yield from _row("samples", summary if found.samples else "none are listed in samples/expected.json", surprises)
    if found.reference.problems:
        yield "No mistakes were planted, since the reference has to pass first."
    elif found.mistakes:
        yield from _planted(found)


def _planted(found: Verification) -> Iterator[str]:
    percent, summary = found.caught_percent, f"{len(found.mistakes)} planted of {found.possible} (seed {found.seed})"
    if percent is not None:
        summary += f"; the checks catch {points(int(percent * 10) / 10)}% of those that count"
    is_short = percent is not None and percent < found.required_percent
    problems = (f"{points(found.required_percent)}% is required.",) if is_short else ()
    yield from _row("mistakes", summary, problems, "look" if found.counts["missed"] else "ok")
    yield from (f"{number:>23}  {_MEANINGS[fate]}" for fate, number in found.counts.items() if number)


def _row(subject: str, summary: str, problems: tuple[str, ...], otherwise: str = "ok") -> Iterator[str]:
    word = "FAILED" if problems else otherwise
    colour = {"FAILED": "red", "look": "yellow", "ok": "green"}[word]
    yield f"{style(f'{word:<7}', fg=colour, bold=True)} {subject:<11} {summary}"
    yield from (wrapped(problem, _WIDTH, " " * 20) for problem in problems)


def _score(graded: GradedFolder) -> str:
    pending = f", and {points(graded.pending)} await a person" if graded.pending else ""
    return f"{points(graded.score)}/{points(graded.max_score)}{pending}"


def _mistake(mistake: Planted) -> str:
    cell = "" if mistake.cell is None else f", cell {mistake.cell}"
    lines = [visible(f"  {mistake.file}{cell}, line {mistake.line} ({', '.join((mistake.kind, *mistake.checks))})")]
    before = mistake.before.splitlines()
    code = dedent("\n".join([*before, *mistake.after.splitlines()])).split("\n")
    for number, line in enumerate(code):
        sign, colour = ("-", "red") if number < len(before) else ("+", "green")
        lines.append(style(f"    {sign} {visible(line)}".rstrip(), fg=colour))
    return "\n".join([*lines, wrapped(mistake.detail, _WIDTH)]).rstrip()
