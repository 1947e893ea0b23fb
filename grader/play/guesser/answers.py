"""Choosing, among the replies that were tried, the lines that say too high, too low and correct."""

from collections.abc import Callable, Mapping
from difflib import SequenceMatcher

from msgspec import Struct
from msgspec.structs import replace

from grader.basis import SEEN, Basis, inferred, unknown
from grader.play.guesser.replies import Effect, TriedAnswer
from grader.play.guesser.wording import CORRECT, DIRECTIONS, MEANINGS, Meaning, PossibleMeanings
from grader.text.directions import OPPOSITE, TOO_HIGH, TOO_LOW
from grader.text.vocabulary import Vocabulary

_WANTED: dict[Meaning, Effect] = {TOO_HIGH: "down", TOO_LOW: "up", CORRECT: "over"}
_ALIKE = 0.75  # a misspelling, and not another word


class Answers(Struct, frozen=True):
    """The reply for each meaning that could be found."""

    asked: Mapping[Meaning, TriedAnswer]  # as the program's own text asks; where that is unclear, as it plays well
    is_half_explained: bool = False  # its text explains only one of two directions that look swapped

    @property
    def basis(self) -> Basis:
        """How sure it is that the keys mean what they are taken to mean."""
        if self.is_half_explained:
            return inferred("Its text does not clearly say which answer is which.")
        replies = {way: self.asked[way] for way in DIRECTIONS if self.steers and not self.swapped}
        if {reply.sense.meanings == {way} for way, reply in replies.items() if reply.sense.firm} == {True}:
            return SEEN  # one key that does what it plainly says leaves the other direction to the other key
        if any(reply.sense.meanings == {OPPOSITE[way]} for way, reply in replies.items()):
            return unknown("Its two directions may be swapped, but its words can be read either way.")
        is_read = any(reply.sense.is_direction for reply in replies.values())
        if not is_read and any(reply.is_described for reply in replies.values()):
            return unknown("The grader cannot tell from the program's words which answer means too big.")
        return SEEN

    @property
    def swapped(self) -> bool:
        return [self.asked[way].effect for way in DIRECTIONS if way in self.asked] == ["up", "down"]

    @property
    def working(self) -> Mapping[Meaning, TriedAnswer]:
        """The replies that do what they should, whatever the text says."""
        if self.swapped:
            return {**self.asked, TOO_HIGH: self.asked[TOO_LOW], TOO_LOW: self.asked[TOO_HIGH]}
        return self.asked

    @property
    def steers(self) -> bool:
        """Whether one answer sends the next guess down and another sends it up."""
        return [self.working[way].effect for way in DIRECTIONS if way in self.asked] == ["down", "up"]


def choose_answers(words: Vocabulary, replies: list[TriedAnswer]) -> Answers:
    chosen: dict[Meaning, TriedAnswer] = {}
    for test in _direction_tests(replies):
        for way in DIRECTIONS:
            free = [reply for reply in replies if reply not in chosen.values() or _is_plain_no(reply)]
            fitting = [reply for reply in free if way not in chosen and test(reply, way)]
            if fitting:
                chosen[way] = _best(fitting, way)
    answers = Answers(chosen)
    if _goes_both_ways(replies) and not (answers.steers or answers.swapped):
        moving = {way: [r for r in replies if r.known and r.effect == _WANTED[OPPOSITE[way]]] for way in DIRECTIONS}
        answers = Answers({way: _best(moving[way], way) for way in DIRECTIONS}, is_half_explained=True)
    correct = _correct(words, [reply for reply in replies if reply not in answers.asked.values()])
    if correct is None:
        return answers
    return replace(answers, asked=_as_written({**answers.asked, CORRECT: correct}, replies))


def _as_written(asked: dict[Meaning, TriedAnswer], replies: list[TriedAnswer]) -> dict[Meaning, TriedAnswer]:
    """The answers with the third as the question words it, if the other two are, even where the code misspells it."""
    hidden = [meaning for meaning, reply in asked.items() if not (reply.shown and len(reply.lines[-1]) > 2)]
    if len(asked) < len(MEANINGS) or len(hidden) != 1:
        return asked
    (meaning,) = hidden
    written = [
        reply for reply in replies if reply.shown and reply.sense == PossibleMeanings(frozenset({meaning}), firm=True)
    ]
    written = [reply for reply in written if len(reply.lines[-1]) > 2]
    near = [r for r in written if SequenceMatcher(None, r.lines[-1], asked[meaning].lines[-1].lower()).ratio() > _ALIKE]
    candidates = written if meaning != CORRECT and asked[OPPOSITE[meaning]].sense.firm else near
    return asked | {meaning: _best(candidates, meaning)} if candidates and not asked[meaning].shown else asked


def _correct(words: Vocabulary, replies: list[TriedAnswer]) -> TriedAnswer | None:
    free = [r for r in replies if not r.sense.denies(CORRECT) and not words.is_a("quit", r.lines[-1])]
    for fitting in (
        [reply for reply in free if reply.known and reply.sense.says(CORRECT)],
        [reply for reply in free if reply.known and reply.effect == "over"],
        [reply for reply in free if reply.sense.says(CORRECT) and (reply.effect == "over" or reply.is_like_a_key)],
        [reply for reply in free if reply.effect == "over"],
    ):
        if fitting:
            return _best(fitting, CORRECT)
    return None


def _direction_tests(replies: list[TriedAnswer]) -> list[Callable[[TriedAnswer, Meaning], bool]]:
    """The grounds for taking a reply as a direction, the best first."""

    def works(reply: TriedAnswer, way: Meaning) -> bool:
        return reply.effect == _WANTED[way] and not reply.sense.denies(way)

    def has_contrary_twin(reply: TriedAnswer, way: Meaning) -> bool:
        """Whether a key that does the same says the opposite. An unexplained "b" means what "too big" does."""
        twins = [other.sense for other in replies if other.known and other.effect == reply.effect]
        return any(sense.denies(way) for sense in twins) and not any(sense.says(way) for sense in twins)

    return [
        lambda reply, way: reply.known and works(reply, way) and not has_contrary_twin(reply, way),
        lambda reply, way: reply.known and reply.sense.says(way) and reply.sense.is_direction,
        lambda reply, way: (
            reply.is_like_a_key and works(reply, way) and (reply.sense.is_direction or reply.sense.says(way))
        ),
        lambda reply, way: reply.is_like_a_key and reply.sense.says(way) and reply.sense.is_direction,
        lambda reply, way: works(reply, way) and not has_contrary_twin(reply, way) and not _goes_both_ways(replies),
        lambda reply, way: reply.is_like_a_key and reply.sense.meanings == {way},
        lambda reply, way: reply.sense.is_direction and not reply.sense.firm and reply.known,
        lambda reply, way: _is_plain_no(reply),
    ]


def _goes_both_ways(replies: list[TriedAnswer]) -> bool:
    """Whether the program's known keys cover both directions, which leaves no meaning for an `else`."""
    return {"down", "up"} <= {reply.effect for reply in replies if reply.known}


def _is_plain_no(reply: TriedAnswer) -> bool:
    return reply.sense.firm and reply.sense.meanings == set(DIRECTIONS)


def _best(replies: list[TriedAnswer], meaning: Meaning) -> TriedAnswer:
    def rank(reply: TriedAnswer) -> tuple[bool, bool, int, bool, int]:
        agrees = reply.sense.meanings == {meaning}
        return reply.effect == _WANTED[meaning], agrees and reply.known, reply.fit, agrees, -len(reply.lines)

    return max(replies, key=rank)
