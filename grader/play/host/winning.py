"""What a right guess gets. A win is the reply that the right guess gets and wrong ones do not."""

from typing import Literal

from grader.basis import SEEN, Basis, unknown
from grader.play.host.games import Game, Next
from grader.play.host.observations import Host
from grader.text.phrases import phrases_in, sentences
from grader.text.unread import unread

Flaw = Literal["break", "goes on", "silent", "unnoticed"]

AFTER_BOTH = "says this after a win and after a loss"
_NO_WAY_OUT = unknown("After a win the program asks a question, and no answer tried made it end.")
_RESTARTS = unknown("After a win the program starts a new game without asking, instead of ending.")
_ENDS_ALIKE = unknown("A win gets the same words as a lost game, and the grader cannot tell whether they announce it.")


class Wins:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._last_words = {
            sentence for turn in {game.last.turn for game in host.losses} for sentence in sentences(turn.text)
        }
        self._miss_words = self._last_words | host.midgame_sentences.keys()
        # Some programs end every game with the same words. Then these are the winning words too.
        first = set(sentences(host.wins[0].last.turn.text)) if host.wins else set()
        self._common_ending = (
            first if first <= self._miss_words and not first <= host.midgame_sentences.keys() else None
        )

    def flaw(self, game: Game) -> Flaw | None:
        """What is wrong with a won game, if anything is."""
        _, _, turn, then = game.last
        if then is Next.BREAK:
            return "break"
        text = set(sentences(turn.text))
        if then is Next.GUESS:
            return "unnoticed" if text <= self._miss_words and turn.printed else "goes on"
        if not turn.printed and all(map(self._is_a_question, text)):
            return "silent"
        return "unnoticed" if text <= self._miss_words and text != self._common_ending else None

    def _is_a_question(self, sentence: str) -> bool:
        """Whether a sentence of a prompt is no message for the winner."""
        words = self._host.words
        return not words.occurs("won", sentence) and (
            sentence in self._miss_words or words.occurs("ask_again", sentence)
        )

    def basis(self, game: Game) -> Basis:
        """How sure it is that a game with no flaw announces the win and ends."""
        host, (_, _, turn, then) = self._host, game.last
        if then is Next.UNKNOWN:
            return _NO_WAY_OUT
        if then is Next.NEW_GAME and host.start.playable.session.program.source.cells is None:
            return _RESTARTS
        if (said := set(sentences(turn.text))) != self._common_ending or host.words.occurs("won", turn.text):
            return SEEN
        return _ENDS_ALIKE.about(unread("ending", said - host.midgame_sentences.keys(), [AFTER_BOTH]))

    @property
    def noticed(self) -> list[Game]:
        """The wins that the program answered as wins, shortest first."""
        return [game for game in self._host.wins if self.flaw(game) not in ("break", "unnoticed")]


def win_text(game: Game) -> str:
    """The reply to the right guess, without a prompt for yet another guess."""
    _, _, turn, then = game.last
    return turn.text.removesuffix(turn.ask.prompt) if turn.ask and then in (Next.GUESS, Next.NEW_GAME) else turn.text


def says(host: Host, game: Game, phrase: str) -> bool:
    """Whether a win holds the phrase, before or after a closing question."""
    return bool(phrases_in(win_text(game), (phrase,)) or phrases_in(host.player.farewell(game), (phrase,)))


def basis_of_silence(host: Host, game: Game) -> Basis:
    """Unknown, if what a game's end lacks may be said after its closing question."""
    farewells = {host.player.farewell(each) for each in (game, *host.losses[:1], *host.wins[-1:])}
    is_possible = host.player.farewell(game).strip() and len(farewells) > 1
    return unknown("It may be said only after the question that follows.") if is_possible else SEEN
