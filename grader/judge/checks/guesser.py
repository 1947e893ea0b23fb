"""Checks for a program that guesses the player's number by binary search."""

from collections.abc import Iterable
from dataclasses import replace

from grader.errors import Undecided
from grader.judge.accidents import accident
from grader.judge.check import check
from grader.judge.checks.guesser_wording import SAID, asked_line, count, secret_caption, span, told
from grader.judge.finding import Finding, failed, passed, review
from grader.judge.work import Work
from grader.play.guesser import Guesser, find_guesser
from grader.play.guesser.description import losing_games, tries_of
from grader.play.guesser.games import Exchange, Games, Position, play_games
from grader.play.guesser.wording import CORRECT, DIRECTIONS, Meaning
from grader.play.questions import openings, question_of, willing_answers
from grader.play.text import numbers, quoted

UNREADABLE = "The grader could not tell which number this program guesses, or how to answer it."


def observe(work: Work) -> Games:
    """Every truthful game with the program, played once for all checks. Raises Undecided if it cannot be read."""
    return work.learn(_play)


def _find(work: Work) -> Guesser | None:
    return find_guesser(work.stage)


def _play(work: Work) -> Games:
    guesser = work.learn(_find)
    if guesser is None:
        raise Undecided(UNREADABLE)
    tries = _allowed_tries(work)
    return play_games(guesser, work.rules.range, tries[1] if tries else None)


def _allowed_tries(work: Work) -> tuple[int, int] | None:
    tries = work.rules.tries
    return (tries, tries) if isinstance(tries, int) else tries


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
    stage = work.stage
    first = stage.run(())
    if first.ending.broke:
        return accident(first, "before the first guess")
    if first.ending.kind == "exited":
        message = (
            "Your program ended without asking anything. It should make a guess, and read whether that is too big, "
            "too small or correct. If your game is in a function, is that function called?"
        )
        return failed(message, game=first, mistake="end without asking about a guess")
    *_, last = openings(stage)
    afters = stage.run_many(((*last.request.lines, line), last.request.draws) for line in willing_answers(stage, last))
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
        if not position.is_in_range and position.ruled_out_by is None and not _went_against(position):
            fault = (
                "that is not whole" if isinstance(guess, float) else f"below {low}" if guess < low else f"above {high}"
            )
            message = f"{told(position)} guessed {guess}. Every guess must be a whole number from {low} to {high}."
            if isinstance(guess, float):
                message += " In Python, / keeps the fraction and // drops it."
            return _wrong_guess(position, message, f"guess a number {fault}")
    return _passed_if_all_played(games, DIRECTIONS)


def _went_against(position: Position) -> bool:
    history = position.history
    return any(replace(position, history=history[:index]).ruled_out(said.guess) for index, said in enumerate(history))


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
            return _wrong_guess(position, message, mistake)
    return _passed_if_all_played(games, DIRECTIONS)


def _swapped(games: Games) -> Finding:
    reply = games.guesser.answers.asked["too_high"]
    first = games.guesser.dialogue.start(
        games.guesser.dialogue.stage.run(games.guesser.opening, reply.after.run.request.draws)
    )
    guess = first.guess.value if first.guess else 0
    position = Position(reply.after, games.positions[0].bounds, (Exchange(guess, "too_high", reply.lines),))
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
                message = (
                    f"{told(position)} guessed {position.guess}. The numbers still possible were {span(possible)}, "
                    f"and binary search guesses their middle: {span(range(int(centre // 1), int(-(-centre // 1)) + 1), 'or')}."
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
    games, tries = observe(work), _allowed_tries(work)
    ends = [
        position
        for position in games.positions
        if position.history
        and not position.won
        and (position.guess is None or (tries and len(position.history) == tries[1]))
    ]
    # What happens after a wrong guess belongs to that mistake, as long as other games show the limit.
    ends = [end for end in ends if not end.strayed] or ends
    for end in ends:
        if finding := _limit_fault(games, end, tries):
            return finding
    _require_readable(ends)
    return _passed_if_all_played(games, DIRECTIONS)


def _limit_fault(games: Games, end: Position, tries: tuple[int, int] | None) -> Finding | None:
    asked, run, caption = len(end.history), end.point.run, secret_caption(end)
    if end.point.state == "broke":
        when = "after the last guess" if tries and asked >= tries[0] else "before the next guess"
        return accident(run, when, caption=caption)
    wanted = "go on until a guess is correct"
    if tries:
        number = count(tries[0], "guess") if tries[0] == tries[1] else f"{tries[0]} to {tries[1]} guesses"
        wanted = f"ask about {'exactly ' * (tries[0] == tries[1])}{number} when none is correct"
    if end.guess is not None:
        own = tries_of(games.guesser, losing_games(games.guesser))
        mistake = f"ask about {count(own, 'guess')}" if isinstance(own, int) else "never give up"
        message = (
            f"After {count(asked, 'wrong guess')} your program asked about another, {end.guess}. It must {wanted}."
        )
        return _wrong_guess(end, message, mistake)
    # With one number left there is nothing to ask, so naming it is no fault.
    if end.point.state == "over" and (not tries or asked < tries[0]) and not _names_last_number(end):
        message = f"Your program stopped after asking about {count(asked, 'guess')}. It must {wanted}."
        mistake = f"give up after {count(asked, 'guess')}"
        return failed(message, game=run, line=asked_line(run), mistake=mistake, caption=caption)
    return None


def _names_last_number(end: Position) -> bool:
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
    tries = _allowed_tries(work)
    return [
        position
        for position in observe(work).positions
        if position.guess is not None and not position.won and (not tries or len(position.history) < tries[1])
    ]


def _wrong_guess(position: Position, message: str, mistake: str) -> Finding:
    guess, run, caption = position.point.guess, position.point.run, secret_caption(position)
    assert guess is not None
    line = guess.line if guess.turn is position.point.turn else run.turns[-1].ask and run.turns[-1].ask.line
    if not guess.sure:
        doubt = "The program printed several numbers, and the grader is not sure which is its guess. "
        return review(doubt + message, game=run, line=line, caption=caption)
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
    return passed()


CHECKS = {"runs": runs, "range": in_range, "follows": follows, "bisects": bisects, "limit": limit, "stops": stops}
