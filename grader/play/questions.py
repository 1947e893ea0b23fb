"""The one handler of side questions: a name, a menu, a pause, a "Sure?", an offer to play again.

Words only suggest which answer to try first. What a question is for is found by answering it, and each player says what
it hopes to reach.
"""

import dataclasses
import re
from collections.abc import Callable, Iterator
from enum import IntEnum

from msgspec.structs import replace

from grader.basis import SEEN, Basis, inferred
from grader.play.playable import Playable
from grader.run.request import Aside, Request
from grader.run.transcript import Operand, Transcript, Turn
from grader.text.normal import plain
from grader.text.numbers import as_number, masked, values

Lines = tuple[str, ...]
Site = frozenset[int]
Question = tuple[Site, str]

PLAYER_NAME = "Sam"
NONSENSE = ("zqx", "8317")  # lines that no program expects, typed to see what it compares them with
_OTHER_NONSENSE = ("jvw", "6429")
MAX_QUESTIONS_IN_A_ROW = 5
_ABOUT_A_VALUE = ("ValueError", "KeyError", "IndexError", "AssertionError")
MADE_UP = inferred("It had to make up an answer to one of your questions, and another answer may do better.")


def site_of(turn: Turn) -> Site:
    """The lines that led to a question. As a set, they are the same at every depth of a recursion."""
    return frozenset(turn.ask.stack if turn.ask else ())


def question_id(turn: Turn) -> Question:
    return site_of(turn), masked(question_of(turn))


def has_prompt(turn: Turn) -> bool:
    return turn.ask is not None and any(map(str.isalnum, turn.ask.prompt))


def question_of(turn: Turn) -> str:
    """The prompt, or the last line printed where the prompt says nothing."""
    if turn.ask and has_prompt(turn):
        return turn.ask.prompt
    lines = [line for line in turn.text.splitlines() if any(map(str.isalnum, line))]
    return lines[-1] if lines else ""


def aside_at(turn: Turn, answer: str, since: int = 0) -> Aside:
    """The order to give this answer whenever the turn's question comes."""
    assert turn.ask is not None
    return Aside(tuple(sorted(site_of(turn))), "".join(filter(str.isalpha, turn.ask.prompt)), answer, since)


def possible_answers(playable: Playable, run: Transcript, *, leaving: bool = False) -> list[str]:
    """What someone might answer to the run's last question, the likeliest first. With `leaving`, they are done."""
    words, question = playable.words, question_of(run.turns[-1])
    low, high = playable.expected or (1, 100)
    wish, other = ("decline", "agree") if leaving else ("agree", "decline")
    sought = sought_answers(playable, run)
    fitting = [each for each in (*sought, *listed_keys(question)) if words.is_a(wish, each)]
    neutral = sorted((each for each in sought if not words.is_a(other, each)), key=lambda each: each == "0")
    yes, no = words.phrases["yes"], words.phrases["no"]
    numbers = [*map(str, values(question)[-1:]), str(high), "1", "5", "2", "0", str(10 * high), f"{low} {high}"]
    likely = [*no, "", *neutral, "0"] if leaving else [*neutral, "", PLAYER_NAME, *yes]
    unlikely = [*sought, *no, *yes, f"{PLAYER_NAME} {PLAYER_NAME}"]
    answers = [*worded_answers(playable, question), *fitting, *likely, *numbers, PLAYER_NAME, *unlikely]
    return list(dict.fromkeys(answers))


def listed_keys(text: str) -> list[str]:
    """The keys that stand beside a slash, as in "(y/n)"."""
    return [key.strip() for key in re.findall(r"\w+(?=\s*/)|(?<=/)\s*\w+", plain(text))]


def worded_answers(playable: Playable, question: str) -> list[str]:
    """The answers that a question's words call for: a name, the handout's tries, or its bounds."""
    words, (low, high) = playable.words, playable.expected or (1, 100)
    if words.occurs("ask_name", question):
        return [PLAYER_NAME]
    if words.occurs("ask_tries", question):
        return [str(playable.tries[1] if playable.tries else 10)]
    bounds = [str(bound) for bound, kind in ((low, "ask_low"), (high, "ask_high")) if words.occurs(kind, question)]
    pause = [""] * words.occurs("ask_pause", question)
    return pause + (bounds if len(bounds) < 2 else [gap.join(bounds) for gap in " ,-"])


