"""Which way a host's replies to wrong guesses point."""

from collections.abc import Callable, Iterable, Iterator
from typing import Literal

from msgspec import Struct

from grader.basis import SEEN, Basis, Unread
from grader.play.host.games import Miss, Next, Reply
from grader.play.host.observations import Host
from grader.run.transcript import Turn
from grader.text.directions import TOO_HIGH, TOO_LOW, UNREAD, Direction, clauses, direction_of
from grader.text.normal import has_letters
from grader.text.numbers import values
from grader.text.phrases import sentences
from grader.text.unread import bare, holds, unread

_NO_RETURN = "none"  # what is printed when a hint function falls off its end
_EITHER_WAY = ("<", ">")  # alone, these are used in both senses


class Hints(Struct, frozen=True):
    pointing: Literal["right", "swapped", "faulty", "none"]
    example: Miss | None = None  # the shortest game with a reply that is wrong, missing or unreadable
    line: int | None = None  # that printed the words which point the wrong way, if any do
    basis: Basis = SEEN


def hinted(host: Host) -> list[Miss]:
    """The misses that must get a hint: all but the last try's, unless that is the only try."""
    midgame = [miss for miss in host.misses if not miss.is_last and not announces_loss(host, miss.reply)]
    return midgame or [miss for miss in host.misses if miss.reply.then is not Next.BREAK]


def announces_loss(host: Host, reply: Reply) -> bool:
    """Whether the reply gives up and yet reads one more guess, which is a fault of the limit and not of the hints."""
    if host.longest is None or host.tries is None or host.tries < 3 or reply.then is not Next.GUESS:
        return False
    *_, before, early, _ = host.longest.replies
    said = sentences(early.turn.text)
    if sentences(reply.turn.text) != said or said == sentences(before.turn.text):
        return False
    words = host.words
    return words.occurs("lost", early.turn.text) or words.occurs("game_over", early.turn.text)


def read_hints(host: Host) -> Hints:
    misses = list({(miss.reply.turn, miss.reply.side): miss for miss in reversed(hinted(host))}.values())
    if not misses:
        return Hints("none", basis=UNREAD)
    replies = _Replies(host, sorted(misses, key=lambda miss: miss.number))
    said = {miss: replies.said(miss) for miss in replies.misses}
    silent = [miss for miss, found in said.items() if not found]
    if len(silent) == len(said):
        return _without_directions(host, replies)
    wrong = [(miss, *each) for miss, found in said.items() for each in found.items() if each[1].way != miss.reply.side]
    is_reversed = len({miss for miss, _, _ in wrong}) == len(said) - len(silent)
    if wrong and not (is_reversed and not silent and all(clause in _EITHER_WAY for _, clause, _ in wrong)):
        # Words that are said on both sides are wrong on one, however they are read.
        bases = [SEEN if len(replies.sides[clause]) > 1 else direction.basis for _, clause, direction in wrong]
        basis, (miss, clause, _) = max(zip(bases, wrong, strict=True), key=lambda pair: pair[0].is_seen)
        is_swapped = is_reversed and all(len(replies.sides[each]) == 1 for _, each, _ in wrong)
        basis = basis if basis.is_seen else basis.about(replies.unread())
        return Hints("swapped" if is_swapped else "faulty", miss, replies.line_of(miss.reply.turn, clause), basis)
    if unhinted := [miss for miss in silent if not replies.telling(miss)]:
        return Hints("faulty", unhinted[0])
    unsure = next((miss for miss, found in said.items() if all(each.basis == UNREAD for each in found.values())), None)
    return _unread_hints(host, replies, unsure) if unsure else Hints("right")


