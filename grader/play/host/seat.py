"""A place at a program's game: how to reach the first guess, and how to see the secret there."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from grader.play.host.peephole import Number, Peephole, find_peephole
from grader.play.questions import Lines, openings, sought_answers
from grader.play.stage import HIGHEST, LOWEST, MIDDLING, Stage
from grader.run.request import Draws
from grader.run.transcript import Transcript


@dataclass(frozen=True)
class Seat:
    stage: Stage
    opening: Lines
    peephole: Peephole

    def first_guess(self, draws: Draws) -> Transcript:
        return self.stage.run((*self.opening, str(self.peephole.guess)), draws, probe=True)

    def secrets(self, all_draws: Sequence[Draws]) -> list[Number | None]:
        """The secret that a first guess is judged against, under each of these draws."""
        found: dict[Draws, Number | None] = dict.fromkeys(all_draws)
        # One guess may take a branch that never meets the secret itself, so its neighbours get a turn too.
        for guess in range(self.peephole.guess, self.peephole.guess + 3):
            unseen, lines = [draws for draws, secret in found.items() if secret is None], (*self.opening, str(guess))
            for run in self.stage.run_many(((lines, draws) for draws in unseen), probe=True):
                turn, was_read = run.turns[-1], len(run.turns) > len(lines)
                secret = self.peephole.secret_in(turn, guess) if was_read else self.peephole.secret_unasked(turn)
                found[run.request.draws] = secret
        return [found[draws] for draws in all_draws]

    def choices_at(self, position: int) -> list[str]:
        """The answers of a menu in the opening."""
        words = self.stage.words
        sought = sought_answers(self.stage, self.opening[:position])
        return [
            answer for answer in sought if answer and not (words.is_a("agree", answer) or words.is_a("decline", answer))
        ]

    def other_levels(self) -> Iterator["Seat"]:
        """The seats that other answers to a menu lead to."""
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


def seat_at(stage: Stage, waiting: Transcript) -> Seat | None:
    peephole = find_peephole(stage, waiting)
    return Seat(stage, waiting.request.lines, peephole) if peephole else None


def find_seat(stage: Stage) -> Seat | None:
    """The first game with a random secret, or else the first with a constant one."""
    constant = None
    for waiting in openings(stage):
        seat = seat_at(stage, waiting)
        if seat and seat.peephole.is_random:
            return _at_expected_level(seat)
        constant = constant or seat
    return constant


def _at_expected_level(seat: Seat) -> Seat:
    """Where a menu offers levels, the one that has the handout's range."""

    def fits(candidate: Seat) -> bool:
        return tuple(candidate.secrets([LOWEST, HIGHEST])) == seat.stage.expected

    if not seat.opening or seat.stage.expected is None or fits(seat):
        return seat
    return next(filter(fits, seat.other_levels()), seat)
