"""Lines that are no valid guess."""

from grader.judge.accidents import accident
from grader.judge.check import check
from grader.judge.checks.host.common import last_line, observe, said
from grader.judge.finding import Finding, failed, passed, review
from grader.judge.work import Work
from grader.play.host.invalid import Reaction, reaction
from grader.play.host.observations import Host


def _reactions(host: Host, lines: tuple[str, ...]) -> list[tuple[str, str, Reaction]]:
    """Each line as the first guess, then after a miss, since some programs check only one of the two."""
    if host.longest is None:
        return []
    moments = [("", 0), (" after the first guess", 1)][: len(host.longest.replies)]
    return [(line, when, reaction(host, line, misses)) for when, misses in moments for line in lines]


def _named(line: str) -> str:
    return line or "an empty line"


@check("Warns of an invalid guess and asks again", needs_game=True)
def invalid(work: Work, *, lines: tuple[str, ...]) -> Finding:
    host, (low, high) = observe(work), work.rules.range
    wanted = f"The handout wants a warning and a new prompt for anything but a whole number from {low} to {high}."
    reactions = _reactions(host, lines)
    if not reactions:
        return review("The program answered no wrong guess, so its warnings could not be judged.")
    for line, when, seen in reactions:
        turn = seen.run.turns[-1]
        if seen.kind == "crash":
            return accident(seen.run, f"when {_named(line)} was typed{when}")
        if seen.kind == "ignored" or not seen.asks_again:
            did = "give no warning for" if seen.kind == "ignored" else "end the game on"
            message = (
                f"When {_named(line)} was typed, your program {said(turn)}{'' if turn.ask else ' and ended'}. {wanted}"
            )
            return failed(message, game=seen.run, line=last_line(turn), mistake=f"{did} {_named(line)}{when}")
    for end, run in host.refused.items():
        message = f"When {end} was typed, your program {said(run.turns[-1])}. But {low} and {high} are valid guesses."
        refused = " and ".join(map(str, host.refused))
        return failed(message, game=run, line=last_line(run.turns[-1]), mistake=f"refuse the valid guess {refused}")
    return passed()


@check("Survives a guess that is no number", needs_game=True)
def text(work: Work, *, lines: tuple[str, ...] = ("abc", "")) -> Finding:
    for line, when, seen in _reactions(observe(work), lines):
        if seen.kind == "crash":
            return accident(seen.run, f"when {_named(line)} was typed{when}")
    return passed()
