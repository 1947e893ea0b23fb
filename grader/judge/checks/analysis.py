"""Checks on a notebook's experiment: the calls that it made, the data that it plotted and the numbers it showed."""

import ast
from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import fmean

from grader.basis import SEEN, inferred
from grader.judge.check import check
from grader.judge.checks.search import NAMES, observe, searches_of
from grader.judge.finding import Finding, fault, passed, review, skipped
from grader.judge.result import Exhibit
from grader.judge.unread_cells import blamed_on, unread_cells
from grader.judge.work import Work
from grader.play.evidence import Evidence
from grader.play.notebook.experiments import Counts, batches, games_played, never_emptied, shows_frequencies, tally
from grader.play.notebook.means import ShownNumbers, exactly_shown, means_shown, medians, numbers_drawn, numbers_in
from grader.play.notebook.run import NotebookRun, passed_over
from grader.play.notebook.strategies import Kind, Search
from grader.run.watched import OwnCall
from grader.syntax.query import last_name
from grader.text.numbers import Value
from grader.text.phrasing import counted, series

_DRAWS_OF_AN_EXPERIMENT = 100  # this many outside the known functions may be games played by other code
_START_ANEW = "Start a new, empty list of counts for each secret."
_NOT_PLAYED = "The random strategy was not played on any of the secrets, so there is nothing to judge."


def plots(run: NotebookRun) -> list[Exhibit]:
    return [
        Exhibit("image", f"data:image/png;base64,{figure.picture}", f"Drawn by cell {run.cell_number(figure.cell)}")
        for figure in run.figures
        if figure.picture
    ]


def _without_function(work: Work, *strategies: Kind) -> Finding | None:
    missing = [NAMES[strategy] for strategy in strategies if not searches_of(work, strategy)]
    return skipped(f"This waits for a function that plays {' and one that plays '.join(missing)}.") if missing else None


def _doubt(run: NotebookRun, found: Mapping[Kind, Sequence[Search]]) -> str:
    """Why the grader may not have seen what the student saw, or may be charging a mistake twice."""
    if run.tried.absent:
        return f"The notebook uses {series(run.tried.absent)}, which this machine lacks."
    if run.asked_for_settings:
        return "The notebook asks for input, and you may have typed something else than the grader."
    if not all(search.function.all_calls_kept for searches in found.values() for search in searches):
        return "The notebook plays more games than the grader records."
    for index, ending in run.broken.items():
        if ending.error in ("cpu", "memory", "ModuleNotFoundError", "PermissionError"):
            return f"Cell {run.cell_number(index)} needs more than the grader gives a notebook."
    for searches in found.values():
        for search in searches:
            for call in search.way.calls:
                is_stopped = call.returned is None and call.cell in run.broken
                if is_stopped and not (_is_own_fault(call, search, searches[0]) or _is_early(run, call, searches[0])):
                    return f"Cell {run.cell_number(call.cell)} stopped early, inside {search.call(call.secret)}."
    return ""


def _is_own_fault(call: OwnCall, search: Search, judged: Search) -> bool:
    """Whether a call that never returned would break for the student too, and costs no check of the functions."""
    if not search.low <= call.secret <= search.high:
        return True
    return all(game.won for game in judged.games) and all(game.trial.ending.broke for game in search.samples)


def _is_early(run: NotebookRun, call: OwnCall, judged: Search) -> bool:
    """Whether a call broke only because a name that it needs is defined further down."""
    is_missing_a_name = call.returned is None and call.cell in run.broken and run.broken[call.cell].error == "NameError"
    return is_missing_a_name and all(game.won for game in judged.games)


def _lacking(work: Work, message: str, mistake: str, doubt: str = "", exhibits: Sequence[Exhibit] = ()) -> Finding:
    run, found = observe(work)
    doubt = doubt or _doubt(run, found)
    stopped = [
        call.cell for each in (*found["random"], *found["bisect"]) for call in each.way.calls if call.returned is None
    ]
    if cell := [index for index in stopped if index in run.broken]:
        message += f" {passed_over(run.source, cell[0], run.broken[cell[0]])}"
    finding = fault(Evidence(basis=inferred(doubt) if doubt else SEEN), message, mistake, exhibits)
    own = "|".join(node.name for node in work.source.nodes if isinstance(node, ast.FunctionDef))
    if not cell and (unread := unread_cells(work.source, rf"\b(?:{own}|hist|bar)\(")):
        return blamed_on(finding, work.source, unread[0][0], f"the grader could not see what it does. {message}")
    return finding


