"""Checks on a notebook's search functions, which are found by what they do and not by their names."""

import ast
from collections.abc import Callable, Iterable

from grader.errors import Undecided
from grader.judge.check import check
from grader.judge.finding import Finding, fault, passed, review, skipped
from grader.judge.unread_cells import blamed_on, not_defined, unknown_name, unread_definition
from grader.judge.work import Work
from grader.play.evidence import Evidence
from grader.play.interval import centre
from grader.play.notebook.faults import Move, is_swapped, miscounted, off_centre, out_of_bounds, returned_count
from grader.play.notebook.guesses import SearchGame
from grader.play.notebook.run import NotebookRun, run_notebook
from grader.play.notebook.strategies import Kind, Search, find_searches
from grader.run.watched import Function
from grader.syntax.query import recurses
from grader.text.phrasing import guesses

NAMES: dict[Kind, str] = {"random": "the random strategy", "bisect": "bisection"}
_GUESSES_HOW: dict[Kind, str] = {"random": "at random between two bounds", "bisect": "at the middle of two bounds"}
_MOST_GUESSES_TOLD = 10


def observe(work: Work) -> tuple[NotebookRun, dict[Kind, list[Search]]]:
    """The notebook's one run, and its search functions with the best of each kind first."""
    return work.learn(_observe, *work.rules.range)


def _observe(work: Work, low: int, high: int) -> tuple[NotebookRun, dict[Kind, list[Search]]]:
    run = run_notebook(work.program, low, high)
    work.rest_on_run(run.transcript)
    for note in run.notes:
        work.note(note)
    work.count_games(sum(len(way.games) + len(way.sweep) for each in run.tried.functions for way in each.ways))
    return run, find_searches(run.tried, low, high)


def searches_of(work: Work, strategy: Kind) -> list[Search]:
    """The functions that play a strategy. Raises Undecided if there seems to be none, but that is not sure."""
    run, found = observe(work)
    if not found[strategy] and (unread := _unread_functions(work, run, found)):
        raise Undecided(f"The grader could not tell whether {unread[0].name}() plays {NAMES[strategy]}.")
    if not found[strategy] and run.tried.absent:
        raise Undecided(f"The notebook uses {run.tried.absent[0]}, which this machine lacks.")
    return found[strategy]


def _unread_functions(work: Work, run: NotebookRun, found: dict[Kind, list[Search]]) -> list[Function]:
    """The functions that loop and could be given a secret, but whose games could not be followed."""
    read = {search.function.line for searches in found.values() for search in searches}
    definitions = _looping(work)
    return [
        function
        for function in run.tried.functions
        if function.line not in read and function.parameters and not function.replaced
        if function.line in definitions
        if not any(way.replays or any(trial.asks for trial in way.games) for way in function.ways)
        if not _does_nothing(function)
        if not _always_breaks(function) or function.calls > _broken_calls(run, definitions[function.line])
    ]


def _looping(work: Work) -> dict[int, ast.FunctionDef]:
    """The definitions that loop or recur, by their first line."""
    return {
        min([node.lineno, *(each.lineno for each in node.decorator_list)]): node
        for node in work.source.nodes
        if isinstance(node, ast.FunctionDef)
        and (recurses(node) or any(isinstance(inner, ast.While | ast.For) for inner in ast.walk(node)))
    }


def _always_breaks(function: Function) -> bool:
    trials = [trial for way in function.ways for trial in way.games]
    return bool(trials) and all(trial.ending.broke and trial.ending.error != "plots" for trial in trials)


def _does_nothing(function: Function) -> bool:
    """Whether, given a secret, it neither draws, prints, compares nor returns anything."""
    trials = [trial for way in function.ways for trial in way.games]
    return bool(trials) and all(
        trial.returned and trial.returned.kind == "NoneType" and not (trial.draws or trial.text or trial.compared)
        for trial in trials
    )


def _broken_calls(run: NotebookRun, definition: ast.FunctionDef) -> int:
    lines = range(definition.lineno, (definition.end_lineno or 0) + 1)
    return sum(any(line in lines for line in ending.stack) for ending in run.broken.values())


