"""The lines that a solution reads, in order: its questions, menus and loops, found by answering them."""

import ast
import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import product
from typing import Any, NamedTuple

from msgspec.structs import replace

from grader.authoring.draft.entries import either, entry_of, narrowed, shape_of, unique, values_of, without
from grader.authoring.draft.flow import Flow
from grader.authoring.draft.forms import OTHER, form_of
from grader.authoring.draft.rubric import Entry
from grader.authoring.draft.search import lines_run, watched
from grader.authoring.draft.uses import Uses
from grader.play.compare.drawing import constants_of
from grader.play.playable import Playable
from grader.play.questions import Lines, sought_answers
from grader.run.request import Request
from grader.run.session import Session
from grader.run.transcript import Transcript
from grader.text.numbers import as_number, numbers

MOST_ROUNDS = 40
MOST_QUESTIONS = 150  # that are tried, in all
MOST_CELLS = 200  # of a data file, that are tried as answers
MOST_KEYS = 8  # and of those, that are kept
_USUAL = 3  # the number that is typed to go on, which shows a loop that it counts


class Way(NamedTuple):
    """One way through some questions."""

    entries: list[Entry]
    lines: Lines  # that go this way, from the start of the program
    end: Uses | None  # the earlier question to which it leads back
    firsts: Sequence[Any] = ()  # the answers to its first question


