"""Random programs and functions. A right one may map its draws in any way, so the possible outcomes are compared."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import combinations
from typing import Any, TypeVar

from msgspec import Struct

from grader.judge.accidents import accident
from grader.judge.check import check
from grader.judge.checks.compare import FunctionName, Order
from grader.judge.compare.calls import arguments_of, call_text, loading_steps, run_calls
from grader.judge.compare.conversation import converse
from grader.judge.compare.functions import missing_function
from grader.judge.compare.matching import Matcher, listed, spelled_showing
from grader.judge.compare.programs import ExpectedOutput, Lines, learn_reading, require_finished
from grader.judge.compare.reference import RubricFault, from_reference
from grader.judge.compare.shown import Item, Phrases, items_of, without_wording
from grader.judge.compare.values import parsed, same
from grader.judge.finding import Finding, failed, passed
from grader.judge.work import Work
from grader.run.request import Draws, Request
from grader.run.session import Session
from grader.run.transcript import Transcript

T = TypeVar("T", bound=Hashable)

BATCH = 100
REFERENCE_RUNS = (1_200, 4_800)  # the second only if an outcome is still rare
FEWEST_SIGHTINGS = 5  # of each outcome, before the reference's set is taken to be whole
# An outcome is missing once the reference would have shown its rarest this often.
PATIENCE = 40
MOST_RUNS = 20_000
USUAL = 0.7  # the share of runs above which a value may well be the same in a whole batch
MOST_PLACES = 10

Answers = tuple[Transcript, list[Item]]


class Outcomes(Struct, frozen=True, array_like=True):
    """Everything that can come of one input."""

    shown: tuple[ExpectedOutput, ...]  # by a program
    returned: tuple[str, ...]  # by a function, as reprs
    runs: int  # enough to see them all
    usual: tuple[int | float | str, ...] = ()  # numbers and phrases that nearly every run shows


@check("Every outcome can happen, and no other")
def outcomes(
    work: Work,
    *,
    examples: tuple[Lines, ...] = ((),),
    phrases: Phrases = (),
    answers: tuple[int, ...] | None = None,
    order: Order = "same",
) -> Finding:
    """On each example, the program can show just the numbers and key phrases that the reference can."""
    matcher = Matcher(answers, order == "any")
    expected = from_reference(work, possible_showings, examples, phrases, matcher)
    for lines, possible in zip(examples, expected, strict=True):
        if finding := _judge_program(work, lines, possible, phrases, matcher):
            return finding
    return passed()


@check("The function can return every outcome, and no other")
def returns(work: Work, *, name: FunctionName, examples: tuple[str | list[Any], ...] = ("",)) -> Finding:
    """On each example, the function `name` can return just the values that the reference's can."""
    for example in examples:
        possible = from_reference(work, possible_values, name, example)
        if finding := _judge_function(work, name, arguments_of(example), possible):
            return finding
    return passed()


def possible_showings(
    session: Session, examples: tuple[Lines, ...], phrases: Phrases, matcher: Matcher
) -> list[Outcomes]:
    def runs(lines: Lines, count: int) -> list[Transcript]:
        require_finished(session.run(Request(lines)))
        return session.run_many([Request(lines, _draws(number)) for number in range(count)])

    first_runs = [run for lines in examples for run in runs(lines, REFERENCE_RUNS[0])]
    for run in first_runs:
        require_finished(run)
    reading = learn_reading(session, list({run.turns: run for run in first_runs}.values()), phrases)

    def outcome(run: Transcript) -> ExpectedOutput:
        showing = matcher.wanted(reading.showing(run, phrases))
        numbers = sorted(showing.numbers, key=lambda fact: fact.value) if matcher.any_order else showing.numbers
        return ExpectedOutput(tuple(numbers), showing.phrases)

    found = []
    for lines in examples:
        shown, enough = _whole_set(lambda count: [outcome(run) for run in runs(lines, count)])  # noqa: B023
        if shown == [ExpectedOutput(())]:
            raise RubricFault("the reference shows no such number or phrase; list the words that count under phrases.")
        shown.sort(key=lambda showing: ([fact.value for fact in showing.numbers], showing.phrases))
        sample = [outcome(run) for run in runs(lines, BATCH)]
        counts = Counter(value for showing in sample for value in _values(showing))
        usual = sorted((value for value, count in counts.items() if count > USUAL * BATCH), key=str)
        found.append(Outcomes(tuple(shown), (), enough, tuple(usual)))
    return found


