"""Edits of whole statements: one too many, the wrong keyword, the wrong block, the wrong order."""

import ast
import itertools
from collections.abc import Iterator

from grader.edits.code import Code, edit
from grader.edits.conditions import negation
from grader.edits.edit import Edit, Splice
from grader.syntax.query import Loop, blocks, called_name, is_equality, is_text, last_line, names_in

_DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom, ast.Global)
_JUMPS = (ast.Break, ast.Continue, ast.Return)

_HOW_OFTEN = "When, and how often, should this line run? When does it run now?"
WHAT_NEXT = "Which line runs next after this one? Is that what should happen?"


def ordinary_statements(code: Code) -> list[ast.stmt]:
    return [
        node
        for node in code.every(ast.stmt)
        if not isinstance(node, _DEFINITIONS)
        and not code.is_elif(node)
        and not (isinstance(node, ast.Expr) and is_text(node.value))
    ]


def removals(code: Code) -> Iterator[Edit]:
    for node in ordinary_statements(code):
        if not isinstance(node, Loop | ast.Pass) and last_line(node) - node.lineno < 4:
            is_seed = isinstance(node, ast.Expr) and called_name(node.value) == "seed"
            cost = 1 if is_seed else 3.6 if blocks(node) else 2.7
            yield edit("removal", cost, node, "What does this line do to the failing run?", code.remove(node))


def unwanted_imports(code: Code) -> Iterator[Edit]:
    for node in code.nodes:
        if not isinstance(node, ast.Import | ast.ImportFrom):
            continue
        for alias in node.names:
            kept = ", ".join(code.of(other) for other in node.names if other is not alias)
            names = Splice(code.start(node.names[0]), code.end(node.names[-1]), kept)
            uses = _without(code, alias.asname or alias.name)
            nudge = "Which modules does the handout allow, and what do you use this one for?"
            yield edit("import", 3, node, nudge, names if kept else code.remove(node), *uses)


def _without(code: Code, name: str) -> Iterator[Splice]:
    """Splices that remove the uses of a module: built-ins replace its functions, and calls such as `sleep` go."""
    for node in code.every(ast.Call):
        if names_in(node.func)[:1] != [name]:
            continue
        if builtin := {"floor": "int", "trunc": "int", "fabs": "abs", "exit": "exit"}.get(called_name(node)):
            yield code.put(node.func, builtin)
        elif isinstance(statement := code.parent[node], ast.Expr):
            yield code.remove(statement)


def keywords(code: Code) -> Iterator[Edit]:
    for node in code.every(ast.stmt):
        if isinstance(node, ast.If):
            yield from _branch_keywords(code, node)
        elif isinstance(node, ast.While):
            yield edit("keyword", 3.2, node, _HOW_OFTEN, _keyword(code, node, "while", "if"))
        elif isinstance(node, ast.Break | ast.Continue | ast.Pass):
            leave = "return" if code.function_of(node) else "exit()"
            for cost, new in ((1.6, "break"), (2, leave), (2.4, "continue")):
                yield edit("keyword", cost, node, WHAT_NEXT, code.put(node, new))
        elif isinstance(node, ast.Return) and code.loop_of(node):
            yield edit("keyword", 2.8, node, WHAT_NEXT, code.put(node, "break"))
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call) and code.function_of(node):
            call, nudge = node.value, "What does the caller of this function get back?"
            if called_name(call) == "print" and call.args:
                cost = 3.4 if is_text(call.args[-1]) else 2.2
                yield edit("result", cost, node, nudge, code.put(node, f"return {code.of(call.args[-1])}"))
            elif called_name(call) in code.defined:
                yield edit("result", 2.2, node, nudge, code.put(node, f"return {code.of(call)}"))


def _keyword(code: Code, node: ast.stmt, old: str, new: str) -> Splice:
    return Splice(code.start(node), code.start(node) + len(old), new)


def _branch_keywords(code: Code, node: ast.If) -> Iterator[Edit]:
    nudge = "Can this test and the one above it both be true? What happens then?"
    block = code.block_of(node)
    if code.is_elif(node):
        yield edit("keyword", 2.2, node, nudge, _keyword(code, node, "elif", "if"))
        if not node.orelse:
            splice = Splice(code.start(node), code.end(node.test), "else")
            yield edit("keyword", 2.8, node, "Is there a case that none of these branches handles?", splice)
        return
    if block[0] is not node and isinstance(block[block.index(node) - 1], ast.If):
        yield edit("keyword", 1.5, node, nudge, _keyword(code, node, "if", "elif"))
    if not code.loop_of(node):
        yield edit("keyword", 3, node, _HOW_OFTEN, _keyword(code, node, "if", "while"))


def wrong_blocks(code: Code) -> Iterator[Edit]:
    for node in filter(code.owns_lines, ordinary_statements(code)):
        yield from _moved_out(code, node)
        yield from _moved_in(code, node)
    for outer in code.nodes:
        if isinstance(outer, Loop) and isinstance(inner := outer.body[-1], ast.If):
            yield from _else_moved(code, inner, outer)


