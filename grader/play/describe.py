"""What game a program plays, found with no rubric by the same players that grade."""

from dataclasses import dataclass, field
from typing import Any

from grader.errors import Undecided
from grader.play import guesser
from grader.play.host.count import count_told
from grader.play.host.hints import directions
from grader.play.host.invalid import reaction
from grader.play.host.observations import Host
from grader.play.host.player import Plan
from grader.play.host.search import find_game, ways_to_play
from grader.play.host.start import GameStart, start_at
from grader.play.playable import Playable
from grader.play.questions import dead_end, openings, ways_on
from grader.run.session import Session
from grader.run.transcript import Transcript

UNKNOWN = "unknown"


@dataclass(frozen=True)
class Description:
    role: str  # host, guesser, none or unknown
    facts: dict[str, Any] = field(default_factory=dict)  # the other fields of `inspect --json`
    reason: str = ""  # why the role is none or unknown
    sample: Transcript | None = None


def describe(session: Session) -> Description:
    """The first game in the program."""
    if problem := session.program.source.problem:
        return Description("none", reason=problem.message)
    try:
        return _describe(Playable(session))
    except Undecided as doubt:
        return Description(UNKNOWN, reason=str(doubt))


def _describe(playable: Playable) -> Description:
    playables = [span[0] for span in ways_to_play(playable)]
    for played in playables:
        for waiting in openings(played):
            start = start_at(played, waiting)
            if start and start.probe.is_random and not _is_told_the_secret(played, waiting):
                is_script = playable.session.program.source.cells is None
                return _host(start if is_script else find_game(playable) or start)
            if found := guesser.recognise(played, waiting):
                known = guesser.facts(found)
                facts = {"tries": known.tries, "strategy": known.strategy, "answers": known.answers}
                return Description("guesser", facts, sample=known.sample)
    if start := find_game(playable):
        return _host(start)
    return _no_game(playables)


def _is_told_the_secret(playable: Playable, waiting: Transcript) -> bool:
    """A guesser may ask for the secret first, and compare it with a random guess just as a host would."""
    found = (guesser.recognise(playable, playable.run(lines)) for lines in ways_on(playable, waiting))
    return any(each and each.peek for each in found)


def _no_game(playables: list[Playable]) -> Description:
    run = playables[0].run(()) if playables else None
    if run and run.ending.error == "ModuleNotFoundError":
        return Description(UNKNOWN, reason=f"It needs a module that is not here: {run.ending.message}.", sample=run)
    if run is None or run.ending.kind == "exited":
        return Description("none", reason="It never asks for input.", sample=run)
    if broken := run if run.ending.broke else dead_end(playables[0]):
        return Description("none", reason="It breaks before a game can be played.", sample=broken)
    if not playables[0].session.program.compares:
        return Description("none", reason="It asks for input, but compares nothing.", sample=run)
    return Description(UNKNOWN, reason="It asks for input, but no guessing game was found in it.", sample=run)


def _host(start: GameStart) -> Description:
    host = Host(start, generated_games=False)
    if host.longest is None:
        sample = next((game.run for game in host.first_misses if game.run.ending.broke), None)
        return Description("none", reason="It breaks on every wrong guess.", sample=sample)
    secrets = host.secrets
    pointing = directions(host).pointing
    if host.player.redraw and pointing == "right":
        pointing = "faulty"  # each hint is about another secret
    facts = {
        "low": secrets.low if secrets.ends_known and secrets.whole else UNKNOWN,
        "high": secrets.high if secrets.ends_known and secrets.whole else UNKNOWN,
        "tries": host.tries,
        "hints": pointing,
        "count": count_told(host).told,
        "invalid": reaction(host, "abc").kind,
    }
    return Description("host", facts, sample=_sample_game(host))


def _sample_game(host: Host) -> Transcript:
    """A few guesses that halve the range, and then the right one."""
    secret, draws = host.deals[len(host.deals) * 2 // 3]
    low, high = host.pool[0], host.pool[-1]
    guesses: list[int] = []
    while len(guesses) < min(host.tries or 4, 4) - 1 and (middle := (low + high) // 2) != secret:
        guesses.append(middle)
        low, high = (middle + 1, high) if middle < secret else (low, middle - 1)
    return host.player.shown(host.player.play([Plan(draws, secret, (*guesses, int(secret)))])[0])
