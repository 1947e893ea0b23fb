"""Edits of numbers and of the sums that hold them."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations

from grader.edits.code import Code, edit
from grader.edits.edit import Edit
from grader.syntax.query import called_name, is_text, whole_number

_SYMBOLS: dict[type, str] = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.Div: "/",
    ast.FloorDiv: "//",
    ast.Mod: "%",
    ast.Pow: "**",
    ast.BitXor: "^",
}
# The likeliest mix-up comes first.
_MIXED_UP = {
    "+": ("-", "*"),
    "-": ("+",),
    "*": ("/", "+", "**"),
    "/": ("//", "*", "%"),
    "//": ("/", "%"),
    "%": ("//",),
    "**": ("*",),
    "^": ("**",),
}
_NUMERIC_CALLS = ("int", "len", "round", "floor", "ceil", "randint", "randrange", "integers", "index", "abs", "sum")
_RANGE_CALLS = ("range", "randint", "randrange", "integers", "uniform")

BY_HAND = "Work this line out by hand with the values of the failing run. Is the result what you meant?"
_ENDS = "What are the smallest and the largest value that this can give?"


def numbers(code: Code) -> Iterator[Edit]:
    constants = [(node, value) for node in code.every(ast.Constant) if (value := whole_number(node)) is not None]
    own = list(dict.fromkeys(value for _, value in constants))[:8]
    for node, value in constants:
        others = {value - 1: 1.2, value + 1: 1.2}
        for known, cost in ((code.facts.numbers, 2.4), ((value - 2, value + 2, 0, 1), 2.8), (own, 3.6)):
            others |= {new: cost for new in known if new not in others and new != value}
        ends = (*(code.facts.bounds or ()), code.facts.tries)
        if value not in ends and _may_be_an_end(code, node):
            others |= {new: 0.9 for new in (value - 1, value + 1) if new in ends}
        if isinstance(code.parent[node], ast.BinOp | ast.AugAssign):
            others.pop(0, None)  # adding 0 is better written by leaving it out
        if called_name(code.parent[node]) == "randint":  # randint(10, 10) draws nothing
            given = set(map(whole_number, ast.iter_child_nodes(code.parent[node])))
            others = {new: cost for new, cost in others.items() if new not in given}
        for new, cost in others.items():
            kind = "off by one" if abs(new - value) == 1 else "number"
            yield edit(kind, cost + (new < 0), node, _about_number(code, node), code.put(node, str(new)))
    for node in code.every(ast.Constant):
        if type(node.value) is float:
            for wrong in (node.value * 10, node.value / 10, node.value + 1):
                yield edit("number", 2.8, node, BY_HAND, code.put(node, f"{wrong:.10g}"))
    yield from _repeated_numbers(code, constants)


def _may_be_an_end(code: Code, node: ast.expr) -> bool:
    """Whether a number is an argument or a setting, and so may be an end of the range. A counter's start is not."""
    parent = code.parent[node]
    if not isinstance(parent, ast.Assign):
        return isinstance(parent, ast.Call)
    name = re.escape(code.of(parent.targets[0]))
    return not re.search(rf"\b{name} *([+-]=|= *{name} *[+-])", code.text)


def _repeated_numbers(code: Code, constants: list[tuple[ast.Constant, int]]) -> Iterator[Edit]:
    """Edits that change one number in every comparison and range that holds it."""
    places = defaultdict(list)
    for node, value in constants:
        if isinstance(code.parent[node], ast.Compare) or called_name(code.parent[node]) == "range":
            places[value].append(node)
    for value, nodes in places.items():
        for new in dict.fromkeys((value - 1, value + 1, *code.facts.numbers)) if len(nodes) > 1 else ():
            nudge = f"The number {value} stands here and further down. Does it agree with the handout?"
            cost = 2.2 if abs(new - value) == 1 else 3.2
            yield edit("repeated", cost, nodes[0], nudge, *(code.put(node, str(new)) for node in nodes))


