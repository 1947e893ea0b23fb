"""What a program answered where it was wrong, and what it should have, without the program's own wording."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from grader.play.compare.flaw import Flaw
from grader.play.compare.matching import Matcher, spelled_showing
from grader.play.compare.printed import lines_shown
from grader.play.compare.programs import Case, ExpectedOutput, Fact
from grader.play.compare.shown import Item, ItemReader, said_phrases
from grader.run.transcript import Transcript
from grader.text.phrasing import listed

_SAMPLE = 8  # runs that are enough to tell wording from answers
_ENDINGS = {
    "takes bad input": ("asks again", "does not ask again"),
    "no error": ("stops with an error", "ends with no error"),
    "error": ("ends with no error", "stops with an error"),
    "goes on": ("ends", "asks for more input"),
    "silent": ("a message", "nothing"),
    "answers": ("no result", "a result"),
    "bytes": ("its file", "a file that differs"),
}


class WrongReply(NamedTuple):
    case: Case
    wanted: str
    found: str


def wrong_replies(
    wrong: Sequence[tuple[Case, Transcript, Flaw | None]],
    runs: Sequence[Transcript],
    reader: ItemReader,
    matcher: Matcher,
) -> list[WrongReply]:
    """The reply of each wrong run. The program's other `runs` show which of its words and numbers never change."""
    every = [*(run for _, run, _ in wrong), *runs[:: max(1, len(runs) // _SAMPLE)]]
    changing = iter(reader.without_wording([run for run in every if not run.ending.broke]))
    replies = []
    for case, run, flaw in wrong:
        items = [] if run.ending.broke else next(changing) or reader.items(run)
        if run.ending.broke:
            found = f"raises {run.ending.error}" if run.ending.kind == "crashed" else "never ends"
            replies.append(WrongReply(case, _wanted(case), found))
        elif flaw:
            replies.append(WrongReply(case, *_sides(flaw, case, every)))
        else:
            replies.append(WrongReply(case, _wanted(case), _shown(items, case.showing, matcher)))
    return replies


def _wanted(case: Case) -> str:
    effects = case.effects
    if effects.fails or case.bad_line is not None:
        return "stops with an error" if effects.fails else "asks again"
    if case.showing.numbers or case.showing.phrases:
        return spelled_showing(case.showing)
    return "\n".join(effects.text or effects.block) or "ends with no error"


def _shown(items: list[Item], wanted: ExpectedOutput, matcher: Matcher) -> str:
    """The numbers that count, each to as many decimals as the reference's, and the key phrases."""
    facts = [Fact(item.value) for item in items if not (isinstance(item.value, str) or item.in_prompt)]
    values = [fact.value for fact in matcher.wanted(ExpectedOutput(tuple(facts))).numbers if wanted.numbers]
    places = min(max((fact.places for fact in wanted.numbers), default=0), 6)

    def spelled(value: float) -> str:
        if abs(value) >= 1e15:  # it may be too large for a float
            return str(value)
        is_finer = round(value, 2) != round(value, places)  # as where the reference drops the cents
        return f"{value:.{max(places, 2) if is_finer else places}f}"

    numbers = map(spelled, sorted(values) if matcher.any_order else values)
    return listed([*numbers, *(f'"{phrase}"' for phrase in sorted(said_phrases(items)))])


def _sides(flaw: Flaw, case: Case, runs: Sequence[Transcript]) -> tuple[str, str]:
    if flaw.kind in _ENDINGS:
        return _ENDINGS[flaw.kind]
    found = "nothing" if flaw.found is None else flaw.found or "an empty line"
    if flaw.kind in ("text", "extra") and flaw.found:
        alike = (line for run in runs for line in lines_shown(run) if line.source == flaw.line and not line.is_prompt)
        found = _without_label(found, {line.text.strip() for line in alike if line.text})
    if flaw.kind == "extra":
        return _wanted(case), f"also prints {found}"
    place = f"{flaw.place}: " if flaw.place and flaw.kind != "text" else ""
    return f"{place}{'nothing' if flaw.wanted is None else flaw.wanted or 'an empty line'}", f"{place}{found}"


def _without_label(text: str, alike: set[str]) -> str:
    """A line without the words that start all that the same line of code printed."""
    lines = [re.split(r"(?<=[ :=])", each) for each in {text, *alike}]
    if len(lines) == 1:
        return text
    label = "".join(words[0] for words in takewhile(lambda words: len(set(words)) == 1, zip(*lines, strict=False)))
    return text.removeprefix(label).strip() or "nothing"
