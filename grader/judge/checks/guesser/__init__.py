"""Checks for a program that guesses the player's number by binary search."""

import math
from collections.abc import Iterable

from grader.errors import Undecided
from grader.judge.accidents import accident
from grader.judge.check import check
from grader.judge.checks.guesser.wording import SAID, asked_line, secret_caption, span, told
from grader.judge.finding import Finding, failed, passed, review
from grader.judge.work import Work
from grader.play.guesser import Guesser, find_guesser
from grader.play.guesser.description import losing_games, tries_of
from grader.play.guesser.games import Exchange, Games, Position, play_games
from grader.play.guesser.wording import CORRECT, DIRECTIONS, TOO_HIGH, Meaning
from grader.play.questions import openings, question_of, willing_answers
from grader.play.text import numbers, quoted
from grader.text import phrasing

UNREADABLE = "The grader could not tell which number this program guesses, or how to answer it."
SEVERAL_NUMBERS = "The program printed several numbers, and the grader is not sure which is its guess."


def observe(work: Work) -> Games:
    """Every truthful game with the program, played once for all checks. Raises Undecided if it cannot be read."""
    return work.learn(_play)


def _find(work: Work) -> Guesser | None:
    tries = work.rules.allowed_tries
    return find_guesser(work.playable, tries[1] if tries else None)


def _play(work: Work) -> Games:
    guesser = work.learn(_find)
    if guesser is None:
        raise Undecided(UNREADABLE)
    tries = work.rules.allowed_tries
    return play_games(guesser, work.rules.range, tries[1] if tries else None)


@check("The program starts, makes a guess and takes an answer", needs_game=True)
def runs(work: Work) -> Finding:
    guesser = work.learn(_find)
    if guesser is None:
        return _never_guesses(work)
    asked = guesser.answers.asked
    wrong = [asked[way].after.run for way in DIRECTIONS if way in asked]
    if wrong and all(run.ending.kind == "crashed" for run in wrong):
        return accident(wrong[0], "after the first answer")
    if wrong and all(reply.effect == "broke" for reply in asked.values()):
        return accident(wrong[0], "after the first answer")
    return passed()


def _never_guesses(work: Work) -> Finding:
    playable = work.playable
    first = playable.run(())
    if first.ending.broke:
        return accident(first, "before the first guess")
    if first.ending.kind == "exited":
        message = (
            "Your program ended without asking anything. It should make a guess, and read whether that is too big, "
            "too small or correct. If your game is in a function, is that function called?"
        )
        return failed(message, game=first, mistake="end without asking about a guess")
    *_, last = openings(playable)
    afters = playable.run_many(
        ((*last.request.lines, line), last.request.draws) for line in willing_answers(playable, last)
    )
    endings = {(after.ending.kind, after.ending.error, after.ending.line) for after in afters}
    if len(endings) == 1 and afters[0].ending.broke and afters[0].ending.error not in ("ValueError", "KeyError"):
        return accident(afters[0], "before the first guess")
    return review(UNREADABLE, game=last)


@check("Every guess is a whole number in the range", needs_game=True)
def in_range(work: Work) -> Finding:
    games, (low, high) = observe(work), work.rules.range
    for position in games.positions:
        if not position.history and position.point.state == "broke":
            return accident(position.point.run, "while choosing the first guess")
    for position in _guesses(work):
        guess = position.guess or 0
        # A guess that has already gone against an answer belongs to that mistake.
        if not position.is_in_range and position.ruled_out_by is None and not position.went_against:
            fault = (
                "that is not whole" if isinstance(guess, float) else f"below {low}" if guess < low else f"above {high}"
            )
            message = f"{told(position)} guessed {guess}. Every guess must be a whole number from {low} to {high}."
            if isinstance(guess, float):
                message += " In Python, / keeps the fraction and // drops it."
            return _wrong_guess(position, message, f"guess a number {fault}")
    return _passed_if_all_played(games, DIRECTIONS)


@check("Each guess follows the answers so far", needs_game=True)
def follows(work: Work) -> Finding:
    games = observe(work)
    if games.guesser.answers.swapped:
        return _swapped(games)
    for position in _guesses(work):
        if said := position.ruled_out_by:
            guess, side = position.guess, "below" if said.meaning == TOO_HIGH else "above"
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
            return _wrong_guess(position, message, mistake)
    return _passed_if_all_played(games, DIRECTIONS)


def _swapped(games: Games) -> Finding:
    answers = games.guesser.answers
    reply = answers.asked[TOO_HIGH]
    position = Position(reply.after, games.positions[0].bounds, (Exchange(reply.guess, TOO_HIGH, reply.lines),))
    if answers.doubtful:
        message = "The program's two directions look swapped, but its text does not clearly say which answer is which."
        return review(message, game=reply.after.run)
    message = (
        f"{told(position)} guessed {position.guess}, which is bigger still. It also goes down after a guess that is "
        "too small, so the two directions are swapped."
    )
    return _wrong_guess(position, message, "swap too big and too small")


