"""Answering a quiz's questions.

The same moves are made under several draws at once. Two questions in a row may be equal by chance, but not under all of
them, and what all of them print alike, such as "Question 3/10", is no question.
"""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from enum import Enum
from math import ceil, log
from typing import Literal, NamedTuple

from grader.assignment.levels import Level
from grader.assignment.quiz import QuizRules
from grader.basis import SEEN, Basis, inferred
from grader.errors import Undecided
from grader.play.evidence import Evidence
from grader.play.playable import Playable
from grader.play.questions import (
    MADE_UP,
    PLAYER_NAME,
    Lines,
    answered_until,
    basis_of_crash,
    question_of,
    site_of,
    sought_answers,
    way_out,
    with_asides,
)
from grader.run.request import Draws
from grader.run.transcript import Transcript, Turn
from grader.text.numbers import masked, values
from grader.text.phrasing import quoted
from grader.text.sums import Posed, Sum, sums_in

ODDS = 1e7  # against a question being repeated by chance under all the draws
_MOST_DEALS = 10
_MOST_ASIDES = 20
_MORE_QUESTIONS = 3  # than the handout's, after which the player stops
_EXAMPLE = inferred("One of its questions could not be read, and an example beside it was answered instead.")
_AGREED = inferred("It agreed to go on when it was asked, which may have started a new quiz.")


class Answer(Enum):
    RIGHT = "right"
    WRONG = "wrong"


Move = Answer | str  # a text is typed as it is
Then = Literal["same", "next", "end", "break"]


class Step(NamedTuple):
    """One answer, and what came of it. Each tuple has one entry for each deal."""

    number: int  # of the question, from 1
    attempt: int  # from 1
    move: Move
    sums: tuple[Sum, ...]
    runs: tuple[Transcript, ...]  # up to the next question, or to the end
    line: int  # the answer's place among the lines
    then: Then = "end"
    following: tuple[Sum, ...] = ()

    def reply(self, deal: int = 0) -> str:
        """All that is printed after the answer, a closing question included."""
        return "".join(turn.text for turn in self.runs[deal].turns[self.line + 1 :])

    @property
    def typed(self) -> str:
        return self.runs[0].typed[self.line]


def wrong_answer(question: Sum, attempt: int) -> int:
    """A near miss, on either side by turns. None is repeated, and none is negative where the answer is not."""
    answer = question.answer or 0
    return answer - attempt if attempt % 2 == 0 and not 0 <= answer <= attempt else answer + attempt


def deals_for(level: Level) -> list[Draws]:
    count = min(max(ceil(log(ODDS) / log(level.size**2)), 3), _MOST_DEALS)
    # A constant seed is a fault of the questions' range, and must not hide all else.
    return [Draws((), 41 + seed, obey_seed=False) for seed in range(count)]


