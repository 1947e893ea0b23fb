"""A right guess: it is told, it ends the game, and it is counted."""

from grader.judge.accidents import accident
from grader.judge.check import check
from grader.judge.checks.host.common import (
    breakdown,
    doubt,
    fault,
    last_line,
    observe,
    said,
    untold,
    unwinnable_run,
)
from grader.judge.finding import Finding, failed, passed, review, skipped
from grader.judge.work import Work
from grader.play.host import plans
from grader.play.host.count import count_told, tells, win_text
from grader.play.host.invalid import reaction
from grader.play.host.observations import Host
from grader.play.host.player import Game, Next
from grader.play.host.winning import win_judge
from grader.play.text import plain
from grader.play.vocabulary import phrase_pattern
from grader.text.phrasing import guesses

_MIXED_GAMES = 40


@check("A right guess is told, and ends the game", needs_game=True)
def win(work: Work, *, say: str = "", excuse_refused: bool = False) -> Finding:
    """`say` is a phrase that a win must hold. `excuse_refused` leaves a refused end of the range to `host.invalid`."""
    if run := unwinnable_run(work):
        low, high = work.rules.range
        message = (
            f"Every number from {low} to {high} was typed, and each time your program only asked again. "
            "The handout wants the right one to win. Does a valid guess ever reach the comparison with the secret?"
        )
        return failed(message, game=run, line=last_line(run.turns[-1]), mistake="let no guess win")
    host = observe(work)
    judge = win_judge(host)
    wins = [game for game in host.wins if not (excuse_refused and game.replies[-1].guess in host.refused)]
    if faulty := [game for game in wins if judge(game)]:
        game = host.shrunk(faulty[0], lambda other: other.won and judge(other) is not None)
        return _faulty_win(host, game, judge(game), _when(host, faulty, wins))
    if unplayed := next((game for game in host.unplayed if host.bounds[0] <= game.plan.secret <= host.bounds[1]), None):
        run, caption = (
            host.start.playable.run(host.start.opening, unplayed.plan.draws),
            f"The secret is {unplayed.plan.secret}.",
        )
        if run.ending.broke:
            return accident(run, "before the first guess, for some secrets", caption=caption)
        message = f"When the secret is {unplayed.plan.secret}, your program ends before the player can guess at all."
        return failed(message, game=run, mistake="end before the first guess for one secret", caption=caption)
    if work.rules.tries is None and host.longest and host.tries:
        if host.longest.replies[-1].then is Next.BREAK:
            return breakdown(host, host.longest, "after several wrong guesses")
        message = f"Your program stops after {guesses(host.tries)}. The handout wants it to go on until one is right."
        return fault(host, host.longest, message, "stop before the secret is found")
    if not wins:
        return review("No guess in the handout's range can equal this program's secret, so no win could be played.")
    if say and (unsaid := [game for game in wins if not phrase_pattern([say]).search(plain(win_text(game)))]):
        message = f'After the right guess your program {said(unsaid[0].replies[-1].turn)}. The handout wants "{say}".'
        return fault(host, unsaid[0], message, f"do not say '{say}' on a win{_when(host, unsaid, wins)}")
    for game in wins:
        if game.replies[-1].then is Next.UNKNOWN:
            return doubt(host, game, "After a win the program asks a question, and no answer tried made it end.")
        if game.replies[-1].then is Next.NEW_GAME and work.source.cells is None:
            return doubt(host, game, "After a win the program starts a new game without asking, instead of ending.")
    return passed()


def _when(host: Host, faulty: list[Game], wins: list[Game]) -> str:
    """Which wins go wrong, where not all of them do."""
    tries, all_tries = {len(game.replies) for game in faulty}, {len(game.replies) for game in wins}
    if len(all_tries) > 1 and tries in ({1}, {host.tries}):
        return " on the first try" if tries == {1} else " on the last try"
    secrets = {game.replies[-1].secret for game in faulty}
    return f" when the secret is {secrets.pop()}" if len(secrets) == 1 < len(host.deals) else ""


