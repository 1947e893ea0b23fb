"""The phrases that a handout requires of a host, such as "almost there"."""

from collections.abc import Callable
from functools import cache

from grader.play.host.games import Next, Reply
from grader.play.host.hints import hinted, standing_text
from grader.play.host.observations import Host
from grader.run.transcript import Turn
from grader.text.numbers import masked
from grader.text.phrases import phrases_in, plain_sentences, sentences


def phrase_reader(host: Host, phrases: tuple[str, ...]) -> Callable[[Reply], list[str]]:
    """A function that gives the set phrases of a reply to a wrong guess."""
    standing = standing_text(host, hinted(host), sentences, lambda sentence: set(phrases_in(sentence, phrases)))
    hints = {*host.midgame_sentences, *(sentence for phrase in phrases for sentence in sentences(phrase))}

    @cache
    def read(turn: Turn, is_last: bool) -> list[str]:
        kept = [sentence for sentence in plain_sentences(turn.text) if masked(sentence) not in standing]
        if is_last and host.midgame_sentences:  # a losing message may well say "so close"
            kept = [sentence for sentence in kept if masked(sentence) in hints]
        return list(dict.fromkeys(phrases_in("\n".join(kept), phrases)))

    return lambda reply: read(reply.turn, reply.then is not Next.GUESS)


def line_saying(turn: Turn, phrase: str, among: tuple[str, ...] = ()) -> int | None:
    """The line that printed the phrase, and not as part of a longer one `among` the others."""
    return next((piece.line for piece in turn.output if phrase in phrases_in(piece.text, (phrase, *among))), None)