@check("Each guess halves the numbers that are left", needs_game=True)
def bisects(work: Work) -> Finding:
    games = observe(work)
    for position in _guesses(work):
        possible = position.possible
        if position.history and position.is_in_range and not position.strayed and position.guess in possible:
            centre = (possible[0] + possible[-1]) / 2
            if abs((position.guess or 0) - centre) > 1:
                middle = span(range(math.floor(centre), math.ceil(centre) + 1), "or")
                message = (
                    f"{told(position)} guessed {position.guess}. The numbers still possible were {span(possible)}, "
                    f"and binary search guesses their middle: {middle}."
                )
                return _wrong_guess(position, message, _not_halving(games))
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
    _require_readable(ends)
    return _passed_if_all_played(games, DIRECTIONS)


def _is_repeat(position: Position) -> bool:
    return bool(position.history) and position.guess == position.history[-1].guess


def _gives_up_in_time(games: Games, tries: tuple[int, int]) -> bool:
    """A program that refuses one of the answers shows its limit only in a game made of the other."""
    ends = (game[-1] for game in losing_games(games.guesser))
    return any(end.point.state == "over" and tries[0] <= len(end.history) <= tries[1] for end in ends)


def _limit_fault(games: Games, end: Position, tries: tuple[int, int] | None) -> Finding | None:
    asked, run, caption = len(end.history), end.point.run, secret_caption(end)
    if end.point.state == "broke":
        when = "after the last guess" if tries and asked >= tries[0] else "before the next guess"
        return accident(run, when, caption=caption)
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
        return _wrong_guess(end, message, mistake)
    if end.point.state == "over" and (not tries or asked < tries[0]) and not _found_unasked(games, end):
        message = f"Your program stopped after asking about {phrasing.guesses(asked)}. It must {wanted}."
        if run.ending.kind == "waiting" and games.guesser.dialogue.may_hold_a_guess(end.point, end.history[-1].guess):
            return review(f"The grader is not sure whether the last question is about a guess. {message}", game=run)
        mistake = f"give up after {phrasing.guesses(asked)}"
        return failed(message, game=run, line=asked_line(run), mistake=mistake, caption=caption)
    return None


def _found_unasked(games: Games, end: Position) -> bool:
    """A program that has worked the secret out, or sees that it has hit the one it was told, need not ask."""
    if end.secret is not None:
        alike = {p.secret for p in games.positions if p.history == end.history and p.point.state == "over"}
        return len(alike) == 1
    return len(end.possible) == 1 and end.possible[0] in numbers(end.point.turn.text)


@check('The answer "correct" ends the game', needs_game=True)
def stops(work: Work) -> Finding:
    games = observe(work)
    wins = [position for position in games.positions if position.won]
    for win in wins:
        if win.point.state == "broke":
            return accident(win.point.run, "after a correct guess", caption=secret_caption(win))
        if win.guess is not None:
            message = f"{told(win)} went on and asked about {win.guess}. A correct guess must end the game."
            return _wrong_guess(win, message, "go on guessing after a correct guess")
    _require_readable(wins)
    return _passed_if_all_played(games, (CORRECT,))


def _guesses(work: Work) -> list[Position]:
    """The guesses that the handout allows. One too many, or one after a win, is another check's matter."""
    tries = work.rules.allowed_tries
    return [
        position
        for position in observe(work).positions
        if position.guess is not None and not position.won and (not tries or len(position.history) < tries[1])
    ]


def _wrong_guess(position: Position, message: str, mistake: str) -> Finding:
    guess, run, caption = position.point.guess, position.point.run, secret_caption(position)
    assert guess is not None
    line = guess.line if guess.turn is position.point.turn else asked_line(run)
    if not guess.sure:
        return review(f"{SEVERAL_NUMBERS} {message}", game=run, line=line, caption=caption)
    return failed(message, game=run, line=line, mistake=mistake, caption=caption)


def _require_readable(ends: Iterable[Position]) -> None:
    for end in ends:
        if end.point.state == "question":
            question = quoted(question_of(end.point.turn))
            raise Undecided(f"The program asked {question}, and the grader found no answer that ends it.")


def _passed_if_all_played(games: Games, needed: Iterable[Meaning]) -> Finding:
    for meaning in needed:
        if meaning in games.untold:
            message = f"The grader could not find out how to tell this program that its guess is {SAID[meaning]}."
            return review(message, game=games.guesser.start.run)
    answers, first = games.guesser.answers, games.guesser.start.guess
    if first and not (first.sure or answers.steers or answers.swapped):
        return review(SEVERAL_NUMBERS, game=games.guesser.start.run)
    return passed()


CHECKS = {"runs": runs, "range": in_range, "follows": follows, "bisects": bisects, "limit": limit, "stops": stops}