def _faulty_win(host: Host, game: Game, kind: str | None, when: str) -> Finding:
    if kind == "break":
        return breakdown(host, game, f"after a right guess{when}")
    _, secret, turn, _ = game.replies[-1]
    seen = f"The guess {secret}, on try {len(game.replies)}, was right"
    if kind == "goes on":
        message = f"{seen}, but your program asked for another guess. The handout wants a right guess to end the game."
        return fault(host, game, message, f"go on after a right guess{when}", line=turn.ask.line if turn.ask else None)
    if kind == "silent":
        message = f"{seen}, but your program ended without saying so. The handout wants a message for the winner."
        return untold(host, game, message, f"say nothing to a right guess{when}")
    message = f"{seen}, but your program {said(turn)}, as it does for a wrong guess. The handout wants it to win."
    return fault(host, game, message, f"treat a right guess as wrong{when}")


@check("A win tells the number of guesses", needs_game=True)
def count(work: Work, *, invalid: tuple[str, ...] = ()) -> Finding:
    """`invalid` are lines to mix among the guesses, which must not be counted."""
    host = observe(work)
    found = count_told(host)
    if found.told == "unknown":
        if not host.wins:
            return review("No win could be played, so the count could not be judged.")
        return skipped("No game could be won, so there is no count to judge.")
    if found.example is None:
        return _counts_only_valid(host, invalid)
    game = found.example
    turn, made = game.replies[-1].turn, guesses(len(game.replies))
    seen = f"The game was won with {made}, and your program {said(turn)}."
    if found.told == "right":
        return doubt(host, game, f"{seen} The grader cannot tell whether that gives the count.")
    wanted = "The handout wants the number of guesses, the winning one included."
    if found.told == "none":
        return fault(host, game, f"{seen} {wanted}", "do not tell the number of guesses")
    offset = found.offset
    mistake = f"count {abs(offset):g} too {'many' if offset > 0 else 'few'}" if offset else "miscount the guesses"
    line = next((piece.line for piece in turn.output if f"{found.said:g}" in piece.text), None)
    return fault(host, game, f"{seen} {wanted}", mistake, line=line)


def _counts_only_valid(host: Host, invalid: tuple[str, ...]) -> Finding:
    """A line that crashes, or is taken for a guess, is left to `host.invalid`."""
    tries = (0, 1) if host.longest and len(host.longest.replies) > 1 else (0,)
    reactions = {line: [reaction(host, line, misses) for misses in tries] for line in invalid}
    refused = [line for line, seen in reactions.items() if all(r.kind == "warns" and r.asks_again for r in seen)]
    if not refused or host.player.redraw:  # no win can be planned against a moving secret
        return passed()
    playable, games = host.start.playable, []
    alone: list[plans.Sketch] = [(len(host.deals) // 2, [index], True) for index in range(len(refused))]
    for number, (deal, indices, _) in enumerate([*alone, *plans.drawn_sketches()[:_MIXED_GAMES]]):
        plan = plans.plan_of((deal, indices * (number >= len(alone)), True), host.deals, host.pool, host.tries or 8)
        lines = list(host.player.lines(plan.guesses))
        for index in indices[:3]:
            at = index % len(plan.guesses) * (1 + len(host.player.pause))
            lines.insert(len(host.start.opening) + (0 if host.player.pause else at), refused[index % len(refused)])
        if plan.guesses[-1:] == (plan.secret,) and plan.secret in host.pool:
            games.append((lines[: len(lines) - len(host.player.pause)], plan))
    runs = playable.run_many((lines, plan.draws) for lines, plan in games)
    for run, (lines, plan) in sorted(zip(runs, games, strict=True), key=lambda pair: len(pair[1][0])):
        turn = run.turns[-1]
        if (
            len(run.typed) == len(lines)
            and not run.ending.broke
            and not tells(turn.text, len(plan.guesses), playable.words)
        ):
            message = (
                f"The game was won with {guesses(len(plan.guesses))} that counted, and your program {said(turn)}. "
                "The handout wants only valid guesses to be counted."
            )
            caption = f"The secret is {plan.secret}."
            return failed(message, game=run, line=last_line(turn), mistake="count invalid guesses", caption=caption)
    return passed()
