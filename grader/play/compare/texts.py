"""Whether a student's program prints a text whole and exactly. Its prompts, labels and greetings are free."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import takewhile, zip_longest

from grader.basis import SEEN, inferred
from grader.play.compare.flaw import Flaw
from grader.play.compare.labels import Labels
from grader.play.compare.printed import Line, echoes, lines_shown, replies
from grader.play.compare.wording import Wording, fixed_words, without_echoes, words_in
from grader.play.playable import Playable
from grader.run.transcript import Transcript
from grader.text.normal import has_letters, plain

_AMID = inferred("The right text is there, but among other text that is no fixed label.")
_MENTIONED = inferred("That may be only a part of its wording.")
_MOST_COMPARED = 200  # lines, and characters of each, in the search for the nearest


class TextReader:
    """One program's output, with its wording learned from all its runs."""

    def __init__(self, playable: Playable, runs: Sequence[Transcript], labels: Labels, wanted: Collection[str]) -> None:
        """`wanted` holds every line that any run must print."""
        self._wording = Wording(playable, labels.pieces, wanted)
        self._choices, self._wanted = labels.choices, wanted
        sound = [run for run in runs if not run.ending.broke and not run.status]
        self._always = _shared([{line.text for line in lines_shown(run)} for run in sound])
        self._greetings = _shared([{without_echoes(line.text, run) for line in lines_shown(run)} for run in sound])
        self._answering: Counter[int] = Counter()  # how many answers each source line has printed
        self._beside: Counter[tuple[int, str]] = Counter()  # and how often each word stood beside them
        self._frames: set[tuple[int, str]] = set()  # what each prints around an answer
        self._held: dict[tuple[str, ...], bool] = {}  # each line is looked at many times
        self._words_wanted = words_in(" ".join(wanted))

    def learn(self, run: Transcript, text: Sequence[str], block: Sequence[str]) -> None:
        """Note which source lines print these, so that anything more from them is seen."""
        count, rows = self._find_block(run, block)
        for line, answer in (
            *zip(self._find_text(run, text), text, strict=False),
            *zip(rows[:count], block, strict=False),
        ):
            if line.text and not line.is_prompt:
                self._answering[line.source] += 1
                self._frames.add((line.source, _frame("".join(line.text.rsplit(answer, 1)), run)))
                self._beside.update((line.source, word) for word in words_in(line.text.replace(answer, " ", 1)))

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
        forms = {_form(line) for line in block} - {frozenset("0")}
        repeats = {line.text for line in found if len(found) > 1}
        flaws = []
        for line in (line for line in _less(replies(run), found) if line.text):
            shown, is_always, is_answering = (
                line.text.strip(),
                line.text in self._always,
                line.source in self._answering,
            )
            is_rule = (
                is_always and not any(map(str.isalnum, shown)) and line.text not in self._wanted
            )  # such as a row of stars
            is_alike = is_answering or line.text in repeats or (_form(shown) in forms and not is_rule)
            rivals = [each for each in self._choices if each not in text and self._holds(line, each, run)]
            if shown in rivals or (rivals and not is_always):
                basis = SEEN if shown in rivals or is_answering else _MENTIONED
                flaws.append(Flaw("extra", found=shown, line=line.source, basis=basis))
            elif is_alike and not self._is_remark(line, run):
                flaws.append(Flaw("extra", found=shown, line=line.source, basis=_MENTIONED if is_rule else SEEN))
        return max(flaws, key=lambda flaw: flaw.basis.is_seen, default=None)

    def _is_remark(self, line: Line, run: Transcript) -> bool:
        """Whether it has words of its own, besides those of the answers and of their usual label."""
        if (line.source, _frame(line.text, run)) in self._frames:  # a label whose answer is empty
            return True
        words = fixed_words(line.text, run) - self._words_wanted
        own = {word for word in words if 2 * self._beside[line.source, word] <= self._answering[line.source]}
        return bool(own) and self._wording.has(own)

    def silence_flaw(self, run: Transcript, is_wanted: bool, is_ever_wanted: bool) -> Flaw | None:
        """A reply where none `is_wanted`, or none where one is. If no input wants one, a greeting counts as one."""
        free = self._greetings if is_ever_wanted else set()
        shown = lines_shown(run) if is_wanted else replies(run)
        said = next((line for line in shown if line.text and without_echoes(line.text, run) not in free), None)
        if said and not is_wanted:
            return Flaw("not silent", found=said.text.strip(), line=said.source)
        return Flaw("silent") if is_wanted and not said else None

    def _find_text(self, run: Transcript, wanted: Sequence[str]) -> list[Line]:
        """A line for each text, in order, as far as there is one."""
        shown = lines_shown(run)
        said = [line for line in shown if not line.is_prompt]
        with_prompts = self._in_order(shown, wanted, run)
        # A prompt may hold an answer, as in input(f"Total: {total}. Next? "), if it is not the same in every run.
        is_answering = not any(line.is_prompt and line.text in self._always for line in with_prompts)
        changing = self._in_order([line for line in said if line.text not in self._always], wanted, run)
        return max(changing, self._in_order(said, wanted, run), with_prompts if is_answering else [], key=len)

    def _in_order(self, lines: list[Line], wanted: Sequence[str], run: Transcript) -> list[Line]:
        def search(lines: Iterator[Line], texts: Iterable[str]) -> list[Line]:
            found = (next((line for line in lines if self._holds(line, text, run)), None) for text in texts)
            return list(filter(None, takewhile(bool, found)))

        def label(line: Line) -> object:
            return line.source, frozenset(words_in(line.text) - self._words_wanted)

        # From the end if all is there, so that an echo is not taken for the answer that follows it.
        found = search(reversed(lines), reversed(wanted))
        if len(found) < len(wanted):
            return search(iter(lines), wanted)
        # Where echoes equal the answers, take the lines that are labelled as the last one is.
        if len(labels := dict.fromkeys(map(label, found))) > 1:
            alike = search((line for line in reversed(lines) if label(line) == next(iter(labels))), reversed(wanted))
            found = alike if len(alike) == len(wanted) else found
        return found[::-1]

    def _holds(self, line: Line, text: str, run: Transcript) -> bool:
        if text not in line.text:
            return False
        if (key := (line.text, text, *echoes(run))) not in self._held:
            self._held[key] = self._wording.holds(line.text, text, run)
        return self._held[key]

    def _is_amid(self, whole: str, wanted: Sequence[str], others: list[Line], run: Transcript) -> bool:
        """Whether the texts are all there, though not each on a line with only a label. A plain echo does not count."""
        position = 0
        for text in wanted:
            if (start := next(self._wording.places(whole, text, position), None)) is None:
                return False
            position = start + len(text)
        return any(line.text.strip() not in echoes(run) for line in others) or not others

    def _find_block(self, run: Transcript, wanted: Sequence[str]) -> tuple[int, list[Line]]:
        """How many of the block's first lines it prints one after another, and the lines that stand where it does."""
        lines = [line for line in lines_shown(run) if not line.is_prompt]
        if not wanted:
            return 0, []

        def fit(start: int) -> tuple[bool, int, int, float]:
            here = [line.text for line in lines[start : start + len(wanted)]]
            label = here[0].removesuffix(wanted[0])
            if (
                label != here[0]
                and has_letters(label)
                and label[-1] in " :"
                and self._wording.has(fixed_words(label, run))
            ):
                here[0] = wanted[0]
            alike = [one == other for one, other in zip_longest(here, wanted)]
            loosely = sum(one.split() == other.split() for one, other in zip(here, wanted, strict=False))
            return all(alike), loosely, [*alike, False].index(False), _likeness(here[0], wanted[0])

        starts = [start for start, line in enumerate(lines) if line.text == wanted[0] or start < _MOST_COMPARED]
        start = max(starts, key=fit, default=None)
        return (0, []) if start is None else (fit(start)[2], lines[start : start + len(wanted)])


def _frame(text: str, run: Transcript) -> str:
    return "".join(without_echoes(text, run, "\0").split())


def _shared(sets: list[set[str]]) -> set[str]:
    return set.intersection(*sets) if len(sets) > 1 else set()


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
