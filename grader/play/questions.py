"""Getting through the questions around a game: a name, a menu or a pause before it, and an offer after it."""

from collections.abc import Iterator

from grader.play.playable import MIDDLING, Playable
from grader.play.text import as_number, numbers
from grader.run.request import Draws
from grader.run.transcript import Operand, Transcript, Turn

Lines = tuple[str, ...]

PLAYER_NAME = "Sam"
MAX_QUESTIONS = 7
MAX_OPENINGS = 24
MAX_CLOSING_QUESTIONS = 3
# Lines that no program expects, typed to see what it compares them with.
NONSENSE = ("zqx", "8317")


def openings(playable: Playable) -> Iterator[Transcript]:
    """Runs that wait at a question, the likeliest way into the game first. A player stops at the one it recognises."""
    waiting: list[Lines] = [()]
    for _ in range(MAX_OPENINGS):
        if not waiting:
            return
        lines = waiting.pop()
        run = playable.run(lines)
        if run.ending.kind == "waiting":
            yield run
            if len(lines) < MAX_QUESTIONS:
                waiting += reversed(ways_on(playable, run))


def ways_on(playable: Playable, run: Transcript) -> list[Lines]:
    """For each other question that an answer leads to, the lines that get there."""
    lines, draws = run.request.lines, run.request.draws
    asked = {(turn.ask.stack, turn.ask.prompt) for turn in run.turns if turn.ask}
    ways: dict[object, Lines] = {}
    for after in playable.run_many(((*lines, answer), draws) for answer in willing_answers(playable, run)):
        ask = after.turns[-1].ask
        if ask and after.ending.kind == "waiting" and (ask.stack, ask.prompt) not in asked:
            ways.setdefault(ask.stack, after.request.lines)
    return list(ways.values())


def willing_answers(playable: Playable, run: Transcript) -> list[str]:
    """What someone who wants to play might answer to the run's last question, the likeliest first."""
    words, question = playable.words, question_of(run.turns[-1])
    low, high = map(str, playable.expected or (1, 100))
    answers = []
    if words.occurs("ask_name", question):
        answers.append(PLAYER_NAME)
    elif words.occurs("ask_tries", question):
        answers.append("10")
    elif words.occurs("ask_low", question) != words.occurs("ask_high", question):
        bound = low if words.occurs("ask_low", question) else high
        answers += ["", bound] if words.occurs("ask_pause", question) else [bound]
    elif words.occurs("ask_low", question):
        answers += [f"{low} {high}", f"{low},{high}", f"{low}-{high}"]
    sought = [answer for answer in sought_answers(playable, run.request.lines) if not words.is_a("decline", answer)]
    answers += sorted(sought, key=lambda answer: (not words.is_a("agree", answer), answer == "0"))
    shown = [str(number) for number in numbers(question)][-1:]
    return list(dict.fromkeys([*answers, "", PLAYER_NAME, "y", "yes", *shown, high, "1", "5", f"{low} {high}"]))


def has_prompt(turn: Turn) -> bool:
    return turn.ask is not None and any(map(str.isalnum, turn.ask.prompt))


def question_of(turn: Turn) -> str:
    """The prompt, or the last line printed where the prompt says nothing."""
    if turn.ask and has_prompt(turn):
        return turn.ask.prompt
    lines = [line for line in turn.text.splitlines() if any(map(str.isalnum, line))]
    return lines[-1] if lines else ""


def sought_answers(playable: Playable, lines: Lines, draws: Draws = MIDDLING) -> list[str]:
    """The values that the program compares the next line with, as they would be typed, in the order it tries them."""
    found: list[str] = []
    for typed, run in zip(
        NONSENSE, playable.run_many((((*lines, t), draws) for t in NONSENSE), probe=True), strict=True
    ):
        for comparison in run.turns[-1].comparisons if len(run.turns) > len(lines) + 1 else ():
            if comparison.operator in ("Eq", "NotEq", "In", "NotIn"):
                for one, other in ((comparison.left, comparison.right), (comparison.right, comparison.left)):
                    if _is_typed(one, typed):
                        found += map(str, other if isinstance(other, tuple) else () if other is None else (other,))
    return [answer for answer in dict.fromkeys(found) if "\n" not in answer]


def _is_typed(operand: Operand, typed: str) -> bool:
    if isinstance(operand, str):
        return operand.lower() in (typed, typed[0])  # many programs look at the first letter only
    return operand is not None and operand == as_number(typed)


def way_out(playable: Playable, run: Transcript, depth: int = MAX_CLOSING_QUESTIONS) -> Lines | None:
    """The further lines with which someone who is done ends a waiting program, or None if none does."""
    lines, draws = run.request.lines, run.request.draws
    sought = sorted(
        sought_answers(playable, lines, draws), key=lambda answer: not playable.words.is_a("decline", answer)
    )
    declining = [answer for answer in sought if playable.words.is_a("decline", answer)]
    answers = list(dict.fromkeys([*declining, "n", "no", "", *sought, "0", "2", PLAYER_NAME, "5"]))
    afters = playable.run_many(((*lines, answer), draws) for answer in answers)
    for answer, after in zip(answers, afters, strict=True):
        if after.ending.kind == "exited":
            return (answer,)
    asked = {turn.ask.stack for turn in run.turns if turn.ask}
    for answer, after in zip(answers, afters, strict=True):
        ask = after.turns[-1].ask
        if depth > 1 and ask and ask.stack not in asked:
            asked.add(ask.stack)
            if rest := way_out(playable, after, depth - 1):
                return (answer, *rest)
    return None


def dead_end(playable: Playable) -> Transcript | None:
    """A run that breaks on an ordinary number, at a question that no answer gets past."""
    low, high = playable.expected or (1, 10)
    for waiting in openings(playable):
        if not ways_on(playable, waiting):
            lines = waiting.request.lines
            tried = [playable.run((*lines, str(guess))) for guess in ((low + high) // 2, low + 1, high - 1)]
            if all(run.ending.broke for run in tried):
                return tried[0]
    return None
