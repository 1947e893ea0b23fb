"""Whether a student's program prints a text whole and exactly. Its prompts, labels and greetings are free."""

import re
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import takewhile, zip_longest

from grader.basis import SEEN, inferred
from grader.play.compare.flaw import Flaw
from grader.play.compare.labels import OPENERS, Labels
from grader.play.compare.printed import Line, echoes, lines_shown, literals, replies
from grader.play.playable import Playable
from grader.run.transcript import Transcript
from grader.text.normal import has_letters, plain
from grader.text.phrases import follows

_WORD = re.compile(r"[^\W_]+")
_LIST_NUMBER = re.compile(r"^\s*(?:#\d+|\d+(?:st|nd|rd|th|[.)]))[:.]?(?=\s)")
_BEFORE = rf"(?<![^\s{re.escape(OPENERS)}])"
_AFTER = r"""(?=["')\]]*[.!?,]?["')\]]*(?:\s|$))"""
_AMID = inferred("The right text is there, but among other text that is no fixed label.")
_MENTIONED = inferred("That may be only a part of its wording.")
_MOST_COMPARED = 200  # lines, and characters of each, in the search for the nearest


class TextReader:
    """One program's output, with its wording learned from all its runs."""

    def __init__(self, playable: Playable, runs: Sequence[Transcript], labels: Labels) -> None:
        self._denial, self._choices = playable.words.pattern("denial"), labels.choices
        pieces = (*literals(playable.session.program), *labels.pieces)
        self._words = {word for piece in pieces for word in _WORD.findall(plain(piece))}
        sound = [{line.text for line in lines_shown(run)} for run in runs if not run.ending.broke and not run.status]
        self._always = set.intersection(*sound) if len(sound) > 1 else set()
        self._answering: set[int] = set()  # the source lines that have printed an answer

    def learn(self, run: Transcript, text: Sequence[str], block: Sequence[str]) -> None:
        """Note which source lines print these, so that anything more from them is seen."""
        found = [*self._find_text(run, text), *self._find_block(run, block)[1]]
        self._answering |= {line.source for line in found if line.text and not line.is_prompt}

    def text_flaw(self, run: Transcript, wanted: Sequence[str]) -> Flaw | None:
        found = self._find_text(run, wanted)
        if len(found) == len(wanted):
            return None
        missing, whole = wanted[len(found)], "\n".join(line.text for line in lines_shown(run))
        others = [line for line in _less(replies(run), found) if line.text]
        changing = [line for line in others if line.text not in self._always] or others
        nearest = max(changing[:_MOST_COMPARED], key=lambda line: _likeness(line.text, missing), default=None)
        basis = _AMID if self._is_amid(whole, wanted, others, run) else SEEN
        place = wanted[len(found) - 1] if found else ""
        if nearest is None or (found and self._holds(nearest, missing, run)):
            return Flaw("text", missing, None, place, basis=basis)
        return Flaw("text", missing, nearest.text.strip(), place, nearest.source, basis)

    def block_flaw(self, run: Transcript, wanted: Sequence[str]) -> Flaw | None:
        count, found = self._find_block(run, wanted)
        if count == len(wanted):
            return None
        line = found[count] if count < len(found) else None
        place = f"line {count + 1}" if len(wanted) > 1 else ""
        return Flaw("block", wanted[count], line.text if line else None, place, line.source if line else None)

    def extra_flaw(self, run: Transcript, text: Sequence[str], block: Sequence[str]) -> Flaw | None:
        """More from the lines that print its answers, more lines like those, or the answer to some other input."""
        found = max(self._find_text(run, text), self._find_block(run, block)[1], key=len)
        flaws, forms = [], {_form(line) for line in block}
        repeats = {line.text for line in found if len(found) > 1}
        for line in (line for line in _less(replies(run), found) if line.text):
            shown, is_always = line.text.strip(), line.text in self._always
            is_alike = (
                line.source in self._answering
                or line.text in repeats
                or (_form(shown) in forms and _form(shown) != {"0"})
            )
            rivals = [each for each in self._choices if each not in text and self._holds(line, each, run)]
            if shown in rivals:
                flaws.append(Flaw("extra", found=shown, line=line.source))
            elif rivals and not is_always:
                basis = SEEN if line.source in self._answering else _MENTIONED
                flaws.append(Flaw("extra", found=shown, line=line.source, basis=basis))
            elif is_alike and not (has_letters(shown) and self._is_label(shown, run)):
                flaws.append(Flaw("extra", found=shown, line=line.source, basis=_MENTIONED if is_always else SEEN))
        return max(flaws, key=lambda flaw: flaw.basis.is_seen, default=None)

    def silence_flaw(self, run: Transcript, is_ever_wanted: bool) -> Flaw | None:
        """Any reply but a greeting. Where no input wants one, greetings cannot be told from replies."""
        free = self._always if is_ever_wanted else set()
        said = (line for line in replies(run) if line.text and line.text not in free)
        return next((Flaw("not silent", found=line.text.strip(), line=line.source) for line in said), None)

    def _find_text(self, run: Transcript, wanted: Sequence[str]) -> list[Line]:
        """A line for each text, in order, as far as there is one."""
        shown = lines_shown(run)
        said = [line for line in shown if not line.is_prompt]
        with_prompts = self._in_order(shown, wanted, run)
        # A prompt may hold an answer, as in input(f"Total: {total}. Next? "), if it is not the same in every run.
        is_answering = not any(line.is_prompt and line.text in self._always for line in with_prompts)
        return max(self._in_order(said, wanted, run), with_prompts if is_answering else [], key=len)

    def _in_order(self, lines: list[Line], wanted: Sequence[str], run: Transcript) -> list[Line]:
        def search(lines: Iterator[Line], texts: Iterable[str]) -> list[Line]:
            found = (next((line for line in lines if self._holds(line, text, run)), None) for text in texts)
            return list(filter(None, takewhile(bool, found)))

        # From the end if all is there, so that an echo is not taken for the answer that follows it.
        found = search(reversed(lines), reversed(wanted))
        return found[::-1] if len(found) == len(wanted) else search(iter(lines), wanted)

    def _holds(self, line: Line, text: str, run: Transcript) -> bool:
        return text in line.text and any(
            self._is_label(f"{line.text[: match.start()]} {line.text[match.end() :]}", run)
            for match in self._matches(line.text, text)
        )

    def _matches(self, said: str, text: str, start: int = 0) -> Iterator[re.Match[str]]:
        matches = re.compile(_BEFORE + re.escape(text) + _AFTER).finditer(said, start)
        return (match for match in matches if not follows(self._denial, plain(said[: match.start()])))

    def _is_label(self, text: str, run: Transcript) -> bool:
        """Whether all its words stand in its source or in the reference's labels, apart from an echo of the input."""
        for echo in sorted(filter(None, echoes(run)), key=len, reverse=True):
            text = re.sub(rf"(?<![^\W_]){re.escape(echo)}(?![^\W_])", " ", text, count=1)
        return self._words.issuperset(_WORD.findall(_LIST_NUMBER.sub("", plain(text))))

    def _is_amid(self, whole: str, wanted: Sequence[str], others: list[Line], run: Transcript) -> bool:
        """Whether the texts are all there, though not each on a line with only a label. A plain echo does not count."""
        position = 0
        for text in wanted:
            if (match := next(self._matches(whole, text, position), None)) is None:
                return False
            position = match.end()
        return any(line.text.strip() not in echoes(run) for line in others) or not others

    def _find_block(self, run: Transcript, wanted: Sequence[str]) -> tuple[int, list[Line]]:
        """How many of the block's first lines it prints one after another, and the lines that stand where it does."""
        lines = [line for line in lines_shown(run) if not line.is_prompt]
        if not wanted:
            return 0, []

        def fit(start: int) -> tuple[int, int, float]:
            here = [line.text for line in lines[start : start + len(wanted)]]
            label = here[0].removesuffix(wanted[0])
            if label != here[0] and has_letters(label) and label[-1] in " :" and self._is_label(label, run):
                here[0] = wanted[0]
            alike = [one == other for one, other in zip_longest(here, wanted)]
            loosely = sum(one.split() == other.split() for one, other in zip(here, wanted, strict=False))
            return [*alike, False].index(False), loosely, _likeness(here[0], wanted[0])

        starts = [start for start, line in enumerate(lines) if line.text == wanted[0] or start < _MOST_COMPARED]
        start = max(starts, key=fit, default=None)
        return (0, []) if start is None else (fit(start)[0], lines[start : start + len(wanted)])


def _less(lines: list[Line], found: list[Line]) -> list[Line]:
    """The lines, with each found one taken out once."""
    rest = list(lines)
    for line in found:
        if line in rest:
            rest.remove(line)
    return rest


def _form(text: str) -> frozenset[str]:
    """What the rows of one table or drawing have in common."""
    return frozenset("0" if letter.isdigit() else letter for letter in text if not letter.isspace())


def _likeness(one: str, other: str) -> float:
    return SequenceMatcher(None, plain(one[:_MOST_COMPARED]), plain(other[:_MOST_COMPARED])).quick_ratio()
