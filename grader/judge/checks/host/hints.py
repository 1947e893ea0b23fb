"""The reply to a wrong guess: its band's phrase, a set phrase for its side, or any words that point the right way."""

from collections.abc import Callable

from grader.assignment.model import Band
from grader.judge.accidents import breakdown
from grader.judge.check import check
from grader.judge.checks.host.common import observe_games, said
from grader.judge.finding import Finding, fault, no_fault, passed, review
from grader.judge.work import Work
from grader.play.host.games import Game, Miss, Next, Reply
from grader.play.host.hints import announces_loss, hinted, read_hints
from grader.play.host.observations import Host
from grader.play.host.set_phrases import line_saying, phrase_reader
from grader.text.phrasing import spans


@check("Gives the right hint for every wrong guess", needs_game=True)
def hints(work: Work, *, too_high: str = "", too_low: str = "", above: bool = False) -> Finding:
    """`too_high` and `too_low` are phrases that the hints must hold. Without them or bands, any words will do.

    With `above`, a guess above the range must get its hint too.
    """
    host, bands = observe_games(work), work.rules.bands
    host = host.overshooting if above else host
    if broken := _broken_hint(host):
        return breakdown(host.evidence(broken.game), "after a wrong guess")
    if not hinted(host):
        return review("The program answered no wrong guess, so its hints could not be judged.")
    if bands:
        return _set_phrases(
            host, tuple(band.say for band in bands), lambda reply: _band(bands, reply), by_distance=True
        )
    if too_high and too_low:
        return _set_phrases(
            host, (too_high, too_low), lambda reply: too_high if reply.guess > reply.secret else too_low
        )
    return _any_words(host)


def _broken_hint(host: Host) -> Miss | None:
    """A wrong guess that breaks the program before the last try, whose crash belongs to the ending."""
    return next(
        (m for m in host.misses if m.reply.then is Next.BREAK and m.number < (host.tries or m.number + 1)), None
    )


def _band(bands: tuple[Band, ...], reply: Reply) -> str | None:
    distance = abs(reply.guess - reply.secret)
    return next((band.say for band in bands if band.start <= distance <= (band.to or distance)), None)


def _set_phrases(
    host: Host, phrases: tuple[str, ...], wanted_for: Callable[[Reply], str | None], *, by_distance: bool = False
) -> Finding:
    found_in, only_try = phrase_reader(host, phrases), not host.midgame_sentences and host.tries == 1

    def is_wrong(reply: Reply) -> bool:
        wanted, found = wanted_for(reply), found_in(reply)
        optional = (reply.then is not Next.GUESS and not only_try) or (not found and announces_loss(host, reply))
        return reply.guess != reply.secret and wanted is not None and found != [wanted] and bool(found or not optional)

    wrong = [miss for miss in host.misses if is_wrong(miss.reply)]
    if not wrong:
        return passed()
    game: Game = wrong[0].game._replace(replies=wrong[0].game.replies[: wrong[0].number])
    game = host.shrunk(game, lambda other: any(map(is_wrong, other.replies)))
    number, reply = next((number, reply) for number, reply in enumerate(game.replies, 1) if is_wrong(reply))
    wanted, found = wanted_for(reply), found_in(reply)
    gap = f"{abs(reply.guess - reply.secret):g} away" if by_distance else _side(reply)
    message = (
        f"The secret was {reply.secret} and the guess {reply.guess}, which is {gap}. Your program {said(reply.turn)}. "
        f'The handout wants "{wanted}"{" and no other hint" if wanted in found else ""}.'
    )
    line = next((line_saying(reply.turn, phrase, phrases) for phrase in found if phrase != wanted), None)
    return fault(host.evidence(game, number).at(line), message, _mistake(host, wrong, found_in, by_distance))


def _side(reply: Reply) -> str:
    return reply.side.replace("_", " ")


def _mistake(host: Host, wrong: list[Miss], found_in: Callable[[Reply], list[str]], by_distance: bool) -> str:
    """Every case that gets the wrong phrase, so that two programs share it only if they behave alike."""
    first_tries = [miss for miss in wrong if miss.number == 1]
    cases: dict[tuple[str, ...], list[Reply]] = {}
    for miss in first_tries or wrong:
        cases.setdefault(tuple(sorted(found_in(miss.reply))), []).append(miss.reply)
    farthest = host.bounds[1] - host.bounds[0]
    parts = []
    for phrases, replies in sorted(cases.items()):
        what = _distances(replies, farthest) if by_distance else _sides(host, replies)
        parts.append(
            f"call {what} " + " and ".join(f"'{p}'" for p in phrases) if phrases else f"give no hint for {what}"
        )
    return ", and ".join(parts) + ("" if first_tries else f", from try {wrong[0].number} on")


def _distances(replies: list[Reply], farthest: int) -> str:
    distances = {min(round(abs(reply.guess - reply.secret)), farthest) for reply in replies}
    to_the_end = len(distances) > 1 and distances == set(range(min(distances), farthest + 1))
    sides = {reply.guess > reply.secret for reply in replies}
    side = "" if len(sides) > 1 else " above the secret" if sides.pop() else " below the secret"
    return f"a distance of {f'{min(distances)} or more' if to_the_end else spans(distances)}{side}"


def _sides(host: Host, replies: list[Reply]) -> str:
    sides = {_side(reply) for reply in replies}
    distances = {round(abs(reply.guess - reply.secret)) for reply in replies}
    by = f" by {spans(distances)}" if max(distances) < len(host.pool) // 10 else ""
    return f"a guess that is {' or '.join(sorted(sides))}{by}"


def _any_words(host: Host) -> Finding:
    found = read_hints(host)
    if found.example is None:
        return passed()
    reply, game, number = found.example
    evidence = host.evidence(game, number).resting_on(found.basis)
    seen = (
        f"The secret was {reply.secret} and the guess {reply.guess}, which is {_side(reply)}. "
        f"Your program {said(reply.turn)}"
    )
    if found.pointing == "right":
        return no_fault(evidence, f"{seen}.")
    if found.line is None:
        message = (
            f"{seen}, which gives no direction. The handout wants every wrong guess to be called too high or too low."
        )
        mistake = (
            "give no direction"
            if found.pointing == "none"
            else f"give no hint for some guesses that are {_side(reply)}"
        )
        return fault(evidence.at(reply.turn.ask.line if reply.turn.ask else None), message, mistake)
    mistake = "swap the two hints" if found.pointing == "swapped" else f"misdirect some guesses that are {_side(reply)}"
    return fault(evidence.at(found.line), f"{seen}, which sends the player the wrong way.", mistake)