def _other_games(run: NotebookRun) -> str:
    unseen = run.tried.other_draws >= _DRAWS_OF_AN_EXPERIMENT
    return "The notebook draws many random numbers in other code, which may play such games." if unseen else ""


@check("Tries both strategies on the given secret", needs_game=True)
def calls(work: Work, *, secret: int) -> Finding:
    if waiting := _without_function(work, "random", "bisect"):
        return waiting
    run, found = observe(work)
    tried = {
        searches[0].call(secret): [
            not _is_early(run, call, searches[0])
            for each in searches
            for call in each.way.calls
            if call.secret == secret
        ]
        for searches in found.values()
    }
    untried = [call for call, tries in tried.items() if not any(tries)]
    if not untried:
        return passed()
    verb = "gets through" if any(tried[call] for call in untried) else "calls"
    message = f"Running your notebook never {verb} {series(untried)}."
    return _lacking(work, f"{message} The handout asks you to try each on {secret}.", f"skip the test with {secret}")


@check("Plays the random strategy often enough on each secret", needs_game=True)
def trials(work: Work, *, secrets: tuple[int, ...], times: int) -> Finding:
    if waiting := _without_function(work, "random"):
        return waiting
    run, found = observe(work)
    short = {secret: played for secret in secrets if (played := games_played(found["random"], secret)) < times}
    if not short:
        return passed()
    told = series(f"{counted(played, 'time')} on {secret}" for secret, played in short.items())
    message = f"Running your notebook plays the random strategy {told}. The handout asks for {times} on each secret."
    return _lacking(work, message, "play too few random games", _other_games(run))


def _played(work: Work, secrets: Sequence[int], times: int) -> dict[int, set[Counts]]:
    _, found = observe(work)
    return {secret: its for secret in secrets if (its := batches(found["random"], secret, times))}


def _nothing_played(run: NotebookRun, searches: Sequence[Search]) -> Finding:
    doubt = _other_games(run) or _doubt(run, {"random": searches})
    message = f"No call of the random strategy's function on these secrets was seen. {doubt}"
    return review(message, exhibits=plots(run)) if doubt else skipped(_NOT_PLAYED)


@check("Draws a histogram of the counts for each secret", needs_game=True)
def histograms(work: Work, *, secrets: tuple[int, ...], times: int) -> Finding:
    if waiting := _without_function(work, "random"):
        return waiting
    run, found = observe(work)
    if not (played := _played(work, secrets, times)):
        return _nothing_played(run, found["random"])
    drawn = {each for figure in run.figures for each in figure.histograms}
    bars = [series for figure in run.figures for series in figure.bars]
    missing = [
        secret
        for secret, its in played.items()
        if not any(tally(counts) in drawn or any(shows_frequencies(each, counts) for each in bars) for counts in its)
    ]
    if not missing:
        return passed()
    if not run.figures:
        message = "Running your notebook draws no figure. Draw the counts for each secret with plt.hist(counts)."
        return _lacking(work, message, "draw no histogram")
    if all(tally(counts) in drawn for counts in never_emptied(played).values()):
        message = f"The histograms for {series(missing)} also hold the games of the secrets before. {_START_ANEW}"
        return _lacking(work, message, "keep one list of counts for all secrets", exhibits=plots(run))
    message = f"No histogram shows the counts of the games on {series(missing)}. Pass each list of counts to plt.hist."
    doubt = _other_games(run) or _nearly_drawn(run, played, missing)
    return _lacking(work, message, "leave out a histogram of the counts", doubt, plots(run))


