"""A lost game: it comes after the right number of guesses, it is told, and it shows the secret."""

from grader.judge.check import check
from grader.judge.checks.host.common import breakdown, doubt, fault, observe, said, untold
from grader.judge.finding import Finding, passed, review, skipped
from grader.judge.work import Work
from grader.play.host.hints import line_saying
from grader.play.host.observations import Host, size
from grader.play.host.player import Game, Next
from grader.play.host.winning import win_judge
from grader.play.text import numbers, printed, sentences
from grader.text.phrasing import guesses

_NO_LIMIT = "The game has no limit, so it is never lost."


@check("Allows the right number of guesses", needs_game=True)
def limit(work: Work) -> Finding:
    host, allowed = observe(work), work.rules.allowed_tries
    if host.longest is None:
        return review("The program answered no wrong guess, so its limit could not be found.")
    finding = _judge_limit(host, host.longest, allowed)
    if finding.status == "fail" and host.start.is_chosen:
        message = f"With the answers {', '.join(host.start.opening)} to its first questions: {finding.message}"
        return review(message, game=finding.game, caption=finding.caption)
    return finding


def _judge_limit(host: Host, longest: Game, allowed: tuple[int, int] | None) -> Finding:
    tries = host.tries
    if allowed is None:
        message = f"Your program stopped after {tries} wrong guesses. The handout wants it to go on until one is right."
        return passed() if tries is None else fault(host, longest, message, "limit the guesses")
    fewest, most = allowed
    wanted = f"The handout wants {f'exactly {most}' if fewest == most else f'a limit from {fewest} to {most}'}."
    if tries is None:
        message = f"Your program still asks for more after {len(longest.replies)} wrong guesses. {wanted}"
        upto = min(most, len(longest.replies))
        return fault(host, longest, message, "have no limit on guesses", upto=upto, line=_asking_line(longest, upto))
    uneven = [game for game in host.losses if len(game.replies) != tries and game.replies[-1].then is not Next.BREAK]
    uneven += [game for game in host.games if len(game.replies) == tries and _goes_on(game)]
    if uneven:
        game = min(uneven, key=size) if fewest <= tries <= most else longest
        other = longest if game is not longest else min(uneven, key=size)
        message = (
            f"This game {_lasted(game)}, but one with other guesses {_lasted(other)}. Does every guess count? {wanted}"
        )
        return fault(host, game, message, "count only some of the guesses")
    if fewest <= tries <= most:
        return passed()
    if longest.replies[-1].then is Next.BREAK:
        return breakdown(host, longest, f"on guess {tries}")
    if longest.replies[-1].then is Next.UNKNOWN:
        return doubt(
            host, longest, f"After {guesses(tries)} the program asks a question that the grader cannot answer."
        )
    message = f"Your program reads {guesses(tries)} before the game is lost. {wanted}"
    return fault(host, longest, message, f"allow {guesses(tries)}", line=_asking_line(longest, min(tries - 1, most)))


def _goes_on(game: Game) -> bool:
    return not game.won and game.replies[-1].then is Next.GUESS


def _lasted(game: Game) -> str:
    return f"{'went on' if _goes_on(game) else 'ended'} after {guesses(len(game.replies))}"


def _asking_line(game: Game, after: int) -> int | None:
    ask = game.replies[after - 1].turn.ask if after else None
    return ask.line if ask else None


def _lost_games(work: Work, host: Host) -> list[Game] | Finding:
    """The games that ran out of guesses, or the finding that stands in when there are none to judge."""
    if host.tries is None or host.longest is None:
        return skipped(_NO_LIMIT)
    if host.longest.replies[-1].then is Next.BREAK:
        fewest, most = work.rules.allowed_tries or (1, host.tries)
        if not fewest <= host.tries <= most:
            return review("The program breaks before its guesses run out, so the end of a game could not be seen.")
        return breakdown(host, host.longest, "after the last wrong guess")
    # A guess that breaks the program on any try is a matter for the hints.
    return [game for game in host.losses if game.replies[-1].then is not Next.BREAK]


