"""Whether the end of a quiz tells the score."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from grader.basis import SEEN, Basis, inferred
from grader.play.quiz.player import Answer, QuizPlayer, Step
from grader.text.normal import plain
from grader.text.numbers import Style, Value, masked, numbers, values
from grader.text.phrases import follows_value
from grader.text.sums import without_totals

_SCALED = inferred("A number there rises and falls with the score, and may give it in another way.")
_SPELT = inferred("Some of those words change with the score, and may spell it out.")
_OWN_WORDS = inferred("A full or an empty score may be told in words.")
_TO_COUNT = re.compile(r"( \w+)? *[:=] *")  # from a label, as in "Wrong answers: 2"
_TO_LABEL = re.compile(r" (\w+ )?")  # from a count, as in "2 were wrong"


class Ending(NamedTuple):
    last: Step
    score: int  # that the answers earn
    late: int  # answers that were right at a later try


def wrong_score(player: QuizPlayer, sittings: Sequence[list[Step]], counts_late: bool) -> tuple[Ending, Basis] | None:
    """The shortest finished quiz that does not tell its score, as a number or as a percentage."""
    endings = sorted((_ending(steps, counts_late) for steps in sittings), key=lambda each: each.last.line)
    untold = min(
        ([each for each in endings if not _tells(player, each, style)] for style in player.playable.styles), key=len
    )
    if not untold:
        swapped = _with_swapped_counts(player, endings)
        return (swapped, SEEN) if swapped else None
    shown = {each: _shown(player, each.last, player.playable.styles[0]) for each in endings}
    scored = [each for each in endings if each.score]
    rates = [{round(value / each.score, 2) for value in shown[each] if value > 0} for each in scored]
    if len({each.score for each in scored}) > 1 and set.intersection(*rates) - {1}:
        return untold[0], _SCALED
    told = [each for each in endings if each not in untold]
    if told and all(each.score in (0, each.last.number) and not _is_worded_like(each, told) for each in untold):
        return untold[0], _OWN_WORDS
    by_rights = [each for each in endings if each.last.move is Answer.RIGHT]
    is_spelt = not any(shown[each] for each in by_rights) and follows_value(
        (each.score, each.last.reply()) for each in by_rights
    )
    return untold[0], _SPELT if is_spelt else SEEN


def _with_swapped_counts(player: QuizPlayer, endings: Sequence[Ending]) -> Ending | None:
    """The ending with a full score, if it counts no right answer and every ending gives its score as the wrong ones."""
    full = next((each for each in endings if each.score == each.last.number), None)
    if full is None or _counts(player, full, "correct") != {0}:
        return None
    is_swapped = all(_counts(player, each, "wrong") == {each.score} for each in endings)
    return full if is_swapped and len({each.score for each in endings}) > 1 else None


def _counts(player: QuizPlayer, ending: Ending, kind: str) -> set[Value]:
    """The numbers that a word of this list plainly labels, as in "Right: 3" and "3 right"."""
    found, words = set(), player.playable.words
    for line in map(plain, ending.last.reply().splitlines()):
        cues = [] if words.occurs("denial", line) else words.scan(("correct", "wrong"), line)
        shown = without_totals(line, numbers(line), ending.last.number, words)
        for cue in (cue for cue in cues if cue.kind == kind):
            if gap := _TO_COUNT.match(line, cue.end):
                found |= {each.value for each in shown if each.start == gap.end()}
            elif not line[cue.end :].lstrip()[:1].isdigit():
                found |= {each.value for each in shown if _TO_LABEL.fullmatch(line[each.end : cue.start])}
    return found


def _is_worded_like(ending: Ending, told: Sequence[Ending]) -> bool:
    """Whether it has the wording of the endings that tell their score: all of it, or the line with the score."""

    def score_lines(each: Ending) -> set[str]:
        lines = each.last.reply().splitlines()
        forms = Counter(map(masked, lines))
        return {masked(line) for line in lines if each.score in values(line) and forms[masked(line)] == 1}

    reply = ending.last.reply()
    usual = set.intersection(*map(score_lines, told)) if len({each.score for each in told}) > 1 else set()
    is_same = any(masked(reply) == masked(each.last.reply()) for each in told)
    return is_same or not usual.isdisjoint(map(masked, reply.splitlines()))


def _ending(steps: list[Step], counts_late: bool) -> Ending:
    right = [step for step in steps if step.move is Answer.RIGHT]
    late = sum(step.attempt > 1 for step in right)
    return Ending(steps[-1], len(right) - (0 if counts_late else late), late)


def _tells(player: QuizPlayer, ending: Ending, style: Style) -> bool:
    last, score, _ = ending

    def as_percentage(text: str) -> bool:
        found = (each for each in numbers(text, style) if plain(text)[each.end :].lstrip(" ").startswith("%"))
        return any(abs(each.value - 100 * score / last.number) < 1 for each in found)

    return score in _shown(player, last, style) or all(
        as_percentage(last.reply(deal)) for deal in range(len(last.runs))
    )


def _shown(player: QuizPlayer, last: Step, style: Style) -> set[Value]:
    """The numbers that may be the score. Those in a list of the questions change with the draws."""
    texts = [last.reply(deal) for deal in range(len(last.runs))]
    found = [numbers(text, style) for text in texts]
    is_aligned = len({(masked(text), len(each)) for text, each in zip(texts, found, strict=True)}) == 1
    slots = zip(*found, strict=True) if is_aligned else ()
    changing = {slot[0] for slot in slots if len({each.value for each in slot}) > 1}
    kept = [without_totals(*pair, last.number, player.playable.words) for pair in zip(texts, found, strict=True)]
    kept[0] = [each for each in kept[0] if each not in changing]
    return set.intersection(*({each.value for each in deal} for deal in kept))
