"""A lost game: it comes after the right number of guesses, it is told, and it shows the secret."""

from grader.judge.accidents import breakdown
from grader.judge.check import check
from grader.judge.checks.host.common import observe_games, said
from grader.judge.finding import Finding, fault, passed, review, skipped
from grader.judge.work import Work
from grader.play.evidence import Evidence
from grader.play.host.games import Game, Next, size
from grader.play.host.losing import hidden_secret, loss_flaw
from grader.play.host.observations import Host
from grader.text.phrasing import guesses

_NO_LIMIT = "The game has no limit, so it is never lost."


@check("Allows the right number of guesses", needs_game=True)
def limit(work: Work) -> Finding:
    host, allowed = observe_games(work), work.rules.allowed_tries
    longest, tries = host.longest, host.tries
    if longest is None:
        return review("The program answered no wrong guess, so its limit could not be found.")

    def shown(game: Game, upto: int = 0) -> Evidence:
        return host.evidence(game, upto).resting_on(host.basis_of_limit)

    if allowed is None:
        message = f"Your program stopped after {tries} wrong guesses. The handout wants it to go on until one is right."
        return passed() if tries is None else fault(shown(longest), message, "limit the guesses")
    fewest, most = allowed
    wanted = f"The handout wants {f'exactly {most}' if fewest == most else f'a limit from {fewest} to {most}'}."
    if tries is None:
        upto = min(most, len(longest.replies))
        message = (
            f"Your program still asks for more after {upto} wrong guesses, and after {len(longest.replies)}. {wanted}"
        )
        return fault(shown(longest, upto).at(_asking_line(longest, upto)), message, "have no limit on guesses")
    uneven = [game for game in host.losses if len(game.replies) != tries and game.last.then is not Next.BREAK]
    uneven += [game for game in host.games if len(game.replies) == tries and _goes_on(game)]
    if uneven:
        game, other = (min(uneven, key=size), longest)[:: 1 if fewest <= tries <= most else -1]
        message = f"This game {_lasted(game)}, but one with other guesses {_lasted(other)}. Does every guess count?"
        return fault(shown(game), f"{message} {wanted}", "count only some of the guesses")
    if fewest <= tries <= most:
        return passed()
    if longest.last.then is Next.BREAK:
        return breakdown(shown(longest), f"on guess {tries}")
    message = f"Your program reads {guesses(tries)} before the game is lost. {wanted}"
    return fault(shown(longest).at(_asking_line(longest, min(tries - 1, most))), message, f"allow {guesses(tries)}")


def _goes_on(game: Game) -> bool:
    return not game.won and game.last.then is Next.GUESS


def _lasted(game: Game) -> str:
    return f"{'went on' if _goes_on(game) else 'ended'} after {guesses(len(game.replies))}"


def _asking_line(game: Game, after: int) -> int | None:
    ask = game.replies[after - 1].turn.ask if after else None
    return ask.line if ask else None


def _lost_games(work: Work, host: Host) -> list[Game] | Finding:
    """The games that ran out of guesses, or the finding that stands in when there are none to judge."""
    if host.tries is None or host.longest is None:
        return skipped(_NO_LIMIT)
    if host.longest.last.then is Next.BREAK:
        fewest, most = work.rules.allowed_tries or (1, host.tries)
        if not fewest <= host.tries <= most:
            return review("The program breaks before its guesses run out, so the end of a game could not be seen.")
        return breakdown(host.evidence(host.longest), "after the last wrong guess")
    # A guess that breaks the program on any try is a matter for the hints.
    return [game for game in host.losses if game.last.then is not Next.BREAK]


@check("Says when the game is lost", needs_game=True)
def loss(work: Work) -> Finding:
    host = observe_games(work)
    lost = _lost_games(work, host)
    if isinstance(lost, Finding):
        return lost
    if (flaw := loss_flaw(host, lost, [band.say for band in work.rules.bands])) is None:
        return passed()
    game, evidence = flaw.game, host.evidence(flaw.game).at(flaw.line).resting_on(flaw.basis)
    if flaw.kind == "follows a win":
        message = (
            f"The guess {game.last.guess}, on try {len(game.replies)}, was right, but your program "
            f"{said(game.last.turn)}. The message for a lost game must never follow a win."
        )
        when = " on the last try" * (1 < len(game.replies) == host.tries)
        return fault(evidence, message, f"announce a loss after a win{when}")
    message = (
        f"After the last wrong guess your program {said(game.last.turn)}, and then the game ended. "
        "The handout wants it to say that the game is lost."
    )
    return fault(
        evidence, message, "do not say that the game is lost" if flaw.kind == "untold" else "congratulate the loser"
    )


@check("A lost game tells the secret", needs_game=True)
def reveal(work: Work) -> Finding:
    host = observe_games(work)
    lost = _lost_games(work, host)
    if isinstance(lost, Finding):
        return lost
    if (hidden := hidden_secret(host, lost)) is None:
        return passed()
    game, basis = hidden
    message = (
        f"The secret was {game.last.secret}. After the last wrong guess your program {said(game.last.turn)}. "
        "The handout wants it to tell the secret."
    )
    return fault(host.evidence(game).resting_on(basis), message, "do not tell the secret after a lost game")