def _about_number(code: Code, node: ast.expr) -> str:
    parent = code.parent[node]
    if isinstance(parent, ast.Compare):
        other = parent.left if parent.left is not node else parent.comparators[0]
        return f"What happens when {code.quoted(other)} is exactly {code.of(node)}, and when it is just beside that?"
    if called_name(parent) == "range":
        return "Write out the values that this range gives. How many are there, and which are the first and the last?"
    if isinstance(parent, ast.Assign) and parent.value is node:
        return f"Follow {code.quoted(parent.targets[0])} through the failing run. Does it start from the right value?"
    statement = code.statement_of(node)
    is_drawn = isinstance(statement, ast.Assign | ast.Return) and "rand" in code.of(statement)
    return _ENDS if is_drawn or called_name(parent) in _RANGE_CALLS else BY_HAND


def off_by_one(code: Code) -> Iterator[Edit]:
    for node in code.every(ast.expr):
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Sub) and whole_number(node.right) == 1:
            yield edit("off by one", 1.1, node, _about_number(code, node), code.put_sum(node, code.of(node.left)))
        elif (cost := _cost_of_one_more(code, node)) is not None:
            nudge = BY_HAND if isinstance(code.parent[node], ast.Compare) else _about_value(code, node)
            for sign in "+-":
                yield edit("off by one", cost, node, nudge, code.put_sum(node, f"{code.of(node)} {sign} 1"))


def _about_value(code: Code, node: ast.expr) -> str:
    if "rand" in code.of(node) or called_name(code.parent[node]) in _RANGE_CALLS:
        return _ENDS
    return f"In the failing run, what is {code.quoted(node)} when this line runs, and what do you need here?"


def _cost_of_one_more(code: Code, node: ast.expr) -> float | None:
    """The cost of adding or subtracting 1 here, or None where that makes no sense."""
    parent = code.parent[node]
    is_variable = isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load) and node.id in code.defined
    is_sum = isinstance(node, ast.BinOp) and not any(map(is_text, ast.walk(node)))
    if not (is_variable or is_sum or called_name(node) in _NUMERIC_CALLS) or "input(" in code.of(node):
        return None
    if isinstance(parent, ast.Attribute) or getattr(parent, "func", None) is node:
        return None
    if (
        is_variable
        and isinstance(parent, ast.Assign)
        and isinstance(code.parent[parent], ast.If)
        and code.loop_of(node)
    ):
        return 1.0  # a bound that is set from a guess
    if isinstance(parent, ast.Assign | ast.Return | ast.FormattedValue | ast.Slice):
        return 1.8
    if called_name(parent) in (*_RANGE_CALLS, "print", "str", "format"):
        return 1.8
    return 2.6 if isinstance(parent, ast.Subscript | ast.Tuple | ast.Call) else 3.4


def operators(code: Code) -> Iterator[Edit]:
    for node in code.every(ast.BinOp):
        old = _SYMBOLS.get(type(node.op), "")
        if is_text(node.left) or is_text(node.right):
            continue
        for rank, new in enumerate(_MIXED_UP.get(old, ())):
            nudge = "What kind of number does this division give?" if {old, new} == {"/", "//"} else BY_HAND
            yield edit("operator", 1.4 + rank, node, nudge, code.put_operator(node.left, node.right, new))
        if old != "*":
            swapped = code.put(node.left, code.operand(node.right)), code.put(node.right, code.operand(node.left))
            yield edit("swap", 3.5 if old == "+" else 2, node, "Does the order matter on this line?", *swapped)
        for kept in (node.left, node.right):
            if not isinstance(kept, ast.Constant):
                yield edit("term", 3, node, BY_HAND, code.put(node, code.operand(kept)))
        yield from _regrouped(code, node, old)
    for unary in code.every(ast.UnaryOp):
        if isinstance(unary.op, ast.USub):
            yield edit("operator", 2.5, unary, BY_HAND, code.put(unary, code.operand(unary.operand)))


