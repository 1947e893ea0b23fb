"""Quizzes on arithmetic, in which the right answer is worked out from the question that the program prints."""

from collections.abc import Callable, Iterable
from functools import partial

from grader.assignment.quiz import QuizRules
from grader.errors import Undecided
from grader.judge.accidents import breakdown
from grader.judge.check import Check, CheckFunction, check, needing
from grader.judge.finding import Finding, fault, passed, review, skipped, waits_on
from grader.judge.levels import good_level_fault, level_question, or_review, worst_level
from grader.judge.work import Work
from grader.play.openings import no_game
from grader.play.quiz.operands import range_flaw
from grader.play.quiz.player import Answer, QuizPlayer, Step
from grader.play.quiz.replies import confusion, gives_away, hidden_answer, sittings, steps_of, times_said, with_lines
from grader.play.quiz.score import wrong_score
from grader.play.quiz.start import Quiz
from grader.text.phrasing import counted, quoted, series, typed_lines

_SIDES = ("first", "second")
_EXAMPLES = {"+": "3 + 4", "-": "7 - 4", "*": "3 * 4", "/": "12 / 4"}


def _quiz_check(title: str, *needs: str) -> Callable[[CheckFunction], Check]:
    return lambda function: needing("quiz", *needs)(check(title)(function))


def _rules(work: Work) -> QuizRules:
    assert work.part.quiz is not None
    return work.part.quiz


def _no_question(work: Work) -> str:
    example = _EXAMPLES[_rules(work).signs[0]]
    return f"The grader could not read a question, such as {example}, in what this program prints."


def _find(work: Work, rules: QuizRules) -> Quiz:
    return Quiz(work.playable, rules)


def _quiz(work: Work) -> Quiz:
    quiz = work.learn(_find, _rules(work))
    if not quiz.players:
        raise Undecided(_no_question(work), unread=quiz.unread_sign())
    return quiz


def _at_each_level(work: Work, judge: Callable[[QuizPlayer], Finding | None]) -> Finding:
    return worst_level((level.typed, or_review(partial(judge, each))) for level, each in _quiz(work).players.items())


def _answered(step: Step) -> str:
    """Such as "On question 2, 3 + 4, the wrong answer 8 was typed at try 2"."""
    kind = f"the {step.move.value} answer " if isinstance(step.move, Answer) else ""
    when = f" at try {step.attempt}" * (step.attempt > 1)
    return f"On question {step.number}, {step.sums[0]}, {kind}{typed_lines([step.typed])} was typed{when}"


def _said(step: Step) -> str:
    return f"showed {quoted(step.reply())}" if step.reply().strip() else "printed nothing"


def _crash(player: QuizPlayer, steps: Iterable[Step]) -> Finding | None:
    for step in steps:
        if step.then == "break":
            what = f"a {step.move.value} answer" if isinstance(step.move, Answer) else typed_lines([step.move])
            return breakdown(player.evidence(step.runs[0]), f"after {what}")
    return None


@_quiz_check("The quiz starts and asks a question")
def runs(work: Work) -> Finding:
    quiz = work.learn(_find, _rules(work))
    if quiz.players:
        return passed()
    kind, evidence, ending = work.observe(no_game)
    if kind == "breaks at once":
        return breakdown(evidence, "before its first question", ending)
    if kind == "never asks":
        message = "Your program ended without asking a question. Is the function that holds the quiz ever called?"
        return fault(evidence, message, "never ask a question")
    if broken := quiz.broken_start():
        return breakdown(broken, "after the level was typed")
    return waits_on(quiz.unread_sign(), review(_no_question(work), game=evidence.run))


@_quiz_check("Asks again until the level is valid", "levels")
def level(work: Work, *, lines: tuple[str, ...]) -> Finding:
    """`lines` are no levels. After each, the level must be asked for again, with or without a warning."""
    quiz = _quiz(work)
    return level_question(map(quiz.flaw, _rules(work).levels), partial(quiz.bad_levels, lines))


