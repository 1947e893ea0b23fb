"""What the handout asks of a quiz on arithmetic."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from grader.assignment.levels import End, Level, Levels, read_levels
from grader.assignment.yaml_file import Origin

Operation = Literal["a + b", "a - b", "a * b", "a / b"]


class QuizEntry(Struct, frozen=True, forbid_unknown_fields=True):
    """What the handout asks of a quiz on arithmetic."""

    ask: Annotated[tuple[Operation, ...], Meta(min_length=1)]
    questions: Annotated[int, Meta(ge=1, le=50)]
    range: tuple[End, End] | None = None  # of the numbers in a question
    levels: Levels = ()
    tries: Annotated[int, Meta(ge=1, le=10)] = 1  # for each question


class QuizRules(Struct, frozen=True):
    signs: tuple[str, ...]
    questions: int
    levels: tuple[Level, ...]  # each with its tries


def read_quiz(entry: QuizEntry, at: Origin) -> QuizRules:
    found = read_levels(entry.range, entry.levels, at, "number")
    if narrow := next((level for level in found if level.size < 2), None):
        raise (at / "levels").error(f"the level {narrow.typed} has one number only, so its questions cannot differ.")
    levels = tuple(Level(level.typed, level.range, level.tries or entry.tries) for level in found)
    return QuizRules(tuple(operation.split()[1] for operation in entry.ask), entry.questions, levels)