def _nearly_drawn(run: NotebookRun, played: dict[int, set[Counts]], secrets: list[int]) -> str:
    missing = [played[secret] for secret in secrets]
    drawn = [Counter(dict(each)) for figure in run.figures for each in figure.histograms]
    lines = [series for figure in run.figures for series in figure.lines]
    if all(any(shows_frequencies(line, counts) for counts in its for line in lines) for its in missing):
        return "Their frequencies are drawn as lines or points."
    if all(any(Counter(counts) <= each for counts in its for each in drawn) for its in missing):
        return "They are drawn mixed with other counts."
    totals = {round(sum(series.ys), 6) for figure in run.figures for series in figure.bars}
    if (
        sum(len(figure.bars) for figure in run.figures) >= len(played)
        and all(any(len(counts) in totals for counts in its) for its in missing)
        and not drawn
    ):
        return "There are bars that may be their frequencies."
    return ""


@check("Sets the random mean beside bisection's count", needs_game=True)
def compare(work: Work, *, secrets: tuple[int, ...], times: int) -> Finding:
    if waiting := _without_function(work, "random", "bisect"):
        return waiting
    run, found = observe(work)
    if not (played := _played(work, secrets, times)):
        return _nothing_played(run, found["random"])
    shown = numbers_in(run.tried.shown) + numbers_drawn(run.figures, (each for its in played.values() for each in its))
    others = [[count for secret in played for count in _counts(found["bisect"], secret)]]
    means = means_shown(shown, played, [*others, medians(played)] if _takes_median(work) else others)
    counts = {secret: _count_is_shown(found["bisect"], secret, shown) for secret in played}
    if all(means.values()) and all(counts.values()):
        return passed()
    lacks = [
        f"{what} for {series(unshown)}"
        for what, seen in (("the random strategy's mean", means), ("bisection's count", counts))
        if (unshown := [secret for secret, is_shown in seen.items() if not is_shown])
    ]
    message = f"Running your notebook does not show {', nor '.join(lacks)}. Print both for each secret, or plot them."
    doubt = _other_games(run) if not all(means.values()) else ""
    if False not in (*means.values(), *counts.values()):
        doubt = "It shows whole numbers that may be those."
    elif all(counts.values()) and _shows_running_means(shown, played):
        doubt = f"The means that it shows take in the games of the secrets before. {_START_ANEW}"
    elif all(counts.values()) and not _returns_numbers(found["random"]):
        doubt = "The function returns no count, so the grader cannot be sure what the mean should be."
    return _lacking(work, message, "leave out the mean or bisection's count", doubt)


def _takes_median(work: Work) -> bool:
    return any(last_name(node) == "median" for node, _ in work.written)


def _shows_running_means(shown: ShownNumbers, played: dict[int, set[Counts]]) -> bool:
    """Whether the means are those of a list that is never emptied, which already costs the histograms."""
    return all(exactly_shown(shown, [fmean(counts)]) for counts in never_emptied(played).values())


def _returns_numbers(searches: Sequence[Search]) -> bool:
    return any(call.returned and call.returned.numbers for search in searches for call in search.way.calls)


def _counts(searches: Sequence[Search], secret: int) -> set[Value]:
    """Bisection's count as it is, and as the function returns it, since a wrong count costs a check of its own."""
    games = [game for search in searches for game in search.games if game.trial.secret == secret]
    returned = {number for game in games if game.trial.returned for number in game.trial.returned.numbers}
    own = [call.returned for search in searches for call in search.way.calls if call.secret == secret]
    returned.update(number for each in own if each for number in each.numbers)
    return {len(game.guesses) for game in games} | (returned - {secret} or returned)


def _count_is_shown(searches: Sequence[Search], secret: int, shown: ShownNumbers) -> bool | None:
    """Whether bisection's count is shown. None if the number is there by what may be chance, since it never ran."""
    counts = _counts(searches, secret)
    own = [call for search in searches for call in search.way.calls if call.secret == secret and call.returned]
    if not own:
        return None if any(number.value in counts and not number.in_list for number in shown) else False
    if any(number.value in counts for number in shown | numbers_in("\n".join({call.last_words for call in own}))):
        return True
    # A bisection that starts at random has a mean of its own.
    return len(counts) > 1 and means_shown(shown, {secret: batches(searches, secret, len(own))})[secret]


CHECKS = {"calls": calls, "trials": trials, "histograms": histograms, "compare": compare}
