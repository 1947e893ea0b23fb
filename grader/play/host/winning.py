"""What a right guess gets. A win is the reply that the right guess gets and wrong ones do not."""

from collections.abc import Callable
from typing import Literal

from grader.play.host.observations import Host
from grader.play.host.player import Game, Next
from grader.play.text import printed, sentences

Flaw = Literal["break", "goes on", "silent", "unnoticed"]


def win_judge(host: Host) -> Callable[[Game], Flaw | None]:
    """A function that names what is wrong with a won game, if anything is."""
    last_turns = {game.replies[-1].turn for game in host.losses}
    last_words = {sentence for turn in last_turns for sentence in sentences(turn.text)}
    miss_words = last_words | host.midgame_sentences.keys()
    # Some programs end every game with the same words. Then these are the winning words too.
    first_win = set(sentences(host.wins[0].replies[-1].turn.text)) if host.wins else set()
    ends_all_alike = first_win <= miss_words and not first_win <= host.midgame_sentences.keys()

    def judge(game: Game) -> Flaw | None:
        _, _, turn, then = game.replies[-1]
        if then is Next.BREAK:
            return "break"
        text = sentences(turn.text)
        if then in (Next.GUESS, Next.PAUSE):
            return "unnoticed" if miss_words.issuperset(text) and printed(turn) else "goes on"
        if not text or (not printed(turn) and len(text) == 1 and _is_an_offer(host, text[0], last_words)):
            return "silent"
        if miss_words.issuperset(text) and not (ends_all_alike and first_win == set(text)):
            return "unnoticed"
        return None

    return judge


def _is_an_offer(host: Host, sentence: str, last_words: set[str]) -> bool:
    words = host.start.playable.words
    return sentence in last_words or (words.occurs("ask_again", sentence) and not words.occurs("won", sentence))


def noticed_wins(host: Host) -> list[Game]:
    """The wins that the program answered as wins, shortest first."""
    judge = win_judge(host)
    return [game for game in host.wins if judge(game) not in ("break", "unnoticed")]
