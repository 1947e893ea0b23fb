"""What `playgrade class` prints of its doubts on the rubric."""

from collections.abc import Sequence
from textwrap import indent

from click import style

from grader.report.rubric_doubts import RubricDoubt
from grader.report.text import visible

_MOST_PRINTED = 3


def doubts_text(doubts: Sequence[RubricDoubt]) -> str:
    blocks = [_block(doubt) for doubt in doubts[:_MOST_PRINTED]]
    if more := doubts[_MOST_PRINTED:]:
        blocks.append(visible(f"Also in doubt, and shown in index.html: {', '.join(d.example.id for d in more)}."))
    return "\n\n".join([*blocks, doubts[0].next_step])


def _block(doubt: RubricDoubt) -> str:
    check = doubt.example
    sides = doubt.sides or [(f"For example, {doubt.student}", check.message)]
    width = max(len(label) for label, _ in sides) + 2
    lines = [f"{f'{label}:':<{width}}" + text.replace("\n", "\n" + " " * width) for label, text in sides]
    heading = visible(f"Doubt the rubric: {check.id} ({check.title}){', a hidden check' * check.hidden}")
    body = visible("\n".join([doubt.headline, *lines, doubt.advice]))
    return f"{style(heading, fg='yellow', bold=True)}\n{indent(body, '  ')}"
