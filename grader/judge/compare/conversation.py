"""Typing a handout's inputs into a program that may also ask for a name, or pause."""

from collections.abc import Sequence

from grader.judge.work import Work
from grader.play.questions import PLAYER_NAME, question_of
from grader.run.request import Draws, Request
from grader.run.transcript import Transcript

MAX_COURTESIES = 4


def converse(work: Work, lines: Sequence[str], draws: Draws = Draws()) -> Transcript:  # noqa: B008
    """Run the program on these lines, with an answer put in for each question that is the student's own addition."""
    typed = list(lines)
    run = work.session.run(Request(tuple(typed), draws))
    position = 0
    # A program that ends on the last line, and no sooner, has asked for nothing else.
    while not (run.ending.kind == "exited" and len(run.typed) == len(typed)) and position < len(run.turns):
        answer = _courtesy(work, run, position) if len(typed) < len(lines) + MAX_COURTESIES else None
        if answer is not None:
            typed.insert(position, answer)
            run = work.session.run(Request(tuple(typed), draws))
        position += 1
    return run


def _courtesy(work: Work, run: Transcript, position: int) -> str | None:
    turn, words = run.turns[position], work.stage.words
    if turn.ask is None:
        return None
    question = question_of(turn)
    due = run.request.lines[position] if position < len(run.request.lines) else None
    # A name is the handout's own question where a word is due, unless the program wants one line more than it got.
    if words.occurs("ask_name", question):
        is_spare = due is None or not due.replace(" ", "").isalpha() or _reads_more(run)
        return PLAYER_NAME if is_spare else None
    return "" if _is_pause(work, question) and due != "" else None


def _reads_more(run: Transcript) -> bool:
    return run.ending.kind == "waiting" and not any(
        turn.ask and run.turns[-1].ask and turn.ask.stack == run.turns[-1].ask.stack for turn in run.turns[:-1]
    )


def _is_pause(work: Work, question: str) -> bool:
    """ "Press Enter to go on" is one, and "Type a number and press Enter" is not."""
    match = work.stage.words.pattern("ask_pause").search(question.lower())
    if match is None or any(map(str.isdigit, question)):
        return False
    lead = question[: match.start()].lower().replace("!", ".").replace("?", ".").rpartition(".")[2]
    return not any(map(str.isalpha, lead.replace("please", "")))