class _Replies:
    """The clauses of the replies to wrong guesses, read in the language of those that depend on the guess."""

    def __init__(self, host: Host, misses: list[Miss]) -> None:
        self.misses, self.words, self._opening = misses, host.words, host.first_turns.text
        for _ in range(2):  # the language decides where a clause ends
            self.sides: dict[str, set[str]] = {}
            for miss in misses:
                for clause in self.clauses(miss.reply.turn.text):
                    self.sides.setdefault(clause, set()).add(miss.reply.side)
            self.words = host.words.for_text(" ".join(each for each, sides in self.sides.items() if len(sides) == 1))
        found = {clause: direction for clause in self.sides if (direction := direction_of(clause, self.words))}
        standing = standing_text(host, misses, self.clauses, lambda each: {found[each].way} if each in found else set())
        self._directions = {clause: direction for clause, direction in found.items() if clause not in standing}
        # Where every reply has a direction of its own side, a remark that both sides get is no hint.
        if all(self._directions.keys() & self.telling(miss) for miss in misses):
            self._directions = {each: found[each] for each in self._directions if len(self.sides[each]) == 1}

    def clauses(self, text: str) -> tuple[str, ...]:
        return clauses(text, self.words)

    def telling(self, miss: Miss) -> list[str]:
        """The clauses of the reply that are said on its side only."""
        return [
            each for each in self.clauses(miss.reply.turn.text) if len(self.sides[each]) == 1 and each != _NO_RETURN
        ]

    def said(self, miss: Miss) -> dict[str, Direction]:
        """The clauses that count: plain words before custom, and any words before an arrow."""
        found = {
            each: self._directions[each] for each in self.clauses(miss.reply.turn.text) if each in self._directions
        }
        telling = self.telling(miss)
        sure = {clause: direction for clause, direction in found.items() if direction.basis.is_seen}
        worded = {clause: found[clause] for clause in telling if clause in found and not found[clause].is_sign}
        if sure or worded or any(map(has_letters, set(telling) - found.keys())):
            return sure or worded
        return {clause: found[clause] for clause in telling if clause in found} or found

    def unread(self) -> Unread | None:
        """What follows the side in the replies that hold no sure direction."""
        different = {(sentences(miss.reply.turn.text), miss.reply.side): miss for miss in self.misses}.values()
        unsure = [miss for miss in different if not any(each.basis.is_seen for each in self.said(miss).values())]
        used = {(clause, miss.reply.side, miss.reply.turn.text) for miss in unsure for clause in self.telling(miss)}
        used = {each for each in used if each[0].strip("# ")}
        phrases = {bare(clause) for clause, _, _ in used}
        if not (found := unread("hint", phrases)):
            return None
        seen = (f'says "{bare(clause)}" to a guess that is {side.replace("_", " ")}' for clause, side, _ in used)
        explained = [line for line in self._opening.splitlines() if any(holds(line, each) for each in found.phrases)]
        beside = [each for clause, _, text in used for each in self._beside(clause, text)]
        opening = " ".join(filter(has_letters, self._opening.splitlines()))
        return unread("hint", phrases, seen, [*explained, *beside], opening)

    def _beside(self, clause: str, text: str) -> Iterator[str]:
        """The rest of a clause's sentence, which may say whom it describes. A lone "No," does not."""
        for sentence in (each for each in sentences(text) if clause in self.clauses(each)):
            for other in (each for each in self.clauses(sentence) if len(self.sides.get(each, ())) > 1):
                if has_letters(other) and (" " in bare(other) or not sentence.startswith(f"{other},")):
                    yield bare(other)

    def line_of(self, turn: Turn, clause: str) -> int | None:
        return next((piece.line for piece in turn.output if clause in self.clauses(piece.text)), turn.last_line)


def _unread_hints(host: Host, replies: _Replies, example: Miss) -> Hints:
    """The finding for hints that a person has to read. Its game has one of each side, if some game does."""
    wanted = sentences(example.reply.turn.text)[:1]
    both = (
        Miss(second, game, 2)
        for game in host.games
        for first, second in zip(game.replies[:1], game.replies[1:2], strict=False)
        if first.side != second.side and second.guess != second.secret and second.then is Next.GUESS
    )
    example = next((miss for miss in both if sentences(miss.reply.turn.text)[:1] == wanted), example)
    return Hints("right", example, basis=UNREAD.about(replies.unread()))


def _without_directions(host: Host, replies: _Replies) -> Hints:
    """The finding where no hint was read. Their absence is seen only if nothing in the replies follows the side."""
    misses = replies.misses
    by_side = [[miss for miss in misses if miss.reply.side == side] for side in (TOO_HIGH, TOO_LOW)]
    if any(side and all(map(replies.telling, side)) for side in by_side) or _numbers_tell_the_side(host):
        return _unread_hints(host, replies, misses[0])
    last = {clause for miss in host.misses for clause in replies.clauses(miss.reply.turn.text)} - replies.sides.keys()
    too_late = any(direction.basis.is_seen for clause in last if (direction := direction_of(clause, replies.words)))
    return Hints("faulty" if too_late else "none", misses[0])


def _numbers_tell_the_side(host: Host) -> bool:
    """Whether one guess gets other numbers when it is too high than when it is too low, as in "between 51 and 100"."""
    seen: dict[int, dict[bool, set[tuple[float, ...]]]] = {}
    for game in (game for game in (*host.first_misses, *host.games) if game.replies):
        guess, secret, turn, _ = game.replies[0]
        if guess != secret and secret not in values(turn.text):
            seen.setdefault(guess, {}).setdefault(guess > secret, set()).add(values(turn.text))
    both = [by_side for by_side in seen.values() if len(by_side) == 2]
    return bool(both) and all(by_side[True].isdisjoint(by_side[False]) for by_side in both)


def standing_text(
    host: Host, misses: Iterable[Miss], split: Callable[[str], Iterable[str]], meanings: Callable[[str], set[object]]
) -> set[str]:
    """Text in every reply that is no hint: it was there before the first guess, or it lists several hints."""
    parts = [set(split(turn.text)) for turn in {miss.reply.turn for miss in misses}]
    everywhere = set.intersection(*parts) if len(parts) > 1 else set()
    if len({meaning for part in everywhere for meaning in meanings(part)}) > 1:
        return everywhere
    return everywhere & set(split(host.first_turns.text))
