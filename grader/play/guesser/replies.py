"""Trying out everything that might be an answer to a guess, and noting what the program does with each."""

import re
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from grader.play.guesser.dialogue import Dialogue, Point
from grader.play.guesser.forms import ways_to_fill
from grader.play.guesser.key_meanings import KeyMeanings
from grader.play.guesser.keys import offered_keys, partners_of
from grader.play.guesser.wording import CORRECT, IS_CORRECT, UNKNOWN, PossibleMeanings
from grader.play.questions import NONSENSE, Lines, question_id, question_of
from grader.run.transcript import Transcript
from grader.text.normal import plain
from grader.text.numbers import Value

Effect = Literal["down", "up", "same", "question", "over", "broke"]
MAX_LINES = 3  # of one answer
_MAX_SOUGHT, _MAX_OFFERED, _MAX_FOLLOWED = 30, 14, 4


class TriedAnswer(Struct, frozen=True):
    guess: Value  # the one that it answers
    lines: Lines
    after: Point
    effect: Effect
    sense: PossibleMeanings  # what the program's text says that it means
    known: bool  # the program looks for it, or treats it unlike nonsense
    shown: bool  # the program's text holds it
    is_like_a_key: bool  # it is explained, or is a digit among digits, a word among words...
    fit: int  # how much it looks like what the program wants typed
    is_described: bool = False  # the text says something of it, whether or not the grader understands that


def first_tries(dialogue: Dialogue, run: Transcript) -> list[Transcript]:
    """The runs after each line that might be an answer, for a reader that does not yet know the guess."""
    sought = dialogue.sought(run)[:_MAX_SOUGHT]
    offered = offered_keys(dialogue.words, dialogue.reader.without_values(_screen(run)))[:_MAX_OFFERED]
    keys = [
        *NONSENSE,
        *sought,
        *offered,
        *(dialogue.playable.session.program.keys if len(sought) < 2 else ()),
    ]
    return dialogue.type_lines((run, key) for key in keys)


def try_replies(dialogue: Dialogue, start: Point) -> list[TriedAnswer]:
    """Every reply to the guess at `start`. One that leads to a further question about it goes on with a second line."""
    assert start.guess is not None
    refusals = set(dialogue.refusals)
    replies = _replies(dialogue, start, start, MAX_LINES)
    if {"down", "up", "over"} <= {reply.effect for reply in replies} or not (ways := ways_to_fill(dialogue, start)):
        return replies
    dialogue.refusals = refusals  # the later questions of a form refuse nothing
    afters = dialogue.answer([(start, lines) for lines in ways])
    return [
        TriedAnswer(
            start.guess.value,
            lines,
            after,
            _effect(start, after),
            sense,
            known=True,
            shown=True,
            is_like_a_key=True,
            fit=0,
        )
        for (lines, sense), after in zip(ways.items(), afters, strict=True)
    ]


def _replies(dialogue: Dialogue, start: Point, at: Point, steps: int) -> list[TriedAnswer]:
    singles = _single_lines(dialogue, start, at)
    if steps == 1 or {"down", "up", "over"} <= {reply.effect for reply in singles}:
        return singles
    open_ended = [reply for reply in singles if dialogue.is_same_guess(start, reply.after)]
    open_ended = [reply for reply in open_ended if question_id(reply.after.turn) != question_id(at.turn)]
    replies, fruitful, fruitless = list(singles), set(), set()
    for twins in _grouped(open_ended, by_sense=not dialogue.sought(at.run))[:_MAX_FOLLOWED]:
        question = question_id(twins[0].after.turn)
        if further := _further(dialogue, start, twins[0], singles, steps):
            replies = [other for other in replies if other not in twins] + further
            fruitful.add(question)
        elif not twins[0].known and set(dialogue.sought(twins[0].after.run)) & set(dialogue.sought(at.run)):
            fruitless.add(question)
    dialogue.refusals |= fruitless - fruitful
    return [_settled(dialogue, reply) for reply in replies]


def _grouped(replies: list[TriedAnswer], *, by_sense: bool) -> list[list[TriedAnswer]]:
    """Replies that the program cannot tell apart, the likeliest first.

    One that looks at its answer only after a second question may yet tell them apart by what they mean.
    """
    groups: dict[object, list[TriedAnswer]] = {}
    for reply in sorted(replies, key=_likeliest_no):
        groups.setdefault(reply.lines if reply.known else by_sense and reply.sense.meanings, []).append(reply)
    return sorted(groups.values(), key=lambda twins: (not twins[0].known, twins[0].sense == UNKNOWN))