def _regrouped(code: Code, node: ast.BinOp, symbol: str) -> Iterator[Edit]:
    """Edits that move brackets: `low + high // 2` to `(low + high) // 2`, and the reverse."""
    nudge = "In which order does Python work out the parts of this line?"
    left, right = node.left, node.right
    if isinstance(right, ast.BinOp) and (inner := _SYMBOLS.get(type(right.op))):
        text = f"({code.of(left)} {symbol} {code.operand(right.left)}) {inner} {code.operand(right.right)}"
        yield edit("brackets", 1.6, node, nudge, code.put(node, text))
    if isinstance(left, ast.BinOp) and (inner := _SYMBOLS.get(type(left.op))):
        text = f"{code.operand(left.left)} {inner} ({code.operand(left.right)} {symbol} {code.operand(right)})"
        yield edit("brackets", 2.4, node, nudge, code.put(node, text))


def updates(code: Code) -> Iterator[Edit]:
    """Edits that exchange `=`, `==` and `+=`, or that store a result which was thrown away."""
    for statement in code.every(ast.stmt):
        nudge = "Which variable should this line change, and what is its value afterwards?"
        if isinstance(statement, ast.AugAssign):
            for new in (*_MIXED_UP.get(_SYMBOLS.get(type(statement.op), ""), ())[:1], ""):
                splice = code.put_operator(statement.target, statement.value, f"{new}=")
                yield edit("operator", 1.8, statement, nudge, splice)
        elif isinstance(statement, ast.Assign) and code.loop_of(statement):
            target, value = code.of(statement.targets[0]), statement.value
            if isinstance(value, ast.UnaryOp) and isinstance(value.op, ast.UAdd | ast.USub):
                text = f"{target} {code.of(value)[0]}= {code.of(value.operand)}"
                yield edit("update", 0.8, statement, nudge, code.put(statement, text))
            elif not isinstance(value, ast.Call):
                yield edit("update", 3, statement, nudge, code.put(statement, f"{target} += {code.of(value)}"))
        elif isinstance(statement, ast.Expr):
            yield from _lost_results(code, statement, nudge)


def _lost_results(code: Code, statement: ast.Expr, nudge: str) -> Iterator[Edit]:
    value = statement.value
    if isinstance(value, ast.Compare):
        yield edit("update", 0.8, statement, nudge, code.put_operator(value.left, value.comparators[0], "="))
        return
    subject = None
    if isinstance(value, ast.BinOp):
        subject = value.left
    elif isinstance(value, ast.Call) and called_name(value) in ("int", "abs", "float", "str", "round", "sorted"):
        subject = next(iter(value.args), None)
    elif isinstance(value, ast.Call) and called_name(value) in ("lower", "upper", "strip", "replace"):
        subject = getattr(value.func, "value", None)
    if isinstance(subject, ast.Name):
        text = f"{subject.id} = {code.of(value)}"
        yield edit("update", 0.8, statement, "Where does the result of this line go?", code.put(statement, text))


def middles(code: Code) -> Iterator[Edit]:
    """Edits that make a search's next guess the middle of its two bounds."""
    if code.facts.bounds is None:
        return
    for node in code.every(ast.Assign):
        value, target = node.value, code.of(node.targets[0])
        if not code.loop_of(node) or not (isinstance(value, ast.BinOp) or called_name(value) in _RANGE_CALLS):
            continue
        bounds = sorted(_moving_bounds(code, target))
        for low, high in combinations(bounds[:3], 2):
            nudge = "Which guess rules out the most numbers, whatever the answer is?"
            yield edit("formula", 2.6, node, nudge, code.put(value, f"({low} + {high}) // 2"))


def _moving_bounds(code: Code, guess: str) -> set[str]:
    """The variables that are set from the guess."""
    return {
        node.targets[0].id
        for node in code.every(ast.Assign)
        if isinstance(node.targets[0], ast.Name)
        and node.targets[0].id != guess
        and code.of(getattr(node.value, "left", node.value)) == guess
    }


MAKERS = (numbers, off_by_one, operators, updates, middles)
