"""Drafting a rubric for a program that reads lines and prints answers, by trying what each question accepts."""

import ast
from collections import defaultdict
from collections.abc import Sequence
from itertools import takewhile

import msgspec

from grader.assignment.inputs import Shape
from grader.authoring.draft.rubric import Draft, Entry
from grader.play.compare.drawing import constants_of, draw_inputs
from grader.play.compare.programs import lines_of
from grader.play.playable import Playable
from grader.play.questions import Lines, question_of, sought_answers
from grader.run.request import Draws, Request
from grader.run.session import Session
from grader.run.transcript import Transcript
from grader.text.numbers import as_number, masked
from grader.text.phrasing import listed

MAX_LINES = 30
MAX_PHRASES = 8
_NUMBER, _DECIMAL, _WORD = "3", "2.5", "abc"


def draft_program(session: Session) -> Draft | None:
    if (walked := _walk(session)) is None:
        return None
    inputs, run = walked
    lines = list(run.typed)
    shapes = msgspec.convert(inputs, tuple[Shape, ...])
    typed = [lines_of(shapes, values) for values in draw_inputs(shapes, 60, constants_of(session.program))]
    runs = session.run_many([Request(each, Draws(seed=seed)) for each in typed for seed in range(60 // len(typed) + 1)])
    phrases = _phrases([each for each in runs if each.ending.kind == "exited"])
    answer: Entry = {"use": "compare.program", "points": 14, "after": "runs", "inputs": inputs}
    if any(each.draws for each in runs):
        examples = typed if len(typed) <= MAX_PHRASES else [tuple(lines)]
        answer = {"use": "chance.outcomes", "points": 14, "after": "runs", "examples": list(map(list, examples))}
    questions = dict.fromkeys(question_of(turn).strip() for turn in run.turns if turn.ask)
    rules = [f"Ask, in any words: {question}" for question in questions] + ["Say here what the program must show."]
    if phrases:
        answer["phrases"] = phrases
        rules.append(f"Use these words where they apply: {listed([f'`{phrase}`' for phrase in phrases])}.")
    runs_check = {
        "use": "dialogue.script",
        "points": 4,
        "title": "Reads its input and ends",
        "type": lines,
        "ends": True,
    }
    return Draft("a program", {"runs": runs_check, "answer": answer}, rules=rules)


def _walk(session: Session) -> tuple[list[Entry], Transcript] | None:
    """A description of each input, and a whole run."""
    lines: Lines = ()
    inputs: list[Entry] = []
    while (run := session.run(Request(lines))).ending.kind == "waiting" and len(lines) < MAX_LINES:
        shape, answer = _accepted(session, lines)
        repeats = _repeats(session, lines, answer)
        if repeats == int(_NUMBER) and lines[-1:] == (_NUMBER,):
            inputs[-1] = {"list": shape, "length": [1, 6], "counted": True}
        elif repeats == MAX_LINES and (stop := _sentinel(session, (*lines, answer))) is not None:
            item = shape if "choice" not in shape else {"int": [1, 100]}
            inputs += [{"list": item, "length": [1, 6]}, {"choice": [stop]}]
            lines += (answer, stop)
            continue
        else:
            inputs.append(shape if repeats == 1 else {"list": shape, "length": repeats})
        lines += (answer,) * repeats
    return (inputs, run) if run.ending.kind == "exited" and run.text else None


def _accepted(session: Session, lines: Lines) -> tuple[Entry, str]:
    """What the next question takes, and one such answer."""
    # What a line is compared with may depend on a draw.
    sought = (
        word
        for seed in range(20)
        for word in sought_answers(Playable(session), session.run(Request(lines, Draws(seed=seed))))
    )
    words = [word for word in dict.fromkeys(sought) if as_number(word) is None]
    is_text = _survives(session, lines, _WORD)
    if words and is_text:
        return {"choice": words}, words[0]
    if is_text:
        return {"text": "abcdefgh", "length": [1, 8]}, _WORD
    most = max([100, *(round(number * 1.2) for number in constants_of(session.program) if number < 10_000)])
    least = _least(session, lines)
    return {"float" if _survives(session, lines, _DECIMAL) else "int": [least, most]}, _NUMBER


def _least(session: Session, lines: Lines) -> int:
    """1, unless the solution has a branch such as `if degrees < 0` and takes a number that low as any other."""
    tests = (node.test for node in session.program.source.nodes if isinstance(node, ast.If | ast.IfExp))
    bounds = [bound for test in tests for node in ast.walk(test) for bound in _bounds(node) if -10_000 < bound <= 0]
    if not bounds:
        return 1
    least = round(min(bounds) * 1.2) - 20
    low, usual = (session.run(Request((*lines, first, *[_NUMBER] * MAX_LINES))) for first in (str(least), _NUMBER))
    return least if not low.ending.broke and len(low.typed) == len(usual.typed) else 1


def _bounds(node: ast.AST) -> list[float]:
    """The numbers written in a comparison by size."""
    if not isinstance(node, ast.Compare) or not isinstance(node.ops[0], ast.Lt | ast.LtE | ast.Gt | ast.GtE):
        return []
    numbers = (as_number(ast.unparse(side)) for side in (node.left, *node.comparators))
    return [number for number in numbers if number is not None]


def _survives(session: Session, lines: Lines, answer: str) -> bool:
    """Some programs convert a line only after they have read the rest."""
    return not session.run(Request((*lines, answer, *[_NUMBER] * MAX_LINES))).ending.broke


def _repeats(session: Session, lines: Lines, answer: str) -> int:
    """How often the next question is asked in a row."""
    run = session.run(Request((*lines, *[answer] * MAX_LINES)))
    stacks = [turn.ask.stack if turn.ask else None for turn in run.turns[len(lines) :]]
    return min(_shared_start([stacks, stacks[:1] * len(stacks)]), MAX_LINES)


def _sentinel(session: Session, lines: Lines) -> str | None:
    asked = session.run(Request(lines)).turns[-1].ask
    for answer in [*sought_answers(Playable(session), session.run(Request(lines))), "", "0", "-1"]:
        run = session.run(Request((*lines, answer)))
        ask = run.turns[-1].ask
        if not run.ending.broke and (ask is None or asked is None or ask.stack != asked.stack):
            return answer
    return None


def _shared_start(rows: Sequence[Sequence[object]]) -> int:
    return len(list(takewhile(lambda column: len(set(column)) == 1, zip(*rows, strict=False))))


def _phrases(runs: list[Transcript]) -> list[str]:
    """The words by which the messages of different branches differ, such as `even` and `odd`."""
    seen: dict[str, set[int]] = defaultdict(set)
    for number, run in enumerate(runs):
        for piece in run.turns[-1].output:
            letters = "".join(sign if sign.isalpha() or sign == "'" else " " for sign in masked(piece.text))
            seen[" ".join(letters.split())].add(number)
    messages = [text.split() for text, where in seen.items() if text and len(where) < len(runs)]
    if not 2 <= len(messages) <= MAX_PHRASES:
        return []
    start = _shared_start(messages)
    end = _shared_start([words[start:][::-1] for words in messages])
    if any(start + end == len(words) for words in messages):  # "a leap year" within "not a leap year"
        end = 0
    return sorted({" ".join(words[start : len(words) - end]) for words in messages} - {""})
