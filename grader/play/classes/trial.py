"""Finding the shortest sequence in which a student's class does not do what the reference's does."""

import ast
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice
from typing import NamedTuple

from msgspec.structs import replace

from grader.errors import Undecided
from grader.play.classes.expected import ExpectedLines, answer_again, freed, rounded_lines
from grader.play.classes.lines import INIT, Interface, Line, Lines
from grader.play.classes.shrinking import moves_of, of_moves, shrink_lines
from grader.play.compare.calls import CallResult, answer_of, loading_steps
from grader.play.compare.functions import Likeness, doubt_late_name
from grader.play.compare.reference import Reference
from grader.play.compare.rounding import ONLY_ROUNDING, if_needed, other_roundings
from grader.play.playable import Playable
from grader.run.program import Program
from grader.run.request import Enter, Request
from grader.run.reuse import can_reuse_worker
from grader.run.session import Session
from grader.run.transcript import Outcome, Transcript

BATCH = 25  # sequences that are run before any is judged


class WrongLine(NamedTuple):
    lines: Lines  # the last is the wrong one
    run: Transcript
    is_shared: bool  # whether its object is right for as long as there is no other
    unshrunk: "WrongLine | None" = None  # the sequence as every student meets it

    @property
    def found(self) -> CallResult:
        return answer_of("", self.run.outcomes[-1], "")