def _moved_out(code: Code, node: ast.stmt) -> Iterator[Edit]:
    block = code.block_of(node)
    outers = [o for o in code.ancestors(node) if isinstance(o, ast.stmt) and not code.is_elif(o)]
    for outer in outers[:2]:
        if isinstance(outer, _DEFINITIONS) and not (block[-1] is node and isinstance(node, ast.Expr)):
            return
        moved = code.lines_of(node, code.indent(outer))
        if last_line(outer) == last_line(node) and len(block) > 1:
            yield edit("block", 1.9, node, _HOW_OFTEN, code.put_lines(node, moved))
        elif last_line(outer) == last_line(node) and block is getattr(code.parent[node], "orelse", None):
            start = code.line_end(last_line(code.parent[node].body[-1])) + 1  # type: ignore[attr-defined]
            yield edit("block", 2.2, node, _HOW_OFTEN, Splice(start, code.line_end(last_line(node)), moved))
        elif not blocks(node):
            yield edit("move", 3.2, node, _HOW_OFTEN, code.remove(node), code.add_after(outer, moved.lstrip()))
        if isinstance(node, ast.Assign | ast.AugAssign):
            cost = 2.2 if isinstance(outer, Loop) else 2.8
            yield edit("move", cost, node, _HOW_OFTEN, code.remove(node), code.add_before(outer, moved.lstrip()))


def _moved_in(code: Code, node: ast.stmt) -> Iterator[Edit]:
    block = code.block_of(node)
    index = block.index(node)
    if index and blocks(above := block[index - 1]):
        inner = above
        for cost in (2.1, 2.7):
            inner = blocks(inner)[-1][-1]
            while code.is_elif(inner):
                inner = blocks(inner)[-1][-1]
            yield edit("block", cost, node, _HOW_OFTEN, code.put_lines(node, code.lines_of(node, code.indent(inner))))
            if not blocks(inner):
                break
        if isinstance(above, Loop | ast.If) and not above.orelse:
            text = f"{code.indent(node)}else:\n{code.lines_of(node, code.indent(node) + code.step)}"
            yield edit("guard", 3, node, _HOW_OFTEN, code.put_lines(node, text))
        if isinstance(above, Loop) and isinstance(node, ast.Expr):
            for test in _ways_out(code, above):
                text = f"{code.indent(node)}if {test}:\n{code.lines_of(node, code.indent(node) + code.step)}"
                yield edit("guard", 3.2, node, _HOW_OFTEN, code.put_lines(node, text))
    loop = next((later for later in block[index + 1 :] if isinstance(later, Loop)), None)
    if loop and isinstance(node, ast.Assign):
        yield edit("move", 2.9, node, _HOW_OFTEN, code.remove(node), code.add_before(loop.body[0], code.of(node)))


def _ways_out(code: Code, loop: Loop) -> list[str]:
    """The tests that tell how a loop ended, either way round."""
    tests = list(filter(is_equality, ast.walk(loop)))
    return [text for test in tests[:2] for text in (negation(code, test), code.of(test))]


def _else_moved(code: Code, inner: ast.If, loop: Loop) -> Iterator[Edit]:
    """An edit that makes the `else` of a loop's last `if` the loop's own."""
    while len(inner.orelse) == 1 and code.is_elif(inner.orelse[0]):
        inner = inner.orelse[0]  # type: ignore[assignment]
    if inner.orelse and not loop.orelse:
        start, end = code.line_end(last_line(inner.body[-1])) + 1, code.line_end(last_line(inner))
        lines = [code.indent(loop) + line.removeprefix(code.indent(inner)) for line in code.text[start:end].split("\n")]
        yield edit("block", 2.6, inner.orelse[0], _HOW_OFTEN, Splice(start, end, "\n".join(lines)))


def wrong_order(code: Code) -> Iterator[Edit]:
    nudge = "Does it matter whether this happens before or after the lines below it?"
    ordinary = set(ordinary_statements(code))
    for block in (block for node in code.source.nodes for block in blocks(node)):
        for one, other in itertools.pairwise(block):
            if {one, other} <= ordinary and code.owns_lines(one) and code.owns_lines(other):
                splices = code.put_lines(one, code.lines_of(other)), code.put_lines(other, code.lines_of(one))
                yield edit("order", 1.4 if isinstance(one, _JUMPS) else 2.9, one, nudge, *splices)
        if len(block) > 2 and isinstance(last := block[-1], ast.AugAssign | ast.Assign) and code.loop_of(last):
            splices = code.remove(last), code.add_before(block[0], code.of(last))
            yield edit("order", 2.9, last, _HOW_OFTEN, *splices)
    for node in code.every(ast.If):
        if node.orelse and code.is_elif(second := node.orelse[0]) and isinstance(second, ast.If):
            spans = [(code.start(n.test), code.line_end(last_line(n.body[-1]))) for n in (node, second)]
            splices = tuple(Splice(*a, code.text[b[0] : b[1]]) for a, b in (spans, spans[::-1]))  # type: ignore[assignment]
            yield edit(
                "order", 2.6, node, "Which of these tests is tried first, and what is left for the next?", *splices
            )


MAKERS = (removals, unwanted_imports, keywords, wrong_blocks, wrong_order)
