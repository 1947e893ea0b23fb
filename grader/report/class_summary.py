"""What `playgrade class` prints when it has finished."""

from collections.abc import Sequence

from click import style

from grader.report.overview import Overview
from grader.report.text import visible
from grader.text.phrasing import counted, points

_MOST_MISTAKES = 5
_MOST_LINES = 10


def class_summary(overview: Overview, graded_now: int) -> str:
    reused = len(overview.rows) - graded_now
    work = f" ({graded_now} graded now, {reused} unchanged)" if reused > 0 else ""
    scores = f"Mean {points(round(overview.mean, 1))}, median {points(overview.median)}"
    blocks = [
        f"{style(visible(overview.title), bold=True)}: {counted(len(overview.rows), 'submission')}{work}\n"
        f"{scores}, out of {points(overview.max_score)}."
    ]
    if groups := overview.groups[:_MOST_MISTAKES]:
        mistakes = [f"{len(group.rows):>3}  {group.mistake} ({group.example.id})" for group in groups]
        blocks.append(_listed("Most common mistakes", mistakes))
    if faulty := [row.label for row in overview.rows if row.faults]:
        blocks.append(_listed(overview.FAULTS_HEADING, faulty))
    blocks += [_listed(heading, lines) for heading, lines in overview.lists.items()]
    blocks += [style(f"Warning: {visible(warning)}", fg="yellow") for warning in overview.warnings]
    return "\n\n".join(blocks)


def _listed(heading: str, lines: Sequence[str]) -> str:
    shown = [visible(line).replace("\n", " ") for line in lines[:_MOST_LINES]]
    if len(lines) > _MOST_LINES:
        shown.append(f"and {len(lines) - _MOST_LINES} more, listed in index.html")
    return "\n  ".join([style(f"{heading}:", bold=True), *shown])
