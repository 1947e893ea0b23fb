"""What a host's replies to wrong guesses say: which way they point, or which set phrase they use."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from typing import Literal

from grader.play.host.direction import TOO_HIGH, TOO_LOW, Reading, clauses, read_clause
from grader.play.host.observations import Host, Miss
from grader.play.host.player import Next, Reply
from grader.play.text import masked, numbers, plain, sentences
from grader.play.vocabulary import phrase_pattern
from grader.run.transcript import Turn

_NO_RETURN = "none"  # what is printed when a hint function falls off its end

Pointing = Literal["right", "swapped", "faulty", "none", "unknown"]


@dataclass(frozen=True)
class Directions:
    pointing: Pointing
    example: Miss | None = None  # the shortest game with a reply that is wrong, missing or unreadable
    clause: str = ""  # the words of that reply that point, if any do
    sure: bool = True  # False where one side's words were understood only by elimination


def side_of(miss: Miss) -> int:
    return TOO_HIGH if miss.reply.guess > miss.reply.secret else TOO_LOW


def hinted(host: Host) -> list[Miss]:
    """The misses that must get a hint: all but the last try's, unless that is the only try."""
    midgame = [miss for miss in host.misses if not miss.is_last and not announces_loss(host, miss.reply)]
    return midgame or [miss for miss in host.misses if miss.reply.then is not Next.BREAK]


def announces_loss(host: Host, reply: Reply) -> bool:
    """A program that reads one guess too many may have given up already. That is the limit's fault, not the hints'."""
    if host.longest is None or host.tries is None or host.tries < 3 or reply.then is not Next.GUESS:
        return False
    *_, before, early, _ = host.longest.replies
    said = sentences(early.turn.text)
    if sentences(reply.turn.text) != said or said == sentences(before.turn.text):
        return False
    words = host.start.playable.words
    return words.occurs("lost", early.turn.text) or words.occurs("game_over", early.turn.text)


def directions(host: Host) -> Directions:
    misses = list({(miss.reply.turn, side_of(miss)): miss for miss in reversed(hinted(host))}.values())
    misses.sort(key=lambda miss: miss.number)
    if not misses:
        return Directions("unknown")
    words = host.start.playable.words
    sides: dict[str, set[int]] = {}
    for miss in misses:
        for clause in clauses(miss.reply.turn.text):
            sides.setdefault(clause, set()).add(side_of(miss))
    readings = {clause: reading for clause in sides if (reading := read_clause(clause, words))}
    for clause in _standing_text(
        host, misses, clauses, lambda clause: {readings[clause].way} if clause in readings else set()
    ):
        readings.pop(clause, None)

    def said(miss: Miss) -> dict[str, Reading]:
        found = {clause: readings[clause] for clause in clauses(miss.reply.turn.text) if clause in readings}
        sure = {clause: reading for clause, reading in found.items() if reading.sure}
        return sure or {clause: reading for clause, reading in found.items() if len(sides[clause]) == 1} or found

    def tells_its_side(miss: Miss) -> bool:
        return any(len(sides[clause]) == 1 for clause in clauses(miss.reply.turn.text) if clause != _NO_RETURN)

    wrong = [(miss, c, reading) for miss in misses for c, reading in said(miss).items() if reading.way != side_of(miss)]
    silent = [miss for miss in misses if not said(miss)]
    if len(silent) == len(misses):
        by_side = [[miss for miss in misses if side_of(miss) == side] for side in (TOO_HIGH, TOO_LOW)]
        points = any(side and all(map(tells_its_side, side)) for side in by_side) or _numbers_tell_the_side(host)
        last = [clause for miss in host.misses for clause in clauses(miss.reply.turn.text) if clause not in sides]
        too_late = any(reading.sure for clause in last if (reading := read_clause(clause, words)))
        return Directions("unknown" if points else "faulty" if too_late else "none", silent[0])
    if wrong:
        miss, clause, _ = next((each for each in wrong if each[2].sure), wrong[0])
        everywhere = len({miss for miss, _, _ in wrong}) == len(misses) - len(silent)
        if not any(reading.sure or len(sides[clause]) > 1 for _, clause, reading in wrong):
            bare_signs = not any(character.isalpha() for _, clause, _ in wrong for character in clause)
            return Directions("right" if everywhere and bare_signs and not silent else "unknown", miss, clause)
        reversed_only = everywhere and all(len(sides[clause]) == 1 for _, clause, _ in wrong)
        return Directions("swapped" if reversed_only else "faulty", miss, clause)
    if unhinted := [miss for miss in silent if not tells_its_side(miss)]:
        return Directions("faulty", unhinted[0])
    return Directions("right", silent[0] if silent else None, sure=not silent)


def _numbers_tell_the_side(host: Host) -> bool:
    """Whether one guess gets other numbers when it is too high than when it is too low, as in "between 51 and 100"."""
    seen: dict[int, dict[bool, set[tuple[float, ...]]]] = {}
    for game in host.games:
        guess, secret, turn, _ = game.replies[0]
        if guess != secret and secret not in numbers(turn.text):
            seen.setdefault(guess, {}).setdefault(guess > secret, set()).add(numbers(turn.text))
    both = [by_side for by_side in seen.values() if len(by_side) == 2]
    return bool(both) and all(by_side[True].isdisjoint(by_side[False]) for by_side in both)


def _standing_text(
    host: Host, misses: Iterable[Miss], split: Callable[[str], Iterable[str]], meanings: Callable[[str], set[object]]
) -> set[str]:
    """Text in every reply that is no hint: it was there before the first guess, or it lists several hints."""
    parts = [set(split(turn.text)) for turn in {miss.reply.turn for miss in misses}]
    everywhere = set.intersection(*parts) if len(parts) > 1 else set()
    if len({meaning for part in everywhere for meaning in meanings(part)}) > 1:
        return everywhere
    return everywhere & set(split(host.start.playable.run(host.start.opening).text))


def phrase_reader(host: Host, phrases: tuple[str, ...]) -> Callable[[Turn, bool], list[str]]:
    """A function that gives the set phrases of a reply, given whether the reply ends the game."""
    pattern = phrase_pattern(phrases)
    by_letters = {_letters(phrase): phrase for phrase in phrases}

    def within(sentence: str) -> list[str]:
        return [by_letters[_letters(found)] for found in pattern.findall(sentence)]

    standing = _standing_text(host, hinted(host), sentences, lambda sentence: set(within(sentence)))
    only_try = not host.midgame_sentences

    @cache
    def read(turn: Turn, is_last: bool) -> list[str]:
        kept = [sentence for sentence in sentences(turn.text) if sentence not in standing]
        if is_last and not only_try:
            # A losing message may well say "so close".
            kept = [s for s in kept if s in host.midgame_sentences or _letters(s) in by_letters]
        return list(dict.fromkeys(phrase for sentence in kept for phrase in within(sentence)))

    return read


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, plain(text)))


def line_saying(turn: Turn, words: str, among: Iterable[str] = ()) -> int | None:
    """The line that printed these words, and not as part of a longer phrase `among` the others."""
    pattern = phrase_pattern([words, *among])
    saying = (p for p in turn.output if _letters(words) in map(_letters, pattern.findall(masked(p.text))))
    return next((piece.line for piece in saying), None)
