"""What game a program plays, found with no rubric by the same players that grade."""

from dataclasses import dataclass, field
from typing import Any

from grader.errors import Undecided
from grader.play.guesser.description import facts
from grader.play.guesser.recognition import recognise
from grader.play.host.count import count_told
from grader.play.host.games import Plan
from grader.play.host.hints import read_hints
from grader.play.host.invalid import reactions
from grader.play.host.observations import Host
from grader.play.host.setup import find_host
from grader.play.host.start import start_at
from grader.play.openings import no_game, openings, ways_to_play
from grader.play.playable import Playable
from grader.play.questions import ways_on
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


def _describe(whole: Playable) -> Description:
    for playable, *_ in ways_to_play(whole):
        for waiting in openings(playable):
            start = start_at(playable, waiting)
            if start and start.probe.is_random and not _is_told_the_secret(playable, waiting):
                is_script = whole.session.program.source.cells is None
                host = find_host(whole, start if is_script else None, generated_games=False)
                return _host(host or Host(start, generated_games=False))
            if found := recognise(playable, waiting):
                known = facts(found)
                told = {"tries": known.tries, "strategy": known.strategy, "answers": known.answers}
                return Description("guesser", told, sample=known.sample)
    host = find_host(whole, generated_games=False)
    return _host(host) if host else _no_game(whole)


def _is_told_the_secret(playable: Playable, waiting: Transcript) -> bool:
    """Whether it is a guesser that asks for the secret first, and compares it with a random guess as a host would."""
    return any(each and each.peek for each in (recognise(playable, run) for run in ways_on(playable, waiting)))


def _no_game(playable: Playable) -> Description:
    kind, (run, *_), ending = no_game(playable)
    if ending and ending.error == "ModuleNotFoundError":
        return Description(UNKNOWN, reason=f"It needs a module that is not here: {ending.message}.", sample=run)
    if kind == "never asks":
        return Description("none", reason="It never asks for input.", sample=run)
    if ending:
        return Description("none", reason="It breaks before a game can be played.", sample=run)
    if not playable.session.program.compares:
        return Description("none", reason="It asks for input, but compares nothing.", sample=run)
    return Description(UNKNOWN, reason="It asks for input, but no guessing game was found in it.", sample=run)


def _host(host: Host) -> Description:
    secrets, hints, count = host.secrets, read_hints(host), count_told(host)
    pointing = hints.pointing if hints.basis.is_seen else UNKNOWN
    if host.player.redraw and pointing == "right":
        pointing = "faulty"  # each hint is about another secret
    told = {
        "low": secrets.low if secrets.ends_known and secrets.whole else UNKNOWN,
        "high": secrets.high if secrets.ends_known and secrets.whole else UNKNOWN,
        "tries": host.tries if host.longest else UNKNOWN,
        "hints": pointing,
        "count": UNKNOWN if count.basis.kind == "inferred" else count.told,
        "invalid": reactions(host, ("abc",))[0].kind,
    }
    return Description("host", told, sample=_sample_game(host))


def _sample_game(host: Host) -> Transcript | None:
    """A few guesses that halve the range, and then the right one."""
    secret, draws = host.deals[len(host.deals) * 2 // 3]
    low, high = host.pool[0], host.pool[-1]
    guesses: list[int] = []
    while len(guesses) < min(host.tries or 4, 4) - 1 and (middle := (low + high) // 2) != secret:
        guesses.append(middle)
        low, high = (middle + 1, high) if middle < secret else (low, middle - 1)
    return host.evidence(host.player.play([Plan(draws, secret, (*guesses, int(secret)))])[0]).run
