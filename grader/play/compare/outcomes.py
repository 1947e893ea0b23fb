"""Everything that can come of a random program or function. A right one may map its draws in any way."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import combinations
from typing import Literal, NamedTuple, TypeVar

from msgspec import Struct

from grader.errors import RubricFault
from grader.play.compare.calls import arguments_of, call_text, loading_steps, run_calls
from grader.play.compare.conversation import Conversation, conversations
from grader.play.compare.matching import Matcher
from grader.play.compare.placements import Placement
from grader.play.compare.programs import ExpectedOutput, learn_places, reference_reader, require_finished
from grader.play.compare.shown import Item, ItemReader, readers
from grader.play.compare.values import parsed, same
from grader.play.evidence import Evidence
from grader.play.playable import Playable
from grader.play.questions import Lines
from grader.run.request import Draws, Request
from grader.run.session import Session
from grader.run.transcript import Transcript
from grader.text.phrases import Phrases

T = TypeVar("T", bound=Hashable)

BATCH = 100
REFERENCE_RUNS = (1_200, 4_800)  # the second only if an outcome is still rare
FEWEST_SIGHTINGS = 5  # of each outcome, before the reference's set is taken to be whole
# An outcome is missing once the reference would have shown its rarest this often.
PATIENCE = 40
MOST_RUNS = 20_000
USUAL = 0.7  # the share of runs above which a value may well be the same in a whole batch
MOST_PLACES = 10

Answers = tuple[Placement, list[Item]]


class Outcomes(Struct, frozen=True, array_like=True):
    """Everything that can come of one input."""

    shown: tuple[ExpectedOutput, ...]  # by a program
    returned: tuple[str, ...]  # by a function, as reprs
    runs: int  # enough to see them all
    usual: tuple[int | float | str, ...] = ()  # numbers and phrases that nearly every run shows


class OddOutcome(NamedTuple):
    kind: Literal["breaks", "always the same", "impossible", "never"]
    evidence: Evidence
    items: Sequence[Item] = ()  # what a program showed
    value: ExpectedOutput | str = ""  # what was never shown or returned, or else what a function returned


def possible_showings(
    session: Session, examples: tuple[Lines, ...], phrases: Phrases, matcher: Matcher
) -> list[Outcomes]:
    def runs(lines: Lines, count: int) -> list[Transcript]:
        require_finished(session.run(Request(lines)))
        return session.run_many([Request(lines, _draws(number)) for number in range(count)])

    first_runs = [run for lines in examples for run in runs(lines, REFERENCE_RUNS[0])]
    for run in first_runs:
        require_finished(run)
    reader = reference_reader(session, phrases)
    places = learn_places(session, list({run.turns: run for run in first_runs}.values()), reader)

    def outcome(run: Transcript) -> ExpectedOutput:
        showing = matcher.wanted(places.showing(run, reader))
        numbers = sorted(showing.numbers, key=lambda fact: fact.value) if matcher.any_order else showing.numbers
        return ExpectedOutput(tuple(numbers), showing.phrases)

    found = []
    for lines in examples:
        shown, enough = _whole_set(lambda count: [outcome(run) for run in runs(lines, count)])  # noqa: B023
        if shown == [ExpectedOutput(())]:
            raise RubricFault("the reference shows no such number or phrase; list the words that count under phrases.")
        shown.sort(key=lambda showing: ([fact.value for fact in showing.numbers], showing.phrases))
        sample = [outcome(run) for run in runs(lines, BATCH)]
        counts = Counter(value for showing in sample for value in values_of(showing))
        usual = sorted((value for value, count in counts.items() if count > USUAL * BATCH), key=str)
        found.append(Outcomes(tuple(shown), (), enough, tuple(usual)))
    return found


def possible_values(session: Session, function: str, example: object) -> Outcomes:
    arguments = arguments_of(example)

    def values(count: int) -> list[str]:
        runs = [run_calls(session, function, [arguments] * BATCH, Draws(seed=seed)) for seed in range(count // BATCH)]
        if any(run.outcomes[-1].value is None for run in runs):
            raise RubricFault(f"the reference's {call_text(function, arguments)} does not always return.")
        return [outcome.value or "" for run in runs for outcome in run.outcomes[len(loading_steps(session.program)) :]]

    returned, enough = _whole_set(values)
    return Outcomes((), tuple(sorted(returned)), enough)


def values_of(showing: ExpectedOutput) -> set[int | float | str]:
    return {*(fact.value for fact in showing.numbers), *showing.phrases}


def _draws(number: int) -> Draws:
    """The draws of a run. The first two take the ends of each range, which chance alone might miss."""
    return Draws(((1e-9,) * 8, (1 - 1e-9,) * 8)[number] if number < 2 else (), seed=number)


def _whole_set(sample: Callable[[int], list[T]]) -> tuple[list[T], int]:
    for count in REFERENCE_RUNS:
        sightings = Counter(sample(count))
        if (rarest := min(sightings.values())) >= FEWEST_SIGHTINGS:
            return list(sightings), min(PATIENCE * count // rarest, MOST_RUNS)
    raise RubricFault(
        f"the reference has {len(sightings)} or more outcomes, some too rare to list. Count fewer numbers with "
        "answers, or judge the rules in a checks.py."
    )


def odd_output(
    playable: Playable, lines: Lines, possible: Outcomes, phrases: Phrases, matcher: Matcher
) -> OddOutcome | None:
    """None, if some placement of the lines and some style of numbers give just the possible outcomes."""
    found = []
    for conversation in conversations(playable, lines):
        for reader in readers(playable, phrases, [each.run for each in next(_batches(conversation, lines, BATCH))]):
            if (odd := _odd_output(_batches(conversation, lines, possible.runs), possible, reader, matcher)) is None:
                return None
            found.append(odd)
    return found[0]


def _odd_output(
    batches: Iterator[list[Placement]], possible: Outcomes, reader: ItemReader, matcher: Matcher
) -> OddOutcome | None:
    unseen = dict.fromkeys(possible.shown)
    judged: set[object] = set()
    placed: list[Placement] = []
    for batch in batches:
        if broken := next((each for each in batch if each.run.ending.broke), None):
            return OddOutcome("breaks", broken.evidence)
        placed = list({each.run.turns: each for each in placed + batch}.values())
        answers = list(zip(placed, _answers([each.run for each in placed], possible, reader), strict=True))
        for each, items in answers:
            if (key := tuple((item.value, item.in_prompt) for item in items)) in judged:
                continue
            judged.add(key)
            matching = [showing for showing in possible.shown if matcher.shows(items, showing)]
            if not matching:
                return OddOutcome("impossible" if len(placed) > 1 else "always the same", each.evidence, items)
            unseen = {showing: None for showing in unseen if showing not in matching}
        if misfit := _misfit(answers, possible, matcher):
            return OddOutcome("impossible", misfit[0].evidence, misfit[1])
        if not unseen:
            return None
    line = next((draw.line for each in placed for draw in each.run.draws), None)
    return OddOutcome("never", Evidence(line=line, basis=placed[0].basis), value=next(iter(unseen)))


def _misfit(answers: list[Answers], possible: Outcomes, matcher: Matcher) -> Answers | None:
    """A run that passes only by a coincidence: "0 and 6 make 6" holds a 6 and a 6, but not where the dice stand.

    Runs that are laid out alike must show their outcome in the same places.
    """
    allowed = {tuple(fact.value for fact in showing.numbers) for showing in possible.shown}
    sizes = {len(values) for values in allowed}
    if len(sizes) > 1 or any(fact.places for showing in possible.shown for fact in showing.numbers):
        return None
    layouts: dict[object, list[tuple[Answers, list[float]]]] = defaultdict(list)
    for run, items in answers:
        values = [item.value for item in items if not isinstance(item.value, str)]
        layouts[tuple(item.slot for item in items if not item.is_phrase)].append(((run, items), values))
    arrange = sorted if matcher.any_order else list
    for group in layouts.values():
        if len(group[0][1]) <= MOST_PLACES:
            misfits = (
                [each for each, values in group if tuple(arrange(values[n] for n in places)) not in allowed]
                for places in combinations(range(len(group[0][1])), min(sizes))
            )
            if fewest := min(misfits, key=len):
                return fewest[0]
    return None


def _batches(conversation: Conversation, lines: Lines, most: int) -> Iterator[list[Placement]]:
    for start in range(0, most, BATCH):
        first = conversation.type(lines, _draws(start))  # alone, so that an endless loop is waited for once
        yield (
            [first]
            if first.run.ending.broke
            else conversation.type_each(lines, [_draws(n) for n in range(start, start + BATCH)])
        )


def _answers(runs: list[Transcript], possible: Outcomes, reader: ItemReader) -> list[list[Item]]:
    """Each run's answers. What every run shows is wording, unless the reference nearly always shows it too."""
    answers = []
    for run, changing in zip(runs, reader.without_wording(runs), strict=True):
        # A program that says "heads" every time has still said it.
        silent = changing and possible.shown[0].phrases and not any(item.is_phrase for item in changing)
        if silent or possible.usual:
            kept = possible.usual
            changing = [
                item
                for item in reader.items(run)
                if item in changing or item.value in kept or (silent and item.is_phrase and not item.in_prompt)
            ]
        answers.append(changing)
    return answers


def odd_value(playable: Playable, function: str, arguments: str, possible: Outcomes) -> OddOutcome | None:
    """None, if the function returns just the possible values."""
    session = playable.session
    allowed = {text: parsed(text) for text in possible.returned}
    unseen = dict.fromkeys(allowed)
    for seed in range(possible.runs // BATCH + 1):
        run = run_calls(session, function, [arguments] * BATCH, Draws(seed=seed))
        if run.ending.broke:
            return OddOutcome("breaks", Evidence(run))
        for value in dict.fromkeys(
            each.value or "nothing" for each in run.outcomes[len(loading_steps(session.program)) :]
        ):
            found = parsed(value)
            matching = [text for text, wanted in allowed.items() if same(wanted, found, 1e-9)]
            if not matching:
                return OddOutcome("impossible", Evidence(), value=value)
            unseen = {text: None for text in unseen if text not in matching}
        if not unseen:
            return None
    return OddOutcome("never", Evidence(), value=next(iter(unseen)))
