"""A syntax tree joined to its text, so that one node can be changed and every other character kept."""

import ast
import random
import re
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate
from typing import Any, TypeVar

from grader.edits.edit import Edit, Facts, Splice
from grader.syntax.query import Loop, blocks, bound_name, called_name, last_line
from grader.syntax.source import Source

N = TypeVar("N", bound=ast.AST)

_ATOMS = (ast.Name, ast.Constant, ast.Call, ast.Attribute, ast.Subscript, ast.List, ast.JoinedStr)
_BINDS_TIGHTLY = (ast.BinOp, ast.UnaryOp, ast.Attribute)


class Code:
    def __init__(self, source: Source, facts: Facts) -> None:
        self.source = source
        self.facts = facts
        self.text = source.text
        self._starts = [0, *accumulate(len(line) + 1 for line in source.lines)]
        self.parent = {child: node for node in source.nodes for child in ast.iter_child_nodes(node)}
        misplaced = {
            node
            for field in source.nodes
            if isinstance(field, ast.FormattedValue) and not self._is_placed(field.value)
            for node in ast.walk(field)
        }
        placed: list[Any] = [node for node in source.nodes if hasattr(node, "lineno") and node not in misplaced]
        placed.sort(key=lambda node: (node.lineno, node.col_offset))
        self.nodes: list[ast.AST] = placed

    def _is_placed(self, node: ast.expr) -> bool:
        """Whether the node's position is right. Before Python 3.12, those inside some f-strings are wrong."""
        try:
            return ast.dump(ast.parse(self.of(node), mode="eval").body) == ast.dump(node)
        except (SyntaxError, ValueError, IndexError):
            return False

    def every(self, kind: type[N]) -> list[N]:
        return [node for node in self.nodes if isinstance(node, kind)]

    # Positions

    def line_start(self, line: int) -> int:
        return self._starts[line - 1]

    def line_end(self, line: int) -> int:
        return self._starts[line] - 1

    def start(self, node: Any) -> int:
        return self._offset(node.lineno, node.col_offset)

    def end(self, node: Any) -> int:
        return self._offset(node.end_lineno, node.end_col_offset)

    def text_start(self, node: ast.expr) -> int:
        """Where the words of a string literal begin, after its prefix and quotes."""
        text = self.of(node)
        return self.start(node) + text.index(text[-1]) + (3 if text.endswith(text[-1] * 3) else 1)

    def _offset(self, line: int, column: int) -> int:
        """The index into the text of a position in the tree, which counts columns in bytes."""
        text = self.source.lines[line - 1]
        characters = column if text.isascii() else len(text.encode()[:column].decode(errors="ignore"))
        return self.line_start(line) + characters

    # Text

    def of(self, node: ast.AST) -> str:
        return self.text[self.start(node) : self.end(node)]

    def operand(self, node: ast.expr) -> str:
        """Its text, safe to stand beside any operator."""
        return self.of(node) if isinstance(node, _ATOMS) else f"({self.of(node)})"

    def quoted(self, node: ast.AST) -> str:
        """Its code in backticks for a nudge, or "this value" if that is long."""
        text = self.of(node)
        return f"`{text}`" if len(text) <= 32 and "\n" not in text else "this value"

    def indent(self, node: ast.stmt) -> str:
        return indent_of(self.source.lines[node.lineno - 1])

    def owns_lines(self, node: ast.stmt) -> bool:
        """Whether no other code shares the statement's lines."""
        after = self.text[self.end(node) : self.line_end(last_line(node))].strip(" \t;")
        return not self.text[self.line_start(node.lineno) : self.start(node)].strip() and after[:1] in ("", "#")

    def lines_of(self, node: ast.stmt, indent: str | None = None) -> str:
        """The statement's whole lines, moved to another indentation if one is given."""
        lines, old = self.source.lines[node.lineno - 1 : last_line(node)], self.indent(node)
        return "\n".join(lines if indent is None else reindented(lines, old, indent))

    @cached_property
    def step(self) -> str:
        """One level of this program's indentation."""
        indents = (self.indent(node) for node in self.every(ast.stmt))
        return min(filter(None, indents), key=len, default="    ")

    # Splices

    def put(self, node: ast.AST, text: str) -> Splice:
        return Splice(self.start(node), self.end(node), text)

    def put_sum(self, node: ast.expr, text: str) -> Splice:
        """A splice as from `put`, with brackets around the text where its operator needs them."""
        return self.put(node, f"({text})" if isinstance(self.parent[node], _BINDS_TIGHTLY) else text)

    def swap(self, one: ast.AST, other: ast.AST) -> tuple[Splice, Splice]:
        return self.put(one, self.of(other)), self.put(other, self.of(one))

    def put_operator(self, left: ast.AST, right: ast.AST, text: str) -> Splice:
        start, end = self.end(left), self.start(right)
        found = re.search(r"not\s+in|is\s+not|[^\s()\\]+", self.text[start:end])
        return Splice(start + found.start(), start + found.end(), text) if found else Splice(start, end, f" {text} ")

    def put_lines(self, node: ast.stmt, text: str) -> Splice:
        return Splice(self.line_start(node.lineno), self.line_end(last_line(node)), text)

    def remove(self, node: ast.stmt) -> Splice:
        if len(self.block_of(node)) == 1 or not self.owns_lines(node):
            return self.put(node, "pass")
        return Splice(self.line_start(node.lineno), self.line_end(last_line(node)) + 1, "")

    def add_after(self, node: ast.stmt, text: str) -> Splice:
        """A splice that adds a statement after this one, in the same block."""
        if not self.owns_lines(node):
            return Splice(self.end(node), self.end(node), f"; {text}")
        end = self.line_end(last_line(node))
        return Splice(end, end, f"\n{self.indent(node)}{text}")

    def add_before(self, node: ast.stmt, text: str) -> Splice:
        start = self.start(node)
        return Splice(start, start, f"{text}\n{self.indent(node)}" if self.owns_lines(node) else f"{text}; ")

    # Structure

    def ancestors(self, node: ast.AST) -> Iterator[ast.AST]:
        while node in self.parent:
            node = self.parent[node]
            yield node

    def block_of(self, node: ast.stmt) -> list[ast.stmt]:
        return next((block for block in blocks(self.parent[node]) if node in block), [node])

    def statement_of(self, node: ast.expr) -> ast.stmt:
        return next(outer for outer in self.ancestors(node) if isinstance(outer, ast.stmt))

    def function_of(self, node: ast.AST) -> ast.FunctionDef | None:
        return next((outer for outer in self.ancestors(node) if isinstance(outer, ast.FunctionDef)), None)

    def loop_of(self, node: ast.AST) -> Loop | None:
        outer = next((outer for outer in self.ancestors(node) if isinstance(outer, Loop | ast.FunctionDef)), None)
        return outer if isinstance(outer, Loop) else None

    def is_elif(self, node: ast.AST) -> bool:
        return isinstance(node, ast.If) and self.text.startswith("elif", self.start(node))

    def variables(self, node: ast.AST) -> list[str]:
        """The variables that code at this node can see, the nearest first."""
        function, line = self.function_of(node), getattr(node, "lineno", 0)
        seen = [
            (owner is not function, abs(at - line), name)
            for name, owner, at in self._bound
            if owner in (function, None)
        ]
        return list(dict.fromkeys(name for *_, name in sorted(seen) if name != "_"))[:10]

    @cached_property
    def _bound(self) -> list[tuple[str, ast.FunctionDef | None, int]]:
        stored = [node for node in self.every(ast.Name) if isinstance(node.ctx, ast.Store)]
        names = [(node.id, self.function_of(node), node.lineno) for node in stored]
        return names + [(node.arg, self.function_of(node), node.lineno) for node in self.every(ast.arg)]

    @cached_property
    def defined(self) -> frozenset[str]:
        imported = map(bound_name, self.every(ast.alias))
        named = (node.name for node in self.nodes if isinstance(node, ast.FunctionDef | ast.ClassDef))
        return frozenset([*imported, *named, *(name for name, *_ in self._bound)])


def edit(kind: str, cost: float, at: Any, nudge: str, *splices: Splice) -> Edit:
    return Edit(kind, cost, at.lineno, splices, nudge)


def indent_of(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]


def reindented(lines: list[str], old: str, new: str) -> list[str]:
    return [new + line.removeprefix(old) if line.strip() else line for line in lines]


def is_drawn(value: ast.AST) -> bool:
    """Whether an expression calls a function that is named like one of `random`."""
    return any(hasattr(random, called_name(node)) for node in ast.walk(value))
