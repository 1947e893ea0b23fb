"""The bad inputs that a solution sees and refuses: by asking again, with an error, or with a verdict of its own."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from grader.assignment.inputs import size
from grader.authoring.draft.dialogue import Dialogue
from grader.authoring.draft.forms import OTHER
from grader.authoring.draft.output import is_complaint
from grader.authoring.draft.search import covering, has_ended, lines_run, near_misses, watched
from grader.authoring.draft.solution import Solution
from grader.play.compare.printed import literals
from grader.run.transcript import Transcript
from grader.text.numbers import as_number


class Refusals:
    def __init__(self, solution: Solution, dialogue: Dialogue, sound: Sequence[Transcript]) -> None:
        self._solution, self._session, self._dialogue = solution, solution.session, dialogue
        self._reached = lines_run(sound)
        self.asked_again: dict[str, Transcript] = {}
        self.runs: list[Transcript] = []  # in which it refuses in another way
        nonsense = self._with(sound[0], 0, OTHER)
        taken = [run for run in sound if not run.same_as(nonsense)] or sound
        # An everyday input of each layout, such as 3/4 or 3 of 4, is spoilt in each way.
        layouts = {
            re.sub(r"[^\W\d]+|(\d+)", _kind, "".join(run.typed[:1])): run for run in taken[: len(taken) // 2 + 1]
        }
        for run in sorted(layouts.values(), key=lambda run: size(run.typed))[:2]:
            places = {
                self._solution.flow.question(turn.ask): at
                for at, turn in list(enumerate(run.turns[:-1]))[::-1]
                if turn.ask
            }
            for at in sorted(places.values()):
                self._spoil(run, at)
        self.runs += covering(self._with_unknown_words(sound), [*sound, *self.runs], 3)

    def _spoil(self, run: Transcript, at: int) -> None:
        program = self._session.program
        spoilt = near_misses(run.typed[at], program, may_divide="ZeroDivisionError" in program.names)
        ask = run.turns[at].ask
        if ask and run.typed[at].isdigit() and run.typed[at] in self._solution.flow.question(ask).words():
            spoilt = iter([["99"]])  # the number of a menu's entry, which a right program may convert
        given = [sample.lines for sample in self._solution.samples if len(sample.lines) == 1]
        before = dict(self.asked_again)
        for tries in (*spoilt, sorted(self._dialogue.refused, key=size), *given):
            if not any(self._asks_again(run, at, bad) for bad in tries):
                self.runs += [each for each in (self._refused(run, at, bad) for bad in tries) if each][:1]

        # To pass over a word for a number in silence, with no other rule, is a habit of the solution's author.
        new = {bad: each for bad, each in self.asked_again.items() if bad not in before}
        is_silent = not any(each.turns[at + 1].printed for each in new.values())
        is_asked = re.search(r"(?i)again|re-?prompt", self._solution.handout) or self._solution.examples
        if as_number(run.typed[at]) is not None and new.keys() <= {OTHER, "2.5"} and is_silent and not is_asked:
            self.asked_again = before

    def _with(self, run: Transcript, at: int, *lines: str) -> Transcript:
        """The run with these lines in place of one."""
        request = replace(run.request, lines=(*run.typed[:at], *lines, *run.typed[at + 1 :]))
        return watched(self._session, [request])[0]

    def _asks_again(self, plain: Transcript, at: int, bad: str) -> bool:
        run, ask = self._with(plain, at, bad, plain.typed[at]), plain.turns[at].ask
        is_same = (run.ending, run.turns[-1].text, run.files) == (plain.ending, plain.turns[-1].text, plain.files)
        if not (ask and is_same and run.typed == run.request.lines):
            return False
        said = [piece.text.strip() for piece in run.turns[at + 1].printed]
        if self._solution.flow.question(ask) in self._dialogue.items:  # an item may just happen to add nothing
            is_refused = any(map(is_complaint, said)) or not (said or self._reached >= lines_run([run]))
        else:
            is_refused = all(is_complaint(text) or text in literals(self._session.program) for text in said)
        self.asked_again |= {bad: run} if is_refused else {}
        return is_refused

    def _refused(self, plain: Transcript, at: int, bad: str) -> Transcript | None:
        run = self._with(plain, at, bad)
        if not has_ended(run) or run.text == plain.text:
            return None
        is_judged = "parts" in str(self._dialogue.inputs) and run.same_as(self._with(plain, at, OTHER))
        # Where it stops before its last question, a right program may ask that first.
        is_whole = run.typed == run.request.lines
        is_told = is_whole and is_complaint(run.turns[-1].text) and not is_complaint(plain.turns[-1].text)
        return run if run.status or (len(plain.typed) == 1 and is_judged) or is_told else None

    def _with_unknown_words(self, sound: Sequence[Transcript]) -> list[Transcript]:
        """They are fair only where they reach a line of their own."""
        runs = [
            self._with(run, at, each)
            for run in sound[:: len(sound) // 4 + 1]
            for at, line in enumerate(run.typed[:6])
            if as_number(line) is None
            for each in (OTHER, *(line.replace(word, OTHER) for word in re.findall(r"[^\W\d]+", line)[-2:]))
        ]
        whole = (run for run in runs if has_ended(run) and (run.status or run.typed == run.request.lines))
        return [run for run in whole if not self._reached >= lines_run([run])]


def _kind(match: re.Match[str]) -> str:
    return "0" if match[1] else "a"
