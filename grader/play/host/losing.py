"""What a lost game gets: words that neither a hint nor a win does, and the secret."""

from collections.abc import Collection
from typing import Literal, NamedTuple

from grader.basis import SEEN, Basis, inferred
from grader.play.host.games import Game, size
from grader.play.host.observations import Host
from grader.play.host.winning import AFTER_BOTH, Wins, basis_of_silence
from grader.text.numbers import values
from grader.text.phrases import follows_value, sentences
from grader.text.unread import unread

_MAY_SAY_IT = inferred("Those words may say that the game is lost.")
_MAY_BE_OTHERS = inferred("A loss has other words of its own, so these may be about somebody else.")


class LossFlaw(NamedTuple):
    kind: Literal["untold", "told as a win", "follows a win"]
    game: Game
    basis: Basis = SEEN
    line: int | None = None


def loss_flaw(host: Host, lost: list[Game], hints: Collection[str] = ()) -> LossFlaw | None:
    """What is wrong with how a loss is told. A game of one try has no other reply to learn the `hints` from."""
    words, judge = host.words, Wins(host)
    hint_words = host.midgame_sentences.keys() | {sentence for hint in hints for sentence in sentences(hint)}
    endings = {frozenset(sentences(game.last.turn.text)) - hint_words: game for game in reversed(lost)}
    # Where a win does not stop the game, even the last try's runs on into the loss. That is the win's fault.
    flaws = [judge.flaw(game) for game in host.wins]
    sound = [game for game, flaw in zip(host.wins, flaws, strict=True) if flaw is None and "goes on" not in flaws]
    wins = {frozenset(sentences(game.last.turn.text)): game for game in reversed(sound)}
    shared = frozenset.intersection(*wins) if wins else frozenset()
    for ending, game in endings.items():
        if not ending - shared:
            return _untold(host, game, ending, sound[0] if sound else None)
        if any(words.occurs("won", s) for s in ending - shared) and not any(words.occurs("lost", s) for s in ending):
            wording = unread("ending", ending - shared, ["says this after a loss"])
            return LossFlaw("told as a win", game, _MAY_SAY_IT.about(wording))
    losing = {sentence for ending in endings for sentence in ending if words.occurs("lost", sentence)}
    for said_on_win, game in sorted(wins.items(), key=lambda item: size(item[1])):
        whole_endings = [ending - shared for ending in endings if ending - shared <= said_on_win]
        if repeated := said_on_win & losing or frozenset().union(*whole_endings):
            flaw = _after_win(game, min(repeated))
            is_unsure = not whole_endings and all(words.is_only_added("lost", each) for each in repeated)
            return flaw._replace(basis=_MAY_BE_OTHERS) if is_unsure else flaw
    return None


def _untold(host: Host, game: Game, ending: frozenset[str], win: Game | None) -> LossFlaw:
    """The flaw of a last wrong guess that gets nothing which a hint or a win does not get too."""
    words, turn = host.words, game.last.turn
    told = sorted(each for each in ending if words.occurs("lost", each) or words.occurs("game_over", each))
    if win and told:
        return _after_win(win, told[0])
    if any(words.occurs("won", sentence) for sentence in ending):
        return LossFlaw("told as a win", game, basis_of_silence(host, game))
    outside_prompt = ending & set(sentences("".join(piece.text for piece in turn.printed)))
    counted_down = 0 in values(turn.text) and words.occurs("left", turn.text)
    if outside_prompt or counted_down:
        return LossFlaw("untold", game, _MAY_SAY_IT.about(unread("ending", ending, [AFTER_BOTH])))
    return LossFlaw("untold", game, basis_of_silence(host, game))


def _after_win(game: Game, sentence: str) -> LossFlaw:
    lines = (piece.line for piece in game.last.turn.output if sentence in sentences(piece.text))
    return LossFlaw("follows a win", game, line=next(lines, None))


def hidden_secret(host: Host, lost: list[Game]) -> tuple[Game, Basis] | None:
    """The shortest lost game that does not tell its secret, in the style of numbers that finds most secrets."""
    hidden = lost
    for style in host.start.playable.styles:
        untold = (game for game in lost if game.last.secret not in values(game.last.turn.text, style))
        hidden = min(
            hidden, [g for g in untold if g.last.secret not in values(host.player.farewell(g), style)], key=len
        )
        if not hidden:
            return None
    # A secret that is drawn again each time is another check's matter, and may have moved on once more.
    if host.player.redraw and values(hidden[0].last.turn.text):
        return hidden[0], inferred("The secret keeps changing.")
    is_spelt = follows_value((game.last.secret, game.last.turn.text) for game in lost)
    return hidden[0], inferred("Some of those words change with the secret.") if is_spelt else SEEN
