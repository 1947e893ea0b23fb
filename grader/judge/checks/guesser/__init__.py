"""Checks for a program that guesses the player's number by binary search."""

import math
from collections.abc import Iterable

from grader.assignment.model import GameRules
from grader.basis import SEEN, Basis, unknown
from grader.errors import Undecided
from grader.judge.accidents import breakdown
from grader.judge.check import check
from grader.judge.checks.guesser.wording import SAID, span, told
from grader.judge.finding import Finding, fault, no_fault, passed, review
from grader.judge.work import Work
from grader.play.guesser.description import losing_games, tries_of
from grader.play.guesser.games import Exchange, Games, Position, play_games
from grader.play.guesser.recognition import find_guesser
from grader.play.guesser.wording import CORRECT, DIRECTIONS, Meaning
from grader.play.interval import centre
from grader.play.openings import no_game
from grader.text import phrasing

UNREADABLE = "The grader could not tell which number this program guesses, or how to answer it."


def observe(work: Work) -> Games:
    """Every truthful game with the program, played once for all checks. Raises Undecided if it cannot be read."""
    return work.learn(_play, work.rules)


def _play(work: Work, rules: GameRules) -> Games:
    guesser = work.observe(find_guesser)
    if guesser is None:
        raise Undecided(UNREADABLE)
    return play_games(guesser, rules.range, rules.allowed_tries[1] if rules.allowed_tries else None)


@check("The program starts, makes a guess and takes an answer", needs_game=True)
def runs(work: Work) -> Finding:
    guesser = work.observe(find_guesser)
    if guesser is None:
        return _never_guesses(work)
    asked = guesser.answers.asked
    wrong = [asked[way].after.run for way in DIRECTIONS if way in asked]
    always_breaks = all(reply.effect == "broke" for reply in asked.values())
    if wrong and (always_breaks or all(run.ending.kind == "crashed" for run in wrong)):
        return breakdown(guesser.evidence(wrong[0]), "after the first answer")
    return passed()


def _never_guesses(work: Work) -> Finding:
    kind, evidence, ending = work.observe(no_game)
    if kind == "never asks":
        message = (
            "Your program ended without asking anything. It should make a guess, and read whether that is too big, "
            "too small or correct. If your game is in a function, is that function called?"
        )
        return fault(evidence, message, "end without asking about a guess")
    return breakdown(evidence, "before the first guess", ending) if ending else review(UNREADABLE, game=evidence.run)


@check("Every guess is a whole number in the range", needs_game=True)
def in_range(work: Work) -> Finding:
    games, (low, high) = observe(work), work.rules.range
    for position in games.positions:
        if not position.history and position.point.state == "broke":
            return breakdown(games.evidence(position), "while choosing the first guess")
    for position in _guesses(work):
        guess = position.guess or 0
        # A guess that has already gone against an answer belongs to that mistake.
        if not position.is_in_range and position.ruled_out_by is None and not position.went_against:
            flaw = (
                "that is not whole" if isinstance(guess, float) else f"below {low}" if guess < low else f"above {high}"
            )
            message = f"{told(position)} guessed {guess}. Every guess must be a whole number from {low} to {high}."
            if isinstance(guess, float):
                message += " In Python, / keeps the fraction and // drops it."
            return fault(games.evidence(position), message, f"guess a number {flaw}")
    return _passed_if_all_played(games, DIRECTIONS)


@check("Each guess follows the answers so far", needs_game=True)
def follows(work: Work) -> Finding:
    games = observe(work)
    if games.guesser.answers.swapped:
        return _swapped(games)
    for position in _guesses(work):
        if said := position.ruled_out_by:
            guess, side = position.guess, "below" if said.meaning == "too_high" else "above"
            if guess == said.guess:
                what, mistake = f"asked about {guess} again", f"repeat a guess that was {SAID[said.meaning]}"
            elif said is position.history[-1]:
                what, mistake = f"guessed {guess}", f"go the wrong way after {SAID[said.meaning]}"
            else:
                what, mistake = f"guessed {guess}", "forget an earlier answer"
            message = (
                f"{told(position)} {what}. Since {said.guess} was {SAID[said.meaning]}, every later guess must be "
                f"{side} {said.guess}."
            )
            return fault(games.evidence(position), message, mistake)
    return _passed_if_all_played(games, DIRECTIONS, _basis_of_keys(games))


def _basis_of_keys(games: Games) -> Basis:
    basis = games.guesser.answers.basis
    return basis if basis.is_seen else basis.about(games.guesser.unread)


def _swapped(games: Games) -> Finding:
    answers = games.guesser.answers
    reply = answers.asked["too_high"]
    position = Position(reply.after, games.positions[0].bounds, (Exchange(reply.guess, "too_high", reply.lines),))
    message = (
        f"{told(position)} guessed {position.guess}, which is bigger still. It also goes down after a guess that is "
        "too small, so the two directions are swapped."
    )
    return fault(games.evidence(position).resting_on(_basis_of_keys(games)), message, "swap too big and too small")


@check("Each guess halves the numbers that are left", needs_game=True)
def bisects(work: Work) -> Finding:
    games = observe(work)
    for position in _guesses(work):
        possible = position.possible
        is_fair = position.history and position.is_in_range and not position.strayed and position.guess in possible
        if is_fair and abs((position.guess or 0) - (exact := centre(possible))) > 1:
            middle = span(range(math.floor(exact), math.ceil(exact) + 1), "or")
            message = (
                f"{told(position)} guessed {position.guess}. The numbers still possible were {span(possible)}, "
                f"and binary search guesses their middle: {middle}."
            )
            return fault(games.evidence(position), message, _not_halving(games))
    return _passed_if_all_played(games, DIRECTIONS)


