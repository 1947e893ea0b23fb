"""Knowing a program that guesses by its first question, and learning how to answer it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from grader.play.guesser.answers import Answers, choose_answers
from grader.play.guesser.dialogue import Dialogue, Point, Site, question_id, site_of
from grader.play.guesser.guesses import Reader, shown_numbers
from grader.play.guesser.peeking import Peek, find_peek
from grader.play.guesser.replies import Reply, first_tries, try_replies
from grader.play.guesser.wording import CORRECT, DIRECTIONS, MEANINGS, Meaning
from grader.play.playable import Playable, draws_at
from grader.play.questions import Lines, openings, question_of, sought_answers
from grader.run.transcript import Transcript

_OTHER_DRAWS = (draws_at(0.3719, 11), draws_at(0.7243, 12))


@dataclass(frozen=True)
class Guesser:
    """A program that guesses, at its first guess."""

    dialogue: Dialogue
    start: Point
    answers: Answers
    peek: Peek | None = None  # for a program that is told the secret before the game, and looks at it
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
        return {meaning: self._lines_at(point, reply) for meaning, reply in self._elsewhere[site].working.items()}

    def _lines_at(self, point: Point, reply: Reply) -> Lines:
        """The reply's lines, or this guess for a program that wants its own guess typed back."""
        if point.guess is None or reply.lines != (str(reply.guess),):
            return reply.lines
        sought = sought_answers(self.dialogue.playable, point.run.request.lines, point.run.request.draws)
        echo = str(point.guess.value)
        return (echo,) if echo in sought and reply.lines[0] not in sought else reply.lines

    def _answers_at(self, point: Point) -> Answers:
        if site_of(point.turn) == site_of(self.start.turn):
            return self.answers
        sought = {key.lower() for key in self.dialogue.sought(point.run)}
        usual = {*self.dialogue.sought(self.start.run), *(reply.lines[0] for reply in self.answers.asked.values())}
        if sought <= {key.lower() for key in usual}:
            return self.answers
        local = choose_answers(self.dialogue.words, try_replies(self.dialogue, point))
        return local if len(local.asked) == len(MEANINGS) and not local.swapped else self.answers


def find_guesser(playable: Playable, tries: int | None = None) -> Guesser | None:
    """The guesser behind whatever questions come first. One that asks how many guesses it gets is given `tries`."""
    guesser = next(filter(None, (recognise(playable, run) for run in openings(playable))), None)
    if guesser is None or tries is None:
        return guesser
    lines = tuple(
        str(tries) if line.isdigit() and playable.words.occurs("ask_tries", question_of(turn)) else line
        for line, turn in zip(guesser.opening, guesser.start.run.turns, strict=False)
    )
    return guesser if lines == guesser.opening else recognise(playable, playable.run(lines)) or guesser


def recognise(playable: Playable, run: Transcript) -> Guesser | None:
    """The guesser, if this waiting run is at its first question about a guess."""
    if (
        run.ending.kind != "waiting"
        or not shown_numbers(playable.words, run.turns[-1].text)
        or _asked_before(playable, run)
    ):
        return None
    peek = find_peek(playable, run)
    dialogue = Dialogue(playable, run, _trained_reader(playable, run, peek))
    start = dialogue.start(run)
    if start.guess is None:
        return None
    replies = try_replies(dialogue, start)
    answers = _truthful_answers(dialogue, peek) if peek else choose_answers(playable.words, replies)
    if not answers.steers and any(reply.after.run.draws for reply in replies):
        answers = _under_other_draws(dialogue) or answers
    guesser = Guesser(dialogue, start, answers, peek)
    return guesser if _plays_as_guesser(guesser) and not _leads_into_game(guesser) else None


def _leads_into_game(guesser: Guesser) -> bool:
    """Whether this is an "understood?" under an example: it is asked once, and a whole game with other keys follows."""
    dialogue, start = guesser.dialogue, guesser.start
    onward = [reply for reply in guesser.answers.asked.values() if reply.after.guess]
    if any(site_of(reply.after.turn) == site_of(start.turn) for reply in onward):
        return False
    if any(dialogue.sought(reply.after.run) == dialogue.sought(start.run) for reply in onward):
        return False  # the same question, written out again
    entries = dialogue.type_lines((start.run, line) for line in dict.fromkeys(reply.lines[0] for reply in onward))
    if not entries or not all(map(entries[0].same_as, entries)):
        return False
    game = recognise(dialogue.playable, entries[0])
    return game is not None and CORRECT in game.answers.asked and (game.answers.steers or game.answers.swapped)


