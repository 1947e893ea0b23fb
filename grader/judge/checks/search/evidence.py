"""ExpectedOutput a student the call of their search function that went wrong."""

from grader.judge.finding import Finding, failed
from grader.judge.work import Work
from grader.play.notebook.guesses import Game, printed_numbers
from grader.play.notebook.strategies import Search
from grader.run.request import Call, Draws, Request, RunCell
from grader.run.transcript import Transcript

MAX_GUESSES_TOLD = 10


def guesses_text(game: Game, most: int | None = None) -> str:
    guesses = [f"{guess:g}" for guess in game.guesses[:most]]
    if len(guesses) > MAX_GUESSES_TOLD:
        guesses[MAX_GUESSES_TOLD - 3 : -2] = ["..."]
    stuck = most is None and game.trial.ending.kind == "limit" and game.most_guesses > len(game.guesses)
    return ", ".join([*guesses, *([*guesses[-1:], "..."] if stuck else [])])


def shown_by(work: Work, search: Search, game: Game, message: str, mistake: str, line: int | None = None) -> Finding:
    """The failure, with the game as it prints where one plain call repeats it."""
    caption = f"We called {search.call(game.trial.secret)}."
    replay = _replay(work, search, game)
    return failed(message, game=replay, line=line or search.function.line, mistake=mistake, caption=caption)


def _replay(work: Work, search: Search, game: Game) -> Transcript | None:
    """Only the cells up to the definition are run, which leaves out the costly experiment."""
    function, trial = search.function, game.trial
    if search.way.others or function.parameters[:1] != (search.way.parameter,) or trial.ending.kind == "limit":
        return None
    cells = [index for index, cell in enumerate(work.source.cells or ()) if cell.first_line <= function.line] or [0]
    call = Call(True, function.name, f"({trial.secret},)", Draws((), trial.seed, obey_seed=False))
    replay = work.session.run(Request(steps=(*(RunCell(False, index) for index in cells), call)))
    printed = set(printed_numbers(replay.text))
    same = replay.ending.kind == trial.ending.kind and all(guess in printed for guess in game.guesses[:-1])
    return replay if same and printed else None
