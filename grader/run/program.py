"""A source file with all that it needs to run: its helper modules and the files beside it."""

import ast
import sys
from collections.abc import Container, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from grader.syntax.query import mentioned
from grader.syntax.source import Place, Source

# The lines of the n-th helper module are numbered from n times this, so that one integer names any line.
MODULE_STRIDE = 1_000_000
_MAX_KEYS, _LONGEST_KEY = 24, 16


@dataclass(frozen=True)
class Program:
    source: Source
    modules: Mapping[str, Source] = field(default_factory=dict)  # by import name
    files: Mapping[str, bytes] = field(default_factory=dict)  # the whole folder, as in `Submission.data`
    prelude: str = ""
    support: frozenset[str] = frozenset()  # the paths of the assignment's files among them
    left_out: Mapping[str, str] = field(default_factory=dict)  # files that it was not given, each with the reason
    requires: tuple[str, ...] = ()  # the assignment's libraries, as pip names them

    @cached_property
    def sources(self) -> tuple[Source, ...]:
        return (self.source, *self.modules.values())

    @cached_property
    def nodes(self) -> tuple[ast.AST, ...]:
        return tuple(node for source in self.sources for node in source.nodes)

    @cached_property
    def names(self) -> frozenset[str]:
        """The variables, attributes and imported things that it mentions."""
        return mentioned(self.nodes)

    @cached_property
    def compares(self) -> bool:
        return any(isinstance(node, ast.Compare | ast.Match) for node in self.nodes)

    @cached_property
    def texts(self) -> tuple[str, ...]:
        """The strings that it may print: none that it only compares, repeats or hands to a method, and no docstring."""
        unprinted: set[ast.AST] = set()
        for node in self.nodes:
            is_repeated = isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult)
            if is_repeated or isinstance(node, ast.Compare | ast.Expr):
                unprinted.update(ast.iter_child_nodes(node))
            elif isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) and node.func.attr != "write":
                unprinted.update(node.args)
        constants = (node for node in self.nodes if isinstance(node, ast.Constant) and node not in unprinted)
        return tuple(node.value for node in constants if isinstance(node.value, str))

    @cached_property
    def keys(self) -> list[str]:
        """The short texts by which it may look an answer up, without comparing it."""
        found: list[ast.expr | None] = []
        for node in self.nodes:
            if isinstance(node, ast.Dict):
                found += node.keys
            elif isinstance(node, ast.MatchValue):
                found.append(node.value)
            elif isinstance(node, ast.List | ast.Tuple | ast.Set):
                found += node.elts
            elif isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
                found += node.args
        texts = [node.value for node in found if isinstance(node, ast.Constant) and isinstance(node.value, str)]
        keys = [text for text in dict.fromkeys(texts) if 0 < len(text) <= _LONGEST_KEY and text.isprintable()]
        return keys[:_MAX_KEYS]

    def placed_nodes(self, leaving_out: Container[str] = ()) -> list[tuple[ast.AST, int]]:
        """Each node that has a line, with that line as `locate` takes it. Helper modules can be left out by path."""
        return [
            (node, index * MODULE_STRIDE + node.lineno)
            for index, source in enumerate(self.sources)
            if index == 0 or source.name not in leaving_out
            for node in source.nodes
            if hasattr(node, "lineno")
        ]

    @cached_property
    def prelude_source(self) -> Source:
        return Source("<prelude>", self.prelude)

    @cached_property
    def own_names(self) -> frozenset[str]:
        """The top-level names by which it imports files from its folder, also those that a notebook writes."""
        written = [cell.writes.path for cell in self.source.cells or () if cell.writes]
        parts = [part for path in written for part in path.removesuffix(".py").split("/")]
        return frozenset([*(name.partition(".")[0] for name in self.modules), *parts])

    @cached_property
    def imports(self) -> frozenset[str]:
        """The libraries that it or the prelude imports."""
        sources = (*self.sources, self.prelude_source) if self.prelude else self.sources
        return frozenset(name for source in sources for name in source.imports) - self.own_names

    @cached_property
    def libraries(self) -> frozenset[str]:
        """Those of its imports that do not come with Python."""
        return self.imports - sys.stdlib_module_names

    def locate(self, line: int) -> Place | None:
        index, own_line = divmod(line, MODULE_STRIDE)
        if line <= 0 or index >= len(self.sources) or own_line > len(self.sources[index].lines):
            return None
        return self.sources[index].locate(own_line)

    def code_at(self, line: int) -> str:
        index, own_line = divmod(line, MODULE_STRIDE)
        return self.sources[index].lines[own_line - 1].strip() if self.locate(line) else ""
