"""A right guess: it is told, it ends the game, and it is counted."""

from grader.judge.accidents import breakdown
from grader.judge.check import check
from grader.judge.checks.host.common import found_host, observe_games, said
from grader.judge.finding import Finding, fault, no_fault, passed, review, skipped
from grader.judge.work import Work
from grader.play.host.count import count_told, counted_invalid
from grader.play.host.games import Game, Next
from grader.play.host.observations import Host
from grader.play.host.unwinnable import unwinnable
from grader.play.host.winning import Flaw, Wins, basis_of_silence, says
from grader.text.phrasing import guesses


@check("A right guess is told, and ends the game", needs_game=True)
def win(work: Work, *, say: str = "", excuse_refused: bool = False) -> Finding:
    """`say` is a phrase that a win must hold. `excuse_refused` leaves a refused end of the range to `host.invalid`."""
    if not found_host(work) and (evidence := work.observe(unwinnable)):
        low, high = work.rules.range
        message = (
            f"Every number from {low} to {high} was typed, and each time your program only asked again. "
            "The handout wants the right one to win. Does a valid guess ever reach the comparison with the secret?"
        )
        return fault(evidence, message, "let no guess win")
    host = observe_games(work)
    judge = Wins(host)
    wins = [game for game in host.wins if not (excuse_refused and game.last.guess in host.refused)]
    if faulty := [game for game in wins if judge.flaw(game)]:
        game = host.shrunk(faulty[0], lambda other: other.won and judge.flaw(other) is not None)
        return _faulty_win(host, game, judge.flaw(game), _when(host, faulty, wins))
    if finding := _out_of_reach(work, host):
        return finding
    if not wins and any(other.size > work.rules.size for other in work.rules.levels):
        return passed()  # its secrets miss this level's range, and a wider level shows its wins
    if not wins:
        return review("No guess in the handout's range can equal this program's secret, so no win could be played.")
    if say and (unsaid := [game for game in wins if not says(host, game, say)]):
        message = f'After the right guess your program {said(unsaid[0].last.turn)}. The handout wants "{say}".'
        return fault(host.evidence(unsaid[0]), message, f"do not say '{say}' on a win{_when(host, unsaid, wins)}")
    unsure = next((game for game in wins if not judge.basis(game).is_seen), None)
    return no_fault(host.evidence(unsure).resting_on(judge.basis(unsure))) if unsure else passed()


def _out_of_reach(work: Work, host: Host) -> Finding | None:
    """The finding for a game that ends before the player has had the guesses to win it."""
    if unplayed := next((game for game in host.unplayed if host.bounds[0] <= game.plan.secret <= host.bounds[1]), None):
        if unplayed.run.ending.broke:
            return breakdown(host.evidence(unplayed), "before the first guess, for some secrets")
        message = f"When the secret is {unplayed.plan.secret}, your program ends before the player can guess at all."
        return fault(host.evidence(unplayed), message, "end before the first guess for one secret")
    if work.rules.tries is not None or not (host.longest and host.tries):
        return None
    evidence = host.evidence(host.longest).resting_on(host.basis_of_limit)
    if host.longest.last.then is Next.BREAK:
        return breakdown(evidence, "after several wrong guesses")
    message = f"Your program stops after {guesses(host.tries)}. The handout wants it to go on until one is right."
    return fault(evidence, message, "stop before the secret is found")


def _when(host: Host, faulty: list[Game], wins: list[Game]) -> str:
    """Which wins go wrong, where not all of them do."""
    tries, all_tries = {len(game.replies) for game in faulty}, {len(game.replies) for game in wins}
    if len(all_tries) > 1 and tries in ({1}, {host.tries}):
        return " on the first try" if tries == {1} else " on the last try"
    secrets = {game.last.secret for game in faulty}
    return f" when the secret is {secrets.pop()}" if len(secrets) == 1 < len(host.deals) else ""


def _faulty_win(host: Host, game: Game, flaw: Flaw | None, when: str) -> Finding:
    evidence, (_, secret, turn, _) = host.evidence(game), game.last
    if flaw == "break":
        return breakdown(evidence, f"after a right guess{when}")
    seen = f"The guess {secret}, on try {len(game.replies)}, was right"
    if flaw == "goes on":
        message = f"{seen}, but your program asked for another guess. The handout wants a right guess to end the game."
        return fault(evidence.at(turn.ask.line if turn.ask else None), message, f"go on after a right guess{when}")
    if flaw == "silent":
        message = f"{seen}, but your program did not say so. The handout wants a message for the winner."
        return fault(evidence.resting_on(basis_of_silence(host, game)), message, f"say nothing to a right guess{when}")
    message = f"{seen}, but your program {said(turn)}, as it does for a wrong guess. The handout wants it to win."
    return fault(evidence, message, f"treat a right guess as wrong{when}")


@check("A win tells the number of guesses", needs_game=True)
def count(work: Work, *, invalid: tuple[str, ...] = ()) -> Finding:
    """`invalid` are lines to mix among the guesses, which must not be counted."""
    host = observe_games(work)
    found = count_told(host)
    if found.told == "unknown":
        if not host.wins:
            return review("No win could be played, so the count could not be judged.")
        return skipped("No game could be won, so there is no count to judge.")
    if (game := found.example) is None:
        return _counts_only_valid(host, invalid)
    evidence = host.evidence(game).at(found.line).resting_on(found.basis)
    seen = f"The game was won with {guesses(len(game.replies))}, and your program {said(game.last.turn)}."
    if found.told == "right":
        return no_fault(evidence, seen)
    mistake = "do not tell the number of guesses" if found.told == "none" else "miscount the guesses"
    if found.offset:
        mistake = f"count {abs(found.offset):g} too {'many' if found.offset > 0 else 'few'}"
    return fault(evidence, f"{seen} The handout wants the number of guesses, the winning one included.", mistake)


def _counts_only_valid(host: Host, invalid: tuple[str, ...]) -> Finding:
    if (found := counted_invalid(host, invalid)) is None:
        return passed()
    evidence, valid = found
    assert evidence.run is not None
    message = (
        f"The game was won with {guesses(valid)} that counted, and your program {said(evidence.run.turns[-1])}. "
        "The handout wants only valid guesses to be counted."
    )
    return fault(evidence, message, "count invalid guesses")