class Dialogue:
    def __init__(self, session: Session, flow: Flow, base: Request, data: str) -> None:
        """`data` is the text of the files that the solution reads."""
        self._session, self._flow, self._base = session, flow, base
        self._cells, self._looked_up = _cells_of(data), set[Uses]()
        self._constants = tuple(sorted(constants_of(session.program)))
        self._written = {node.value for node in session.program.nodes if isinstance(node, ast.Constant)}
        self._tried = 0
        self.eof = False
        self.items: set[Uses] = set()  # the questions that read a list
        self.refused: list[str] = []  # of the right form, and yet asked for again
        ways = _merged(self._ways((), ()))
        self.inputs = ways[0].entries if ways else None

    def _run(self, lines: Lines, *, eof: bool = False) -> Transcript:
        return self._session.run(replace(self._base, lines=lines, eof=eof))

    def _question(self, lines: Lines) -> Uses | None:
        return self._flow.question(ask) if (ask := self._run(lines).ask) else None

    def _ways(self, lines: Lines, earlier: tuple[Uses, ...]) -> list[Way]:
        here = self._question(lines)
        if here is None or here in earlier:
            return [] if self._run(lines).ending.broke else [Way([], lines, here)]
        self._tried += 1
        if self._tried > MOST_QUESTIONS:
            return []
        # Within a menu or after a list, a free text is short, so that it can name an earlier item.
        form = self._form(here, lines, is_item=not (here.words() or self.items.isdisjoint(earlier)))
        ways = self._answered(form, lines, (*earlier, here))
        if not any(way.end is here for way in ways):
            return _merged(ways)
        if self._is_asked_again(ways, here, lines):
            self.refused += [str(each) for way in ways if way.end is here for each in way.firsts]
            return _merged([way for way in ways if way.end is not here])
        self.items.add(here)
        return self._loop(self._form(here, lines, is_item=True), lines, (*earlier, here))

    def _form(self, here: Uses, lines: Lines, *, is_item: bool) -> Entry:
        if not any(here.met.values()) and not here.splits and not here.inner:  # its source may have hidden them
            sought = sought_answers(Playable(self._session, setting=self._base), self._run(lines))
            here.meet("equals", [word for word in sought if as_number(word) is None and word in self._written])
        if here not in self._looked_up and not (here.splits or here.calls & {"int", "float", "opened", "written"}):
            self._looked_up.add(here)
            here.meet("equals", self._keys(lines))
        form = form_of(here, is_alone=len(set(self._flow.questions.values())) == 1, is_item=is_item)
        shape = shape_of(form)
        runs = (self._run((*lines, *shape.typed(value))) for value in values_of(shape, 12, self._constants))
        if all(run.ending.broke for run in runs):
            return {"choice": here.words("sample")} if here.words("sample") else {"int": [1, 100]}
        return form

    def _keys(self, lines: Lines) -> list[str]:
        """The words of the data on which the solution does something else than on a strange word, first to last."""
        words = [OTHER, *self._cells] if self._cells else []
        runs = watched(self._session, [replace(self._base, lines=(*lines, word)) for word in words])
        found = [
            word
            for word, run in zip(words, runs, strict=True)
            if not run.ending.broke
            and (lines_run([run]), run.text.lower())
            != (lines_run(runs[:1]), runs[0].text.lower().replace(OTHER, word.lower()))
        ]
        return unique([*found[:: len(found) // MOST_KEYS + 1], *found[-1:]])

    def _answered(self, form: Entry, lines: Lines, earlier: tuple[Uses, ...], but: Sequence[Any] = ()) -> list[Way]:
        """The ways on from a question: one for each question that can come next."""
        shape = shape_of(form)
        values = [each for each in (_USUAL, *range(1, 14)) if shape.fits(each)] + values_of(shape, 12, self._constants)
        nexts: dict[Uses | None, list[Any]] = defaultdict(list)
        for value in (value for value in values if value not in but):
            if not self._run(typed := (*lines, *shape.typed(value))).ending.broke:
                nexts[self._question(typed)].append(value)
        found = []
        for group in nexts.values():
            entry = form if len(group) == len(values) else entry_of(narrowed(shape, group) or shape)
            onward = (self._ways((*lines, *shape.typed(value)), earlier) for value in (group[0], *group[-2:]))
            for way in next(filter(None, onward), []):
                head, *rest = way.entries or [{}]
                is_count = group[0] == _USUAL == head.get("length") and "list" in head
                entries = [{**head, "length": [1, 6], "counted": True}, *rest] if is_count else [entry, *way.entries]
                found.append(Way(entries, way.lines, way.end, group))
        return found

    def _is_asked_again(self, ways: list[Way], here: Uses, lines: Lines) -> bool:
        """Whether the answers that lead back to a question are refused, and not the items of a list."""
        onward = next((way for way in ways if way.end is not here), None)
        back = [way for way in ways if way.end is here]
        if onward is None or any(len(way.entries) > 1 for way in back):
            return False
        rest, wanted = onward.lines[len(lines) :], self._run(onward.lines)
        answers = [line for way in back for each in way.firsts for line in shape_of(way.entries[0]).typed(each)]
        runs = {answer: self._run((*lines, answer, *rest)) for answer in answers}
        if any(run.turns[-1].text != wanted.turns[-1].text or run.files != wanted.files for run in runs.values()):
            return False
        replies = {run.turns[len(lines) + 1].text.replace(answer, "") for answer, run in runs.items()}
        return len(replies) == 1 or len({str(each).lower() for each in onward.firsts}) > 3

    def _loop(self, form: Entry, lines: Lines, earlier: tuple[Uses, ...]) -> list[Way]:
        here = earlier[-1]
        rounds = [way for way in self._answered(form, lines, earlier) if way.end is here]
        if not rounds:
            return []
        whole = _merged(rounds)[0]
        item = without(_as_one(whole.entries), here.numbers("equals"))
        items: Entry = {"list": item, "length": [1, 6]}
        if self._run(whole.lines, eof=True).ending.kind == "exited" and self._session.program.names & {
            "EOFError",
            "stdin",
        }:
            self.eof = True
            return [Way([items], whole.lines, None)]
        staying = [each for way in rounds if len(way.entries) == 1 for each in way.firsts]
        staying += [each for way in rounds for each in way.firsts if "choice" in way.entries[0] and len(rounds) > 1]
        turns = [(*lines, *shape_of(item).typed(value))[len(lines) :] for value in values_of(shape_of(item))]
        counts = {turn: self._rounds(lines, turn, here) for turn in turns}
        if len(set(counts.values())) > 1 or MOST_ROUNDS in counts.values():
            for stop in (form, {"choice": [""]}):
                ends = [way for way in self._answered(stop, whole.lines, earlier, staying) if way.end is not here]
                if ends:
                    shown = [{"choice": [each]} for each in self._showing(rounds, lines, turns)]
                    return [way._replace(entries=[items, *shown, *way.entries]) for way in _merged(ends)]
        turn = min(counts, key=counts.__getitem__)
        if (count := counts[turn]) == MOST_ROUNDS:
            return []
        entries = [{"list": item, "length": count}]
        if len(set(counts.values())) > 1:  # it goes on until enough has been typed
            last = _as_one([{"choice": [line]} for line in turn])
            entries = [{"list": item, "length": [0, 8]}, {"list": last, "length": count}]
        return [
            way._replace(entries=[*entries, *way.entries]) for way in self._ways(lines + turn * count, earlier[:-1])
        ]

    def _showing(self, rounds: list[Way], lines: Lines, turns: list[Lines]) -> list[Any]:
        """The entries of a menu that only show what the others have done. Typed last, they let no step go unseen."""
        bare = [each for way in rounds if len(way.entries) == 1 for each in way.entries[0].get("choice", ())]
        found: dict[str, Any] = {}
        for entry, busy in product(bare, turns):
            runs = [self._run((*lines, *before, str(entry))) for before in ((), busy, (*busy, str(entry)))]
            fresh, used, again = (run.turns[-1].text for run in runs)
            if all(run.ask for run in runs) and fresh != used == again and runs[0].ask == runs[1].ask:
                found.setdefault(str(entry).lower(), entry)
        return list(found.values())[:2]

    def _rounds(self, lines: Lines, turn: Lines, here: Uses) -> int:
        """How often it takes the same lines before it goes on."""
        run = self._run(lines + turn * MOST_ROUNDS)
        asks = [each.ask for each in run.turns[len(lines) :: len(turn)]]
        return [*(bool(ask and self._flow.question(ask) is here) for ask in asks[:MOST_ROUNDS]), False].index(False)


def _cells_of(data: str) -> list[str]:
    """The fields of a table or the texts of JSON, and the words of any that are long."""
    cells = [each.strip() for each in re.split(r"""[\n\t,;:=|"{}\[\]]""", data)]
    pieces = (cell.split() if cell.count(" ") > 2 or numbers(cell) else [cell] for cell in cells)
    found = unique(each for texts in pieces for each in texts if each[:1].isalpha() and each.isprintable())
    return found[:: len(found) // MOST_CELLS + 1]


def _as_one(entries: list[Entry]) -> Entry:
    return entries[0] if len(entries) == 1 else {"tuple": entries}


def _merged(ways: list[Way]) -> list[Way]:
    """One for each place at which they end."""
    by_end: dict[Uses | None, list[Way]] = defaultdict(list)
    for way in ways:
        by_end[way.end].append(way)
    return [
        first._replace(entries=[either([_as_one(way.entries) for way in (first, *others)])]) if others else first
        for first, *others in by_end.values()
    ]
