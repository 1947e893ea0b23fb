"""The question for a level: where it stands among a program's first questions, and what a line typed there leads to."""

from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import product
from typing import Literal, NamedTuple

from grader.basis import SEEN, Basis, inferred, unknown
from grader.play.evidence import Evidence
from grader.play.openings import openings
from grader.play.playable import Playable
from grader.play.questions import (
    Lines,
    answered_until,
    basis_of_crash,
    question_id,
    question_of,
    site_of,
    sought_answers,
)
from grader.run.transcript import Transcript, Turn
from grader.text.numbers import as_number
from grader.text.phrases import sentences

_WHICH_QUESTION = inferred("It cannot tell which of your first questions asks for the level.")
_OTHER_NAMES = inferred("Your program seems to have other names for its levels.")
_NO_WAY_ON = unknown("The grader cannot tell what the question after it is for.")
FEW_TRIES = inferred("It may allow only two tries on purpose.")
_MOST_PAIRED = 5


class Way(NamedTuple):
    """The made-up answers around the level."""

    before: Lines
    after: Lines
    basis: Basis = SEEN

    def opening(self, level: str) -> Lines:
        return (*self.before, level, *self.after)


class LevelFlaw(NamedTuple):
    kind: Literal["unasked", "breaks", "breaks later", "ends", "refuses", "accepts", "unread"]
    line: str  # that was typed as the level
    evidence: Evidence
    earlier: str | None = None  # a bad line that was rightly turned down just before it


def find_way(
    playable: Playable,
    level: str,
    is_there: Callable[[Transcript], bool],
    misfit: Callable[[Way], float],
    names: Collection[str],
) -> Way | None:
    """The way to where a player wants to be, with the level typed at the question where it has most of its effect."""
    ways: list[Way] = []
    goals = set()
    for asking in openings(playable):
        if site_of(asking.turns[-1]) in goals or is_there(asking):
            break
        if reached := reach(playable, asking.typed, level, is_there):
            ways.append(Way(asking.typed, reached.typed[len(asking.typed) + 1 :]))
            goals.add(site_of(reached.turns[-1]))
    if not ways:
        return None

    def rank(way: Way) -> tuple[float, bool]:
        question = question_of(playable.run(way.before).turns[-1])
        return misfit(way), any(playable.words.occurs(kind, question) for kind in ("ask_name", "ask_pause"))

    best, *others = sorted(ways, key=rank) if len(ways) > 1 else ways
    # A question that the best way never meets only asks for the level again.
    met = set(map(site_of, playable.run(best.opening(level)).turns))
    if any(rank(best) == rank(way) and site_of(playable.run(way.before).turns[-1]) in met for way in others):
        return best._replace(basis=_WHICH_QUESTION)
    return best._replace(basis=_OTHER_NAMES) if misfit(best) and _has_other_names(playable, best, names) else best


def _has_other_names(playable: Playable, way: Way, names: Collection[str]) -> bool:
    """Whether the question looks for numbers where the handout's levels are words, or for other words."""
    sought = {answer.lower() for answer in sought_answers(playable, playable.run(way.before))} - {""}
    are_words = any(as_number(name) is None for name in names)
    return are_words and bool(sought) and sought.isdisjoint(name.lower() for name in names)


def reach(playable: Playable, before: Lines, level: str, is_there: Callable[[Transcript], bool]) -> Transcript | None:
    """The run that gets where a player wants to be, with any questions after the level answered."""
    run = playable.run((*before, level))
    if run.ask is None or (_is_like(run.turns[-1], run.turns[-2]) and not is_there(run)):
        return None
    return next(filter(is_there, openings(playable, run.typed)), None)


def shut_out(playable: Playable, way: Way, level: str) -> LevelFlaw:
    """Why a level of the handout leads nowhere."""
    run = playable.run(way.opening(level))
    if run.ending.broke:
        is_at_once = len(run.typed) == len(way.before) + 1
        basis = SEEN if is_at_once or not any(way.after) else basis_of_crash(run, len(run.typed))
        return LevelFlaw("breaks", level, Evidence(run, basis=basis & way.basis))
    run = playable.run((*way.before, level))
    evidence = Evidence(run, run.turns[-1].last_line, basis=way.basis)
    if run.ask is None:
        return LevelFlaw("ends", level, evidence)
    if _is_like(run.turns[-1], run.turns[-2]):
        return LevelFlaw("refuses", level, evidence)
    return LevelFlaw("unread", level, evidence.resting_on(_NO_WAY_ON))