def _not_halving(games: Games) -> str:
    later = [p for p in games.positions if p.history and p.guess is not None and not p.won]
    if any(position.point.turn.draws for position in later):
        return "guess at random in place of halving"
    if all(abs((position.guess or 0) - position.history[-1].guess) <= 1 for position in later):
        return "step by one in place of halving"
    return "guess away from the middle of the numbers left"


@check("The program stops after the allowed number of guesses", needs_game=True)
def limit(work: Work) -> Finding:
    games, tries = observe(work), work.rules.allowed_tries
    ends = [
        position
        for position in games.positions
        if position.history
        and not position.won
        and (position.guess is None or (tries and len(position.history) == tries[1]))
    ]
    # What happens after a wrong guess belongs to that mistake, as long as other games show the limit.
    repeats = any(_is_repeat(position) for position in _guesses(work))
    clean = [end for end in ends if not end.strayed and not (repeats and _is_repeat(end))]
    if not clean and tries and repeats and _gives_up_in_time(games, tries):
        return passed()
    ends = clean or ends
    for end in ends:
        if finding := _limit_fault(games, end, tries):
            return finding
    return _unanswered(games, ends) or _passed_if_all_played(games, DIRECTIONS)


def _is_repeat(position: Position) -> bool:
    return bool(position.history) and position.guess == position.history[-1].guess


def _gives_up_in_time(games: Games, tries: tuple[int, int]) -> bool:
    """Whether some lost game ends in time. A program that refuses one answer shows its limit only on the other."""
    ends = (game[-1] for game in losing_games(games.guesser))
    return any(end.point.state == "over" and tries[0] <= len(end.history) <= tries[1] for end in ends)


def _limit_fault(games: Games, end: Position, tries: tuple[int, int] | None) -> Finding | None:
    asked = len(end.history)
    if end.point.state == "broke":
        when = "after the last guess" if tries and asked >= tries[0] else "before the next guess"
        return breakdown(games.evidence(end), when)
    wanted = "go on until a guess is correct"
    if tries:
        number = phrasing.guesses(tries[0]) if tries[0] == tries[1] else f"{tries[0]} to {tries[1]} guesses"
        wanted = f"ask about {'exactly ' * (tries[0] == tries[1])}{number} when none is correct"
    if end.guess is not None:
        own = tries_of(games.guesser, losing_games(games.guesser))
        mistake = f"ask about {phrasing.guesses(own)}" if isinstance(own, int) else "never give up"
        message = (
            f"After {phrasing.guesses(asked, 'wrong')} your program asked about another, {end.guess}. It must {wanted}."
        )
        return fault(games.evidence(end), message, mistake)
    if end.point.state == "over" and (not tries or asked < tries[0]) and not games.found_unasked(end):
        message = f"Your program stopped after asking about {phrasing.guesses(asked)}. It must {wanted}."
        evidence = games.evidence(end).resting_on(games.basis_of_end(end))
        return fault(evidence, message, f"give up after {phrasing.guesses(asked)}")
    return None


@check('The answer "correct" ends the game', needs_game=True)
def stops(work: Work) -> Finding:
    games = observe(work)
    wins = [position for position in games.positions if position.won]
    for win in wins:
        if win.point.state == "broke":
            return breakdown(games.evidence(win), "after a correct guess")
        if win.guess is not None:
            message = f"{told(win)} went on and asked about {win.guess}. A correct guess must end the game."
            return fault(games.evidence(win), message, "go on guessing after a correct guess")
    return _unanswered(games, wins) or _passed_if_all_played(games, (CORRECT,))


def _guesses(work: Work) -> list[Position]:
    """The guesses that the handout allows. One too many, or one after a win, is another check's matter."""
    tries = work.rules.allowed_tries
    return [
        position
        for position in observe(work).positions
        if position.guess is not None and not position.won and (not tries or len(position.history) < tries[1])
    ]


def _unanswered(games: Games, ends: Iterable[Position]) -> Finding | None:
    end = next((end for end in ends if end.point.state == "question"), None)
    message = "The program asks a last question, and the grader found no answer that ends it."
    return review(message, game=games.evidence(end).run) if end else None


def _passed_if_all_played(games: Games, needed: Iterable[Meaning], basis: Basis = SEEN) -> Finding:
    if end := games.cut_short:
        message = "After its last question your program guesses again. The grader cannot tell if that is a new game."
        return review(message, game=games.evidence(end).run)
    answers, first = games.guesser.answers, games.guesser.start.guess
    if first and not (first.basis.is_seen or answers.steers or answers.swapped):
        basis = unknown(first.basis.why)
    for meaning in sorted(games.untold.intersection(needed)):
        why = f"The grader could not find out how to tell this program that its guess is {SAID[meaning]}."
        basis &= unknown(why).about(games.guesser.unread)
    shown = answers.asked["too_high"].after if answers.steers else games.guesser.start
    return no_fault(games.guesser.evidence(shown.run).resting_on(basis))


CHECKS = {"runs": runs, "range": in_range, "follows": follows, "bisects": bisects, "limit": limit, "stops": stops}
