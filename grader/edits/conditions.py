"""Edits of comparisons and of the conditions that hold them."""

import ast
from collections.abc import Iterator
from itertools import combinations

from grader.edits.code import Code, edit
from grader.edits.edit import Edit
from grader.syntax.query import is_equality, is_text, names_in

SYMBOLS: dict[type, str] = {
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.In: "in",
    ast.NotIn: "not in",
    ast.Is: "is",
    ast.IsNot: "is not",
}
_ORDERINGS = ("<", "<=", ">", ">=", "==", "!=")
_OTHER_EDGE = {"<": "<=", "<=": "<", ">": ">=", ">=": ">"}
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}
_NEGATED = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", "!=": "==", "in": "not in", "not in": "in"}
_BY_VALUE = {"is": "==", "is not": "!="}

WHEN_TRUE = "When is this condition true, and when should it be? Try it with the values of the failing run."
_WHICH_WAY = "Which side of this comparison is the larger one when it is true?"


def comparisons(code: Code) -> Iterator[Edit]:
    for node in code.every(ast.Compare):
        operands = [node.left, *node.comparators]
        for left, operator, right in zip(operands, node.ops, operands[1:], strict=False):
            old = SYMBOLS[type(operator)]
            for new, kind, cost, nudge in _other_comparisons(code, old, left, right):
                yield edit(kind, cost, node, nudge, code.put_operator(left, right, new))


def _other_comparisons(code: Code, old: str, left: ast.expr, right: ast.expr) -> Iterator[tuple[str, str, float, str]]:
    if old in _OTHER_EDGE:
        yield _OTHER_EDGE[old], "boundary", 1, at_the_edge(code, left, right)
        yield _MIRRORED[old], "comparison", 1.5, _WHICH_WAY
    if old in _NEGATED:
        yield _NEGATED[old], "comparison", 2, WHEN_TRUE
    if old in _BY_VALUE:
        yield _BY_VALUE[old], "identity", 1.5, "Does this ask whether two values are equal, or something stricter?"
    if old in _ORDERINGS and not is_text(left) and not is_text(right):
        for new in _ORDERINGS:
            if new not in (old, _OTHER_EDGE.get(old), _MIRRORED.get(old), _NEGATED[old]):
                yield new, "comparison", 2.5, WHEN_TRUE


def at_the_edge(code: Code, left: ast.expr, right: ast.expr) -> str:
    if isinstance(left, ast.Constant):
        left, right = right, left
    edge = code.of(right) if isinstance(right, ast.Constant) else code.quoted(right)
    return f"What happens when {code.quoted(left)} is exactly {edge}?"


def mirrored_pairs(code: Code) -> Iterator[Edit]:
    """Edits that turn both comparisons of `if a < b ... elif a > b` round."""
    ordered = [node for node in code.every(ast.Compare) if SYMBOLS[type(node.ops[0])] in _MIRRORED]
    for pair in combinations(ordered[:40], 2):
        one, other = pair
        if other.lineno - one.lineno <= 8 and set(names_in(one)) == set(names_in(other)):
            mirrored = (_MIRRORED[SYMBOLS[type(node.ops[0])]] for node in pair)
            splices = (code.put_operator(n.left, n.comparators[0], new) for n, new in zip(pair, mirrored, strict=True))
            yield edit("comparison", 2, one, _WHICH_WAY, *splices)


def logic(code: Code) -> Iterator[Edit]:
    for node in code.every(ast.BoolOp):
        word = "or" if isinstance(node.op, ast.And) else "and"
        joints = [code.put_operator(*pair, word) for pair in zip(node.values, node.values[1:], strict=False)]
        yield edit("logic", 1.5, node, "Must every part of this condition hold, or is one enough?", *joints)
        for dropped in node.values:
            kept = (
                code.operand(v) if isinstance(v, ast.BoolOp) else code.of(v) for v in node.values if v is not dropped
            )
            text = (" and " if word == "or" else " or ").join(kept)
            yield edit("logic", 2.5, node, "What does each part of this condition let through?", code.put(node, text))
        yield from _bare_alternatives(code, node)
    for unary in code.every(ast.UnaryOp):
        if isinstance(unary.op, ast.Not):
            yield edit("logic", 2, unary, WHEN_TRUE, code.put(unary, code.operand(unary.operand)))
    for test in _tests(code):
        if isinstance(test, ast.Name | ast.Call):
            yield edit("logic", 2, test, WHEN_TRUE, code.put(test, f"not {code.of(test)}"))
    for constant in code.every(ast.Constant):
        if isinstance(constant.value, bool):
            nudge = "What does this value stand for, and is that so at this point?"
            yield edit("logic", 1.5, constant, nudge, code.put(constant, str(not constant.value)))


def _bare_alternatives(code: Code, node: ast.BoolOp) -> Iterator[Edit]:
    """Edits that complete each comparison in `answer == "y" or "yes"`, which is always true."""
    first = node.values[0]
    bare = [value for value in node.values if isinstance(value, ast.Constant)]
    if isinstance(first, ast.Compare) and bare:
        start = f"{code.of(first.left)} {SYMBOLS[type(first.ops[0])]}"
        nudge = "Python judges each part of this condition on its own. Is each a whole question?"
        yield edit("whole test", 1, node, nudge, *(code.put(value, f"{start} {code.of(value)}") for value in bare))


def borrowed_conditions(code: Code) -> Iterator[Edit]:
    """Edits that add a nearby comparison to a condition, or put it in that condition's place."""
    for test in _tests(code):
        own = code.operand(test) if isinstance(test, ast.BoolOp) else code.of(test)
        nudge = "Is there a case that this condition lets through and should not, or the other way round?"
        for other in _tests_nearby(code, test):
            if isinstance(test, ast.Constant):
                yield edit("condition", 3, test, "What should make this loop stop?", code.put(test, other))
                continue
            yield edit("condition", 3.2, test, nudge, code.put(test, f"{own} and {other}"))
            yield edit("condition", 3.5, test, nudge, code.put(test, other))
            yield edit("condition", 4.2, test, nudge, code.put(test, f"{own} or {other}"))


def _tests(code: Code) -> list[ast.expr]:
    return [node.test for node in code.nodes if isinstance(node, ast.If | ast.While | ast.IfExp)]


def _tests_nearby(code: Code, test: ast.expr) -> list[str]:
    function = code.function_of(test)
    others = [
        node
        for node in code.every(ast.Compare)
        if node is not test and len(node.ops) == 1 and code.function_of(node) is function
    ]
    others.sort(key=lambda node: (not is_equality(node), abs(node.lineno - test.lineno)))
    return list(dict.fromkeys(text for node in others[:3] for text in (negation(code, node), code.of(node))))


def negation(code: Code, test: ast.expr) -> str:
    if isinstance(test, ast.Compare) and len(test.ops) == 1 and (new := _NEGATED.get(SYMBOLS[type(test.ops[0])])):
        return f"{code.of(test.left)} {new} {code.of(test.comparators[0])}"
    return f"not {code.operand(test)}"


MAKERS = (comparisons, mirrored_pairs, logic, borrowed_conditions)
