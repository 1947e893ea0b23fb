"""Where a game with a guessing program stands: at a guess, at some other question, over or broken."""

import re
from collections.abc import Iterable, Sequence
from copy import copy
from typing import Literal

from msgspec import Struct

from grader.basis import inferred
from grader.play.guesser.guesses import Guess, Reader, shown_numbers
from grader.play.guesser.keys import shape
from grader.play.guesser.wording import mentions
from grader.play.playable import Playable
from grader.play.questions import (
    Lines,
    Question,
    has_prompt,
    ignores_answer,
    possible_answers,
    question_id,
    question_of,
    site_of,
    sought_answers,
    way_out,
    with_asides,
)
from grader.run.request import Draws
from grader.run.transcript import Transcript, Turn
from grader.text.normal import plain
from grader.text.numbers import masked

State = Literal["guess", "question", "over", "broke"]
_MAX_CHOICES = _CHANCES = 6
_FURTHER_SENTENCE = re.compile(r"[.!?\n]\s+\w")
_BARE_QUESTION = inferred("Its last question may not be about a guess.")


class Point(Struct, frozen=True):
    run: Transcript
    state: State
    guess: Guess | None = None  # at a guess, and only then

    @property
    def turn(self) -> Turn:
        return self.run.turns[-1]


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
        self.words = playable.words.for_text(question_of(first.turns[-1]))
        self.first = first
        self.reader = reader
        self.refusals: set[Question] = set()  # the questions that follow an answer it does not know
        self._opening_sites = {site_of(turn) for turn in first.turns[:-1]}
        self._sought: dict[Question, list[str]] = {}
        self._under_guess: dict[Question, str | None] = {}
        self._ways_out: dict[Question, bool] = {}
        self._chances: dict[Question, int] = {}  # how often each may still be tried as a side question
        self._prefixes: dict[tuple[Lines, Draws], Transcript] = {}

    def read_by(self, reader: Reader) -> "Dialogue":
        """The same dialogue with a better reader. It keeps what is known of the side questions."""
        other = copy(self)
        other.reader, other.refusals = reader, set()
        return other

    def run_many(self, games: Sequence[tuple[Lines, Draws]]) -> list[Transcript]:
        fresh = iter(self.playable.run_many(game for game in games if game not in self._prefixes))
        return [self._prefixes.get(game) or next(fresh) for game in games]

    def rehearse(self, games: Iterable[tuple[Lines, Draws]]) -> None:
        """Play long games at once. Each holds all its beginnings, which then cost no run."""
        for run in self.playable.run_many(games):
            for count in range(len(self.first.turns), len(run.turns)):
                self._prefixes[run.request.lines[:count], run.request.draws] = run.after(count)

    def sought(self, run: Transcript) -> list[str]:
        question = question_id(run.turns[-1])
        if question not in self._sought:
            self._sought[question] = sought_answers(self.playable, run)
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
        """The point after one more line. A side question that stands there is answered from now on."""
        point, answer = self._point(run, previous), self._answer_under_guess(run)
        if (point.guess and answer is None) or not run.ask:
            return point
        if run.request.asides == self.playable.asides:
            if answer is None and (answer := self._side_answer(point, previous)) is None:
                return point
            self.playable = with_asides(
                self.playable, self.playable.then(run, [answer])[0], len(run.typed), len(self.first.turns)
            )
            self._prefixes.clear()
        again = self.playable.run(run.request.lines, run.request.draws)
        return point if again.request == run.request else self.reach(again, previous)

    def _answer_under_guess(self, run: Transcript) -> str | None:
        """The answer that passes over a question between a guess and the usual question about it."""
        turn, first = run.turns[-1], self.first.turns[-1]
        if not run.ask or site_of(turn) >= site_of(first) or not (usual := self.reader.guess_in(first)):
            return None

        def shows_guess(shown: Turn) -> bool:
            return any(each.slot == usual.shown.slot for each in shown_numbers(self.playable, shown.text))

        if shows_guess(turn) and question_id(turn) not in self._under_guess:
            tried = self.playable.then(run, possible_answers(self.playable, run))
            asking = (each for each in tried if site_of(each.turns[-1]) == site_of(first))
            answers = (each.typed[-1] for each in asking if not shows_guess(each.turns[-1]))
            self._under_guess[question_id(turn)] = next(answers, None)
        return self._under_guess.get(question_id(turn))

    def _side_answer(self, point: Point, previous: Guess | None) -> str | None:
        """The answer that passes over a pause, a "Sure?" or a "Go on?". None for a question that is none of these."""
        run, question, words = point.run, question_id(point.turn), question_of(point.turn)
        if (
            not (chances := self._chances.get(question, _CHANCES))
            or self.names_a_size(words)
            or self._takes_the_keys(run)
        ):
            return None
        self._chances[question] = 0  # for now, so that a question which is asked again ends the search
        onward = self._onward_guesses(run, previous)
        # Only after the first guess is a question that can end the game surely no offer of another.
        can_pass = not self.has_way_out(run) or (previous is not None and previous.turn is self.first.turns[-1])
        answer = ignores_answer(self.playable, run) if len(onward) == 1 or (can_pass and not onward) else None
        if answer is None and can_pass and len(onward) == 1 and not self.words.occurs("correct", words):
            answer = next(iter(onward.values()))
        if answer is not None or (can_pass and not onward):
            self._chances[question] = chances - 1  # after a refused answer, nothing may show yet
        leaves = answer is not None and not onward and self.has_way_out(run)
        return None if leaves else answer

    def _onward_guesses(self, run: Transcript, previous: Guess | None) -> dict[object, str]:
        """Each new guess of the same game that some answer to the run's question leads to, with the answer."""
        first, drawing = self.reader.guess_in(self.first.turns[-1]), {draw.line for draw in self.first.draws}
        old = [guess.value for guess in (first, previous) if guess]
        onward: dict[object, str] = {}
        for after in self.playable.then(run, possible_answers(self.playable, run)):
            point = self.reach(after, previous)
            if (
                point.guess
                and point.guess.value not in old
                and drawing.isdisjoint(draw.line for draw in point.turn.draws)
            ):
                onward.setdefault(point.guess.value, after.typed[-1])
        return onward

    def _point(self, run: Transcript, previous: Guess | None) -> Point:
        if run.ending.kind != "waiting":
            return Point(run, "broke" if run.ending.broke else "over")
        turn = run.turns[-1]
        guess = self.reader.guess_in(turn)
        if site_of(turn) >= site_of(self.first.turns[-1]):  # recursion adds lines
            return Point(run, "guess", guess or previous)
        is_offer = self._is_offer(turn, guess) and not (guess and self._takes_the_keys(run))
        if (site_of(turn) in self._opening_sites or is_offer) and self.has_way_out(run):
            return Point(run, "over")
        if guess and site_of(turn) not in self._opening_sites and self._asks_about(run, guess, previous):
            is_like_a_guess = (
                guess.shown.word_score > 2 or self.reader.moves(guess.shown.slot) or self._takes_the_keys(run)
            )
            is_heard = (has_prompt(turn) or bool(self.sought(run))) and is_like_a_guess
            return Point(run, "guess", guess if is_heard else Guess(guess.shown, turn, _BARE_QUESTION))
        return Point(run, "question")

    def _settle(self, point: Point, previous: Guess | None) -> Point:
        """The point after a whole answer. A question there refuses that answer, or comes after the game."""
        if point.state != "question":
            return point
        if question_id(point.turn) in self.refusals:
            return Point(point.run, "guess", previous)
        return Point(point.run, "over") if self.has_way_out(point.run) else point

    def may_go_on(self, point: Point, previous: Guess | None) -> bool:
        """Whether a question that was taken to come after the game could be one more guess, or lead to one."""
        guess, question = self.reader.guess_in(point.turn), question_of(point.turn)
        is_closing = self.words.occurs("ask_again", question) or self.words.occurs("ask_pause", question)
        is_new = (
            guess is not None and previous is not None and guess.value != previous.value and guess.shown.word_score > 0
        )
        ended = way_out(self.playable, point.run)
        is_far_from_end = ended is None or len(ended.typed) > len(point.run.typed) + 1
        return ((is_new or is_far_from_end) and not is_closing) or self.leads_to_a_guess(point, previous)

    def leads_to_a_guess(self, point: Point, previous: Guess | None) -> bool:
        """Whether some answer to the question brings a further guess of the same game."""
        return bool(self._onward_guesses(point.run, previous))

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
        if self._takes_the_keys(run):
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

    def _takes_the_keys(self, run: Transcript) -> bool:
        """Whether the question looks for the keys of the first guess, beyond those that any menu or offer has."""
        shared = set(self.sought(run)) & set(self.sought(self.first))
        return any(shape(key) != "digit" and not self.words.is_yes_or_no(key) for key in shared) or len(shared) > 2

    def _offers_restart(self, run: Transcript) -> bool:
        """Whether one answer ends the program and another leads back to its start."""
        afters = self.type_lines((run, line) for line in (*self.sought(run)[:_MAX_CHOICES], "0"))
        beginnings = {turn.ask.line for turn in self.first.turns if turn.ask}
        restarts = any(after.ask and after.ask.line in beginnings for after in afters)
        return restarts and any(after.ending.kind == "exited" for after in afters)

    def _names_correct(self, question: str) -> bool:
        return any(mention.kind in ("correct", "yes") for mention in mentions(self.words, plain(question)))