def answers_in_turn(low: int, high: int) -> Lines:
    """What each question gets in turn in a run that is made only once, so that a game is won and an offer ends."""
    return (*map(str, ((low + high) // 2, *range(low, high + 1))), "n", "no", "y", "yes", "")


def sought_answers(playable: Playable, run: Transcript) -> list[str]:
    """The values that the program compares the next line with, as they would be typed, in the order it tries them."""
    found: list[str] = []
    # An earlier line may be compared only now, so this one must differ from all of those.
    lines = _OTHER_NONSENSE if set(NONSENSE) & set(run.typed) else NONSENSE
    for typed, after in zip(lines, playable.then(run, lines, probe=True), strict=True):
        for comparison in after.turns[-1].comparisons if len(after.turns) > len(run.turns) else ():
            if comparison.operator in ("Eq", "NotEq", "In", "NotIn"):
                for one, other in ((comparison.left, comparison.right), (comparison.right, comparison.left)):
                    if _is_typed(one, typed):
                        found += map(str, other if isinstance(other, tuple) else () if other is None else (other,))
    return [answer for answer in dict.fromkeys(found) if "\n" not in answer]


def _is_typed(operand: Operand, typed: str) -> bool:
    if isinstance(operand, str):
        return operand.lower() in (typed, typed[0])  # many programs look at the first letter only
    return operand is not None and operand == as_number(typed)


def _tried(playable: Playable, run: Transcript, leaving: bool) -> Iterator[Transcript]:
    """The run after each possible answer. The first is usually enough, so it is played alone."""
    first, *others = possible_answers(playable, run, leaving=leaving)
    for answers in ([first], others, playable.session.program.keys):
        yield from playable.then(run, answers)


def answered_until(
    playable: Playable,
    run: Transcript,
    is_reached: Callable[[Transcript], bool],
    *,
    leaving: bool = False,
    depth: int = MAX_QUESTIONS_IN_A_ROW,
    since: int = 0,
) -> Transcript | None:
    """The run with its question, and any new ones after that, answered so that it gets where a player wants.

    A question counts as new unless it was asked in turn number `since` or later.
    """
    asked = set(map(site_of, run.turns[since:]))
    onward: dict[Site, Transcript] = {}
    for after in _tried(playable, run, leaving):
        if is_reached(after):
            return after
        if depth > 1 and after.ask and site_of(after.turns[-1]) not in asked:
            onward.setdefault(site_of(after.turns[-1]), after)
    further = (
        answered_until(playable, each, is_reached, leaving=leaving, depth=depth - 1, since=since)
        for each in onward.values()
    )
    return next(filter(None, further), None)


def with_asides(playable: Playable, run: Transcript, first: int, since: int) -> Playable:
    """The program with the run's lines, from number `first` on, given as answers whenever their questions come."""
    asides = (aside_at(turn, line, since) for turn, line in zip(run.turns[first:], run.typed[first:], strict=False))
    return dataclasses.replace(playable, asides=tuple(dict.fromkeys([*playable.asides, *asides])))


def is_new_question(run: Transcript) -> bool:
    """Whether it waits at a question that no earlier turn asked from that place in those words."""
    asked = {(site_of(turn), turn.ask.prompt) for turn in run.turns[:-1] if turn.ask}
    return run.ask is not None and (site_of(run.turns[-1]), run.ask.prompt) not in asked


def way_out(playable: Playable, run: Transcript) -> Transcript | None:
    """The waiting run as someone who is done ends it, or None if no answer does."""
    return answered_until(playable, run, lambda after: after.ending.kind == "exited", leaving=True)


def ways_on(playable: Playable, run: Transcript) -> list[Transcript]:
    """For each new question that some answer leads to, the run that waits there."""
    tried = list(_tried(playable, run, leaving=False))
    if not any(map(is_new_question, tried)):
        tried = [without_crash(playable, each, len(each.typed)) for each in tried[:1]]
    ways: dict[Site, Transcript] = {}
    for after in filter(is_new_question, tried):
        ways.setdefault(site_of(after.turns[-1]), after)
    return list(ways.values())


class Reach(IntEnum):
    """How far the answer to a question reaches."""

    NOTHING = 0
    ECHO = 1  # or a remark
    ITS_REPLY = 2
    LATER = 3


def reach_of(playable: Playable, run: Transcript, at: int) -> Reach:
    """How far line number `at` of a run reaches, found by typing others in its place."""
    lines, following = run.request.lines, site_of(run.turns[at + 1])
    answers = [NONSENSE[0], *possible_answers(playable, run.after(at)), *playable.session.program.keys]
    others = playable.session.run_many(
        [replace(run.request, lines=(*lines[:at], each, *lines[at + 1 :]), probe=True) for each in answers]
    )
    # An answer that is refused, or that leaves, is no other way of playing.
    accepted = [each for each in others if not each.ending.broke and site_of(each.turns[at + 1]) == following]

    def differs(first: int) -> bool:
        """Whether the output from this turn on changes by more than an echo or an added remark."""
        pairs = (
            [_lines_from(each, first, (lines[at], other.typed[at])) for each in (run, other)] for other in accepted
        )
        return any(ours - theirs and theirs - ours for ours, theirs in pairs)

    compared = (
        side for turn in others[0].turns[at + 2 :] for each in turn.comparisons for side in (each.left, each.right)
    )
    is_steering = any(list(map(site_of, other.turns)) != list(map(site_of, run.turns)) for other in accepted)
    if is_steering or differs(at + 2) or any(_is_typed(side, NONSENSE[0]) for side in compared):
        return Reach.LATER
    if differs(at + 1):
        return Reach.ITS_REPLY
    return Reach.NOTHING if all(other.text == run.text for other in accepted) else Reach.ECHO


def _lines_from(run: Transcript, first: int, left_out: Lines) -> set[str]:
    """The plain lines that a run prints from a turn on, without some words."""
    text = plain("\n".join(turn.text for turn in run.turns[first:]))
    for answer in sorted(map(plain, left_out), key=len, reverse=True):
        text = re.sub(rf"(?<!\w){re.escape(answer)}(?!\w)", "", text)
    return set(text.split("\n"))


def ignores_answer(playable: Playable, run: Transcript) -> str | None:
    """An answer to the run's last question, if all that it accepts lead to one place and change only an echo."""
    tried = [] if sought_answers(playable, run) else _tried(playable, run, leaving=False)
    accepted = [each for each in tried if not each.ending.broke and site_of(each.turns[-1]) != site_of(run.turns[-1])]
    is_one_way = len({site_of(each.turns[-1]) for each in accepted}) == 1
    return (
        accepted[0].typed[-1] if is_one_way and reach_of(playable, accepted[0], len(run.typed)) <= Reach.ECHO else None
    )


def without_crash(playable: Playable, run: Transcript, made_up: int) -> Transcript:
    """The run with other kinds of answer to its side questions and in its first `made_up` lines, if that helps.

    A program may convert an answer long after it has read it.
    """
    low, high = playable.expected or (1, 100)
    kinds = (str(high), str(low), PLAYER_NAME, f"{PLAYER_NAME} {PLAYER_NAME}")
    for _ in range(made_up + len(run.request.asides)):
        if run.ending.kind != "crashed":
            break
        requests = [request for kind in kinds for request in _with_another_answer(playable, run.request, made_up, kind)]
        run = max([run, *playable.session.run_many(requests)], key=_progress)
    return run


def _with_another_answer(playable: Playable, request: Request, made_up: int, new: str) -> Iterator[Request]:
    """The request with `new` in place of each made-up answer in turn, and then of all empty ones at once."""
    count, asides = len(request.lines), request.asides
    answers = [*request.lines, *(aside.answer for aside in asides)]
    # A yes stays, since any other answer would only leave the program before its crash.
    places = [
        at for at in (*range(made_up), *range(count, len(answers))) if not playable.words.is_a("agree", answers[at])
    ]
    for chosen in (*([place] for place in places), [place for place in places if not answers[place]]):
        changed = [new if place in chosen else answer for place, answer in enumerate(answers)]
        own = tuple(replace(aside, answer=answer) for aside, answer in zip(asides, changed[count:], strict=True))
        yield replace(request, lines=tuple(changed[:count]), asides=own)


def _progress(run: Transcript) -> tuple[int, bool, bool, int]:
    """How far a run got. An answer that is refused and asked for again takes it nowhere."""
    return len(set(map(question_id, run.turns[:-1]))), not run.ending.broke, run.ask is not None, run.ending.line or 0


def basis_of_crash(run: Transcript, made_up: int) -> Basis:
    """Inferred, if the run crashed over one of its first `made_up` lines or over the answer to a side question."""
    ending, answers = run.ending, [*run.typed[:made_up], *(answer for turn in run.turns for _, answer in turn.asides)]
    is_at_once = 0 < len(run.typed) <= made_up or bool(run.turns[-1].asides)
    is_about_one = is_at_once or any(repr(answer) in ending.message for answer in answers)
    return MADE_UP if ending.error in _ABOUT_A_VALUE and is_about_one else SEEN
