"""Programs that put several questions about one guess, and read all the answers before they look at any."""

from collections.abc import Iterator
from itertools import product

from grader.play.guesser.dialogue import Dialogue, Point
from grader.play.guesser.key_meanings import KeyMeanings
from grader.play.guesser.keys import offered_keys, partners_of
from grader.play.guesser.wording import MEANINGS, PossibleMeanings
from grader.play.questions import NONSENSE, Lines, question_of, site_of

_MAX_QUESTIONS, _MAX_KEYS = 3, 4


def ways_to_fill(dialogue: Dialogue, start: Point) -> dict[Lines, PossibleMeanings]:
    """The lines for the whole form that agree on one meaning. Empty unless every meaning can be said so."""
    form = _questions(dialogue, start)
    if len(form) < 2:
        return {}
    words, sought = dialogue.words, dialogue.sought(form[-1].run)
    offered = (key for key in offered_keys(words, question_of(start.turn)) if words.is_yes_or_no(key))
    keys = list(dict.fromkeys([*sought, *offered]))
    keys = [*keys, *partners_of(words, keys)][:_MAX_KEYS]
    explanations = [KeyMeanings(words, [dialogue.reader.without_values(question_of(at.turn))], keys) for at in form]
    ways = dict(_consistent(explanations, keys))
    return ways if len({sense.meanings for sense in ways.values()}) == len(MEANINGS) else {}


def _questions(dialogue: Dialogue, start: Point) -> list[Point]:
    """The questions about this guess, up to the first after which a line is looked at."""
    form = [start]
    while len(form) < _MAX_QUESTIONS and not dialogue.sought(form[-1].run):
        (run,) = dialogue.type_lines([(form[-1].run, NONSENSE[0])])
        point = dialogue.reach(run, start.guess)
        if not dialogue.is_same_guess(start, point) or site_of(point.turn) in {site_of(at.turn) for at in form}:
            break
        form.append(point)
    return form


def _consistent(explanations: list[KeyMeanings], keys: list[str]) -> Iterator[tuple[Lines, PossibleMeanings]]:
    for lines in product(keys, repeat=len(explanations)):
        senses = [explained.sense(line) for explained, line in zip(explanations, lines, strict=True)]
        meanings = frozenset(MEANINGS).intersection(*(sense.meanings for sense in senses))
        if len(meanings) == 1:
            yield lines, PossibleMeanings(meanings, all(sense.firm for sense in senses))