def bad_levels(playable: Playable, way: Way, good: str, lines: Lines) -> Iterator[LevelFlaw]:
    """What goes wrong with lines that are no level: each by itself, and then two in a row."""
    asking: dict[str, Transcript] = {}
    for line in lines:
        found = _turned_down(playable, way, good, way.before, line)
        if isinstance(found, LevelFlaw):
            yield found
        else:
            asking[line] = found
    usual = playable.run(way.opening(good))
    for earlier, line in in_pairs(list(asking)):
        found = _turned_down(playable, way, good, asking[earlier].typed, line)
        if isinstance(found, LevelFlaw) and found.kind != "unread":
            run = found.evidence.run
            assert run is not None
            is_told = says_more(run, asking[earlier], asking[line], usual)
            if found.kind == "ends" and is_told:
                continue  # it allows so many tries, and says so
            is_meant = is_told if found.kind == "accepts" else gives_up(playable, run)
            yield found._replace(earlier=earlier, evidence=found.evidence.resting_on(FEW_TRIES if is_meant else SEEN))


def in_pairs(lines: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Bad lines to type in a row, since an `if` in place of a `while` asks again only once."""
    return product(lines[:_MOST_PAIRED], lines[:_MOST_PAIRED])


def gives_up(playable: Playable, run: Transcript) -> bool:
    """Whether the program ends by its own choice, which may be a `raise`."""
    is_raised = playable.session.program.code_at(run.ending.line or 0).strip().startswith("raise")
    return run.ask is None and (is_raised or not run.ending.broke)


def says_more(run: Transcript, *known: Transcript) -> bool:
    """Whether the run says something that none of the known ones does."""
    said = [{sentence for turn in each.turns for sentence in sentences(turn.text)} for each in (run, *known)]
    return bool(said[0].difference(*said[1:]))


def _turned_down(playable: Playable, way: Way, good: str, before: Lines, line: str) -> LevelFlaw | Transcript:
    """The run that asks again after the line, if a good level typed next leads where it always does."""
    usual = playable.run(way.opening(good))
    asking, onward = usual.turns[len(way.before)], usual.turns[len(way.before) + 1]

    def flaw(kind: Literal["breaks", "breaks later", "ends", "accepts"], run: Transcript) -> LevelFlaw:
        return LevelFlaw(kind, line, Evidence(run, run.turns[-1].last_line, basis=way.basis))

    run = playable.run((*before, line))
    if run.ask and question_id(run.turns[-1]) != question_id(asking) and _is_like(run.turns[-1], onward):
        # A level may be judged only once the questions after it have been answered.
        run = playable.run((*before, line, *way.after))
        if _is_like(run.turns[-1], usual.turns[-1]):
            return flaw("accepts", run)
    if run.ask is None:
        return flaw("breaks" if run.ending.broke else "ends", run)
    if not _is_like(run.turns[-1], asking):
        # A pause may come first, or the program may start again from its first question.
        back = answered_until(playable, run, lambda each: _is_like(each.turns[-1], asking), since=len(run.typed))
        run = back if back and not _is_like(playable.then(run, [good])[0].turns[-1], onward) else run
    again = playable.run((*run.typed, good, *way.after))
    if _is_like(again.turns[-1], usual.turns[-1]):
        return run
    if again.ask is None and _is_like(run.turns[-1], asking):
        return flaw("breaks later" if again.ending.broke else "ends", again)
    return LevelFlaw("unread", line, Evidence(again, basis=_NO_WAY_ON))


def _is_like(turn: Turn, known: Turn) -> bool:
    """Whether it asks the known question, perhaps from deeper in a recursion or from a copy of its line."""
    (site, words), (known_site, known_words) = question_id(turn), question_id(known)
    if turn.ask is None or known.ask is None:
        return False
    return (turn.ask.line == known.ask.line and site >= known_site) or words == known_words != ""