@dataclass
class QuizPlayer:
    playable: Playable  # gains an aside for each side question that is met
    rules: QuizRules
    level: Level
    opening: Lines
    basis: Basis = SEEN

    def __post_init__(self) -> None:
        self._deals = deals_for(self.level)
        self._answer_prompts: set[Hashable] = set()
        self._sittings: dict[Hashable, list[Step]] = {}
        made_up = [line for line in self.opening if line not in ("", PLAYER_NAME, self.level.typed)]
        if not all(self.playable.words.is_a("agree", line) for line in made_up):
            self.basis &= MADE_UP

    def first_runs(self, all_draws: Sequence[Draws] | None = None) -> list[Transcript]:
        return self.playable.run_many((self.opening, draws) for draws in all_draws or self._deals)

    def read(self, runs: Sequence[Transcript]) -> tuple[Sum, ...]:
        """The question that each run shows last, or nothing unless all show one."""
        posed = [self._sums_in(run.turns[-1].text) for run in runs]
        fixed = set.intersection(*({each.sum for each in found} for found in posed))
        kept = [[each for each in found if not (each.may_be_wording and each.sum in fixed)] for found in posed]

        def rank(each: Posed) -> tuple[object, ...]:
            return each.sum not in fixed, each.sum.sign in self.rules.signs, each.place

        sums = tuple(max(found, key=rank).sum for found in kept) if all(kept) else ()
        if len(set(sums)) > 1 and any(len(found) == 1 and found[0].sum in fixed for found in kept):
            self.basis &= _EXAMPLE
        return sums

    def _sums_in(self, text: str) -> list[Posed]:
        return sums_in(text, self.playable.words, self.playable.styles[0].labels)

    def is_at_a_question(self) -> bool:
        runs = self.first_runs()
        return all(run.ask for run in runs) and bool(self._asked(runs, ()))

    def _asked(self, runs: Sequence[Transcript], current: tuple[Sum, ...]) -> tuple[Sum, ...]:
        """The question that the next line answers, if it answers one. A second try need not show it again."""
        shown, turn = self.read(runs), runs[0].turns[-1]
        if len(set(shown)) == 1 < len(set(current)):
            shown = ()  # an example
        sums = shown or current
        if _prompt_id(turn) in self._answer_prompts or not sums:
            return sums
        is_in_prompt = shown and shown[0] in [each.sum for each in self._sums_in(question_of(turn))]
        is_new = is_in_prompt and shown != current and len(set(shown)) > 1 and not _offers_answers(runs, shown)
        if is_new or all(map(self._takes_the_answer, runs, sums)):
            self._answer_prompts.add(_prompt_id(turn))
            return sums
        return ()

    def _takes_the_answer(self, run: Transcript, question: Sum) -> bool:
        if question.answer is None:
            return False
        replies = self.playable.then(run, map(str, (question.answer, wrong_answer(question, 1))))
        right, wrong = ((masked(each.turns[-1].text), site_of(each.turns[-1])) for each in replies)
        return right != wrong or str(question.answer) in sought_answers(self.playable, run)

    def sit(self, plan: Sequence[Sequence[Move]], *, whole: bool = True) -> list[Step]:
        """The steps of one quiz, with these moves for its first questions. If `whole`, the others are answered right.

        It stops where a question outlasts its moves.
        """
        key = (tuple(map(tuple, plan)), whole)
        while key not in self._sittings:
            if (steps := self._sit(plan, whole)) is not None:
                self._sittings[key] = steps
        return self._sittings[key]

    def _sit(self, plan: Sequence[Sequence[Move]], whole: bool) -> list[Step] | None:
        """None, if it met a side question that it was not ready for."""
        runs, steps, number, attempt = self.first_runs(), list[Step](), 1, 1
        sums, ahead = self._asked(runs, ()), runs
        while number <= (self.rules.questions + _MORE_QUESTIONS if whole else len(plan)):
            moves = _moves(plan, number)
            if attempt > len(moves):
                break
            move, line = moves[attempt - 1], len(runs[0].typed)
            typed = [(*run.typed, _line(move, each, attempt)) for run, each in zip(runs, sums, strict=True)]
            if any(run.typed[: line + 1] != lines for run, lines in zip(ahead, typed, strict=True)):
                # One long run serves all the steps in which the quiz does as expected.
                ahead = self.playable.run_many(
                    ((*lines, *self._expected(plan, number, attempt, deal) * whole), self._deals[deal])
                    for deal, lines in enumerate(typed)
                )
            runs = [run.after(min(line + 1, len(run.typed))) for run in ahead]
            step = self._completed(Step(number, attempt, move, sums, tuple(runs), line))
            if step is None:
                return None
            steps.append(step)
            if step.then in ("end", "break"):
                break
            number, attempt = (number, attempt + 1) if step.then == "same" else (number + 1, 1)
            sums = step.following
        return steps

    def _expected(self, plan: Sequence[Sequence[Move]], number: int, attempt: int, deal: int) -> list[str]:
        """The lines after this try, if the quiz keeps to the handout and asks what it asks when all is right."""
        known = [step for step in self._sittings.get(((), True), ()) if step.then != "break" and step.attempt == 1]
        return [
            _line(move, step.sums[deal], at)
            for step in known
            for at, move in enumerate(_moves(plan, step.number)[: self.level.tries], 1)
            if (step.number, at) > (number, attempt)
        ]

    def _completed(self, step: Step) -> Step | None:
        runs = step.runs
        for deal, run in enumerate(runs):
            if run.ending.broke:
                return step._replace(then="break", runs=(run,), sums=step.sums[deal : deal + 1])
        if all(run.ask is None for run in runs):
            return step
        if any(run.ask is None for run in runs):
            raise Undecided("How many answers this quiz takes depends on the numbers drawn, so it cannot be followed.")
        if following := self._asked(runs, step.sums):
            return step._replace(then="same" if following == step.sums else "next", following=following)
        ended = [each for run in runs if (each := way_out(self.playable, run))]
        can_leave = len(ended) == len(runs)
        is_settled = step.move is Answer.RIGHT or step.attempt >= (self.level.tries or 1)
        if not (can_leave and is_settled and step.number >= self.rules.questions) and self._learn_aside(step):
            self.basis &= _AGREED if can_leave and step.number > 1 else SEEN
            return None
        if not can_leave:
            question = quoted(question_of(runs[0].turns[-1]))
            raise Undecided(f"The grader could not read {question} as a question of the quiz, nor get past it.")
        return step._replace(runs=tuple(ended))

    def _learn_aside(self, step: Step) -> bool:
        """Whether some answers lead back to the quiz, and not to its start. They are given from now on."""
        waiting, first = step.runs[0], len(self.opening)
        start = set(map(site_of, waiting.turns[:first]))

        def goes_on(run: Transcript) -> bool:
            if run.ask is None or not start.isdisjoint(map(site_of, run.turns[step.line + 1 :])):
                return False
            runs = self.playable.run_many(
                ((*each.typed, *run.typed[step.line + 1 :]), each.request.draws) for each in step.runs
            )
            is_another = site_of(run.turns[-1]) != site_of(waiting.turns[-1])
            return is_another and all(each.ask for each in runs) and bool(self._asked(runs, step.sums))

        passed = answered_until(self.playable, waiting, goes_on, since=step.line + 1)
        more = with_asides(self.playable, passed, step.line + 1, first + 1) if passed else self.playable
        is_new = len(self.playable.asides) < len(more.asides) <= _MOST_ASIDES
        self.playable = more if is_new else self.playable
        return is_new

    def evidence(self, run: Transcript) -> Evidence:
        first = len(self.opening)
        is_made_up = any(line != self.level.typed for line in self.opening) or any(turn.asides for turn in run.turns)
        basis = self.basis & (basis_of_crash(run, first) if is_made_up else SEEN)
        return Evidence(self.playable.spelled_out(run), run.turns[-1].last_line, basis=basis)


def _moves(plan: Sequence[Sequence[Move]], number: int) -> Sequence[Move]:
    return plan[number - 1] if number <= len(plan) else [Answer.RIGHT]


def _offers_answers(runs: Sequence[Transcript], sums: Sequence[Sum]) -> bool:
    """Whether the answer is among the numbers shown, as in a multiple choice."""
    return all(each.answer in values(run.turns[-1].text) for run, each in zip(runs, sums, strict=True))


def _prompt_id(turn: Turn) -> Hashable:
    return turn.ask and (site_of(turn), masked(turn.ask.prompt))


def _line(move: Move, question: Sum, attempt: int) -> str:
    if isinstance(move, str):
        return move
    if question.answer is None:
        raise Undecided(f"The question {question} has no whole answer, so the grader cannot tell what to type.")
    return str(question.answer if move is Answer.RIGHT else wrong_answer(question, attempt))
