"""A place at a program's game: how to reach the first guess, and how to see the secret there."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from grader.play.host.probe import Number, SecretProbe, find_probe
from grader.play.playable import HIGHEST, LOWEST, MIDDLING, Playable
from grader.play.questions import Lines, openings, sought_answers
from grader.run.request import Draws
from grader.run.transcript import Transcript


@dataclass(frozen=True)
class GameStart:
    playable: Playable
    opening: Lines
    probe: SecretProbe

    def first_guess(self, draws: Draws) -> Transcript:
        return self.playable.run((*self.opening, str(self.probe.guess)), draws, probe=True)

    def secrets(self, all_draws: Sequence[Draws]) -> list[Number | None]:
        """The secret that a first guess is judged against, under each of these draws."""
        found: dict[Draws, Number | None] = dict.fromkeys(all_draws)
        # One guess may take a branch that never meets the secret itself, so its neighbours get a turn too.
        for guess in range(self.probe.guess, self.probe.guess + 3):
            unseen, lines = [draws for draws, secret in found.items() if secret is None], (*self.opening, str(guess))
            for run in self.playable.run_many(((lines, draws) for draws in unseen), probe=True):
                turn, was_read = run.turns[-1], len(run.turns) > len(lines)
                secret = self.probe.secret_in(turn, guess) if was_read else self.probe.secret_unasked(turn)
                found[run.request.draws] = secret
        return [found[draws] for draws in all_draws]

    def choices_at(self, position: int) -> list[str]:
        """The answers of a menu in the opening."""
        words = self.playable.words
        sought = sought_answers(self.playable, self.opening[:position])
        return [
            answer for answer in sought if answer and not (words.is_a("agree", answer) or words.is_a("decline", answer))
        ]

    def other_levels(self) -> Iterator["GameStart"]:
        """The starts that other answers to a menu lead to."""
        for at, line in enumerate(self.opening):
            for answer in self.choices_at(at):
                other = replace(self, opening=(*self.opening[:at], answer, *self.opening[at + 1 :]))
                if answer != line and other.secrets([MIDDLING]) != [None]:
                    yield other

    @property
    def is_chosen(self) -> bool:
        """Whether the player set the game up, by a level or a bound, so that other answers may give other rules."""
        numbers = [at for at, line in enumerate(self.opening) if any(map(str.isdigit, line))]
        return any(self.opening[at] not in self.choices_at(at) for at in numbers) or any(self.other_levels())


def start_at(playable: Playable, waiting: Transcript) -> GameStart | None:
    probe = find_probe(playable, waiting)
    return GameStart(playable, waiting.request.lines, probe) if probe else None


def find_start(playable: Playable) -> GameStart | None:
    """The first game with a random secret, or else the first with a constant one."""
    constant = None
    for waiting in openings(playable):
        start = start_at(playable, waiting)
        if start and start.probe.is_random:
            return _at_expected_level(start)
        constant = constant or start
    return constant


def _at_expected_level(start: GameStart) -> GameStart:
    """Where a menu offers levels, the one that has the handout's range."""

    def fits(candidate: GameStart) -> bool:
        return tuple(candidate.secrets([LOWEST, HIGHEST])) == start.playable.expected

    if not start.opening or start.playable.expected is None or fits(start):
        return start
    return next(filter(fits, start.other_levels()), start)
