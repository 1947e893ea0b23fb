"""A source file with all that it needs to run: its helper modules and the files beside it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from grader.load.source import Place, Source

# The lines of the n-th helper module are numbered from n times this, so that one integer names any line.
MODULE_STRIDE = 1_000_000


@dataclass(frozen=True)
class Program:
    source: Source
    modules: Mapping[str, Source] = field(default_factory=dict)  # the student's own, by import name
    files: Mapping[str, bytes] = field(default_factory=dict)  # laid in the scratch folder
    prelude: str = ""

    @cached_property
    def sources(self) -> tuple[Source, ...]:
        return (self.source, *self.modules.values())

    @cached_property
    def imports(self) -> frozenset[str]:
        """The libraries that it imports."""
        return frozenset(name for source in self.sources for name in source.imports) - self.modules.keys()

    def locate(self, line: int) -> Place | None:
        index, own_line = divmod(line, MODULE_STRIDE)
        if line <= 0 or index >= len(self.sources) or own_line > len(self.sources[index].lines):
            return None
        return self.sources[index].locate(own_line)

    def code_at(self, line: int) -> str:
        index, own_line = divmod(line, MODULE_STRIDE)
        return self.sources[index].lines[own_line - 1].strip() if self.locate(line) else ""
