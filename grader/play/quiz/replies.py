"""What a quiz makes of right and wrong answers."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from grader.basis import SEEN, inferred
from grader.play.evidence import Evidence
from grader.play.playable import HIGHEST, LOWEST
from grader.play.quiz.player import Answer, Move, QuizPlayer, Step, wrong_answer
from grader.run.request import Draws
from grader.text.numbers import masked, values
from grader.text.phrases import follows_value, phrases_in, sentences
from grader.text.sums import Sum
from grader.text.unread import unread

RIGHT, WRONG = Answer.RIGHT, Answer.WRONG
_MORE_TRIES = 3  # than the handout's, after which the player stops
_MORE_DEALS = 24
_WHOLE = re.compile(r"0|-?[1-9]\d*")
_SPELT = inferred("Some of those words change with the answer, and may spell it out.")
_WORDS_SWAPPED = inferred("Those words may mean something else here.")


class Confusion(NamedTuple):
    """A right and a wrong answer that are not told apart."""

    question: Sum
    wrong: int
    evidence: Evidence
    is_swapped: bool = False


def missed(player: QuizPlayer, move: Move = WRONG) -> list[Move]:
    """Moves that never get a question right."""
    return [move] * ((player.level.tries or 1) + _MORE_TRIES)


def tries_given(player: QuizPlayer) -> int | None:
    """The wrong answers that the first question takes, or None if it never gives up."""
    last = player.sit([missed(player)], whole=False)[-1]
    return None if last.then == "same" else last.attempt


def sittings(player: QuizPlayer) -> list[list[Step]]:
    """Whole quizzes with several mixes of right, missed and late answers, within the tries that the program gives."""
    count, tries = player.rules.questions, tries_given(player)
    right: list[Move] = [RIGHT]
    miss = missed(player) if tries else right
    second, last = (missed(player)[: min(each, tries or 2) - 1] + right for each in (2, tries or 2))
    mixes: list[list[list[Move]]] = [
        [],
        [miss],
        [second, miss, last, right, miss, miss, second][:count],
        [*[right] * (count - 1), miss],
        [last] * count,
        [miss] * count,
    ]
    return [player.sit(mix) for mix in mixes]


def steps_of(all_steps: Sequence[list[Step]]) -> list[Step]:
    """The steps of several sittings, those with the shortest run first."""
    return sorted((step for steps in all_steps for step in steps), key=lambda step: step.line)


def with_lines(player: QuizPlayer, lines: Sequence[str]) -> list[list[Step]]:
    """The first question, answered with each line until it is given up."""
    return [player.sit([missed(player, line)], whole=False) for line in lines]


def confusion(player: QuizPlayer) -> Confusion | None:
    """The first question, if a wrong answer to it changes nothing, or gets the words for a right one."""
    right, wrong = (player.sit([[move]], whole=False)[0] for move in (RIGHT, WRONG))
    found = Confusion(right.sums[0], int(wrong.typed), player.evidence(right.runs[0]))
    if "break" in (right.then, wrong.then):
        return None
    is_told = any(masked(right.reply(deal)) != masked(wrong.reply(deal)) for deal in range(len(right.runs)))
    if is_told and (some := next(_in_some_questions(player), None)):
        return some
    if wrong.then != "same" and right.reply() == wrong.reply():  # it may keep all for the end
        ends = [player.sit(plan)[-1] for plan in ([], [[WRONG]])]
        is_same = ends[0].reply() == ends[1].reply()
        return found._replace(evidence=player.evidence(ends[1].runs[0])) if is_same else _by_its_digits(player)
    words = player.playable.words
    is_blamed = words.occurs("wrong", right.reply()) and not words.occurs("correct", right.reply())
    if is_blamed and not words.occurs("wrong", wrong.reply()):
        basis = SEEN if words.occurs("correct", wrong.reply()) else _WORDS_SWAPPED
        to_right, to_wrong = set(sentences(right.reply())), set(sentences(wrong.reply()))
        seen = [f'says "{each}" to a {"right" if each in to_right else "wrong"} answer' for each in to_right ^ to_wrong]
        basis = basis.about(unread("marking", to_right ^ to_wrong, seen))
        return found._replace(evidence=found.evidence.resting_on(basis), is_swapped=True)
    return _by_its_digits(player)


def _by_its_digits(player: QuizPlayer) -> Confusion | None:
    """An answer with a digit too few or too many that changes nothing in the quiz, as with `reply in str(right)`."""
    steps = player.sit([])
    asked = [
        (step.line, step.sums[deal], run)
        for step in (steps if steps[-1].then == "end" else ())
        for deal, run in enumerate(steps[-1].runs)
    ]
    for changed in (lambda text: text[:-1], lambda text: text[1:], lambda text: f"{text}1"):
        misses = ((changed(run.typed[at]), at, question, run) for at, question, run in asked)
        for miss, at, question, run in islice((each for each in misses if _WHOLE.fullmatch(each[0])), 1):
            lines = (*run.typed[:at], miss, *run.typed[at + 1 :])
            other = player.playable.session.run(replace(run.request, lines=lines))
            if int(miss) != question.answer and other.same_as(run):
                return Confusion(question, int(miss), player.evidence(other))
    return None


def _in_some_questions(player: QuizPlayer) -> Iterator[Confusion]:
    """The same for the smallest question, the largest and others, such as one whose answer is negative."""
    usual = player.first_runs()
    more = (Draws((), seed, obey_seed=False) for seed in range(_MORE_DEALS))
    for run in (*usual, *player.first_runs([LOWEST, HIGHEST, *more])):
        for question in player.read([run, *usual])[:1] if run.ask else ():
            misses = [wrong_answer(question, attempt) for attempt in (1, 2)] if question.answer is not None else []
            right, *others = player.playable.then(run, map(str, (question.answer, *misses)))
            for miss, other in zip(misses, others, strict=True):
                if right.turns[-1].text == other.turns[-1].text and right.turns[-1].printed:
                    yield Confusion(question, miss, player.evidence(right))


def times_said(step: Step, phrase: str) -> int:
    """How often the reply holds the phrase, under the draws that give it least."""
    return min(len(phrases_in(step.reply(deal), (phrase,))) for deal in range(len(step.runs)))


def _shows_answer(player: QuizPlayer, step: Step, deal: int) -> bool:
    """The numbers of the question that follows do not count."""
    following = (step.following[deal].left, step.following[deal].right) if step.following else ()
    readings = (Counter(values(step.reply(deal), style)) - Counter(following) for style in player.playable.styles)
    return any(step.sums[deal].answer in each for each in readings)


def gives_away(player: QuizPlayer, step: Step) -> bool:
    """Whether the reply shows the answer under all the draws, and not just a count that happens to equal it."""
    is_varied = len({each.answer for each in step.sums} - {*player.level.range, *range(player.rules.questions + 1)}) > 1
    return is_varied and all(_shows_answer(player, step, deal) for deal in range(len(step.runs)))


def hidden_answer(player: QuizPlayer, step: Step) -> tuple[Sum, Evidence] | None:
    """A question whose answer the reply does not show."""
    deal = next((deal for deal in range(len(step.runs)) if not _shows_answer(player, step, deal)), None)
    if deal is None:
        return None
    is_spelt = follows_value((each.answer, step.reply(at)) for at, each in enumerate(step.sums))
    return step.sums[deal], player.evidence(step.runs[deal]).resting_on(_SPELT if is_spelt else SEEN)
