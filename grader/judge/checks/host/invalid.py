"""Lines that are no valid guess."""

from itertools import chain

from grader.judge.accidents import breakdown
from grader.judge.check import check
from grader.judge.checks.host.common import observe_games, said
from grader.judge.finding import Finding, fault, passed, review
from grader.judge.levels import worst_level
from grader.judge.work import Work
from grader.play.host.invalid import Reaction, game_left, is_hinted, reactions, second_reactions
from grader.play.host.observations import Host
from grader.play.levels import FEW_TRIES, gives_up, says_more


def _named(seen: Reaction) -> tuple[str, str]:
    """The line, and when it was typed."""
    when = f" right after {_named(seen.earlier)[0]}" if seen.earlier else " after the first guess" * seen.misses
    return seen.line or "an empty line", when


def _crash(seen: Reaction) -> Finding:
    line, when = _named(seen)
    return breakdown(seen.evidence, f"when {line} was typed{when}")


@check("Warns of an invalid guess and asks again", needs_game=True)
def invalid(work: Work, *, lines: tuple[str, ...]) -> Finding:
    host, (low, high) = observe_games(work), work.rules.range
    wanted = f"The handout wants a warning and a new prompt for anything but a whole number from {low} to {high}."
    if host.longest is None:
        return review("The program answered no wrong guess, so its warnings could not be judged.")
    for seen in reactions(host, lines):
        if seen.kind == "crash":
            return _crash(seen)
        if not seen.is_refusal:
            line, when = _named(seen)
            did = "give no warning for" if seen.kind == "ignored" else "end the game on"
            message = f"When {line} was typed, your program {said(seen.turn)}{'' if seen.turn.ask else ' and ended'}."
            return fault(seen.evidence, f"{message} {wanted}", f"{did} {line}{when}")
    for end, evidence in host.refused.items():
        assert evidence.run is not None
        message = f"When {end} was typed, your program {said(evidence.run.turns[-1])}. But {end} is a valid guess."
        return fault(evidence, message, f"refuse the valid guess {' and '.join(map(str, host.refused))}")
    return passed()


@check("Asks again after an invalid guess", needs_game=True)
def again(work: Work, *, lines: tuple[str, ...], no_hint: bool = False) -> Finding:
    """After each of `lines` the same game goes on, with or without a warning. With `no_hint`, none may get a hint."""
    host = observe_games(work)
    if host.longest is None:
        return review("The program answered no wrong guess, so its invalid ones could not be judged.")
    every = chain(reactions(host, lines), second_reactions(host, lines))
    return worst_level(("", found) for seen in every if (found := _not_asked_again(host, seen, no_hint)))


def _not_asked_again(host: Host, seen: Reaction, no_hint: bool) -> Finding | None:
    line, when = _named(seen)
    start = f"When {line} was typed{when}, your program {said(seen.turn)}"
    wanted = "The handout wants it to ask for another guess, in the same game."
    is_given_up = seen.earlier is not None and gives_up(host.start.playable, seen.run)
    if seen.kind == "crash" and not is_given_up:
        return _crash(seen)
    if host.tries and host.tries <= seen.misses + 1 + bool(seen.earlier):
        return None  # the line may have used up the last try
    if seen.earlier:
        if is_given_up and not says_more(seen.run, seen.earlier.run):
            return fault(seen.evidence.resting_on(FEW_TRIES), f"{start} and ended. {wanted}", "ask again only once")
    elif evidence := game_left(host, seen):
        did = "did not go on with the same secret" if seen.turn.ask else "ended"
        return fault(evidence, f"{start} and {did}. {wanted}", f"leave the game on {line}{when}")
    if no_hint and is_hinted(host, seen):
        message = f"{start}. That is no valid guess, so give no hint."
        return fault(seen.evidence, message, f"give a hint for {line}{when}")
    return None


@check("Survives a guess that is no number", needs_game=True)
def text(work: Work, *, lines: tuple[str, ...] = ("abc", "")) -> Finding:
    return next((_crash(seen) for seen in reactions(observe_games(work), lines) if seen.kind == "crash"), passed())
