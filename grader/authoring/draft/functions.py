"""Drafting a rubric for functions: what each takes is found from what it does with it, and by trying it."""

import ast
import re
from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice, pairwise, product

from grader.assignment.inputs import Values
from grader.authoring.draft.accidents import in_order
from grader.authoring.draft.arguments import likeliest_forms, samples_of
from grader.authoring.draft.entries import shape_of, unique
from grader.authoring.draft.patterns import has_leading_zero
from grader.authoring.draft.rubric import Draft, Entry
from grader.authoring.draft.search import covering, decided_by_rounding, lines_run, near_misses, searched, watched
from grader.authoring.draft.solution import Solution
from grader.errors import RubricFault
from grader.play.compare.calls import arguments_of, loading_steps
from grader.play.compare.drawing import constants_of, draw_inputs
from grader.run.request import Call, Request
from grader.run.transcript import Transcript
from grader.syntax.query import called_name, mentioned, reached_from

COUNT = 100
MOST_TRIALS = 120
MOST_EXAMPLES = 16
_EMPTY = ("0", "0.0", "''", "[]", "()", "{}")


def public_functions(solution: Solution) -> list[ast.FunctionDef]:
    """Those that a handout names, or else those that are no helpers of the others."""
    body = solution.session.program.source.tree.body
    defined = [node for node in body if isinstance(node, ast.FunctionDef) and not re.match("_|main$|test", node.name)]
    used = {name for node in defined for name in mentioned(ast.walk(node)) - {node.name}}
    return [node for node in defined if solution.names(node.name)] or [
        node for node in defined if node.name not in used
    ]


def draft_functions(solution: Solution, definitions: Sequence[ast.FunctionDef]) -> Draft | None:
    draft = Draft("a set of functions", {})
    stubs = []
    for definition in definitions:
        if entry := (function := _Function(solution, definition)).entry():
            draft.reached |= function.reached
            draft.checks[definition.name] = entry
            summary = (ast.get_docstring(definition) or "Say here what it does.").partition("\n")[0]
            signature = f"{definition.name}({ast.unparse(definition.args)})"
            draft.rules.append(f"`{signature}`: {summary}")
            stubs.append(f"def {signature}:\n    {ast.unparse(ast.Module([ast.Expr(ast.Constant(summary))], []))}\n")
    draft.template = "\n\n".join(stubs)
    return draft if draft.checks else None