@_quiz_check("Asks the right number of questions, of the right kind")
def questions(work: Work) -> Finding:
    rules = _rules(work)

    def judge(player: QuizPlayer) -> Finding | None:
        all_steps = sittings(player)
        for step in steps_of(all_steps):
            for question, run in zip(step.sums, step.runs, strict=True):
                if question.sign not in rules.signs:
                    wanted = series((f"a {sign} b" for sign in rules.signs), "or")
                    message = f"Your program asked {question}. The handout wants only questions of the form {wanted}."
                    return fault(player.evidence(run), message, f"ask a {question.sign} b")
        for steps in all_steps:
            last, wrong = steps[-1], sum(step.move is Answer.WRONG for step in steps)
            if last.then == "next" or (last.then == "end" and last.number != rules.questions):
                given = counted(wrong, "wrong answer") if wrong else "every answer right"
                did = "ended" if last.then == "end" else "still went on"
                message = f"With {given}, your quiz {did} after {counted(last.number, 'question')}."
                mistake = f"ask too {'few' if last.number < rules.questions else 'many'} questions"
                return fault(player.evidence(last.runs[0]), f"{message} The handout wants {rules.questions}.", mistake)
        last = all_steps[0][-1]
        if last.then == "same":
            return skipped("A right answer does not lead on, so the questions could not be counted.")
        return _crash(player, [last] if last.number != rules.questions else [])

    return _at_each_level(work, judge)


@_quiz_check("Draws its numbers from the whole range")
def numbers(work: Work) -> Finding:
    def judge(player: QuizPlayer) -> Finding | None:
        if (flaw := range_flaw(player)) is None:
            return None
        kind, evidence, question, number, side = flaw
        wanted = "The handout wants random numbers from {} to {}, both included.".format(*player.level.range)
        if kind == "breaks":
            return breakdown(evidence, "while it made up a question")
        if kind == "constant":
            return fault(evidence, f"The first question is {question} in every run. {wanted}", "ask fixed questions")
        if kind in ("drawn once", "twins"):
            what = f"The {_SIDES[side or 0]} number is the same in every question"
            what = "The two numbers of a question are always equal" if kind == "twins" else what
            return fault(evidence, f"{what}. Draw each anew. {wanted}", "do not draw each number anew")
        if kind == "outside":
            message = f"Your program asked {question}, and {number} is out of range. {wanted}"
            return fault(evidence, message, "ask numbers outside the range")
        which = "A number" if side is None else f"The {_SIDES[side]} number"
        return fault(evidence, f"{which} in your questions is never {number}. {wanted}", f"never ask with {number}")

    shut = next(filter(None, map(_quiz(work).flaw, _rules(work).levels)), None)
    return good_level_fault(shut) if shut else _at_each_level(work, judge)


@_quiz_check("Accepts a right answer, and no wrong one")
def answers(work: Work) -> Finding:
    def judge(player: QuizPlayer) -> Finding | None:
        if found := confusion(player):
            right, wrong = f"the right answer {found.question.answer}", f"the wrong answer {found.wrong}"
            did = f"calls {right} wrong, but not {wrong}" if found.is_swapped else f"treats {right} just like {wrong}"
            message = f"For {found.question}, your program {did}. Look at how it compares the answer."
            return fault(found.evidence, message, "do not tell a right answer from a wrong one")
        steps = steps_of(sittings(player))
        if step := next((step for step in steps if step.move is Answer.RIGHT and step.then == "same"), None):
            message = f"{_answered(step)}, but your program {_said(step)}. The handout wants a new question next."
            return fault(player.evidence(step.runs[0]), message, "ask the same again after a right answer")
        return _crash(player, steps)

    return _at_each_level(work, judge)


@_quiz_check("Gives the right number of tries for each question")
def tries(work: Work, *, lines: tuple[str, ...] = ()) -> Finding:
    """`lines` are answers that are no number, and that must use up a try too."""

    def judge(player: QuizPlayer) -> Finding | None:
        allowed = player.level.tries or 1
        steps = [*steps_of(sittings(player)), *steps_of(with_lines(player, lines))]
        for step in (step for step in steps if step.move is not Answer.RIGHT and step.then != "break"):
            if (step.then == "same") != (step.attempt < allowed) and step.attempt <= allowed:
                did = {"same": "asked the same question again", "next": "went on to another", "end": "ended"}[step.then]
                wanted = f"{allowed} {'try' if allowed == 1 else 'tries'} for each question"
                message = f"{_answered(step)}, and your program {did}. The handout wants {wanted}."
                after = f" after {typed_lines([step.move])}" if isinstance(step.move, str) else ""
                mistake = f"give too {'many' if step.then == 'same' else 'few'} tries{after}"
                return fault(player.evidence(step.runs[0]), message, mistake)
        return _crash(player, (step for step in steps if step.move is not Answer.RIGHT))

    return _at_each_level(work, judge)


