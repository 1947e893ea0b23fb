"""Games whose range is set by a typed level."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial, wraps

from grader.assignment.model import GameRules
from grader.errors import Undecided
from grader.judge.check import Check, check, needing
from grader.judge.checks.host.common import NO_GAME_FOUND, level_games
from grader.judge.finding import Finding
from grader.judge.levels import good_level_fault, level_question, or_review, worst_level
from grader.judge.work import Work


def is_wide(rules: GameRules) -> bool:
    return rules.is_wide


def can_be_lost(rules: GameRules) -> bool:
    """Whether there are enough wrong guesses to use up the tries without a repeat."""
    return rules.is_wide and rules.size > (rules.allowed_tries or (0, 0))[1]


def at_each_level(single: Check, suits: Callable[[GameRules], bool] | None = is_wide) -> Check:
    """The check, made at each level that suits it and gives a game. With None, every level must give one."""

    def findings(work: Work, options: dict[str, object]) -> Iterator[tuple[str, Finding]]:
        games = level_games(work)
        if games.host(games.main) is None:
            yield "", single.function(work, **options)
            return
        # A mistake is plainer in a small game than in a large one, but hardly a game at all at a tiny level.
        for rules in sorted(work.rules.levels, key=lambda rules: (not rules.is_wide, rules.size)):
            if rules.level != games.main and suits and not suits(rules):
                continue
            flaw = games.flaw(rules.level)
            if flaw and not suits:
                yield "", good_level_fault(flaw)
            elif games.host(rules.level):
                found = or_review(partial(single.function, work.under(rules), **options))
                if rules.is_wide or found.status == "fail":
                    yield rules.level, replace(found, basis=found.basis & games.basis)

    @wraps(single.function)
    def judge(work: Work, **options: object) -> Finding:
        has_levels = work.part.game is not None and work.rules.levels
        return worst_level(findings(work, options)) if has_levels else single.function(work, **options)

    return replace(single, function=judge)


@needing("levels")
@check("Asks again until the level is valid", needs_game=True)
def level(work: Work, *, lines: tuple[str, ...]) -> Finding:
    """`lines` are no levels. After each, the level must be asked for again, with or without a warning."""
    games = level_games(work)
    if games.host(games.main) is None:
        raise Undecided(NO_GAME_FOUND)
    return level_question((games.flaw(rules.level) for rules in work.rules.levels), partial(games.bad_levels, lines))
