"""What the reference prints because of its input, without its greetings and labels."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from itertools import dropwhile

from msgspec import Struct

from grader.play.compare.printed import Line, echoes, literals, replies
from grader.run.program import Program
from grader.run.transcript import Transcript
from grader.text.normal import has_letters

OPENERS, CLOSERS = ":=\"'([>", ".!?,\"')]"  # what may touch a text without being part of it

Cut = tuple[bool, str | int]  # whether it is made at the end, and of a fixed piece or of the echo with this number
_Shown = list[tuple[str, list[str]]]  # what is left of some lines, each with the echoes of its run


class Labels(Struct, frozen=True, omit_defaults=True):
    fixed: tuple[str, ...] = ()  # whole lines that say nothing
    cuts: dict[int, tuple[Cut, ...]] = {}  # by the source line that prints them
    choices: tuple[str, ...] = ()  # answers that are written out in the source, such as "Too long"

    def text_of(self, run: Transcript) -> tuple[str, ...]:
        return tuple(filter(None, (self._answer_in(line, run) for line in replies(run))))

    def block_of(self, run: Transcript) -> tuple[str, ...]:
        """All its replies, but for a title or a farewell. A table's heading is none, by its spacing."""

        def is_around(line: Line) -> bool:
            text = line.text
            is_sentence = has_letters(text) and "|" not in text and text == " ".join(text.split())
            return not text or (is_sentence and not self._answer_in(line, run))

        lines = list(dropwhile(is_around, replies(run)))
        return tuple(line.text for line in dropwhile(is_around, reversed(lines)))[::-1]

    @property
    def pieces(self) -> list[str]:
        return [piece for cuts in self.cuts.values() for _, piece in cuts if isinstance(piece, str)]

    def _answer_in(self, line: Line, run: Transcript) -> str:
        text = "" if line.text in self.fixed else line.text.strip()
        for cut in self.cuts.get(line.source, ()):
            text = text if (rest := _without(text, cut, echoes(run))) is None else rest
        return text


def learn_labels(program: Program, runs: Sequence[Transcript]) -> Labels:
    written = literals(program)
    shown = [[line for line in replies(run) if line.text] for run in runs]
    fixed = _greetings(shown, written) | _refusals(runs, shown, written)
    by_source: dict[int, _Shown] = defaultdict(list)
    for run, lines in zip(runs, shown, strict=True):
        for line in (line for line in lines if line.text not in fixed):
            by_source[line.source].append((line.text.strip(), echoes(run)))
    for with_echoes in (True, False):  # an echo is the answer where there is no other
        cuts = {source: _cuts(lines, written, with_echoes) for source, lines in by_source.items()}
        labels = Labels(tuple(sorted(fixed)), {source: each for source, each in cuts.items() if each})
        if texts := {text for run in runs for text in labels.text_of(run)}:
            break
    choices = (text for text in texts if has_letters(text) and any(_is_end_of(piece, text) for piece in written))
    return Labels(labels.fixed, labels.cuts, tuple(sorted(choices)))


def _is_end_of(piece: str, text: str) -> bool:
    return piece == text or piece.endswith(f": {text}")


def _greetings(shown: list[list[Line]], written: Collection[str]) -> set[str]:
    first, *others = dict.fromkeys(frozenset(line.text for line in lines) for lines in shown)
    always = first.intersection(*others) if others else frozenset()
    return {text for text in always if text.strip() in written or set(text.strip()) <= set("".join(_signs(written)))}


def _signs(written: Collection[str]) -> list[str]:
    """The pieces of which a rule such as "-" * 20 is made."""
    return [piece for piece in written if len(piece) == 1 and not piece.isalnum()]


def _refusals(runs: Sequence[Transcript], shown: list[list[Line]], written: Collection[str]) -> set[str]:
    """Fixed lines after which the reference always asks the same again, if its answers come at the end."""
    again: set[str] = set()
    others: set[str] = set()
    for run, lines in zip(runs, shown, strict=True):
        for line in lines:
            before, after = run.turns[line.turn - 1].ask, run.turns[line.turn].ask
            (again if line.turn and before and after and before.stack == after.stack else others).add(line.text)
    answers = others - again - _greetings(shown, written)
    return {text for text in again - others if text.strip() in written} if answers else set()


def _cuts(shown: _Shown, written: Collection[str], with_echoes: bool) -> tuple[Cut, ...]:
    """The cuts that fit all these lines, in order."""
    heads = {piece.rpartition(" ")[0] for piece in written if not has_letters(piece.rpartition(" ")[2])}
    heads |= {piece.partition(": ")[0] + ":" for piece in written if ": " in piece}
    pieces = sorted({*written, *heads} - {""}, key=lambda piece: (-len(piece), piece))

    def rests(shown: _Shown, cut: Cut) -> _Shown | None:
        left = [(rest, given) for text, given in shown if (rest := _without(text, cut, given)) is not None]
        return left if len(left) == len(shown) and left != shown else None

    def fits(cut: Cut) -> bool:
        if (left := rests(shown, cut)) is None:
            return False
        is_all = not any(text for text, _ in left)
        if isinstance(cut[1], str):
            return not is_all  # a message that is all there is, is the answer
        # An echo belongs to a label only if fixed words set it off from the answer.
        return is_all or any(rests(left, (cut[0], piece)) for piece in pieces if piece.strip(CLOSERS))

    cuts: list[Cut] = []
    while True:
        varies = with_echoes and len({text for text, _ in shown}) > 1
        numbers = (*range(min(len(given) for _, given in shown)), -1) if varies else ()
        cut = next(filter(fits, ((at_end, piece) for piece in (*pieces, *numbers) for at_end in (False, True))), None)
        if cut is None:
            return tuple(cuts)
        cuts.append(cut)
        shown = rests(shown, cut) or shown


def _without(text: str, cut: Cut, given: Sequence[str]) -> str | None:
    """The rest of the text, or None if the cut does not fit it or would fall inside a word."""
    at_end, piece = cut
    if isinstance(piece, int):
        if not -len(given) <= piece < len(given):
            return None
        piece = given[piece]
    if not piece:
        return text
    if not (text.endswith if at_end else text.startswith)(piece):
        return None
    rest = text.removesuffix(piece) if at_end else text.removeprefix(piece)
    left, right = (rest[-1:], piece[0]) if at_end else (piece[-1], rest[:1])
    is_between = not left.strip() or not right.strip() or (right in CLOSERS if at_end else left in OPENERS)
    is_after_echo = isinstance(cut[1], int) and not at_end and right in f"{CLOSERS}:"
    return rest.strip() if is_between or is_after_echo else None
