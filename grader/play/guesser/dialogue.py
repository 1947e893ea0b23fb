"""Where a game with a guessing program stands: at a guess, at some other question, over or broken."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from msgspec.structs import replace

from grader.play.guesser.guesses import Guess, Number, Reader
from grader.play.guesser.keys import is_polar, offered_keys, shape, source_keys
from grader.play.guesser.wording import mentions
from grader.play.playable import Playable
from grader.play.questions import NONSENSE, Lines, has_prompt, question_of, sought_answers, way_out
from grader.play.text import masked, plain
from grader.run.request import Draws
from grader.run.transcript import Ending, Outcome, Transcript, Turn

State = Literal["guess", "question", "over", "broke"]
Site = frozenset[int]
_MAX_PAUSES, _MAX_CHOICES = 3, 6
_FURTHER_SENTENCE = re.compile(r"[.!?\n]\s+\w")
_WAITING = (Outcome(Ending("waiting")),)


@dataclass(frozen=True)
class Point:
    run: Transcript
    state: State
    guess: Guess | None = None  # at a guess, and only then

    @property
    def turn(self) -> Turn:
        return self.run.turns[-1]


def site_of(turn: Turn) -> Site:
    """The lines that led to a question. As a set, they are the same at every depth of a recursion."""
    return frozenset(turn.ask.stack if turn.ask else ())


def question_id(turn: Turn) -> tuple[Site, str]:
    return site_of(turn), masked(question_of(turn))


def _rest_of_question(guess: Guess) -> str | None:
    """What follows the guess, if it stands in the question itself."""
    text = plain(guess.turn.text)
    start = text.rfind(plain(question_of(guess.turn)))
    return text[guess.shown.end :].strip() if start <= guess.shown.start else None


def _ends_in_question(guess: Guess) -> bool:
    return (_rest_of_question(guess) or "").startswith("?")


class Dialogue:
    """Plays on from a program's first guess. What it finds out about a question holds wherever that is asked."""

    def __init__(self, playable: Playable, first: Transcript, reader: Reader) -> None:
        self.playable = playable
        self.words = playable.words
        self.first = first
        self.reader = reader
        self.refusals: set[tuple[Site, str]] = set()  # the questions that follow an answer it does not know
        self._opening_sites = {site_of(turn) for turn in first.turns[:-1]}
        self._sought: dict[tuple[Site, str], list[str]] = {}
        self._ways_out: dict[tuple[Site, str], bool] = {}
        self._prefixes: dict[tuple[Lines, Draws], Transcript] = {}

    def run_many(self, games: Sequence[tuple[Lines, Draws]]) -> list[Transcript]:
        fresh = iter(self.playable.run_many(game for game in games if game not in self._prefixes))
        return [self._prefixes.get(game) or next(fresh) for game in games]

    def rehearse(self, games: Iterable[tuple[Lines, Draws]]) -> None:
        """Play long games at once. Each holds all its beginnings, which then cost no run."""
        for run in self.playable.run_many(games):
            for count in range(len(self.first.turns), len(run.turns)):
                request = replace(run.request, lines=run.request.lines[:count])
                is_last = count == len(run.turns) - 1
                outcomes = run.outcomes if is_last else _WAITING
                self._prefixes[request.lines, request.draws] = Transcript(request, run.turns[: count + 1], outcomes)

    def sought(self, run: Transcript) -> list[str]:
        question = question_id(run.turns[-1])
        if question not in self._sought:
            self._sought[question] = sought_answers(self.playable, run.request.lines, run.request.draws)
        return self._sought[question]

    def start(self, run: Transcript) -> Point:
        """The point that the lines before the game lead to."""
        if run.ending.kind != "waiting":
            return Point(run, "broke" if run.ending.broke else "over")
        guess = self.reader.guess_in(run.turns[-1])
        return Point(run, "guess" if guess else "question", guess)

    def answer(self, moves: Sequence[tuple[Point, Lines]]) -> list[Point]:
        """Give each point its answer, and go on to the next guess or the end of the game."""
        points = [point for point, _ in moves]
        for step in range(max((len(lines) for _, lines in moves), default=0)):
            due = [
                index
                for index, (start, lines) in enumerate(moves)
                if step < len(lines) and (step == 0 or self.is_same_guess(start, points[index]))
            ]
            typed = [(points[index].run, moves[index][1][step]) for index in due]
            for index, run in zip(due, self.type_lines(typed), strict=True):
                points[index] = self.reach(run, moves[index][0].guess)
        return [self._settle(point, start.guess) for point, (start, _) in zip(points, moves, strict=True)]

    def type_lines(self, typed: Iterable[tuple[Transcript, str]]) -> list[Transcript]:
        return self.run_many([((*run.request.lines, line), run.request.draws) for run, line in typed])

    def is_same_guess(self, start: Point, point: Point) -> bool:
        """Whether the program may be asking something more about the guess at `start`."""
        if point.guess is None or start.guess is None:
            return point.state == "question"
        return point.guess.value == start.guess.value and site_of(point.turn) != site_of(start.turn)

    def reach(self, run: Transcript, previous: Guess | None) -> Point:
        """The point after one more line, with pauses passed over."""
        for _ in range(_MAX_PAUSES):
            point = self._point(run, previous)
            if point.state != "question" or self.sought(run) or self.names_a_size(question_of(point.turn)):
                break
            after, *others = self.type_lines((run, line) for line in ("", NONSENSE[0], "5", *self._unseen_keys(point)))
            if not all(map(after.same_as, others)) or site_of(after.turns[-1]) == site_of(point.turn):
                break
            if after.ending.kind == "exited":
                return Point(run, "over")
            run = after
        return point

    def _unseen_keys(self, point: Point) -> list[str]:
        """Lines that a seeming pause may look for with no comparison, as in `answer.startswith("y")`."""
        keys = source_keys(self.playable.session.program)
        offered = offered_keys(self.words, question_of(point.turn))
        likely = [key for key in keys if plain(key) in offered or is_polar(self.words, key)]
        return (likely or ([] if self.sought(self.first) else keys))[:_MAX_CHOICES]

    def _point(self, run: Transcript, previous: Guess | None) -> Point:
        if run.ending.kind != "waiting":
            return Point(run, "broke" if run.ending.broke else "over")
        turn = run.turns[-1]
        guess = self.reader.guess_in(turn)
        if site_of(turn) == site_of(self.first.turns[-1]):
            return Point(run, "guess", guess or previous)
        if (site_of(turn) in self._opening_sites or self._is_offer(turn, guess)) and self.has_way_out(run):
            return Point(run, "over")
        if guess and site_of(turn) not in self._opening_sites and self._asks_about(run, guess, previous):
            is_heard = has_prompt(turn) or bool(self.sought(run))
            return Point(run, "guess", guess if is_heard else Guess(guess.shown, turn, sure=False))
        return Point(run, "question")

    def _settle(self, point: Point, previous: Guess | None) -> Point:
        """A question after a whole answer refuses that answer, or comes after the game."""
        if point.state != "question":
            return point
        if question_id(point.turn) in self.refusals:
            return Point(point.run, "guess", previous)
        return Point(point.run, "over") if self.has_way_out(point.run) else point

    def may_hold_a_guess(self, point: Point, previous: Number) -> bool:
        """Whether a question that was taken to come after the game could be one more guess after all."""
        guess, question = self.reader.guess_in(point.turn), question_of(point.turn)
        is_closing = self.words.occurs("ask_again", question) or self.words.occurs("ask_pause", question)
        return guess is not None and guess.value != previous and guess.shown.word_score > 0 and not is_closing

    def has_way_out(self, run: Transcript) -> bool:
        question = question_id(run.turns[-1])
        if question not in self._ways_out:
            self._ways_out[question] = way_out(self.playable, run) is not None
        return self._ways_out[question]

    def names_a_size(self, text: str) -> bool:
        """Whether the text offers a direction. A lone "more" or "over" is more often about the game."""
        sizes = [mention for mention in mentions(self.words, plain(text)) if mention.is_size]
        return len(sizes) > 1 or any(mention.sense.firm for mention in sizes)

    def _is_offer(self, turn: Turn, guess: Guess | None) -> bool:
        """Whether the question is about another game. In "again: is it 7?" the guess has the last word."""
        text = plain(turn.text)
        question = plain(question_of(turn))
        after_guess = text[guess.shown.end :] if guess and guess.shown.word_score > 0 else text
        return (
            self.words.occurs("ask_again", min(question, after_guess, key=len))
            and not self.names_a_size(question)
            and masked(question) != question_id(self.first.turns[-1])[1]
        )

    def _asks_about(self, run: Transcript, guess: Guess, previous: Guess | None) -> bool:
        """Whether a question in a new place is about this number, which may also be a score or an echo."""
        first, question = self.first.turns[-1], question_of(guess.turn)
        is_new = previous is None or guess.value != previous.value
        sought = set(self.sought(run))
        if not sought and not has_prompt(guess.turn):
            # A bare input() that nothing looks at mostly keeps the window open, under the last message.
            is_known = self.reader.moves(guess.shown.slot) or (_ends_in_question(guess) and guess.shown.word_score > 2)
            return (is_new and is_known) or (not has_prompt(first) and not self.sought(self.first) and is_known)
        if masked(question) == masked(question_of(first)) or self.names_a_size(question):
            return True
        shared = sought & set(self.sought(self.first))
        if any(shape(key) != "digit" and not is_polar(self.words, key) for key in shared) or len(shared) > 2:
            return True
        if self._offers_restart(run):
            return False
        if not is_new:
            return _ends_in_question(guess) or (bool(shared) and self.reader.moves(guess.shown.slot))
        if (rest := _rest_of_question(guess)) is not None and not self.words.occurs("ask_pause", question):
            return _ends_in_question(guess) or bool(sought) or not _FURTHER_SENTENCE.search(rest)
        has_cue = guess.shown.word_score > 0 or self.reader.moves(guess.shown.slot)
        return (bool(shared) and guess.shown.word_score >= 0) or (
            has_cue and (bool(sought) or self._names_correct(question))
        )

    def _offers_restart(self, run: Transcript) -> bool:
        """Whether one answer ends the program and another leads back to its start."""
        afters = self.type_lines((run, line) for line in (*self.sought(run)[:_MAX_CHOICES], "0"))
        beginnings = {site_of(turn) for turn in self.first.turns}
        restarts = any(site_of(after.turns[-1]) in beginnings for after in afters)
        return restarts and any(after.ending.kind == "exited" for after in afters)

    def _names_correct(self, question: str) -> bool:
        return any(mention.kind in ("correct", "yes") for mention in mentions(self.words, plain(question)))