@_quiz_check("Says when an answer is wrong")
def wrong(work: Work, *, say: str, lines: tuple[str, ...] = (), last: bool = False) -> Finding:
    """A wrong answer gets the phrase `say`, and so do `lines`. With `last`, so does the last of several tries."""

    def judge(player: QuizPlayer) -> Finding | None:
        steps = [*steps_of(sittings(player)), *steps_of(with_lines(player, lines))]
        misses = [step for step in steps if step.move is not Answer.RIGHT]
        due = [step for step in misses if step.then != "break" and (last or step.then == "same" or step.attempt == 1)]
        if step := next((step for step in due if not times_said(step, say)), None):
            message = f'{_answered(step)}, and your program {_said(step)}. The handout wants "{say}".'
            after = typed_lines([step.move]) if isinstance(step.move, str) else "a wrong answer"
            return fault(player.evidence(step.runs[0]), message, f"do not say '{say}' after {after}")
        step = next(step for step in steps if step.move is Answer.RIGHT)
        if due and step.then == "next" and times_said(step, say) >= times_said(due[0], say):
            message = f'{_answered(step)}, but your program {_said(step)}. "{say}" is for wrong answers only.'
            return fault(player.evidence(step.runs[0]), message, f"say '{say}' after a right answer")
        return _crash(player, misses)

    return _at_each_level(work, judge)


@_quiz_check("Shows the right answer after the last try")
def reveal(work: Work, *, lines: tuple[str, ...] = ()) -> Finding:
    """`lines` are answers that are no number, after which it must be shown too."""

    def judge(player: QuizPlayer) -> Finding | None:
        misses = [step for step in steps_of(sittings(player)) if step.move is Answer.WRONG]
        lasts = [step for step in (*misses, *steps_of(with_lines(player, lines))) if step.then in ("next", "end")]
        if step := next((step for step in misses if step.then == "same" and gives_away(player, step)), None):
            message = f"{_answered(step)}, and your program {_said(step)}. Keep the answer until after the last try."
            return fault(player.evidence(step.runs[0]), message, "show the right answer too early")
        for step in lasts:
            if hidden := hidden_answer(player, step):
                question, evidence = hidden
                message = (
                    f"After the last try at question {step.number}, {question}, your program did not show "
                    f"{question.answer}. The handout wants it to show the right answer then."
                )
                return fault(evidence, message, "do not show the right answer")
        return None if lasts else _crash(player, misses) or skipped("No question is ever given up.")

    return _at_each_level(work, judge)


@_quiz_check("Tells the score at the end")
def score(work: Work, *, first_try: bool = False) -> Finding:
    """The score is the number of right answers. With `first_try`, one at a later try does not count."""

    def judge(player: QuizPlayer) -> Finding | None:
        all_steps = sittings(player)
        finished = [steps for steps in all_steps if steps[-1].then == "end"]
        if not finished or all_steps[0][-1].then != "end":
            return _crash(player, all_steps[0]) or skipped("The quiz never got to its end, so there is no score.")
        if (found := wrong_score(player, finished, not first_try)) is None:
            return _crash(player, (steps[-1] for steps in all_steps if steps[-1].number == player.rules.questions))
        (last, earned, late), basis = found
        right = earned + late * first_try
        given = f"{right} of {last.number} answers were right{f', {late} of them at a later try' * bool(late)}"
        message = f"{given}, so the score is {earned}. At the end your program {_said(last)}."
        return fault(player.evidence(last.runs[0]).resting_on(basis), message, "do not tell the right score")

    return _at_each_level(work, judge)


CHECKS = {
    "runs": runs,
    "level": level,
    "questions": questions,
    "range": numbers,
    "answers": answers,
    "tries": tries,
    "wrong": wrong,
    "reveal": reveal,
    "score": score,
}
