"""A class as a rubric describes it, and the lines of Python that use it."""

import ast
import re
from collections.abc import Sequence
from itertools import islice
from typing import Literal

from msgspec import Struct

from grader.assignment.inputs import Shape, Values
from grader.errors import RubricFault
from grader.play.compare.calls import loading_steps
from grader.run.request import Draws, Enter, Request, Step
from grader.run.session import Session
from grader.run.transcript import Outcome
from grader.text.phrasing import counted

INIT = "__init__"
TOGETHER = 20  # sequences in one run
# `other` is another object of the class. The arguments after `optional` may be left out.
Argument = Shape | Literal["other", "optional"]

_ARITHMETIC = {"add": "+", "sub": "-", "mul": "*", "truediv": "/", "floordiv": "//", "mod": "%", "pow": "**"}
_ARITHMETIC |= {"and": "&", "or": "|", "xor": "^"}
_COMPARISONS = {"eq": "==", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}
COMPARISONS = tuple(f"__{name}__" for name in _COMPARISONS)
# Special methods are reached as Python's users reach them, so `a > b` may be answered by `__lt__`.
_SPECIAL = {
    **{name: f"{name}({{self}})" for name in ("str", "repr", "len", "bool", "int", "float", "abs", "next")},
    **{name: f"{{self}} {sign} {{0}}" for name, sign in (_ARITHMETIC | _COMPARISONS).items()},
    **{f"r{name}": f"{{0}} {sign} {{self}}" for name, sign in _ARITHMETIC.items()},
    **{f"i{name}": f"{{self}} {sign}= {{0}}" for name, sign in _ARITHMETIC.items()},
    "neg": "-{self}",
    "iter": "list({self})",
    "contains": "{0} in {self}",
    "getitem": "{self}[{0}]",
    "setitem": "{self}[{0}] = {1}",
    "delitem": "del {self}[{0}]",
}
_STRING = re.compile(r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*\"""")


class Interface(Struct, frozen=True):
    name: str
    methods: dict[str, tuple[Argument, ...]]  # the constructor is one of them
    attributes: tuple[str, ...]

    def arguments(self, method: str) -> list[Argument]:
        return [each for each in self.methods[method] if each != "optional"]

    def shapes(self, method: str) -> list[Shape]:
        return [each for each in self.methods[method] if isinstance(each, Shape)]

    def lengths(self, method: str) -> range:
        """How many arguments a call may have."""
        given, most = self.methods[method], len(self.arguments(method))
        return range(given.index("optional") if "optional" in given else most, most + 1)

    def form(self, method: str, target: str, arguments: Sequence[str]) -> str:
        """The line that calls a method."""
        if method == INIT:
            return f"{target} = {self.name}({', '.join(arguments)})"
        if not method.endswith(("=", "__")):
            return f"{target}.{method}({', '.join(arguments)})"
        form = f"{{self}}.{method[:-1]} = {{0}}" if method.endswith("=") else _SPECIAL.get(method.strip("_"))
        if form is None:
            raise RubricFault(f"{method} cannot be called with drawn values; show its use in examples.")
        if (wanted := form.count("{") - 1) != len(arguments):
            raise RubricFault(f"{method} takes {counted(wanted, 'argument')}, but is given {len(arguments)}.")
        return form.format(*arguments, self=target)

    def reading(self, attribute: str, target: str) -> str:
        return self.form(attribute, target, ()) if attribute.endswith("__") else f"{target}.{attribute}"


class Line(Struct, frozen=True, array_like=True, omit_defaults=True):
    """One line of a sequence, and what it does with the reference."""

    form: str  # with {} for each of `values`
    member: str  # the method or attribute that it tries, if it can be named
    value: str = ""  # a repr, or nothing if any value will do
    is_call: bool = False  # otherwise it only looks at an object
    values: str = "()"  # the drawn arguments
    error: str = ""  # the exception's name
    attributes: str = ""  # see Outcome

    @property
    def arguments(self) -> Values:
        return ast.literal_eval(self.values)  # type: ignore[no-any-return]

    @property
    def text(self) -> str:
        return self.form if self.values == "()" else self.form.format(*map(repr, self.arguments))

    @property
    def names(self) -> list[str]:
        """The variables, functions and classes that it mentions."""
        return re.findall(r"(?<![\w.])[^\W\d]\w*", _STRING.sub("", self.form))

    @property
    def assigns(self) -> str:
        """The variable that it sets, if it sets just one."""
        found = re.match(r"(\w+) *=(?!=)", self.form)
        return found[1] if found else ""

    @property
    def kind(self) -> tuple[str, str]:
        """The kind of case that a call is: its method, and how it ends."""
        return self.member, self.error or (self.value if self.value in ("True", "False") else "")


Lines = tuple[Line, ...]


def outcomes_of(
    session: Session, sequences: Sequence[Lines], *, together: int = TOGETHER, seed: int = 0, trace: bool = False
) -> list[Sequence[Outcome]]:
    """How each line ends in the reference, whatever the line before it raised.

    The file is loaded anew for each sequence. Several share a run, since a run may cost a process.
    """
    loading = loading_steps(session.program)

    def steps(group: Sequence[Lines]) -> tuple[Step, ...]:
        return tuple(step for lines in group for step in (*loading, *(Enter(False, line.text) for line in lines)))

    groups = [sequences[start : start + together] for start in range(0, len(sequences), together)]
    runs = session.run_many([Request(draws=Draws(seed=seed), steps=steps(group), trace=trace) for group in groups])
    found: list[Sequence[Outcome]] = []
    for group, run in zip(groups, runs, strict=True):
        if len(run.outcomes) == len(run.request.steps):
            left = iter(run.outcomes)
            found += (list(islice(left, len(loading), len(loading) + len(lines))) for lines in group)
        elif len(group) > 1:  # the worker died, and took the record of the whole run with it
            found += outcomes_of(session, group, together=1, seed=seed, trace=trace)
        else:
            found.append(run.outcomes[-1:] * len(group[0]))
    return found


def listed_lines(examples: Sequence[str | Sequence[str]], name: str) -> list[Lines]:
    """The sequences that a rubric lists. Items that are all single statements make one sequence."""
    found = [_statements(each if isinstance(each, str) else "\n".join(each), name) for each in examples]
    if found and all(isinstance(each, str) for each in examples) and all(len(lines) == 1 for lines in found):
        return [tuple(lines[0] for lines in found)]
    return found


def _statements(text: str, name: str) -> Lines:
    try:
        statements = ast.parse(text).body
    except (SyntaxError, ValueError) as error:
        line = (getattr(error, "text", None) or text).strip()
        raise RubricFault(f'found the example {line}; use lines of Python, such as "a = {name}()".') from None
    lines = tuple(Line(ast.unparse(each), _member(each, name), is_call=True) for each in statements)
    if printing := next((line for line in lines if "print" in line.names), None):
        raise RubricFault(f"found the example {printing.text}, but printing is not compared; use str(...).")
    return lines


def _member(node: ast.AST, name: str) -> str:
    match node:
        case ast.Assign([ast.Attribute(attr=attribute)]):
            return f"{attribute}="
        case ast.Expr(inner) | ast.Assign(value=inner):
            return _member(inner, name)
        case ast.Call(ast.Attribute(attr=member)) | ast.Attribute(attr=member):
            return member
        case ast.Call(ast.Name(function)) if function == name or function in _SPECIAL:
            return INIT if function == name else f"__{function}__"
    return ""