@dataclass(frozen=True)
class ClassTrial:
    playable: Playable
    reference: Reference
    interface: Interface
    expected: ExpectedLines
    tolerance: float

    def wrong_line(self) -> WrongLine | None:
        """Raises Undecided if some value needs a person, and none is plainly wrong."""
        doubts: list[Undecided] = []
        rounded = if_needed(self.reference, rounded_lines, self._sequences)
        lines = self._shortest_wrong(self.expected.drawn, doubts, rounded)
        is_drawn = lines is not None
        if (lines := lines or self._shortest_wrong(self.expected.listed, doubts, rounded)) is None:
            if doubts:
                raise doubts[0]
            return None
        unshrunk = WrongLine(lines, self._run(lines), False)
        doubt_late_name(self._program, unshrunk.run)
        if self.expected.shares and self._is_used_on_import():
            raise Undecided(
                f"Your file uses {self.interface.name} as it is imported, which may change what later objects get. "
                'Move your own trials under `if __name__ == "__main__":`.'
            )
        if not self._is_endless(lines):
            lines = self._without_needless(lines)
            if is_drawn:
                search = shrink_lines(self.interface)
                lines = self.reference.shrunk_by(
                    search, (repr(moves_of(lines)), lines), self._expect, self._first_wrong
                )
        alone = None if self.expected.shares else _without_strangers(lines)
        is_shared = alone is not None and len(alone) < len(lines) and self._first_wrong([alone]) is None
        return WrongLine(lines, self._run(lines), is_shared, unshrunk)

    def kinds_right(self) -> tuple[int, int]:
        """In how many kinds of case it is seen to be right and never wrong, and how many kinds there are."""
        sequences = self._sequences
        right, wrong = set(), set()
        for lines, index in self._judged(sequences, []):
            kinds = [line.kind for line in lines[: None if index is None else index + 1] if line.is_call]
            if index is not None:
                wrong.add(kinds.pop())
            right.update(kinds)
        return len(right - wrong), len({line.kind for line in chain(*sequences) if line.is_call})

    @property
    def _sequences(self) -> tuple[Lines, ...]:
        return (*self.expected.drawn, *self.expected.listed)

    def _shortest_wrong(
        self, sequences: Sequence[Lines], doubts: list[Undecided], rounded: Callable[[], dict[int, int]]
    ) -> Lines | None:
        """The first wrong sequence, up to its wrong line. The shortest come first."""
        for whole, at in self._judged(sequences, doubts):
            if at is None:
                continue
            lines, is_sound = whole[: at + 1], at < rounded().get(self._sequences.index(whole), len(whole))
            if self._is_endless(lines) or (is_sound and not self._is_by_rounding(lines)):
                return lines
            calls = "; ".join(line.text for line in _without_readings(lines))
            doubts.append(Undecided(f"After {calls}, your class {ONLY_ROUNDING}"))
        return None

    def _first_wrong(self, sequences: list[Lines]) -> tuple[Lines, bool] | None:
        """The first that is wrong in its last line and no sooner, and whether it takes too long to go on."""
        found = next((lines for lines, at in self._judged(sequences, []) if at == len(lines) - 1), None)
        return (found, self._is_endless(found)) if found else None

    def _judged(self, sequences: Sequence[Lines], doubts: list[Undecided]) -> Iterator[tuple[Lines, int | None]]:
        """Each sequence with the index of its first wrong line, worked out as it is read."""
        done, size = 0, 1  # the first may be endless
        while batch := sequences[done : done + size]:
            right = self._right_together(batch)
            self.playable.session.run_many([self._request(lines) for lines in batch if lines not in right])
            for lines in batch:
                pairs = enumerate(zip(lines, () if lines in right else self._outcomes(lines), strict=False))
                yield lines, next((at for at, pair in pairs if not self._is_right(*pair, doubts)), None)
            done, size = done + size, min(2 * size, BATCH)

    def _right_together(self, batch: Sequence[Lines]) -> set[Lines]:
        """The sequences that are plainly right in one run of them all, where each run would cost a process."""
        if len(batch) == 1 or not self._is_worth_joining:
            return set()
        steps = tuple(step for lines in batch for step in self._request(lines).steps)
        left = iter(self.playable.session.run(Request(steps=steps)).outcomes)
        right, loading = set(), len(loading_steps(self._program))
        for lines in batch:
            outcomes, doubts = list(islice(left, loading, loading + len(lines))), list[Undecided]()
            if self._are_right(lines, outcomes, doubts) and not doubts:
                right.add(lines)
        return right

    @cached_property
    def _is_worth_joining(self) -> bool:
        """Each sequence loads the file anew, but not the modules that it imports."""
        return not self._program.modules and not can_reuse_worker(self._program)

    def _are_right(self, lines: Lines, outcomes: Sequence[Outcome], doubts: list[Undecided]) -> bool:
        pairs = zip(lines, outcomes, strict=False)
        return len(outcomes) == len(lines) and all(self._is_right(*pair, doubts) for pair in pairs)

    def _is_right(self, line: Line, outcome: Outcome, doubts: list[Undecided]) -> bool:
        if line.error or not outcome.value:
            return outcome.value == f"raises {line.error}"
        if not line.value or (line.value, line.attributes) == (outcome.value, outcome.attributes or ""):
            return True
        case = CallResult("", line.value, attributes=line.attributes)
        try:
            return Likeness(line.text, self.tolerance).same_result(case, answer_of("", outcome, ""))
        except Undecided as doubt:
            doubts.append(doubt)
            return True

    def _request(self, lines: Lines) -> Request:
        entered = (Enter(True, line.text, line.error, not line.value) for line in lines)
        return Request(steps=(*loading_steps(self._program), *entered))

    def _run(self, lines: Lines) -> Transcript:
        return self.playable.session.run(self._request(lines))

    def _outcomes(self, lines: Lines) -> Sequence[Outcome]:
        loading = len(loading_steps(self._program))
        if outcomes := self._run(lines).outcomes[loading:]:
            return outcomes
        # The worker died, and took the record of the whole run with it.
        outcomes = ()
        for end in range(1, len(lines) + 1):
            run = self._run(lines[:end])
            if len(run.outcomes) <= loading:
                return (*outcomes, run.outcomes[-1])
            outcomes = run.outcomes[loading:]
        return outcomes

    @property
    def _program(self) -> Program:
        return self.playable.session.program

    def _is_endless(self, lines: Lines) -> bool:
        """Whether it breaks a limit that is slow to reach again."""
        ending = self._run(lines).ending
        return ending.kind == "limit" and ending.error not in ("steps", "output")

    def _is_by_rounding(self, lines: Lines) -> bool:
        """Whether the lines are right once floats are not rounded, or ties are rounded another way."""
        copies = other_roundings(self.playable.session, [line.text for line in lines])
        runs, loading = [copy.run(self._request(lines)) for copy in copies], len(loading_steps(self._program))
        return any(self._are_right(lines, run.outcomes[loading:], []) for run in runs)

    def _is_used_on_import(self) -> bool:
        run = self.playable.session.run(replace(self._request(()), trace=True))
        ran = {line for outcome in run.outcomes for line in outcome.lines_run}
        placed = self._program.placed_nodes(leaving_out=self._program.support)
        methods = [(node, line) for node, line in placed if isinstance(node, ast.FunctionDef) and node.args.args]
        return any(line + each.lineno - node.lineno in ran for node, line in methods for each in node.body)

    def _without_needless(self, lines: Lines) -> Lines:
        """Leave out what cannot change the reference's answers. This needs no reference, so it works in a kit."""
        cuts: list[Callable[[Lines], Lines | None]] = [_without_readings]
        for cut in cuts if self.expected.shares else [*cuts, _without_strangers]:
            if (shorter := cut(lines)) and self._first_wrong([shorter]):
                lines = shorter
        return lines

    def _expect(self, session: Session, texts: list[str]) -> list[Lines | None]:
        answered = answer_again(session, [of_moves(ast.literal_eval(text)) for text in texts])
        return [lines and freed(lines, self.expected.procedures) for lines in answered]


def _without_readings(lines: Lines) -> Lines:
    return (*(line for line in lines[:-1] if line.is_call), lines[-1])


def _without_strangers(lines: Lines) -> Lines | None:
    """The lines without the objects that never meet those of the last line."""
    variables = {line.assigns for line in lines}
    used = [variables.intersection(line.names) for line in lines]
    if not all(names or line.member == INIT for names, line in zip(used, lines, strict=True)):
        return None  # a listed line, such as an import, that may matter to any
    related = set(used[-1])
    for names in used * len(variables):
        if names & related:
            related |= names
    return (*(line for line, names in zip(lines[:-1], used, strict=False) if names & related), lines[-1])
