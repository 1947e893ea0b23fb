"""Typing one list of lines after another into a program that also asks questions of its own."""

from collections.abc import Sequence
from dataclasses import replace

from grader.play.compare.placements import Placement, placement_of, placements
from grader.play.playable import Playable
from grader.play.questions import is_new_question, site_of
from grader.run.request import Draws


class Conversation:
    """Keeps to one placement of the lines, and looks for another only where a run stops in some new way."""

    def __init__(self, playable: Playable, first: Placement, *, whole: bool) -> None:
        self._playable, self._first, self._whole = playable, first, whole
        self._by_stop: dict[object, Placement] = {}

    def type(self, lines: Sequence[str], draws: Draws = Draws()) -> Placement:  # noqa: B008
        like = self._first
        run = self._like(like).run(lines, draws)
        if run.typed != run.request.lines or is_new_question(run) or run.ending.kind == "crashed":
            stop = site_of(run.turns[-1]), run.ending.error, run.ending.line
            if stop not in self._by_stop:
                self._by_stop[stop] = placements(self._playable, lines, draws, whole=self._whole)[0]
            like = self._by_stop[stop]
            run = self._like(like).run(lines, draws)
        return placement_of(self._playable, run, like.basis)

    def type_each(self, lines: Sequence[str], all_draws: Sequence[Draws]) -> list[Placement]:
        """The same for each of these draws. Most runs are like the first, and so are played in one batch."""
        self._like(self._first).run_many((lines, draws) for draws in all_draws)
        self._playable.run_many((self._first.run.request.lines, draws) for draws in all_draws)
        return [self.type(lines, draws) for draws in all_draws]

    def _like(self, placed: Placement) -> Playable:
        return replace(self._playable, asides=placed.asides).ended(placed.run.request.eof)


def conversations(playable: Playable, lines: Sequence[str], *, whole: bool = True) -> list[Conversation]:
    """One for the likeliest placement of the lines, and one for each other that takes the program to its end."""
    best, *others = placements(playable, lines, Draws(), whole=whole)
    complete = [
        each for each in others if each.run.typed == each.run.request.lines and each.run.ending.kind == "exited"
    ]
    return [Conversation(playable, each, whole=whole) for each in (best, *complete)]