def _asked_before(playable: Playable, run: Transcript) -> bool:
    """A game whose first question was not recognised must not be taken to begin at its second."""
    site, question = question_id(run.turns[-1])
    lines = run.request.lines
    return any(
        site_of(turn) == site
        or (
            question_id(turn)[1] == question
            and sought_answers(playable, lines[:index]) == sought_answers(playable, lines)
        )
        for index, turn in enumerate(run.turns[:-1])
    )


def _trained_reader(playable: Playable, run: Transcript, peek: Peek | None) -> Reader:
    """A reader that has seen how the numbers move from the first guess to the second."""

    def trained_on(runs: list[Transcript]) -> Reader:
        return Reader(playable.words, run.turns[-1], runs)

    dialogue = Dialogue(playable, run, Reader(playable.words))
    firsts = [playable.run(peek.opening(peek.making_true(way))) for way in DIRECTIONS] if peek else [run]
    runs = [dialogue.reach(after, None).run for first in firsts for after in first_tries(dialogue, first)]
    if (reader := trained_on(runs)).has_seen_both_ways:
        return reader
    if run.draws:
        runs += playable.run_many((run.request.lines, draws) for draws in _OTHER_DRAWS)
    dialogue = Dialogue(playable, run, trained_on(runs))
    if (start := dialogue.start(run)).guess:  # an answer may take more than one line
        runs += [reply.after.run for reply in try_replies(dialogue, start)]
    return trained_on(runs)


def _truthful_answers(dialogue: Dialogue, peek: Peek) -> Answers:
    """A program that knows the secret may refuse a lie, so each answer is learned in a game where it is true."""
    asked = {}
    for meaning in MEANINGS:
        start = dialogue.start(dialogue.playable.run(peek.opening(peek.making_true(meaning))))
        start = start if start.guess else dialogue.start(dialogue.first)
        if reply := choose_answers(dialogue.words, try_replies(dialogue, start)).asked.get(meaning):
            asked[meaning] = reply
    return Answers(asked)


def _under_other_draws(dialogue: Dialogue) -> Answers | None:
    """A random guess can repeat by chance, which hides the direction of a key."""
    for run in dialogue.run_many([(dialogue.first.request.lines, draws) for draws in _OTHER_DRAWS]):
        start = dialogue.start(run)
        if start.guess and (answers := choose_answers(dialogue.words, try_replies(dialogue, start))).steers:
            return answers
    return None


def _asks_on_from_one_line(guesser: Guesser) -> bool:
    """Several questions about one guess, asked by one line of code, cannot be told from a guess that repeats."""
    dialogue, start = guesser.dialogue, guesser.start
    return not dialogue.sought(start.run) and all(
        reply.effect == "same"
        and site_of(reply.after.turn) == site_of(start.turn)
        and question_id(reply.after.turn) != question_id(start.turn)
        for reply in guesser.answers.asked.values()
    )


def _plays_as_guesser(guesser: Guesser) -> bool:
    """Its answers move the guess, or else its text plainly asks about one."""
    guess, asked = guesser.start.guess, guesser.answers.asked
    assert guess is not None
    has_cue = guess.shown.word_score > 0
    if any(len(reply.lines) > 1 for reply in asked.values()) and not guesser.dialogue.sought(guesser.start.run):
        # Nothing looks at this line. Unless later guesses are shown the same way, it is a pause under a banner.
        later = [reply.after.guess.shown.slot for reply in asked.values() if reply.after.guess]
        return has_cue and (guesser.answers.steers or guesser.answers.swapped) and guess.shown.slot in later
    if _asks_on_from_one_line(guesser):
        return False
    if guesser.answers.steers:
        ways = [asked[way] for way in DIRECTIONS]
        return has_cue or not all(way.after.guess and str(way.after.guess.value) == way.lines[-1] for way in ways)
    named = [reply for reply in asked.values() if reply.sense.firm or reply.sense.is_direction]
    if any(reply.known and reply.sense.is_direction for reply in named):
        return len(named) > 1
    if guesser.dialogue.words.occurs("ask_again", question_of(guess.turn)):
        return False
    if CORRECT not in asked or len(named) < len(MEANINGS) or not has_cue:
        return False
    onward = asked[CORRECT].after
    if onward.guess and site_of(onward.turn) != site_of(guess.turn):
        return False  # a "ready?" after rules that give an example
    return asked[CORRECT].known or all(reply.effect != "broke" for reply in named)