def possible_values(session: Session, function: str, example: object) -> Outcomes:
    arguments = arguments_of(example)

    def values(count: int) -> list[str]:
        runs = [run_calls(session, function, [arguments] * BATCH, Draws(seed=seed)) for seed in range(count // BATCH)]
        if any(run.outcomes[-1].value is None for run in runs):
            raise RubricFault(f"the reference's {call_text(function, arguments)} does not always return.")
        return [outcome.value or "" for run in runs for outcome in run.outcomes[len(loading_steps(session)) :]]

    returned, enough = _whole_set(values)
    return Outcomes((), tuple(sorted(returned)), enough)


def _values(showing: ExpectedOutput) -> set[int | float | str]:
    return {*(fact.value for fact in showing.numbers), *showing.phrases}


def _draws(number: int) -> Draws:
    """The first two runs take the ends of each range, which chance alone might miss."""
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


def _judge_program(work: Work, lines: Lines, possible: Outcomes, phrases: Phrases, matcher: Matcher) -> Finding | None:
    given = f"on the input {listed(lines)}" if lines else "when run"
    unseen = dict.fromkeys(possible.shown)
    judged: set[object] = set()
    runs: list[Transcript] = []
    for batch in _batches(work, converse(work, lines).request.lines, possible.runs):
        if broken := next((run for run in batch if run.ending.broke), None):
            return accident(broken, given)
        runs = list({run.turns: run for run in runs + batch}.values())
        answers = list(zip(runs, _answers(runs, possible, phrases), strict=True))
        for run, items in answers:
            if (key := tuple((item.value, item.in_prompt) for item in items)) in judged:
                continue
            judged.add(key)
            matching = [showing for showing in possible.shown if matcher.shows(items, showing)]
            if not matching:
                return _impossible(run, items, possible, given, is_random=len(runs) > 1)
            unseen = {showing: None for showing in unseen if showing not in matching}
        if misfit := _misfit(answers, possible, matcher):
            return _impossible(*misfit, possible, given, is_random=True)
        if not unseen:
            return None
    never = spelled_showing(next(iter(unseen)))
    message = f"In {possible.runs} runs {given}, your program never showed {never}, which should be possible."
    line = next((draw.line for run in runs for draw in run.draws), None)
    return failed(message.replace(" when run", ""), line=line, mistake=f"never show {never}")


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


def _batches(work: Work, lines: Lines, most: int) -> Iterator[list[Transcript]]:
    for start in range(0, most, BATCH):
        requests = [Request(lines, _draws(number)) for number in range(start, start + BATCH)]
        first = work.session.run(requests[0])  # alone, so that an endless loop is waited for once
        yield [first] if first.ending.broke else work.session.run_many(requests)


def _answers(runs: list[Transcript], possible: Outcomes, phrases: Phrases) -> list[list[Item]]:
    """What every run shows is wording, unless the reference nearly always shows it too."""
    answers = []
    for run, changing in zip(runs, without_wording(runs, phrases), strict=True):
        # A program that says "heads" every time has still said it.
        silent = changing and possible.shown[0].phrases and not any(item.is_phrase for item in changing)
        if silent or possible.usual:
            kept = possible.usual
            changing = [
                item
                for item in items_of(run, phrases)
                if item in changing or item.value in kept or (silent and item.is_phrase and not item.in_prompt)
            ]
        answers.append(changing)
    return answers


def _impossible(run: Transcript, items: Sequence[Item], possible: Outcomes, given: str, is_random: bool) -> Finding:
    if not is_random or not items:
        message = f"Your program shows the same every time {given}, but the outcome should be random."
        return failed(message, game=run, mistake="show the same outcome every time")
    known = {value for each in possible.shown for value in _values(each)}
    stranger = next((item for item in items if item.value not in known), None)
    samples = "; ".join(map(spelled_showing, dict.fromkeys([possible.shown[0], possible.shown[-1]])))
    message = (
        f"Your program showed {listed([item.text for item in items])} {given}, which the handout's rules cannot give. "
        f"Outcomes that they can give include: {samples}."
    )
    return failed(message, game=run, line=stranger.line if stranger else None, mistake="show an impossible outcome")


def _judge_function(work: Work, function: str, arguments: str, possible: Outcomes) -> Finding | None:
    call, loading = call_text(function, arguments), len(loading_steps(work.session))
    allowed = {text: parsed(text) for text in possible.returned}
    unseen, judged = dict.fromkeys(allowed), set()
    for seed in range(possible.runs // BATCH + 1):
        run = run_calls(work.session, function, [arguments] * BATCH, Draws(seed=seed))
        if run.ending.error == "NameError" and not run.ending.stack:
            return missing_function(work, function, run)
        if run.ending.broke:
            return accident(run, f"in the call {call}")
        for value in dict.fromkeys(outcome.value or "nothing" for outcome in run.outcomes[loading:]):
            if value in judged:
                continue
            judged.add(value)
            found = parsed(value)
            matching = [text for text, wanted in allowed.items() if same(wanted, found, 1e-9)]
            if not matching:
                message = f"{call} returned {value[:200]}. It should return one of {listed(list(allowed))}."
                return failed(message, mistake=f"return an impossible value from {call}")
            unseen = {text: None for text in unseen if text not in matching}
        if not unseen:
            return None
    never = next(iter(unseen))
    message = f"In {possible.runs} calls, {call} never returned {never}, which should be possible."
    return failed(message, mistake=f"never return {never} from {call}")


CHECKS = {"outcomes": outcomes, "returns": returns}
