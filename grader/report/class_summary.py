"""What `playgrade class` prints when it has finished."""

from collections.abc import Sequence

from click import style

from grader.report.direction import isolated
from grader.report.overview import Overview, Row
from grader.report.text import visible
from grader.report.topics import Topic
from grader.text.phrasing import counted, points

_MOST_TOPICS = 5
_MOST_LINES = 10


def class_summary(overview: Overview, graded_now: int) -> str:
    reused = len(overview.rows) - graded_now
    work = f" ({graded_now} graded now, {reused} unchanged)" if reused > 0 else ""
    scores = f"Mean {points(round(overview.mean, 1))}, median {points(overview.median)}"
    blocks = [
        f"{style(isolated(visible(overview.title)), bold=True)}: {counted(len(overview.rows), 'submission')}{work}\n"
        f"{scores}, out of {points(overview.max_score)}. {overview.pending_note}".rstrip()
    ]
    if topics := overview.topics[:_MOST_TOPICS]:
        blocks.append(_listed("What to teach again, by points lost", list(map(_topic, topics))))
    if faulty := [row.label for row in overview.rows if row.faults]:
        blocks.append(_listed(overview.FAULTS_HEADING, faulty))
    blocks += [_listed(heading, lines) for heading, lines in overview.lists.items()]
    blocks += [style(f"Warning: {isolated(visible(warning))}", fg="yellow") for warning in overview.warnings]
    return "\n\n".join(blocks)


def _topic(topic: Topic[Row]) -> str:
    first, *others = topic.groups
    more = f", and {counted(len(others), 'other mistake')}" if others else ""
    check = f"{topic.check.id}{' (hidden)' * topic.check.hidden}"
    return f"{points(round(topic.lost, 1)):>5}  {check}, {counted(topic.students, 'student')}: {first.mistake}{more}"


def _listed(heading: str, lines: Sequence[str]) -> str:
    shown = [isolated(visible(line).replace("\n", " ")) for line in lines[:_MOST_LINES]]
    if len(lines) > _MOST_LINES:
        shown.append(f"and {len(lines) - _MOST_LINES} more, listed in index.html")
    return "\n  ".join([style(f"{heading}:", bold=True), *shown])
