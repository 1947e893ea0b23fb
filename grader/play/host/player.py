"""Playing lists of guesses with a host, and reading each run as a game."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from grader.play.host.games import Game, Next, Plan, Reply
from grader.play.host.probe import opposite
from grader.play.host.purposes import Purposes
from grader.play.host.start import GameStart
from grader.play.playable import draws_at
from grader.play.questions import way_out
from grader.run.request import Draws
from grader.run.transcript import Transcript, Turn
from grader.text.numbers import Value, masked
from grader.text.phrases import sentences

_TRIAL_DRAWS = (draws_at(0.5731, 5), draws_at(0.0419, 6), draws_at(0.9547, 7), draws_at(0.7213, 8))
_NARROWING = ((3, 2), (1, 2), (-3, -2), (-1, -2))


class HostPlayer:
    def __init__(self, start: GameStart) -> None:
        self.start = start
        self.purposes = Purposes(start)
        self._next_by_turn: dict[Turn, Next] = {}
        # A question after every miss must be known before any game of two guesses is played.
        first_guesses = [(plan.guesses[:1], plan.draws) for plan in self._trial_plans]
        self.run_many(first_guesses)  # in one batch; they are run again only if a side question turns up
        for plan, game in zip(self._trial_plans, first_guesses, strict=True):
            if (run := self.run(*game)).ask and len(run.typed) > len(start.opening):
                self.purposes.of(run, plan.secret, may_move=True)

    def run(self, typed: Iterable[object], draws: Draws, *, probe: bool = False) -> Transcript:
        """The run with these lines typed as guesses."""
        return self.run_many([(typed, draws)], probe=probe)[0]

    def run_many(self, games: Iterable[tuple[Iterable[object], Draws]], *, probe: bool = False) -> list[Transcript]:
        opening = self.start.opening
        return self.purposes.playable.run_many(
            (((*opening, *map(str, typed)), draws) for typed, draws in games), probe=probe
        )

    def play(self, plans: Sequence[Plan]) -> list[Game]:
        """The games. They are played again whenever one of them brings up a new side question."""
        plans = list(map(self.sensible, plans)) if self.narrows else plans
        runs = self.run_many(((plan.guesses, plan.draws) for plan in plans), probe=bool(self.redraw))
        games = []
        for plan, run in zip(plans, runs, strict=True):
            if (game := self._read(plan, run)) is None:
                return self.play(plans)
            games.append(game)
        return games

    def sensible(self, plan: Plan) -> Plan:
        """The plan with its farthest guesses first, so that no hint rules out a later one. Repeats come last."""
        firsts = sorted(dict.fromkeys(plan.guesses), key=lambda guess: -abs(guess - plan.secret))
        return plan._replace(guesses=(*firsts, *plan.guesses[len(firsts) :]))

    def is_judged(self, typed: Sequence[object], draws: Draws, secret: Value) -> bool:
        """Whether the last of these guesses is compared with the secret."""
        run, guess = self.run(typed, draws, probe=True), int(str(typed[-1]))
        answered = len(run.typed) == len(self.start.opening) + len(typed)
        return answered and any(opposite(comparison, guess) == secret for comparison in run.turns[-1].comparisons)

    def misses_for(self, secret: Value) -> list[int]:
        """Wrong guesses that the program is likely to accept."""
        known = self.start.probe.guess
        return [guess for guess in (known, known + 1, known - 1) if guess != secret]

    def farewell(self, game: Game) -> str:
        """What is printed once the offer or the pause at a game's end has been answered."""
        if game.last.then is not Next.END or game.last.turn.ask is None:
            return ""
        waiting = self.run(game.plan.guesses[: len(game.replies)], game.plan.draws)
        ended = way_out(self.purposes.playable, waiting) if waiting.ask else waiting
        return "".join(turn.text for turn in ended.turns[len(waiting.turns) :]) if ended else ""

    @cached_property
    def _trial_plans(self) -> list[Plan]:
        """Two wrong guesses against each of a few secrets."""
        deals = zip(_TRIAL_DRAWS, self.start.secrets(_TRIAL_DRAWS), strict=True)
        return [
            Plan(draws, secret, tuple(self.misses_for(secret)[:2])) for draws, secret in deals if secret is not None
        ]

    @cached_property
    def narrows(self) -> bool:
        """Whether a guess that the hints have ruled out gets another reply than it would otherwise."""
        if self.redraw or not self._trial_plans:
            return False
        draws, secret, _ = self._trial_plans[0]
        # On each side of the secret, a guess that is 2 away follows a farther one, and then a nearer one.
        games = (((int(secret) + first, int(secret) + then), draws) for first, then in _NARROWING)
        replies = [sentences(run.turns[-1].text) for run in self.run_many(games)]
        return replies[::2] != replies[1::2]

    @cached_property
    def redraw(self) -> tuple[Transcript, Value, Value] | None:
        """A run whose second guess meets another secret than its first, with the two secrets."""
        # The other secrets make first guesses from near to far, in case only one kind of miss moves the secret.
        firsts = [int(plan.secret) for plan in self._trial_plans]
        plans = [
            plan._replace(guesses=(first, self.misses_for(first)[0]))
            for plan in self._trial_plans
            for first in dict.fromkeys([*plan.guesses, *firsts])
            if first != plan.secret
        ]
        runs = self.run_many(((plan.guesses, plan.draws) for plan in plans), probe=True)
        for plan, run in zip(plans, runs, strict=True):
            for second_reply in run.turns[len(self.start.opening) + 2 :]:
                held = self.start.probe.secret_in(second_reply, plan.guesses[1])
                if held is not None and held != plan.secret:
                    return run, plan.secret, held
        return None

    def _read(self, plan: Plan, run: Transcript) -> Game | None:
        """The game, or None if it met a side question that it was not ready for."""
        known, secret, moving = self._next_by_turn, plan.secret, self.redraw is not None
        replies: list[Reply] = []
        for guess, turn in zip(plan.guesses, run.turns[len(self.start.opening) + 1 :], strict=False):
            if moving and (held := self.start.probe.secret_in(turn, guess)) is not None:
                secret = held
            then = known.get(turn) or self._next(plan, run, len(replies) + 1, secret)
            if then is None:
                return None
            replies.append(Reply(guess, secret, turn, then))
            if then is not Next.GUESS or guess == secret:
                break
        return Game(plan, tuple(replies), run)

    def _next(self, plan: Plan, run: Transcript, guesses: int, secret: Value) -> Next | None:
        turn = run.turns[len(self.start.opening) + guesses]
        if turn.ask is None:
            return Next.BREAK if run.ending.broke else Next.END
        if plan.guesses[guesses - 1] == secret and any(
            masked(each) in self.purposes.ways_out for each, _ in turn.asides
        ):
            return Next.END  # the winner was offered a way out
        then = self.purposes.of(run.after(len(self.start.opening) + guesses), secret, may_move=bool(self.redraw))
        if then:
            self._next_by_turn[turn] = then
        return then
