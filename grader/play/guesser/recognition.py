"""Knowing a program that guesses by its first question, and learning how to answer it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from grader.basis import SEEN, Basis, Unread
from grader.play.evidence import Evidence
from grader.play.guesser.answers import Answers, choose_answers
from grader.play.guesser.dialogue import Dialogue, Point
from grader.play.guesser.guesses import Reader, shown_numbers
from grader.play.guesser.keys import readable
from grader.play.guesser.peeking import Peek, find_peek
from grader.play.guesser.replies import TriedAnswer, first_tries, try_replies
from grader.play.guesser.unread import unread_question
from grader.play.guesser.wording import CORRECT, DIRECTIONS, MEANINGS, Meaning, mentions
from grader.play.openings import openings
from grader.play.playable import Playable, draws_at
from grader.play.questions import (
    MADE_UP,
    MAX_QUESTIONS_IN_A_ROW,
    Lines,
    Site,
    aside_at,
    ignores_answer,
    question_id,
    question_of,
    site_of,
    sought_answers,
    worded_answers,
)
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

    @cached_property
    def basis(self) -> Basis:
        """Inferred, if its first guess depends on a number that was made up for a question in unknown words."""
        playable, run = self.dialogue.playable, self.start.run
        for at in _made_up_numbers(playable, run):
            other = playable.run((*run.typed[:at], str(int(run.typed[at]) + 6), *run.typed[at + 1 :]))
            guess = self.dialogue.start(other).guess
            if guess and self.start.guess and guess.value != self.start.guess.value:
                return MADE_UP
        return SEEN

    @cached_property
    def unread(self) -> Unread | None:
        """The lines that explain its keys, for a doubt about what those mean."""
        return unread_question(self.dialogue, self.start, self.answers)

    def evidence(self, run: Transcript) -> Evidence:
        return Evidence(self.dialogue.playable.spelled_out(run), basis=self.basis)

    def keys_at(self, point: Point) -> Mapping[Meaning, Lines]:
        """The lines that work at this guess. A last "am I right?" may want other keys than the first question."""
        site = site_of(point.turn)
        if site not in self._elsewhere:
            self._elsewhere[site] = self._answers_at(point)
        return {meaning: self._lines_at(point, reply) for meaning, reply in self._elsewhere[site].working.items()}

    def _lines_at(self, point: Point, reply: TriedAnswer) -> Lines:
        """The reply's lines, or this guess for a program that wants its own guess typed back."""
        if point.guess is None or reply.lines != (str(reply.guess),):
            return reply.lines
        sought = sought_answers(self.dialogue.playable, point.run)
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


def find_guesser(playable: Playable) -> Guesser | None:
    """The guesser behind whatever questions come first. Two unexplained numbers are taken for its bounds."""
    for run in openings(playable):
        places = _made_up_numbers(playable, run)[-2:]
        bounds = dict(zip(places, map(str, playable.expected or (1, 100)), strict=True)) if len(places) == 2 else {}
        for lines in dict.fromkeys([tuple(bounds.get(at, line) for at, line in enumerate(run.typed)), run.typed]):
            if guesser := _past_side_questions(playable, playable.run(lines)) or recognise(
                playable, playable.run(lines)
            ):
                return guesser
    return None


def _past_side_questions(playable: Playable, run: Transcript) -> Guesser | None:
    """The guesser, if side questions stand between the guess and the question about it."""
    for _ in range(MAX_QUESTIONS_IN_A_ROW):
        turn, words = run.turns[-1], playable.words
        is_about_a_guess = any(each.kind not in ("yes", "no") for each in mentions(words, readable(question_of(turn))))
        guess = Reader(playable).guess_in(turn)
        if not run.ask or is_about_a_guess or not guess or guess.line == run.ask.line:
            break
        sought = sought_answers(playable, run)
        answer = next((each for each in sought if words.is_a("agree", each)), None) or ignores_answer(playable, run)
        if answer is None or len(sought) > 2:
            break
        playable = replace(playable, asides=(*playable.asides, aside_at(turn, answer, len(run.typed))))
        run = playable.run(run.typed)
        found = recognise(playable, run) if run.turns[-1].asides else None
        replies = (
            list(found.answers.asked.values()) if found and (found.answers.steers or found.answers.swapped) else []
        )
        if len(replies) == len(MEANINGS) and all(len(each.lines) == 1 for each in replies):
            # Under a banner, the question does not come again and the next guess is shown in another way.
            second = replies[0].after
            if second.turn.asides or (second.guess and second.guess.shown.slot == guess.shown.slot):
                return found
    return None


