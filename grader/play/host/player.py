"""Playing lists of guesses at a start, and reading each run as a game."""

from collections.abc import Hashable, Iterable, Sequence
from enum import Enum
from functools import cached_property
from typing import NamedTuple

from grader.play.host.probe import Number, opposite
from grader.play.host.start import GameStart
from grader.play.playable import draws_at
from grader.play.questions import Lines, question_of, sought_answers, way_out, willing_answers
from grader.play.text import masked
from grader.run.request import Draws
from grader.run.transcript import Transcript, Turn

_TRIAL_DRAWS = (draws_at(0.5731, 5), draws_at(0.0419, 6), draws_at(0.9547, 7), draws_at(0.7213, 8))


class Next(Enum):
    """What a program does after its reply to a guess."""

    GUESS = "asks for another guess"
    PAUSE = "asks something else before the next guess"
    END = "ends, perhaps after an offer to play again or a pause"
    NEW_GAME = "starts another game unasked"
    BREAK = "crashes or never finishes"
    UNKNOWN = "asks something to which no answer was found"


class Plan(NamedTuple):
    draws: Draws
    secret: Number
    guesses: tuple[int, ...]


class Reply(NamedTuple):
    guess: int
    secret: Number  # as held at that moment
    turn: Turn  # all that was printed up to the next guess
    then: Next


class Game(NamedTuple):
    plan: Plan
    replies: tuple[Reply, ...]  # up to the first right guess, or the game's end
    run: Transcript

    @property
    def won(self) -> bool:
        return bool(self.replies) and self.replies[-1].guess == self.replies[-1].secret


