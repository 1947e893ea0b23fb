"""Games that cannot be won, although no secret shows in them."""

from grader.play.evidence import Evidence
from grader.play.host.secrets import WIDEST_IN_FULL
from grader.play.openings import last_questions, ways_to_play
from grader.play.playable import MIDDLING, Playable, draws_at
from grader.play.questions import question_of, sought_answers

_TRIED_DRAWS = (MIDDLING, draws_at(0.2871, 9))


def unwinnable(playable: Playable) -> Evidence | None:
    """A sample run, if the only way through the program is a question for a guess that no guess gets past."""
    spans = list(ways_to_play(playable))
    if len(spans) != 1 or playable.expected is None or playable.expected[1] - playable.expected[0] > WIDEST_IN_FULL:
        return None
    played, (low, high) = spans[0][0], playable.expected
    last = last_questions(played)
    if len(last) != 1 or not playable.words.occurs("ask_guess", question_of(last[0].turns[-1])):
        return None
    lines, ask = last[0].request.lines, last[0].turns[-1].ask
    if not last[0].draws or sought_answers(played, last[0]):
        return None  # it may be a menu that stands before the game
    for draws in _TRIED_DRAWS:
        runs = played.run_many(((*lines, str(guess)), draws) for guess in range(low, high + 1))
        if any(run.turns[-1].ask != ask for run in runs):
            return None
    run = played.run((*lines, str((low + high) // 2)))
    return Evidence(run, run.turns[-1].last_line)
