"""Whether a win tells the number of guesses. Many other numbers compete with it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from grader.play.host.observations import Host
from grader.play.host.player import Game, Next
from grader.play.host.winning import noticed_wins
from grader.play.text import masked, numbers
from grader.play.vocabulary import Vocabulary, phrase_pattern


@dataclass(frozen=True)
class Count:
    told: Literal["right", "wrong", "none", "unknown"]
    example: Game | None = None  # the shortest win that does not tell it
    said: float | None = None  # the number which that win tells in its place
    offset: float | None = None  # by how much every win is out


def win_text(game: Game) -> str:
    """The reply to the right guess, without a prompt for yet another guess."""
    _, _, turn, then = game.replies[-1]
    asks_on = turn.ask is not None and then in (Next.GUESS, Next.NEW_GAME)
    return turn.text.removesuffix(turn.ask.prompt) if turn.ask and asks_on else turn.text


def tells(text: str, count: int, words: Vocabulary) -> bool:
    if count in numbers(text):
        return True
    spelt = [word for kind in ("cardinals", "ordinals") for word in words.phrases[kind][count - 1 : count]]
    return phrase_pattern(spelt).search(masked(text)) is not None


def count_told(host: Host) -> Count:
    """The count may also come after a closing question, such as one for a name on the scoreboard."""
    wins = [game for game in noticed_wins(host) if game.replies[-1].guess not in host.refused]
    words = host.start.playable.words
    found = _count_in(wins, win_text, words)
    if found.told == "none" and found.example and numbers(host.player.farewell(found.example)):
        return _count_in(wins, lambda game: f"{win_text(game)}\n{host.player.farewell(game)}", words)
    return found


def _count_in(wins: Sequence[Game], text_of: Callable[[Game], str], words: Vocabulary) -> Count:
    """`wins` are sorted, shortest first. A silent win is another mistake, so it is not counted against this."""
    spoken = [game for game in wins if text_of(game).strip()]
    if not spoken:
        return Count("none", wins[0]) if wins else Count("unknown")
    untold = [game for game in spoken if not tells(text_of(game), len(game.replies), words)]
    if not untold:
        return Count("right")
    for told in _slots(spoken, text_of).items():
        if (wrong := _miscount(*told, untold, words)) is not None:
            return wrong
    if len(untold) < len(spoken) and all(len(game.replies) == 1 for game in untold) and len(spoken[-1].replies) > 2:
        return Count("right", untold[0])  # a first-try win often has words of its own
    return Count("none", untold[0])


_Slot = tuple[str, int]  # a line of a message, and which of its numbers


def _slots(wins: Sequence[Game], text_of: Callable[[Game], str]) -> dict[_Slot, list[tuple[Game, float]]]:
    slots: dict[_Slot, list[tuple[Game, float]]] = {}
    for game in wins:
        for line in text_of(game).splitlines():
            for index, value in enumerate(numbers(line)):
                slots.setdefault((masked(line), index), []).append((game, value))
    return slots


def _miscount(slot: _Slot, told: list[tuple[Game, float]], untold: list[Game], words: Vocabulary) -> Count | None:
    """The finding for a number that is meant as the count, if this one is."""
    pairs = {(len(game.replies), value) for game, value in told}
    if len({count for count, _ in pairs}) < 2 or all(value == game.replies[-1].secret for game, value in told):
        return None
    offsets, values = {value - count for count, value in pairs}, {value for _, value in pairs}
    counts_down = len({value + count for count, value in pairs}) == 1
    after = slot[0].split("#")[slot[1] + 1 :][:1]
    named = words.occurs("guesses", slot[0]) and not words.occurs("left", "".join(after))
    plausible = all(0 <= value <= 2 * count + 1 for count, value in pairs)
    if len(offsets) > 1 and not (named and (counts_down or plausible or values <= {0, 1})):
        return None
    if counts_down and words.occurs("left", slot[0]):
        return None
    faulty = {id(game) for game in untold}
    for game, value in told:
        if id(game) in faulty:
            return Count("wrong", game, value, offsets.pop() if len(offsets) == 1 else None)
    return None