class HostPlayer:
    def __init__(self, start: GameStart) -> None:
        self.start = start
        self._next_by_turn: dict[Turn, Next] = {}
        self._next_by_question: dict[Hashable, Next] = {}
        self._ways_out: dict[Hashable, Lines] = {}
        self._joined: dict[tuple[Turn, ...], Turn] = {}
        first = start.playable.run(start.opening).turns[-1]
        self._guess_prompts = {_question_key(first)}

    def lines(self, guesses: Iterable[object]) -> Lines:
        pause = self.pause
        if not pause:
            return (*self.start.opening, *map(str, guesses))
        return (*self.start.opening, *(line for guess in guesses for line in (str(guess), *pause)))

    def play(self, plans: Sequence[Plan]) -> list[Game]:
        games = ((self.lines(plan.guesses), plan.draws) for plan in plans)
        runs = self.start.playable.run_many(games, probe=self.redraw is not None)
        return [self._read(plan, run) for plan, run in zip(plans, runs, strict=True)]

    def shown(self, game: Game, guesses: int | None = None) -> Transcript:
        """The run of a game up to a guess, with nothing typed after it."""
        lines = self.lines(game.plan.guesses[: guesses or len(game.replies)])
        return self.start.playable.run(
            lines[: len(lines) - len(self.pause)] if game.replies else lines, game.plan.draws
        )

    def is_judged(self, lines: Lines, draws: Draws, guess: int, secret: Number) -> bool:
        run = self.start.playable.run((*lines, str(guess)), draws, probe=True)
        answered = len(run.turns) == len(lines) + 2
        return answered and any(opposite(comparison, guess) == secret for comparison in run.turns[-1].comparisons)

    def misses_for(self, secret: Number) -> list[int]:
        """Wrong guesses that the program is likely to accept."""
        known = self.start.probe.guess
        return [guess for guess in (known, known + 1, known - 1) if guess != secret]

    def farewell(self, game: Game) -> str:
        """What is printed once the offer or the pause at a game's end has been answered."""
        playable, (*_, turn, then) = self.start.playable, game.replies[-1]
        if then is not Next.END or turn.ask is None:
            return ""
        waiting = self.shown(game)
        if waiting.turns[-1].ask != turn.ask:
            waiting = playable.run((*waiting.request.lines, *self.pause), game.plan.draws)
        question = _question_key(waiting.turns[-1])
        if question not in self._ways_out:
            self._ways_out[question] = way_out(playable, waiting) or ()
        lines = (*waiting.request.lines, *self._ways_out[question])
        return "".join(turn.text for turn in playable.run(lines, game.plan.draws).turns[len(waiting.turns) :])

    @cached_property
    def _trial_plans(self) -> list[Plan]:
        """Two wrong guesses against each of a few secrets."""
        deals = zip(_TRIAL_DRAWS, self.start.secrets(_TRIAL_DRAWS), strict=True)
        return [
            Plan(draws, secret, tuple(self.misses_for(secret)[:2])) for draws, secret in deals if secret is not None
        ]

    @cached_property
    def pause(self) -> Lines:
        """What has to be typed between a miss and the next guess."""
        playable, opening = self.start.playable, self.start.opening

        def goes_on_after(*pause: str) -> list[bool]:
            return [
                self.is_judged((*opening, str(first), *pause), draws, second, secret)
                for draws, secret, (first, second) in self._trial_plans
            ]

        runs = playable.run_many(((*opening, str(plan.guesses[0])), plan.draws) for plan in self._trial_plans)
        run = next((run for run in runs if run.ending.kind == "waiting"), None)
        if run is None or _question_key(run.turns[-1]) in self._guess_prompts or any(goes_on_after()):
            return ()
        # After an offer to play again the secret is new, though it may be the same in one game by chance.
        for answer in willing_answers(playable, run):
            if not answer.isdigit() and sum(goes_on_after(answer)) >= len(runs) - 1:
                self._next_by_question[_question_key(run.turns[-1])] = Next.PAUSE
                return (answer,)
        return ()

    @cached_property
    def redraw(self) -> tuple[Transcript, Number, Number] | None:
        """A run whose second guess meets another secret than its first, with the two secrets."""
        start = self.start
        # The other secrets make first guesses from near to far, in case only one kind of miss moves the secret.
        firsts = [int(plan.secret) for plan in self._trial_plans]
        plans = [
            plan._replace(guesses=(first, self.misses_for(first)[0]))
            for plan in self._trial_plans
            for first in dict.fromkeys([*plan.guesses, *firsts])
            if first != plan.secret
        ]
        runs = start.playable.run_many(((self.lines(plan.guesses), plan.draws) for plan in plans), probe=True)
        second_reply = len(start.opening) + len(self.pause) + 2
        for plan, run in zip(plans, runs, strict=True):
            held = start.probe.secret_in(run.turns[second_reply], plan.guesses[1]) if run.turns[second_reply:] else None
            if held is not None and held != plan.secret:
                return run, plan.secret, held
        return None

    def _read(self, plan: Plan, run: Transcript) -> Game:
        turns, known, at = run.turns, self._next_by_turn, len(self.start.opening)
        secret, moving = plan.secret, self.redraw is not None
        replies = []
        for guess in plan.guesses:
            at += 1
            if at >= len(turns):
                break
            turn = turns[at]
            if moving and (held := self.start.probe.secret_in(turn, guess)) is not None:
                secret = held
            then = known.get(turn) or self._next(run, at, secret)
            if then is Next.PAUSE and at + 1 < len(turns):
                at += 1
                turn, then = self._join(turn, turns[at]), self._next(run, at, secret)
            replies.append(Reply(guess, secret, turn, then))
            if then is not Next.GUESS or guess == secret:
                break
        return Game(plan, tuple(replies), run)

    def _join(self, *turns: Turn) -> Turn:
        if turns not in self._joined:
            first, last = turns
            text = f"{first.text}\n{last.text}"
            self._joined[turns] = Turn(first.output + last.output, last.ask, first.draws + last.draws, (), text)
        return self._joined[turns]

    def _next(self, run: Transcript, at: int, secret: Number) -> Next:
        turn = run.turns[at]
        if turn.ask is None:
            return Next.BREAK if run.ending.broke else Next.END
        question = _question_key(turn)
        # A draw just before a familiar question may mean that a new game has begun.
        key = (question, tuple(draw.line for draw in turn.draws)) if turn.draws else question
        then = self._next_by_question.get(question)
        if then is not Next.PAUSE:
            if key not in self._next_by_question:
                self._next_by_question[key] = self._try_question(run.request.lines[:at], run.request.draws, secret)
            then = self._next_by_question[key]
        self._next_by_turn[turn] = then
        return then

    def _try_question(self, lines: Lines, draws: Draws, secret: Number) -> Next:
        """Find out what a question is for, by answering it."""
        playable, probe = self.start.playable, self.start.probe
        waiting = playable.run(lines, draws)
        turn = waiting.turns[-1]
        fresh = [guess for guess in self.misses_for(secret) if str(guess) not in lines]
        guess = (fresh or self.misses_for(secret))[0]
        reply = playable.run((*lines, str(guess)), draws, probe=True).turns[-1]
        met = [value for comparison in reply.comparisons if (value := opposite(comparison, guess)) is not None]
        held = probe.secret_in(reply, guess)
        if held is None and any(draw.value in met for draw in turn.draws):
            return Next.NEW_GAME
        if self.redraw is None and (held not in (None, secret) or self._draws_a_secret(turn, met)):
            return Next.NEW_GAME
        if held is not None or secret in met:
            self._guess_prompts.add(_question_key(turn))
            return Next.GUESS
        if self._looks_like_a_guess(waiting):
            return Next.GUESS
        return Next.END if way_out(playable, waiting) is not None else Next.UNKNOWN

    def _draws_a_secret(self, turn: Turn, met: list[Number]) -> bool:
        """Whether the line that drew the first secret has drawn again, as when a new secret happens to be the same."""
        before = self.start.playable.run(self.start.opening).draws
        return bool(met) and len(before) == 1 and any(draw.line == before[0].line for draw in turn.draws)

    def _looks_like_a_guess(self, waiting: Transcript) -> bool:
        """A last guess may be read and never judged."""
        playable, turn = self.start.playable, waiting.turns[-1]
        line, prompt = _question_key(turn)
        if (line, prompt) in self._guess_prompts:
            return True
        lines, draws = waiting.request.lines, waiting.request.draws
        if sought_answers(playable, lines, draws):
            return False
        familiar = any(line == known_line or prompt == known for known_line, known in self._guess_prompts)
        wants_a_number = playable.run((*lines, "abc"), draws).ending.error == "ValueError"
        return wants_a_number and (familiar or playable.words.occurs("ask_guess", question_of(turn)))


def _question_key(turn: Turn) -> tuple[int, str]:
    return (turn.ask.line, masked(turn.ask.prompt)) if turn.ask else (0, "")