@check("Says when the game is lost", needs_game=True)
def loss(work: Work) -> Finding:
    host = observe(work)
    lost = _lost_games(work, host)
    if isinstance(lost, Finding):
        return lost
    words, judge = host.start.playable.words, win_judge(host)
    hint_words = host.midgame_sentences.keys() | _bare_hints(work, lost)
    endings = {
        frozenset(sentences(game.replies[-1].turn.text)) - hint_words: game
        for game in {game.replies[-1].turn: game for game in reversed(lost)}.values()
    }
    # Where a win does not stop the game, even the last try's runs on into the loss. That is the win's fault.
    sound = [] if "goes on" in map(judge, host.wins) else [game for game in host.wins if judge(game) is None]
    wins = {frozenset(sentences(game.replies[-1].turn.text)): game for game in reversed(sound)}
    shared = frozenset.intersection(*wins) if wins else frozenset()
    for ending, game in endings.items():
        if not ending - shared:
            return _untold_loss(host, game, ending, next(iter(sorted(wins.values(), key=size)), None))
        if any(words.occurs("won", s) for s in ending - shared) and not any(words.occurs("lost", s) for s in ending):
            return doubt(
                host, game, f"After the last wrong guess your program {said(game.replies[-1].turn)}. Is that a win?"
            )
    losing = {sentence for ending in endings for sentence in ending if words.occurs("lost", sentence)}
    for said_on_win, game in sorted(wins.items(), key=lambda item: size(item[1])):
        whole_endings = [ending - shared for ending in endings if ending - shared <= said_on_win]
        repeated = said_on_win & losing or frozenset().union(*whole_endings)
        if repeated:
            return _loss_after_win(host, game, min(repeated), " on the last try" * (len(game.replies) == host.tries))
    return passed()


def _bare_hints(work: Work, lost: list[Game]) -> set[str]:
    """In a game of one try there is no other reply to learn the hints from."""
    phrases = {sentence for band in work.rules.bands for sentence in sentences(band.say)}
    return {sentence for game in lost for sentence in sentences(game.replies[-1].turn.text)} & phrases


def _untold_loss(host: Host, game: Game, ending: frozenset[str], win: Game | None) -> Finding:
    """The last wrong guess gets nothing that a hint or a win does not get too."""
    words, turn = host.start.playable.words, game.replies[-1].turn
    told = sorted(
        sentence for sentence in ending if words.occurs("lost", sentence) or words.occurs("game_over", sentence)
    )
    if win and told:
        return _loss_after_win(host, win, told[0], "")
    outside_prompt = ending & set(sentences("".join(piece.text for piece in printed(turn))))
    is_a_win = any(words.occurs("won", sentence) for sentence in ending)
    counted_down = 0 in numbers(turn.text) and words.occurs("left", turn.text)
    seen = f"After the last wrong guess your program {said(turn)}, and then the game ended."
    if not is_a_win and (outside_prompt or counted_down):
        return doubt(host, game, f"{seen} The grader cannot tell whether that says that the game is lost.")
    mistake = "congratulate the loser" if is_a_win else "do not say that the game is lost"
    return untold(host, game, f"{seen} The handout wants it to say that the game is lost.", mistake)


def _loss_after_win(host: Host, game: Game, sentence: str, when: str) -> Finding:
    turn = game.replies[-1].turn
    message = (
        f"The guess {game.replies[-1].guess}, on try {len(game.replies)}, was right, but your program {said(turn)}. "
        "The message for a lost game must never follow a win."
    )
    return fault(host, game, message, f"announce a loss after a win{when}", line=line_saying(turn, sentence))


@check("A lost game tells the secret", needs_game=True)
def reveal(work: Work) -> Finding:
    host = observe(work)
    lost = _lost_games(work, host)
    if isinstance(lost, Finding):
        return lost
    hidden = (game for game in lost if game.replies[-1].secret not in numbers(game.replies[-1].turn.text))
    game = next((game for game in hidden if game.replies[-1].secret not in numbers(host.player.farewell(game))), None)
    if game is None:
        return passed()
    _, secret, turn, _ = game.replies[-1]
    message = (
        f"The secret was {secret}. After the last wrong guess your program {said(turn)}. "
        "The handout wants it to tell the secret."
    )
    # A secret that is drawn again each time is another check's matter, and may have moved on once more.
    if host.player.redraw and numbers(turn.text):
        return doubt(host, game, f"{message} But its secret keeps changing.")
    return fault(host, game, message, "do not tell the secret after a lost game")
