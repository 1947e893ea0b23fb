"""Trying out everything that might be an answer to a guess, and noting what the program does with each."""

import ast
from dataclasses import dataclass, replace
from typing import Literal

from grader.play.guesser.dialogue import Dialogue, Point, question_id
from grader.play.guesser.guesses import Guess
from grader.play.guesser.legend import Legend, offered_keys, shape
from grader.play.guesser.wording import CORRECT, UNKNOWN, Sense
from grader.play.questions import Lines, question_of
from grader.play.text import plain

Effect = Literal["down", "up", "same", "question", "over", "broke"]
NONSENSE = ("zqx", "8317")
MAX_STEPS = 3
_MAX_SOUGHT, _MAX_OFFERED, _MAX_CONSTANTS, _MAX_FOLLOWED = 30, 14, 24, 4
_LONGEST_KEY = 16


@dataclass(frozen=True)
class Reply:
    lines: Lines
    after: Point
    effect: Effect
    sense: Sense  # what the program's text says that it means
    known: bool  # the program looks for it, or treats it unlike nonsense
    fit: int  # how much it looks like a key that this program offers


def try_replies(dialogue: Dialogue, start: Point) -> list[Reply]:
    """Every reply to the guess at `start`. One that leads to a further question about it goes on with a second line."""
    assert start.guess is not None
    return _replies(dialogue, start, start, MAX_STEPS)


def _replies(dialogue: Dialogue, start: Point, at: Point, steps: int) -> list[Reply]:
    singles = _single_lines(dialogue, start, at)
    if steps == 1 or {"down", "up", "over"} <= {reply.effect for reply in singles}:
        return singles
    open_ended = [reply for reply in singles if dialogue.is_same_guess(start, reply.after)]
    open_ended = [reply for reply in open_ended if question_id(reply.after.turn) != question_id(at.turn)]
    unknown = sorted((reply for reply in open_ended if not reply.known), key=_likeliest_no)
    replies = list(singles)
    for reply in [*(reply for reply in open_ended if reply.known), *unknown[:1]][:_MAX_FOLLOWED]:
        further = _further(dialogue, start, reply, singles, steps)
        if further:
            twins = unknown if not reply.known else [reply]
            replies = [other for other in replies if other not in twins] + further
        elif not reply.known and reply.effect == "question":
            dialogue.refusals.add(question_id(reply.after.turn))
    return [_settled(dialogue, reply) for reply in replies]


def _likeliest_no(reply: Reply) -> tuple[bool, int]:
    return not reply.sense.denies(CORRECT) or reply.sense.is_direction, -reply.fit


def _further(dialogue: Dialogue, start: Point, first: Reply, singles: list[Reply], steps: int) -> list[Reply]:
    """The replies that begin with `first`, if the question after it is about the same guess."""
    alone = {reply.lines: reply.effect for reply in singles}
    # Where a line does the same without the first, the program has only asked again.
    seconds = [
        reply for reply in _replies(dialogue, start, first.after, steps - 1) if alone.get(reply.lines) != reply.effect
    ]
    if {"down", "up"} <= set(alone.values()):
        return []
    moves = {reply.effect for reply in seconds} & {"down", "up"}
    is_about_guess = dialogue.names_a_size(question_of(first.after.turn)) and not moves & set(alone.values())
    if len(moves) < 2 and not (seconds and is_about_guess) and not (moves and first.sense.denies(CORRECT)):
        return []
    return [
        replace(second, lines=first.lines + second.lines, sense=first.sense.then(second.sense)) for second in seconds
    ]


def _settled(dialogue: Dialogue, reply: Reply) -> Reply:
    if reply.effect != "question":
        return reply
    if question_id(reply.after.turn) in dialogue.refusals:
        return replace(reply, effect="same")
    return replace(reply, effect="over") if dialogue.has_way_out(reply.after.run) else reply


def _single_lines(dialogue: Dialogue, start: Point, at: Point) -> list[Reply]:
    words, sought = dialogue.words, dialogue.sought(at.run)[:_MAX_SOUGHT]
    nonsense = _try(dialogue, start, at, list(NONSENSE))
    texts = (at.turn.text, at.run.text, at.run.text + "\n" + nonsense[NONSENSE[0]].turn.text)
    offered = offered_keys(words, at.run.text)[:_MAX_OFFERED]
    partners = _partners(dialogue, sought)
    tried = _try(dialogue, start, at, [*sought, *partners, *offered])
    usual = {_outcome(point) for point in nonsense.values()}
    if len({_outcome(point) for point in tried.values()} | usual) < 3 or len(sought) < 2:
        tried |= _try(dialogue, start, at, _constants(dialogue))
    known = [key for key, point in tried.items() if key in sought or _outcome(point) not in usual]
    legend = Legend(words, _question_text(at), texts, known)
    shapes = set(map(shape, known))
    replies = [
        Reply(
            (key,),
            point,
            _effect(start, point),
            legend.sense(key),
            key in known,
            4 * legend.explains(key) + 2 * (key in partners) + 2 * (plain(key) in offered) + 3 * (shape(key) in shapes),
        )
        for key, point in tried.items()
    ]
    word = nonsense[NONSENSE[0]]
    return [*replies, Reply(NONSENSE[:1], word, _effect(start, word), UNKNOWN, False, -1)]


def _try(dialogue: Dialogue, start: Point, at: Point, keys: list[str]) -> dict[str, Point]:
    keys = list(dict.fromkeys(keys))
    runs = dialogue.type_lines((at.run, key) for key in keys)
    return {key: dialogue.reach(run, start.guess) for key, run in zip(keys, runs, strict=True)}


def _outcome(point: Point) -> object:
    """What a line did, apart from what was printed, since that may echo the line."""
    return point.state, point.guess and point.guess.value, point.turn.ask and point.turn.ask.stack


def _effect(start: Point, after: Point) -> Effect:
    if after.state != "guess":
        return after.state
    assert start.guess is not None and after.guess is not None
    step = after.guess.value - start.guess.value
    return "down" if step < 0 else "up" if step > 0 else "same"


def _question_text(point: Point) -> str:
    """The turn from the line of its guess on."""
    text, guess = plain(point.turn.text), point.guess
    return text[text.rfind("\n", 0, guess.shown.start) + 1 :] if _is_shown(guess, point) and guess else text


def _is_shown(guess: Guess | None, point: Point) -> bool:
    return guess is not None and guess.turn is point.turn


def _partners(dialogue: Dialogue, sought: list[str]) -> list[str]:
    """The usual opposite of each key, for a program that takes it in an `else`."""
    lowered = set(map(plain, sought))
    pairs = [pair.split() for pair in dialogue.words.phrases["answer_pairs"]]
    return [key for pair in pairs if len(lowered.intersection(pair)) == 1 for key in pair if key not in lowered]


def _constants(dialogue: Dialogue) -> list[str]:
    """Short texts in the source, for a program that looks its answer up without comparing it."""
    found = []
    for node in dialogue.stage.session.program.source.nodes:
        if isinstance(node, ast.Dict):
            found += node.keys
        elif isinstance(node, ast.MatchValue):
            found.append(node.value)
        elif isinstance(node, ast.List | ast.Tuple | ast.Set):
            found += node.elts
        elif isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
            found += node.args
    texts = [str(node.value) for node in found if isinstance(node, ast.Constant) and isinstance(node.value, str)]
    return [text for text in dict.fromkeys(texts) if 0 < len(text) <= _LONGEST_KEY and text.isprintable()][
        :_MAX_CONSTANTS
    ]
