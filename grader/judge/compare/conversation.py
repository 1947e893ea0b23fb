"""Typing a handout's inputs into a program that may also ask for a name, or pause."""

import ast
from collections.abc import Sequence

from grader.judge.work import Work
from grader.play.questions import PLAYER_NAME, question_of
from grader.run.request import Draws, Request
from grader.run.transcript import Transcript

MAX_COURTESIES = 4


def converse(work: Work, lines: Sequence[str], draws: Draws = Draws()) -> Transcript:  # noqa: B008
    """Run the program on these lines, with an answer put in for each question that is the student's own addition."""
    run = work.session.run(Request(tuple(lines), draws))
    position = 0
    # A program that ends on the last line, and no sooner, has asked for nothing else.
    while not (run.ending.kind == "exited" and run.typed == run.request.lines) and position < len(run.turns):
        if len(run.request.lines) < len(lines) + MAX_COURTESIES:
            run = _with_courtesy(work, run, position) or run
        position += 1
    return run


def _with_courtesy(work: Work, run: Transcript, position: int) -> Transcript | None:
    turn, lines, words = run.turns[position], run.request.lines, work.playable.words
    if turn.ask is None:
        return None

    def answered(answer: str) -> Transcript:
        return work.session.run(Request((*lines[:position], answer, *lines[position:]), run.request.draws))

    question = question_of(turn)
    due = lines[position] if position < len(lines) else None
    if words.occurs("ask_pause", question) and turn.ask.line in work.learn(_lines_that_discard):
        return answered("") if due != "" else None
    if not words.occurs("ask_name", question) or run.ending.kind == "exited":
        return None
    # Where a word is due, the name may be the handout's own question.
    if due is None or (any(map(str.isdigit, due)) and not any(map(str.isalpha, due))) or _lacks_a_line(work, run):
        return answered(PLAYER_NAME)
    return named if run.ending.broke and not (named := answered(PLAYER_NAME)).ending.broke else None


def _lacks_a_line(work: Work, run: Transcript) -> bool:
    """It waits at a question that is no offer to go again, and no pause at the end."""
    last, words = run.turns[-1], work.playable.words
    if last.ask is None or any(words.occurs(kind, question_of(last)) for kind in ("ask_again", "ask_pause")):
        return False
    return not any(turn.ask and turn.ask.prompt == last.ask.prompt != "" for turn in run.turns[:-1])


def _lines_that_discard(work: Work) -> set[int]:
    """A pause throws its line away, which "Press Enter after the number" does not."""
    nodes = work.session.program.nodes
    read = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)}
    lines: set[int] = set()
    for node, line in work.session.program.placed_nodes():
        match node:
            case ast.Expr(ast.Call(ast.Name("input"))):
                lines.add(line)
            case ast.Assign([ast.Name(name)], ast.Call(ast.Name("input"))) if name not in read:
                lines.add(line)
    return lines