class _Function:
    def __init__(self, solution: Solution, definition: ast.FunctionDef) -> None:
        self.solution, self.definition, self.session = solution, definition, solution.session
        self.nodes = reached_from(definition.name, self.session.program.nodes)
        self.reached: set[int] = set()
        self.raises = [node for node in self.nodes if isinstance(node, ast.Raise)]

    def _request(self, values: Values) -> Request:
        call = Call(function=self.definition.name, arguments=repr(values))
        return Request(steps=(*loading_steps(self.session.program), call))

    def _calls(self, inputs: Sequence[Values]) -> list[Transcript]:
        return watched(self.session, list(map(self._request, inputs)))

    def _is_meant(self, run: Transcript) -> bool:
        """Whether it returned, or raised a kind of exception that it raises on purpose."""
        kinds = {called_name(node.exc) or getattr(node.exc, "id", "") for node in self.raises}
        return _returned(run) or (run.ending.kind == "crashed" and run.ending.error in kinds)

    def _forms(self) -> list[Entry] | None:
        """The likeliest forms of its arguments on which it works."""
        choices = likeliest_forms(self.solution, self.definition)
        choices = choices[: len(choices) - len(self.definition.args.defaults)]
        ranks = sorted(islice(product(*(range(len(each)) for each in choices)), 20_000), key=sum)
        for rank in ranks[:MOST_TRIALS]:
            forms = [likely[place] for likely, place in zip(choices, rank, strict=True)]
            runs = self._calls(samples_of(forms))
            if any(map(_returned, runs)) and sum(map(self._is_meant, runs)) * 3 >= len(runs):
                return in_order(self.solution.flow.parameters(self.definition)[: len(forms)], forms)
        return None

    def entry(self) -> Entry | None:
        forms, given = self._forms(), self._calls(self._given())
        if forms is None and not given:
            return None
        is_described = bool(forms) and not any("values" in form for form in forms or ())
        shapes = [shape_of(form) for form in forms or () if is_described]
        values = draw_inputs(shapes, COUNT, constants_of(self.session.program)) if shapes else samples_of(forms or [])
        drawn = self._calls(values)
        found = self._calls(searched(self.session, shapes, self._request, values, self._is_meant) if shapes else [])
        unfair = decided_by_rounding(self.session, [*drawn, *found])
        if "re" in mentioned(self.nodes):
            unfair |= {run.request for run in (*drawn, *found) if has_leading_zero(repr(_arguments(run)))}
            shapes *= not unfair
        fair = [run for run in (*drawn, *found) if self._is_meant(run) and run.request not in unfair]
        returned = [run for run in (*fair, *given) if _returned(run)]
        if not returned:
            return None
        entry: Entry = {"points": 1, "title": f"{self.definition.name} is right", "name": self.definition.name}
        if returned[-1].draws:
            return {"use": "chance.returns", **entry, "examples": [_example(returned[0])]}
        examples = [*filter(self._is_meant, given), *self._edges(returned, fair)]
        raises = not all(map(_returned, (*fair, *examples)))
        if shapes and all(self._is_meant(run) or (run.ending.kind == "crashed" and not raises) for run in drawn):
            entry["inputs"] = forms
            examples += covering(fair, [*drawn, *examples], MOST_EXAMPLES)
        else:
            examples += [*covering(fair, examples, MOST_EXAMPLES), *fair[:: len(fair) // 10 + 1]]
        self.reached = lines_run([*fair, *examples])
        entry |= {"examples": unique(map(_example, examples))} if examples else {}
        return {"use": "compare.function", **entry, **self._compared(returned, raises)}

    def _given(self) -> list[Values]:
        found = []
        for line in (line for sample in self.solution.samples for line in sample.lines):
            call = re.fullmatch(rf"{self.definition.name}\((.*)\)", line.strip())
            try:
                found += [ast.literal_eval(arguments_of(call[1]))] if call else []
            except RubricFault:
                continue
        return found

    def _edges(self, returned: list[Transcript], fair: list[Transcript]) -> list[Transcript]:
        """Calls with an empty argument, a number past a limit or a spoilt text, where it plainly means to handle it."""
        reached = lines_run(fair)
        usual = _arguments(
            max(returned, key=lambda run: (len(run.outcomes[-1].lines_run), run.outcomes[-1].value == "True"))
        )
        spoil = partial(near_misses, program=self.session.program, may_divide=False)
        found: list[Transcript] = []
        for default in self.definition.args.defaults[:1]:  # a switch that is usually left out
            is_left_out = len(usual) == len(self.definition.args.args) - len(self.definition.args.defaults)
            if is_left_out and isinstance(default, ast.Constant) and isinstance(default.value, bool):
                some = returned[:: len(returned) // 4 + 1]
                found += filter(_returned, self._calls([(*_arguments(run), not default.value) for run in some]))
        for index, value in enumerate(usual):

            def calls(others: Sequence[object], index: int = index) -> list[Transcript]:
                return self._calls([(*usual[:index], other, *usual[index + 1 :]) for other in others])

            for run in calls([type(value)()] if isinstance(value, str | list | dict) else []):
                is_own = not reached.issuperset(run.outcomes[-1].lines_run) and self._is_meant(run)
                found += [run] if is_own or run.outcomes[-1].value in _EMPTY else []
            if self.raises and type(value) in (int, float):
                found += _first_refused(calls(sorted({value, *self._limits})), self._is_meant)
            texts = [value] if isinstance(value, str) and re.search(r"\d\W+\w", value) else []
            ways = [tries for text in texts for tries in spoil(text)]
            # A layout with more numbers has more limits to overstep.
            others = (each for run in returned for each in _arguments(run)[index : index + 1] if isinstance(each, str))
            if texts and _numbers_in(fullest := max(others, key=_numbers_in)) > _numbers_in(value):
                ways += [tries for tries in spoil(fullest) if len(tries) > 1]
            for tries in ways:
                refused = (
                    r for r in calls(tries) if self._is_meant(r) and r.outcomes[-1].value in (None, "None", "False")
                )
                found += islice(refused, 1)
        return found

    @property
    def _limits(self) -> list[int]:
        """The whole numbers that it compares something with, and their neighbours."""
        sides = (side for node in self.nodes if isinstance(node, ast.Compare) for side in ast.walk(node))
        written = (side.value for side in sides if isinstance(side, ast.Constant) and type(side.value) is int)
        return [number + step for number in written for step in (-1, 0, 1)]

    def _compared(self, returned: list[Transcript], raises: bool) -> Entry:
        outcomes = [(run.outcomes[-1], repr(_arguments(run))) for run in returned]
        has_result = any(outcome.value != "None" for outcome, _ in outcomes)
        is_changed = any(outcome.arguments != given for outcome, given in outcomes)
        # A function with a result may use up its argument without meaning to.
        aspects = {
            "result": has_result,
            "exceptions": raises,
            "arguments": is_changed and not has_result,
            "output": not has_result and not is_changed and any(run.text for run in returned),
        }
        compare = [aspect for aspect, applies in aspects.items() if applies] or ["result"]
        names = mentioned(self.nodes)
        is_unordered = "set" in names and "list" in names and not names & {"sorted", "sort", "append"}
        return {**({} if compare == ["result"] else {"compare": compare}), **({"order": "any"} if is_unordered else {})}


def _first_refused(runs: list[Transcript], is_meant: Callable[[Transcript], bool]) -> list[Transcript]:
    """Of calls with a rising number, those that it refuses on purpose right beside one that it takes."""
    pairs = (pair for one, other in pairwise(runs) for pair in ((one, other), (other, one)))
    return [run for run, beside in pairs if _returned(beside) and not _returned(run) and is_meant(run)]


def _numbers_in(text: str) -> int:
    return len(re.findall(r"\d+", text))


def _returned(run: Transcript) -> bool:
    return run.outcomes[-1].value is not None and run.ending.kind == "exited"


def _arguments(run: Transcript) -> Values:
    call = run.request.steps[-1]
    assert isinstance(call, Call)
    values: Values = ast.literal_eval(call.arguments)
    return values


def _example(run: Transcript) -> object:
    """As a list, unless YAML would turn a tuple into a list or a key into text."""
    values = _arguments(run)
    nodes = ast.walk(ast.parse(repr(list(values))))
    return (
        repr(values)[1:-1] if any(isinstance(node, ast.Tuple | ast.Dict | ast.Set) for node in nodes) else list(values)
    )
