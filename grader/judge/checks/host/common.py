"""What the host checks share."""

from grader.assignment.model import GameRules
from grader.errors import Undecided
from grader.judge.finding import Finding, skipped
from grader.judge.work import Work
from grader.play.host.games import Next
from grader.play.host.levels import LevelGames
from grader.play.host.observations import Host
from grader.play.host.setup import find_host
from grader.run.transcript import Turn
from grader.text.phrasing import quoted

NO_GAME_FOUND = "The grader could not find where this program compares a guess with its secret."


def observe(work: Work) -> Host:
    """All that play shows about the part's game. Raises Undecided if no game can be found."""
    host = found_host(work)
    if host is None:
        raise Undecided(NO_GAME_FOUND)
    return host


def observe_games(work: Work) -> Host:
    """The same, for a check that needs whole games. Raises Undecided if a question stops them short."""
    host, allowed = observe(work), work.rules.allowed_tries
    if host.longest and host.longest.last.then is Next.UNKNOWN and not (allowed and (host.tries or 0) >= allowed[0]):
        raise Undecided(f"After a wrong guess the program {said(host.longest.last.turn)}, and no answer let it go on.")
    return host


def found_host(work: Work) -> Host | None:
    if work.part.game and work.rules.levels:
        return level_games(work).host(work.rules.level)
    return work.observe(find_host)


def level_games(work: Work) -> LevelGames:
    return work.learn(_level_games, work.rules.levels)


def _level_games(work: Work, levels: tuple[GameRules, ...]) -> LevelGames:
    wide = [rules.level for rules in sorted(levels, key=lambda rules: -rules.size) if rules.is_wide]
    return LevelGames({rules.level: work.under(rules).playable for rules in levels}, wide)


def said(turn: Turn) -> str:
    """What a turn said, or that it said nothing, to follow "your program"."""
    text = turn.text.removesuffix(turn.ask.prompt) if turn.ask and turn.printed else turn.text
    return f"said {quoted(text)}" if text.strip() else "printed nothing"


def waits_for_helper(work: Work) -> Finding | None:
    """The finding while a helper module does not compile, since what a check misses may stand there."""
    unread = next((source for source in work.program.modules.values() if source.problem), None)
    return skipped(f"This waits until Python can read {unread.name}.") if unread else None
