"""What a right guess gets. A win is the reply that the right guess gets and wrong ones do not."""

from collections.abc import Callable
from typing import Literal

from grader.play.host.observations import Host
from grader.play.host.table import Game, Next
from grader.play.text import printed, sentences

Flaw = Literal["break", "goes on", "silent", "unnoticed"]


def win_judge(host: Host) -> Callable[[Game], Flaw | None]:
    """A function that names what is wrong with a won game, if anything is."""
    last_turns = {game.replies[-1].turn for game in host.losses}
    last_words = {sentence for turn in last_turns for sentence in sentences(turn.text)}
    miss_words = last_words | host.midgame_sentences.keys()
    # Some programs end every game with the same words. Only one that tells wins apart can be seen to miss one.
    has_winning_words = any(not miss_words.issuperset(sentences(game.replies[-1].turn.text)) for game in host.wins)

    def judge(game: Game) -> Flaw | None:
        _, _, turn, then = game.replies[-1]
        if then is Next.BREAK:
            return "break"
        text = sentences(turn.text)
        if then in (Next.GUESS, Next.PAUSE):
            return "unnoticed" if miss_words.issuperset(text) and printed(turn) else "goes on"
        if not text or (not printed(turn) and len(text) == 1 and _is_an_offer(host, text[0], last_words)):
            return "silent"
        if miss_words.issuperset(text) and (has_winning_words or all(s in host.midgame_sentences for s in text)):
            return "unnoticed"
        return None

    return judge


def _is_an_offer(host: Host, sentence: str, last_words: set[str]) -> bool:
    words = host.seat.stage.words
    return sentence in last_words or (words.occurs("ask_again", sentence) and not words.occurs("won", sentence))


def noticed_wins(host: Host) -> list[Game]:
    """The wins that the program answered as wins, shortest first."""
    judge = win_judge(host)
    return [game for game in host.wins if judge(game) not in ("break", "unnoticed")]