def _the_search(work: Work, strategy: Kind) -> Search:
    if not (searches := searches_of(work, strategy)):
        raise Undecided(f"No function plays {NAMES[strategy]}, so there is nothing to try.")
    return searches[0]


@check("Has a function that searches for a given secret", needs_game=True)
def function(work: Work, *, strategy: Kind) -> Finding:
    searches = searches_of(work, strategy)
    if not searches:
        return _missing(work, strategy)
    search = searches[0]
    name, line = search.function.name, search.function.line
    if search.function.replaced:
        message = f"{name}() played {NAMES[strategy]}, but a later definition of that name replaces it, and does not."
        return review(message, line=line)
    if search.asks:
        message = f"{name}() asks for keyboard input. It should play by itself, against the secret that it is given."
        return fault(Evidence(line=line), message, f"ask for input in {NAMES[strategy]}")
    if search.printing == "all":
        return passed(f"{name}() plays {NAMES[strategy]}.")
    game = max(search.samples, key=lambda game: len(game.unprinted()))
    told = f"{search.call(game.trial.secret)} guessed {_guesses_text(game)}"
    if search.printing == "some":
        return review(f"{told}, and seems not to print all of these.", line=line)
    if any(other.printing == "all" and other.function.name == name for other in searches):
        return review(f"{name}() printed its guesses until it was defined again, without printing.", line=line)
    message = f"{told}, but did not print these guesses. The handout asks it to print each one."
    return fault(Evidence(line=line), message, f"print no guesses in {NAMES[strategy]}")


def _missing(work: Work, strategy: Kind) -> Finding:
    run, _ = observe(work)
    message = f"No function in your notebook takes the secret as an argument and guesses {_GUESSES_HOW[strategy]}."
    mistake = f"have no function for {NAMES[strategy]}"
    if problem := unread_definition(work.source, draws=strategy == "random"):
        outcome = f"no function plays {NAMES[strategy]}."
        return blamed_on(fault(Evidence(), message, mistake), work.source, problem, outcome)
    for each in reversed(run.tried.functions):
        if _always_breaks(each) and len(each.parameters) == 1 and not each.replaced:
            trial = next(trial for way in each.ways for trial in way.games)
            what = f"crashed with {trial.ending.error}: {trial.ending.message}"
            what = "never finished" if trial.ending.kind == "limit" else what
            finding = fault(Evidence(line=trial.ending.line), f"{message} {each.name}({trial.secret}) {what}", mistake)
            return not_defined(finding, work.source, name) if (name := unknown_name(trial.ending)) else finding
        if _does_nothing(each) and each.line in _looping(work) and not each.replaced:
            message += f" {each.name}() returns without making a guess: does its loop ever start?"
            return fault(Evidence(line=each.line), message, mistake)
    if run.broken:
        message += f" {run.notes[0]}"
    return fault(Evidence(), message, mistake)


def _guesses_text(game: SearchGame, most: int | None = None) -> str:
    guesses = [f"{guess:g}" for guess in game.guesses[:most]]
    if len(guesses) > _MOST_GUESSES_TOLD:
        guesses[_MOST_GUESSES_TOLD - 3 : -2] = ["..."]
    stuck = most is None and game.trial.ending.kind == "limit" and game.most_guesses > len(game.guesses)
    return ", ".join([*guesses, *([*guesses[-1:], "..."] if stuck else [])])


def _shortest(games: Iterable[SearchGame], flaw: Callable[[SearchGame], Move | None]) -> tuple[SearchGame, Move] | None:
    faults = [(game, move) for game in games if (move := flaw(game))]
    return min(faults, key=lambda pair: (pair[1].position, len(pair[0].guesses)), default=None)


