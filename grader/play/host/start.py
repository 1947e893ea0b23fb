"""The start of a program's game: how to reach the first guess, and how to see the secret there."""

from collections.abc import Sequence

from msgspec import Struct

from grader.play.host.probe import SecretProbe, find_probe, opposite
from grader.play.openings import openings
from grader.play.playable import Playable
from grader.play.questions import Lines, answered_until, site_of, with_asides
from grader.run.request import Draws
from grader.run.transcript import Transcript
from grader.text.numbers import Value

_FAR_GUESSES = 9


class GameStart(Struct, frozen=True):
    playable: Playable
    opening: Lines
    probe: SecretProbe

    def first_guess(self, draws: Draws) -> Transcript:
        return self.playable.run((*self.opening, str(self.probe.guess)), draws, probe=True)

    def secrets(self, all_draws: Sequence[Draws]) -> list[Value | None]:
        """The secret that a first guess is judged against, under each of these draws."""
        found: dict[Draws, Value | None] = dict.fromkeys(all_draws)
        # One guess may take a branch that never meets the secret itself, so its neighbours get a turn, then far ones.
        low, high = self.playable.expected or (self.probe.guess, self.probe.guess + _FAR_GUESSES)
        far = (low + (high - low) * number // _FAR_GUESSES for number in range(_FAR_GUESSES + 1))
        for guess in dict.fromkeys([*range(self.probe.guess, self.probe.guess + 3), *far]):
            unseen, lines = [draws for draws, secret in found.items() if secret is None], (*self.opening, str(guess))
            for run in self.playable.run_many(((lines, draws) for draws in unseen), probe=True):
                turn, was_read = run.turns[-1], len(run.turns) > len(lines)
                secret = self.probe.secret_in(turn, guess) if was_read else self.probe.secret_unasked(turn)
                found[run.request.draws] = secret
        return [found[draws] for draws in all_draws]


def start_at(playable: Playable, waiting: Transcript) -> GameStart | None:
    """The game, if the run's next line is judged as a guess."""
    probe = find_probe(playable, waiting) if waiting.ask else None
    return GameStart(playable, waiting.request.lines, probe) if probe else None


def find_start(playable: Playable) -> GameStart | None:
    """The first game with a random secret, or else the first with a constant one."""
    constant = None
    for waiting in openings(playable):
        start = start_at(playable, waiting)
        if start is None and (confirming := with_confirmation(playable, waiting, len(waiting.typed) + 1)):
            start = start_at(confirming, confirming.run(waiting.typed))
        if start and start.probe.is_random:
            return start
        constant = constant or start
    return constant


def with_confirmation(playable: Playable, waiting: Transcript, since: int, guess: int | None = None) -> Playable | None:
    """The program with its next questions answered on the side, if it compares a guess only after them: "Sure?"."""
    low, high = playable.expected or (1, 10)
    guess = (2 * low + high) // 3 if guess is None else guess
    (asking,) = playable.then(waiting, [str(guess)], probe=True)

    def compares(run: Transcript) -> bool:
        met = (opposite(comparison, guess) for comparison in run.turns[-1].comparisons)
        return str(guess) not in run.typed[len(asking.typed) :] and any(value is not None for value in met)

    if asking.ask is None or site_of(asking.turns[-1]) == site_of(waiting.turns[-1]) or start_at(playable, asking):
        return None
    passed = answered_until(playable, asking, compares, since=len(waiting.typed))
    return with_asides(playable, passed, len(asking.typed), since) if passed else None
