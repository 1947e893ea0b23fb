"""What a run must do besides showing numbers and phrases: its text, its exit status, its files, and asking again."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Literal

from msgspec import Struct

from grader.basis import inferred
from grader.play.compare.files import FileMatcher
from grader.play.compare.flaw import Flaw
from grader.play.compare.labels import Labels
from grader.play.compare.placements import Placement
from grader.play.compare.texts import TextReader
from grader.play.questions import question_of
from grader.run.transcript import Transcript
from grader.text.numbers import Value, masked, values

Aspect = Literal["answers", "text", "block", "silence", "refusals", "status", "files", "created"]
OF_TEXT, OF_FILES = frozenset({"text", "block", "silence"}), frozenset({"files", "created"})
_STARTS_OVER = inferred("After the bad line it goes back to an earlier question, which the handout may allow.")


class Effects(Struct, frozen=True, omit_defaults=True):
    """What the reference did in one run. Of a run that fails, nothing else counts."""

    fails: bool = False
    text: tuple[str, ...] = ()
    block: tuple[str, ...] = ()
    files: tuple[tuple[str, bytes], ...] = ()
    refuses: bool = False  # it shows no number, and the check holds students to that


def effects_of(run: Transcript, labels: Labels, aspects: Collection[Aspect], *, has_numbers: bool) -> Effects:
    if run.status:
        return Effects(fails=True)
    text = labels.text_of(run) if "text" in aspects or "silence" in aspects else ()
    block = labels.block_of(run) if "block" in aspects else ()
    files = run.files if "files" in aspects else tuple((name, b"") for name, _ in run.files)
    return Effects(False, text, block, files, "refusals" in aspects and not has_numbers)


@dataclass(frozen=True)
class EffectMatcher:
    aspects: Collection[Aspect]
    texts: TextReader | None  # only if an aspect needs it
    files: FileMatcher
    is_text_ever_wanted: bool
    answers: dict[str, set[tuple[Value, ...]]] = field(default_factory=dict)  # the numbers in each closing wording

    def learn(self, runs: Sequence[Transcript], effects: Sequence[Effects]) -> None:
        for run, wanted in zip(runs, effects, strict=True):
            if self.texts:
                self.texts.learn(run, self._text(wanted), wanted.block)
            if "refusals" in self.aspects and not (wanted.refuses or wanted.fails):
                self.answers.setdefault(masked(run.turns[-1].text), set()).add(values(run.turns[-1].text))

    def flaw(self, placed: Placement, wanted: Effects, bad_line: int | None) -> Flaw | None:
        """The first difference. `bad_line` is the place of a line that must be asked for again."""
        run = placed.run
        if bad_line is not None and (flaw := _of_asking_again(run, placed.positions[bad_line])):
            return flaw
        if run.ending.broke:
            return Flaw("breaks")
        status = _of_status(run, wanted) if "status" in self.aspects else None
        if wanted.fails or (status and status.kind == "error"):
            return status
        if wanted.refuses and self._is_answer(run):
            return Flaw("answers", found=run.turns[-1].text.strip(), line=run.turns[-1].last_line)
        return self._of_text(run, wanted, bad_line is None) or self._of_files(run, wanted) or status

    def _is_answer(self, run: Transcript) -> bool:
        """Whether it ends in the very words of its answers, with a number of its own. 0 and -1 may stand for none."""
        text = run.turns[-1].text
        alike, typed = self.answers.get(masked(text), ()), values(" ".join((*run.request.args, *run.typed)))
        changing = {each for at, each in enumerate(values(text)) if len({other[at] for other in alike}) > 1}
        return bool(changing.difference(typed)) and changing.isdisjoint((0, -1))

    def _text(self, wanted: Effects) -> Sequence[str]:
        return wanted.text if "text" in self.aspects else ()

    def _of_text(self, run: Transcript, wanted: Effects, is_all: bool) -> Flaw | None:
        if self.texts is None:
            return None
        text, block = self._text(wanted), wanted.block
        flaw = self.texts.text_flaw(run, text) or self.texts.block_flaw(run, block)
        if is_all and "silence" in self.aspects:
            # Where its text or its numbers are judged, those say what is missing.
            is_free = wanted.text and not {"text", "block", "answers"}.isdisjoint(self.aspects)
            flaw = flaw or (
                None if is_free else self.texts.silence_flaw(run, bool(wanted.text), self.is_text_ever_wanted)
            )
        if is_all and ("text" in self.aspects or "block" in self.aspects):
            flaw = flaw or self.texts.extra_flaw(run, text, block)
        return flaw

    def _of_files(self, run: Transcript, wanted: Effects) -> Flaw | None:
        """A file that it was given must end up as the reference leaves it, written or not."""
        if OF_FILES.isdisjoint(self.aspects):
            return None
        given = {name: text.encode() for name, text in run.request.files if text is not None}
        found = given | dict(run.files)
        for name, content in (given | dict(wanted.files)).items():
            if name not in found:
                return Flaw("no file", name, ", ".join(name for name, _ in run.files) or None)
            if "files" in self.aspects and (flaw := self.files.flaw(name, content, found[name])):
                return flaw
        return None


def _of_status(run: Transcript, wanted: Effects) -> Flaw | None:
    line = run.turns[-1].last_line
    if run.ask:
        return Flaw("goes on", "stop with an error" if wanted.fails else "end", line=run.ask.line)
    if bool(run.status) == wanted.fails:
        return None
    return Flaw("no error" if wanted.fails else "error", found=str(run.status), line=line)


def _of_asking_again(run: Transcript, at: int) -> Flaw | None:
    if len(run.typed) <= at:
        return None
    bad, reply = run.typed[at], run.turns[at + 1]
    if reply.ask is None and run.ending.broke:
        return Flaw("breaks", found=bad)
    *earlier, asked, now = ((turn.ask and turn.ask.line, masked(question_of(turn))) for turn in run.turns[: at + 2])
    is_unread = run.typed != run.request.lines
    if now == asked:
        return None
    if now in earlier and (is_unread or run.ending.kind != "exited"):
        return Flaw("takes bad input", found=bad, line=reply.last_line, basis=_STARTS_OVER)
    if is_unread and not run.ending.broke:
        return Flaw("takes bad input", found=bad, place="goes on" if reply.ask else "ends", line=reply.last_line)
    return None
