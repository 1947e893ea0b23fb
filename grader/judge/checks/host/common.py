"""What the host checks share."""

from collections.abc import Iterable

from grader.errors import Undecided
from grader.judge.accidents import accident
from grader.judge.finding import Finding, failed, review, skipped
from grader.judge.work import Work
from grader.play.host.observations import Host
from grader.play.host.player import Game
from grader.play.host.search import find_game
from grader.play.host.unwinnable import unwinnable
from grader.play.text import printed, quoted
from grader.run.transcript import Transcript, Turn
from grader.text.phrasing import series

NO_GAME_FOUND = "The grader could not find where this program compares a guess with its secret."


def observe(work: Work) -> Host:
    """All that play shows about the part's game. Raises Undecided if no game can be found."""
    host = found_host(work)
    if host is None:
        raise Undecided(NO_GAME_FOUND)
    return host


def found_host(work: Work) -> Host | None:
    return work.learn(_find_host)


def _find_host(work: Work) -> Host | None:
    start = find_game(work.playable)
    return Host(start) if start else None


def unwinnable_run(work: Work) -> Transcript | None:
    return None if found_host(work) else unwinnable(work.playable)


def fault(host: Host, game: Game, message: str, mistake: str, *, upto: int = 0, line: int | None = None) -> Finding:
    """A failure that shows a game, up to guess number `upto` or in full."""
    reply = game.replies[(upto or len(game.replies)) - 1]
    shown, caption = host.player.shown(game, upto), f"The secret is {reply.secret}."
    return failed(message, game=shown, line=line or last_line(reply.turn), mistake=mistake, caption=caption)


def untold(host: Host, game: Game, message: str, mistake: str) -> Finding:
    """A failure to say something at a game's end, unless it may be said after a closing question."""
    others = host.losses[:1] + host.wins[-1:]
    if host.player.farewell(game).strip() and len({host.player.farewell(each) for each in (game, *others)}) > 1:
        return doubt(host, game, f"{message} It may be said only after the question that follows.")
    return fault(host, game, message, mistake)


def doubt(host: Host, game: Game, message: str, *, upto: int = 0) -> Finding:
    return review(message, game=host.player.shown(game, upto), caption=f"The secret is {game.plan.secret}.")


def breakdown(host: Host, game: Game, when: str) -> Finding:
    shown = host.player.shown(game)
    return accident(shown if shown.ending.broke else game.run, when, caption=f"The secret is {game.plan.secret}.")


def last_line(turn: Turn) -> int | None:
    pieces = printed(turn)
    return pieces[-1].line if pieces else turn.ask.line if turn.ask else None


def said(turn: Turn) -> str:
    """To follow "your program": what it said, or that it said nothing."""
    text = turn.text.removesuffix(turn.ask.prompt) if turn.ask and printed(turn) else turn.text
    return f"said {quoted(text)}" if text.strip() else "printed nothing"


def spans(values: Iterable[float]) -> str:
    """Numbers as "0, 3 to 5 and 9"."""
    runs: list[list[float]] = []
    for value in sorted(set(values)):
        if runs and value == runs[-1][-1] + 1:
            runs[-1].append(value)
        else:
            runs.append([value])
    parts = [text for run in runs for text in ([f"{run[0]} to {run[-1]}"] if len(run) > 2 else map(str, run))]
    return series([*parts[:5], "others"] if len(parts) > 6 else parts)


def waits_for_helper(work: Work) -> Finding | None:
    """What a check misses in the code may stand in a helper module that does not compile."""
    unread = next((source for source in work.session.program.modules.values() if source.problem), None)
    return skipped(f"This waits until Python can read {unread.name}.") if unread else None
