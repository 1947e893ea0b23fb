"""Knowing a program that guesses by its first question, and learning how to answer it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from grader.play.guesser.answers import Answers, choose_answers
from grader.play.guesser.dialogue import Dialogue, Point, Site, site_of
from grader.play.guesser.guesses import Reader, shown_numbers
from grader.play.guesser.replies import Reply, try_replies
from grader.play.guesser.wording import CORRECT, DIRECTIONS, MEANINGS, Meaning
from grader.play.questions import Lines, openings
from grader.play.stage import Stage, draws_at
from grader.run.transcript import Transcript

_OTHER_DRAWS = (draws_at(0.3719, 11), draws_at(0.7243, 12))


@dataclass(frozen=True)
class Guesser:
    """A program that guesses, at its first guess."""

    dialogue: Dialogue
    start: Point
    answers: Answers
    _elsewhere: dict[Site, Answers] = field(default_factory=dict)

    @property
    def opening(self) -> Lines:
        """The lines that lead to the first guess."""
        return self.start.run.request.lines

    def keys_at(self, point: Point) -> Mapping[Meaning, Lines]:
        """The lines that work at this guess. A last "am I right?" may want other keys than the first question."""
        site = site_of(point.turn)
        if site not in self._elsewhere:
            self._elsewhere[site] = self._answers_at(point)
        return {meaning: reply.lines for meaning, reply in self._elsewhere[site].working.items()}

    def _answers_at(self, point: Point) -> Answers:
        if site_of(point.turn) == site_of(self.start.turn):
            return self.answers
        sought = {key.lower() for key in self.dialogue.sought(point.run)}
        usual = {*self.dialogue.sought(self.start.run), *(reply.lines[0] for reply in self.answers.asked.values())}
        if sought <= {key.lower() for key in usual}:
            return self.answers
        local = choose_answers(self.dialogue.words, try_replies(self.dialogue, point))
        return local if len(local.asked) == len(MEANINGS) and not local.swapped else self.answers


def find_guesser(stage: Stage) -> Guesser | None:
    """The guesser behind whatever questions come first."""
    return next(filter(None, (recognise(stage, run) for run in openings(stage))), None)


def recognise(stage: Stage, run: Transcript) -> Guesser | None:
    """The guesser, if this waiting run is at its first question about a guess."""
    turn = run.turns[-1]
    if not shown_numbers(stage.words, turn.text) or site_of(turn) in map(site_of, run.turns[:-1]):
        return None
    dialogue = Dialogue(stage, run, _trained_reader(stage, run))
    start = dialogue.start(run)
    if start.guess is None:
        return None
    replies = try_replies(dialogue, start)
    answers = choose_answers(stage.words, replies)
    if not answers.steers and any(reply.after.run.draws for reply in replies):
        answers = _under_other_draws(dialogue) or answers
    guesser = Guesser(dialogue, start, answers)
    return guesser if _plays_as_guesser(guesser, replies) else None


def _trained_reader(stage: Stage, run: Transcript) -> Reader:
    """A reader that has seen where the numbers move, found by a first try with one that goes by words alone."""
    dialogue = Dialogue(stage, run, Reader(stage.words))
    start = dialogue.start(run)
    if start.guess:
        runs = [reply.after.run for reply in try_replies(dialogue, start)]
    else:
        runs = dialogue.type_lines((run, key) for key in dialogue.sought(run)[:8])
    if run.draws:
        runs += stage.run_many((run.request.lines, draws) for draws in _OTHER_DRAWS)
    return Reader(stage.words, run.turns[-1], {after.turns[-1] for after in runs if after.ending.kind == "waiting"})


def _under_other_draws(dialogue: Dialogue) -> Answers | None:
    """A random guess can repeat by chance, which hides the direction of a key."""
    for run in dialogue.run_many([(dialogue.first.request.lines, draws) for draws in _OTHER_DRAWS]):
        start = dialogue.start(run)
        if start.guess and (answers := choose_answers(dialogue.words, try_replies(dialogue, start))).steers:
            return answers
    return None


def _plays_as_guesser(guesser: Guesser, replies: list[Reply]) -> bool:
    """Its answers move the guess, or else its text plainly asks about one."""
    guess, asked = guesser.start.guess, guesser.answers.asked
    assert guess is not None
    has_cue = guess.shown.look > 0
    if guesser.answers.steers:
        ways = [asked[way] for way in DIRECTIONS]
        echoes = any(way.after.guess and str(way.after.guess.value) == way.lines[-1] and way.fit < 6 for way in ways)
        begins_with_pause = len(ways[0].lines) > 1 and not guesser.dialogue.sought(guesser.start.run)
        return has_cue or not (echoes or begins_with_pause)
    named = [reply for reply in asked.values() if reply.sense.firm or reply.sense.is_direction]
    if any(reply.known and reply.sense.is_direction for reply in named):
        return len(named) > 1
    if CORRECT not in asked or len(named) < len(MEANINGS) or not has_cue:
        return False
    return asked[CORRECT].known or all(reply.effect != "broke" for reply in named)