@check("Guesses at random between the bounds", needs_game=True)
def bounds(work: Work, *, strategy: Kind = "random") -> Finding:
    search = _the_search(work, strategy)
    if not search.varies:
        game = search.games[0]
        message = f"{search.call(game.trial.secret)} guesses {_guesses_text(game)} every time, so it is not random."
        return fault(
            search.evidence(work.playable, game), message, "make the same guesses every time in the random strategy"
        )
    found = _shortest(search.games, lambda game: out_of_bounds(game, search.low, search.high))
    if found is None:
        return passed()
    game, move = found
    message = (
        f"{search.call(game.trial.secret)} guessed {_guesses_text(game, move.position + 1)}. Only {move.left} were "
        f"still possible when it guessed {move.guess:g}. Draw each guess between the bounds."
    )
    return fault(search.evidence(work.playable, game), message, "guess outside the bounds")


@check("Guesses the middle of the numbers still possible", needs_game=True)
def middle(work: Work, *, strategy: Kind = "bisect", within: float = 1) -> Finding:
    search = _the_search(work, strategy)
    found = _shortest(search.games, lambda game: off_centre(game, search.low, search.high, within))
    if found is None:
        return passed()
    game, move = found
    told = f"{search.call(game.trial.secret)} guessed {_guesses_text(game, move.position + 1)}."
    if move.guess != int(move.guess):
        message = f"{told} Every guess must be a whole number: // divides and rounds down."
        return fault(search.evidence(work.playable, game), message, "guess fractions in bisection")
    message = f"{told} The middle of {move.left} is {centre(move.possible):g}, not {move.guess:g}."
    return fault(search.evidence(work.playable, game), message, "guess away from the middle in bisection")


def _is_charged_as_swapped(work: Work, search: Search) -> bool:
    """Whether it swaps its two directions, and another check of this part takes the points for that."""
    return is_swapped(search.games) and any(each.use in ("search.bounds", "search.middle") for each in work.part.checks)


@check("Finds every secret", needs_game=True)
def finds(work: Work, *, strategy: Kind) -> Finding:
    search = _the_search(work, strategy)
    lost = [game for game in search.games if not game.won]
    if not lost or _is_charged_as_swapped(work, search):
        return passed()
    game = min(lost, key=lambda game: (len(game.guesses), game.trial.secret))
    ending = game.trial.ending
    if ending.kind == "limit":
        what, mistake = "never finished", "never finish"
    elif ending.kind == "crashed":
        what, mistake = f"crashed with {ending.error} ({ending.message})", f"crash with {ending.error}"
    else:
        what, mistake = f"returned without guessing {game.trial.secret}", "stop before finding the secret"
    tried = f"guessed {_guesses_text(game)} and " if game.guesses else ""
    message = (
        f"{search.call(game.trial.secret)} {tried}{what}. It must find every secret from {search.low} to {search.high}."
    )
    return fault(search.evidence(work.playable, game).at(ending.line), message, f"{mistake} in {NAMES[strategy]}")


@check("Returns the number of guesses", needs_game=True)
def count(work: Work, *, strategy: Kind) -> Finding:
    search = _the_search(work, strategy)
    if not any(game.won for game in search.games):
        message = f"{search.function.name}() never found its secret, so there is no count to judge."
        return review(message) if _is_charged_as_swapped(work, search) else skipped(message)
    wrong = miscounted(search.games)
    if not wrong:
        return passed()
    game = min(wrong, key=lambda game: (game.most_guesses > len(game.guesses), abs(len(game.guesses) - 3)))
    made, number, returned = len(game.guesses), returned_count(game), game.trial.returned
    told = f"{search.call(game.trial.secret)} made {guesses(made)} ({_guesses_text(game)})"
    if number is not None:
        message = f"{told}, but returned {number:g}. Count every guess, the right one included."
        mistake = f"count too {'few' if number < made else 'many'} guesses"
    elif returned is None or returned.kind == "NoneType":
        message, mistake = f"{told}, but returned nothing. Printing is not returning: use return.", "return no count"
    elif returned.kind != "list" and made in returned.numbers:
        return review(f"{told}, and returned that count inside a {returned.kind}.", line=search.function.line)
    else:
        message, mistake = f"{told}, but returned a {returned.kind}. Return the count alone.", "return no count"
    return fault(search.evidence(work.playable, game), message, f"{mistake} in {NAMES[strategy]}")


CHECKS = {"function": function, "bounds": bounds, "middle": middle, "finds": finds, "count": count}
