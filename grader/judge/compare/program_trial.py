"""Judging a student's program against what the reference shows."""

import ast
from collections.abc import Sequence
from dataclasses import dataclass, replace

from grader.judge.accidents import accident
from grader.judge.compare.conversation import converse
from grader.judge.compare.matching import Matcher, listed, said_phrases, spelled
from grader.judge.compare.programs import Case, Expected, Reading, lines_of
from grader.judge.compare.reference import reference_program
from grader.judge.compare.shapes import Shape, Values
from grader.judge.compare.shown import Item, Phrases, items_of, without_wording
from grader.judge.compare.shrink import shrink
from grader.judge.finding import Finding, failed, passed, review
from grader.judge.work import Work
from grader.run.request import Request
from grader.run.session import Session
from grader.run.transcript import Transcript

# Two right programs can round a tie such as 2.675 apart. Cutting digits off differs on about half of all inputs.
MOST_TIES = 0.2


@dataclass(frozen=True)
class ProgramTrial:
    work: Work
    shapes: tuple[Shape, ...]
    phrases: Phrases
    matcher: Matcher

    def judge(self, expected: Expected) -> Finding:
        cases = [self._narrowed(case) for case in expected.cases]
        runs = []
        for case in cases:
            runs.append(converse(self.work, case.lines))
            if runs[-1].ending.kind == "limit":
                return self._finding(case, runs[-1], [])
        cleaned = without_wording(runs, self.phrases)
        fixed_phrases = self._fixed_phrases(runs, cleaned, cases)
        doubtful = [n for n, case in enumerate(cases) if not self._shows(runs[n], cleaned[n], case, fixed_phrases)]
        lenient = replace(self, matcher=replace(self.matcher, slack=1))
        wrong = [n for n in doubtful if not self._passes(runs[n], cases[n], fixed_phrases)]
        far_off = [n for n in wrong if not lenient._passes(runs[n], cases[n], fixed_phrases)]
        if far_off or len(wrong) > max(MOST_TIES * len(cases), 1):
            trial, first = (lenient, far_off[0]) if far_off else (self, wrong[0])
            if all(run.ending.kind == "waiting" for run in runs) and not any(cleaned):
                return review("Your program asks for more input than the handout describes.", game=runs[first])
            case = trial._shrunk(cases[first], expected.reading, fixed_phrases)
            return trial._finding(case, converse(self.work, case.lines), fixed_phrases)
        only_echoed = [n for n in doubtful if n not in wrong]
        if only_echoed and len(cases) > 1 and len({case.showing for case in cases}) > 1:
            message = "The right answer appears only where your program repeats its input, so a person will read this."
            return review(message, game=runs[only_echoed[0]])
        return passed()

    def _narrowed(self, case: Case) -> Case:
        return Case(case.lines, self.matcher.wanted(case.showing), case.values)

    def _fixed_phrases(self, runs: list[Transcript], cleaned: list[list[Item]], cases: list[Case]) -> list[Item]:
        """The key phrases that are only wording here, such as those of a title."""
        kept = {(item.slot, item.round) for item in cleaned[0]}
        always = set.intersection(*(set(case.showing.phrases) for case in cases))
        items = items_of(runs[0], self.phrases)
        return [
            each
            for each in items
            if each.is_phrase and (each.slot, each.round) not in kept and each.value not in always
        ]

    def _items(self, run: Transcript, fixed_phrases: Sequence[Item], grouped: bool = True) -> list[Item]:
        skip = {(fixed.slot, fixed.round) for fixed in fixed_phrases}
        return [item for item in items_of(run, self.phrases, grouped=grouped) if (item.slot, item.round) not in skip]

    def _shows(self, run: Transcript, items: list[Item], case: Case, fixed_phrases: Sequence[Item]) -> bool:
        if run.ending.broke:
            return False
        if self.matcher.shows(items, case.showing):
            return True
        # 100,200 may be two numbers.
        apart = self._items(run, fixed_phrases, grouped=False)
        return len(apart) > len(self._items(run, fixed_phrases)) and self.matcher.shows(apart, case.showing)

    def _passes(self, run: Transcript, case: Case, fixed_phrases: Sequence[Item]) -> bool:
        return self._shows(run, self._items(run, fixed_phrases), case, fixed_phrases)

    def _shrunk(self, wrong: Case, reading: Reading, fixed_phrases: Sequence[Item]) -> Case:
        """Without the reference, the smallest recorded input that fails has to do."""
        program = reference_program(self.work)
        if program is None or not wrong.values:
            return wrong
        known: dict[str, Case | None] = self.work.assignment.memo.setdefault((self.work.spec.id, "shrinking"), {})
        smallest = wrong

        def first_failing(candidates: list[Values]) -> Values | None:
            nonlocal smallest
            for values in candidates:
                if (text := repr(values)) not in known:
                    model = reference.run(Request(lines_of(self.shapes, values)))
                    answer = self._narrowed(Case(model.typed, reading.showing(model, self.phrases), text))
                    known[text] = answer if model.ending.kind == "exited" else None
                if (case := known[text]) and not self._passes(
                    run := converse(self.work, case.lines), case, fixed_phrases
                ):
                    smallest = case
                    return None if run.ending.kind == "limit" else values
            return None

        with Session(program) as reference:
            shrink(self.shapes, ast.literal_eval(wrong.values), first_failing)
        return smallest

    def _finding(self, case: Case, run: Transcript, fixed_phrases: Sequence[Item]) -> Finding:
        given = (
            f"on the input {listed([line or '(an empty line)' for line in case.lines])}" if case.lines else "when run"
        )
        if run.ending.broke:
            return accident(run, given)
        items = self._items(run, fixed_phrases)
        fact, said = self.matcher.missing(items, case.showing), said_phrases(items)
        start = given[0].upper() + given[1:]
        if fact is None:
            wanted, found = (listed([f'"{each}"' for each in sorted(side)]) for side in (case.showing.phrases, said))
            found = f"It says {found}." if said else "It does not."
            message = f"{start}, your program should say {wanted}. {found}"
            if not case.showing.phrases:
                message = f"{start}, your program says {listed([repr(each) for each in sorted(said)])}, but should not."
            blamed = [item for item in items if item.is_phrase and item.value not in case.showing.phrases]
            mistake = f"say the wrong thing {given}"
        else:
            wanted = listed([spelled(each) for each in case.showing.numbers])
            blamed = [item for item in items if not item.is_phrase and item.turn == len(run.turns) - 1]
            if replace(self.matcher, any_order=True).missing(items, case.showing) is None:
                message, mistake = f"{start}, your program should show {wanted} in that order.", "mix up the order"
            else:
                found = listed([item.text for item in blamed]) if blamed else "no number"
                message = f"{start}, your program should show {wanted}. It shows {found}."
                mistake = f"do not show {spelled(fact)} {given}"
            blamed = self._nearest(blamed, case)
        if run.ending.kind == "waiting":
            message += " It is still asking for input."
        return failed(message, game=run, line=blamed[0].line if blamed else None, mistake=mistake)

    def _nearest(self, items: list[Item], case: Case) -> list[Item]:
        """The item to blame, if its place leaves no doubt."""
        if self.matcher.answers and len(self.matcher.answers) == 1 and len({item.line for item in items}) > 1:
            return []
        unexplained = [item for item in items if not any(self.matcher.equals(item, f) for f in case.showing.numbers)]
        return unexplained if len({item.line for item in unexplained}) == 1 else []