def _made_up_numbers(playable: Playable, run: Transcript) -> list[int]:
    """The places of the numbers typed at questions whose words call for no answer, and that are no menu."""
    typed = enumerate(zip(run.typed, run.turns, strict=False))
    unworded = (
        at for at, (line, turn) in typed if line.isdigit() and line not in worded_answers(playable, question_of(turn))
    )
    return [at for at in unworded if run.typed[at] not in sought_answers(playable, run.after(at))]


def recognise(playable: Playable, run: Transcript) -> Guesser | None:
    """The guesser, if this waiting run is at its first question about a guess."""
    if run.ending.kind != "waiting" or not shown_numbers(playable, run.turns[-1].text) or _asked_before(playable, run):
        return None
    peek = find_peek(playable, run)
    dialogue = _trained(Dialogue(playable, run, Reader(playable)), peek)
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
    """Whether the question came earlier too. A game must not be taken to begin at its second question."""
    site, question = question_id(run.turns[-1])
    alike = [run.after(at) for at, turn in enumerate(run.turns[:-1]) if question_id(turn)[1] == question]
    is_the_same = any(sought_answers(playable, each) == sought_answers(playable, run) for each in alike)
    return is_the_same or site in map(site_of, run.turns[:-1])


def _trained(dialogue: Dialogue, peek: Peek | None) -> Dialogue:
    """The dialogue with a reader that has seen how the numbers move from the first guess to the second."""
    playable, run = dialogue.playable, dialogue.first

    def trained_on(runs: list[Transcript]) -> Dialogue:
        return dialogue.read_by(Reader(playable, run.turns[-1], runs))

    firsts = [playable.run(peek.opening(peek.making_true(way))) for way in DIRECTIONS] if peek else [run]
    guess = dialogue.start(run).guess
    runs = [dialogue.reach(after, guess).run for first in firsts for after in first_tries(dialogue, first)]
    if (trained := trained_on(runs)).reader.has_seen_both_ways:
        return trained
    if run.draws:
        runs += playable.run_many((run.request.lines, draws) for draws in _OTHER_DRAWS)
    trained = trained_on(runs)
    if (start := trained.start(run)).guess:  # an answer may take more than one line
        runs += [reply.after.run for reply in try_replies(trained, start)]
    return trained.read_by(Reader(playable, run.turns[-1], runs))


def _truthful_answers(dialogue: Dialogue, peek: Peek) -> Answers:
    """The answers, each learned in a game where it is true. A program that knows the secret may refuse a lie."""
    asked = {}
    for meaning in MEANINGS:
        start = dialogue.start(dialogue.playable.run(peek.opening(peek.making_true(meaning))))
        start = start if start.guess else dialogue.start(dialogue.first)
        if reply := choose_answers(dialogue.words, try_replies(dialogue, start)).asked.get(meaning):
            asked[meaning] = reply
    return Answers(asked)


def _under_other_draws(dialogue: Dialogue) -> Answers | None:
    """The answers as other draws show them. A random guess can repeat by chance, which hides a key's direction."""
    for run in dialogue.run_many([(dialogue.first.request.lines, draws) for draws in _OTHER_DRAWS]):
        start = dialogue.start(run)
        if start.guess and (answers := choose_answers(dialogue.words, try_replies(dialogue, start))).steers:
            return answers
    return None


def _asks_on_from_one_line(guesser: Guesser) -> bool:
    """Whether one line of code asks several questions about one guess, which looks like a guess that repeats."""
    dialogue, start = guesser.dialogue, guesser.start
    return not dialogue.sought(start.run) and all(
        reply.effect == "same"
        and site_of(reply.after.turn) == site_of(start.turn)
        and question_id(reply.after.turn) != question_id(start.turn)
        for reply in guesser.answers.asked.values()
    )


def _plays_as_guesser(guesser: Guesser) -> bool:
    """Whether its answers move the guess, or else its text plainly asks about one."""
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