def _likeliest_no(reply: TriedAnswer) -> tuple[bool, int]:
    return not reply.sense.denies(CORRECT) or reply.sense.is_direction, -reply.fit


def _further(
    dialogue: Dialogue, start: Point, first: TriedAnswer, singles: list[TriedAnswer], steps: int
) -> list[TriedAnswer]:
    """The replies that begin with `first`, if the question after it is about the same guess."""
    alone = {reply.lines: reply.effect for reply in singles}
    if {"down", "up"} <= set(alone.values()):
        return []
    # Where a line does the same without the first, the program has only asked again.
    seconds = [
        reply for reply in _replies(dialogue, start, first.after, steps - 1) if alone.get(reply.lines) != reply.effect
    ]
    moves = {reply.effect for reply in seconds} & {"down", "up"}
    is_about_guess = dialogue.names_a_size(question_of(first.after.turn)) and not moves & set(alone.values())
    if len(moves) < 2 and not (seconds and is_about_guess) and not (moves and first.sense.denies(CORRECT)):
        return []
    if len(moves) == 2:  # the question is about the direction, whatever its words, so "yes" does not say correct
        seconds = [replace(r, sense=UNKNOWN) if r.effect in moves and r.sense == IS_CORRECT else r for r in seconds]
        if len(re.findall(r"[^\W\d_]{2,}", question_of(first.after.turn))) > 1:  # words that may ask yes or no
            seconds = [replace(reply, is_described=True) for reply in seconds]
    return [
        replace(second, lines=first.lines + second.lines, sense=first.sense.then(second.sense)) for second in seconds
    ]


def _settled(dialogue: Dialogue, reply: TriedAnswer) -> TriedAnswer:
    if reply.effect != "question":
        return reply
    if question_id(reply.after.turn) in dialogue.refusals:
        return replace(reply, effect="same")
    return replace(reply, effect="over") if dialogue.has_way_out(reply.after.run) else reply


def _single_lines(dialogue: Dialogue, start: Point, at: Point) -> list[TriedAnswer]:
    assert start.guess is not None
    sought = dialogue.sought(at.run)[:_MAX_SOUGHT]
    nonsense = _try(dialogue, start, at, list(NONSENSE))
    usual = {_outcome(point) for point in nonsense.values()}
    screens = (_question_text(at), at.turn.text, _screen(at.run), _screen(nonsense[NONSENSE[0]].run))
    texts = [dialogue.reader.without_values(screen) for screen in screens]
    offered = offered_keys(dialogue.words, texts[2])[:_MAX_OFFERED]
    tried = _try(dialogue, start, at, [*sought, *offered, "", NONSENSE[0]])
    if len({_outcome(point) for point in tried.values()} | usual) < 3 or len(sought) < 2:
        capitals = [key.title() for key in offered if not sought]
        tried |= _try(dialogue, start, at, [*dialogue.playable.session.program.keys, *capitals])
    known = [key for key, point in tried.items() if key in sought or _outcome(point) not in usual]
    partners = partners_of(dialogue.words, known)
    tried |= _try(dialogue, start, at, partners)
    known += [key for key in partners if _outcome(tried[key]) not in usual]
    explained = KeyMeanings(dialogue.words, texts, [*known, *partners])
    return [
        TriedAnswer(
            guess=start.guess.value,
            lines=(key,),
            after=point,
            effect=_effect(start, point),
            sense=explained.sense(key),
            known=key in known,
            shown=explained.shows(key),
            is_like_a_key=explained.is_like_a_key(key),
            fit=explained.fit(key) + 3 * (key in partners) if key != NONSENSE[0] else -1,
            is_described=explained.is_described(key),
        )
        for key, point in tried.items()
    ]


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


def _screen(run: Transcript) -> str:
    return "\n".join(turn.text for turn in run.turns)


def _question_text(point: Point) -> str:
    """The turn from the line of its guess on."""
    text, guess = plain(point.turn.text), point.guess
    return text[text.rfind("\n", 0, guess.shown.start) + 1 :] if guess and guess.turn is point.turn else text
