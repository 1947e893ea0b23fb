"""A game in which no secret shows may still be seen to be impossible to win."""

from grader.play.host.search import stagings
from grader.play.host.secrets import WIDEST_IN_FULL
from grader.play.questions import openings, question_of, sought_answers, ways_on
from grader.play.stage import MIDDLING, Stage, draws_at
from grader.run.transcript import Transcript

_TRIED_DRAWS = (MIDDLING, draws_at(0.2871, 9))


def unwinnable(stage: Stage) -> Transcript | None:
    """A sample run, if the only way through the program is a question for a guess that no guess gets past."""
    spans = list(stagings(stage))
    if len(spans) != 1 or stage.expected is None or stage.expected[1] - stage.expected[0] > WIDEST_IN_FULL:
        return None
    staged, (low, high) = spans[0][0], stage.expected
    last = [waiting for waiting in openings(staged) if not ways_on(staged, waiting)]
    if len(last) != 1 or not stage.words.occurs("ask_guess", question_of(last[0].turns[-1])):
        return None
    lines, ask = last[0].request.lines, last[0].turns[-1].ask
    if not last[0].draws or sought_answers(staged, lines):
        return None  # it may be a menu that stands before the game
    for draws in _TRIED_DRAWS:
        runs = staged.run_many(((*lines, str(guess)), draws) for guess in range(low, high + 1))
        if any(run.turns[-1].ask != ask for run in runs):
            return None
    return staged.run((*lines, str((low + high) // 2)))
