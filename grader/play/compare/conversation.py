"""Typing one list of lines after another into a program that also asks questions of its own."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from grader.basis import Basis
from grader.play.compare.placements import Placement, placement_of, placements
from grader.play.playable import Playable
from grader.play.questions import MADE_UP, aside_at, is_new_question, site_of
from grader.run.request import Aside, Draws, Request
from grader.run.transcript import Transcript


class Conversation:
    """Keeps to one placement of the lines, and looks for another only where a run stops in some new way."""

    def __init__(self, playable: Playable, first: Placement, *, whole: bool) -> None:
        self._playable, self._first, self._whole = playable, first, whole
        self._met = {turn.ask.line for turn in first.run.turns if turn.ask}
        self.is_plain = first.is_plain
        self._by_stop: dict[object, Placement] = {}

    def type(self, lines: Sequence[str], draws: Draws = Draws(), setting: Request | None = None) -> Placement:  # noqa: B008
        playable = replace(self._playable, setting=setting) if setting else self._playable
        like = self._first
        run = _like(playable, like).run(lines, draws)
        if playable.setting.eof:
            return _past_the_end(playable, run, like.basis)
        # Where the lines run short, a question that only some lead to, such as a pause, may have taken one.
        unmet = frozenset(turn.ask.line for turn in run.turns[:-1] if turn.ask and run.ask) - self._met
        if unmet or run.typed != run.request.lines or is_new_question(run) or run.ending.kind == "crashed":
            stop = site_of(run.turns[-1]), run.ending.error, run.ending.line, unmet
            if stop not in self._by_stop:
                self._by_stop[stop] = self._best(placements(playable, lines, draws, whole=self._whole))
            like = self._by_stop[stop]
            run = _like(playable, like).run(lines, draws)
        return placement_of(playable, run, like.basis)

    def _best(self, found: list[Placement]) -> Placement:
        """The likeliest that takes none of the handout's questions, asked again from another line, for a side one."""
        turns = self._first.run.turns
        asked = {aside_at(turns[at], "").letters for at in self._first.positions if at < len(turns) - 1} - {""}
        asked -= {aside.letters for aside in self._first.asides}
        sound = [each for each in found if asked.isdisjoint(aside.letters for aside in each.asides)]
        if len(sound) == 1 < len(found) and sound[0].asides == self._first.asides:
            return sound[0]._replace(basis=self._first.basis)
        return (sound or found)[0]

    def play_ahead(self, typed: Iterable[tuple[Sequence[str], Request]]) -> None:
        """Play these lines, each in its setting, in one batch, so that `type` finds most runs made."""
        like = self._first
        requests = [_like(replace(self._playable, setting=each), like).request(lines, Draws()) for lines, each in typed]
        self._playable.session.run_many(requests)

    def type_each(self, lines: Sequence[str], all_draws: Sequence[Draws]) -> list[Placement]:
        """The same for each of these draws. Most runs are like the first, and so are played in one batch."""
        _like(self._playable, self._first).run_many((lines, draws) for draws in all_draws)
        self._playable.run_many((self._first.run.request.lines, draws) for draws in all_draws)
        return [self.type(lines, draws) for draws in all_draws]


def _like(playable: Playable, placed: Placement) -> Playable:
    return replace(playable, asides=placed.asides).ended(playable.setting.eof or placed.run.request.eof)


def _past_the_end(playable: Playable, run: Transcript, basis: Basis) -> Placement:
    """The run, with Enter pressed at a new question after the end of input. A terminal reads on after Ctrl-D."""
    placed = placement_of(playable, run, basis)
    unanswered = [piece for piece in run.turns[-1].output if piece.unanswered]
    earlier = {*(turn.ask.line for turn in run.turns if turn.ask), *(piece.line for piece in unanswered[:-1])}
    if run.ending.error != "EOFError" or len(unanswered) < 2 or unanswered[-1].line in earlier:
        return placed
    pause = Aside(run.ending.stack, "".join(filter(str.isalpha, unanswered[-1].text)), "", len(run.typed))
    request = placed.run.request
    paused = replace(playable, asides=(pause,)).run(request.lines, request.draws)
    return placed._replace(run=paused, basis=placed.basis & MADE_UP if paused.ending.broke else placed.basis)


def conversations(playable: Playable, lines: Sequence[str], *, whole: bool = True) -> list[Conversation]:
    """One for the likeliest placement of the lines, and one for each other that takes the program to its end."""
    if playable.setting.eof:
        plain = placement_of(playable, playable.run(lines, Draws()))
        # Side questions show only in runs that wait at them. A program with one question has none.
        asked = {site_of(turn) for turn in plain.run.turns if turn.ask}
        is_alone = len(asked) < 2 and plain.run.typed == tuple(lines) and not plain.run.ending.broke
        found = [] if is_alone else placements(playable.ended(False), lines, Draws(), whole=False)
        return [Conversation(playable, each, whole=whole) for each in (plain, *(each for each in found if each.asides))]
    best, *others = placements(playable, lines, Draws(), whole=whole)
    complete = [
        each for each in others if each.run.typed == each.run.request.lines and each.run.ending.kind == "exited"
    ]
    return [Conversation(playable, each, whole=whole) for each in (best, *complete)]
