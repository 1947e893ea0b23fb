"""The program's folder, and importing its files from their instrumented code."""

import os
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import CodeType, ModuleType
from typing import Any

Namespace = dict[str, Any]
Code = CodeType | str  # or why it does not compile


class OwnFiles:
    def __init__(self) -> None:
        self.folder = self.home = self.script = ""  # the worker's folder, the script's own folder in it, and the script
        self._given: dict[str, list[Code]] = {}  # by real path
        self._code: dict[str, list[Code]] = {}  # also that of the files which a notebook has written
        self._own_names: frozenset[str] = frozenset()
        self._imported: list[str] = []
        self._libraries: list[str] = []

    def load(self, program: dict[str, Any]) -> None:
        if not self.folder:
            self.folder, self._libraries = os.getcwd(), sys.path[:]
            sys.meta_path.insert(sys.meta_path.index(PathFinder), self)
        self.script = self._real(program["path"])
        self.home = os.path.dirname(self.script)
        self._given = {self._real(path): [code] for path, code in program["modules"].items()}
        self._own_names = program["own_names"]
        for name in self._own_names & sys.stdlib_module_names:
            sys.modules.pop(name, None)
        sys.path[:] = [self.home, *self._libraries]
        self.forget_listings()

    def start_afresh(self) -> None:
        self._code = self._given
        while self._imported:
            if module := sys.modules.pop(self._imported.pop(), None):
                vars(module).clear()

    def forget_listings(self) -> None:
        """Make the importer list the folder again. It goes by a folder's time, which may not have changed."""
        for path in [path for path in sys.path_importer_cache if self._is_inside(path)]:
            del sys.path_importer_cache[path]

    def write(self, path: str, appends: bool, text: str, code: Code) -> None:
        """Write a script, as `%%writefile` does."""
        path = os.path.abspath(path)
        before = self._code.get(path, None if os.path.exists(path) else []) if appends else []
        with open(path, "a" if appends else "w", encoding="utf-8") as file:
            file.write(text.lstrip("\n") + "\n")
        if before is not None:
            self._code = self._code | {path: [*before, code]}
        self.forget_listings()

    def run(self, path: str, namespace: Namespace) -> None:
        """Run a file in this namespace, as the grader compiled it or else as it stands."""
        path = os.path.abspath(path)
        for code in self._code.get(path) or [SourceFileLoader("", path).get_code("") or ""]:
            if isinstance(code, str):
                raise SyntaxError(code)
            exec(code, namespace)

    def find_spec(self, name: str, path: Sequence[str] | None = None, target: object = None) -> ModuleSpec | None:
        # A leftover such as random.py does not stand in for the library: see `stands_in_for`.
        if name in sys.stdlib_module_names and name not in self._own_names:
            return PathFinder.find_spec(name, [each for each in sys.path if not self._is_inside(each)])
        spec = PathFinder.find_spec(name, path)
        if spec and spec.origin and os.path.abspath(spec.origin) in self._code:
            spec.loader = _Loader(name, spec.origin, self)
        if spec and self._is_inside(spec.origin or next(iter(spec.submodule_search_locations or ()), os.sep)):
            self._imported.append(name)
        return spec

    def holds(self, path: str) -> bool:
        return self._is_inside(os.path.abspath(path))

    def _real(self, path: str) -> str:
        return os.path.join(self.folder, *path.split("/"))

    def _is_inside(self, path: object) -> bool:
        return isinstance(path, str) and (not os.path.isabs(path) or (path + os.sep).startswith(self.folder + os.sep))


class _Loader(SourceFileLoader):
    def __init__(self, name: str, path: str, files: OwnFiles) -> None:
        super().__init__(name, path)
        self._files = files

    def exec_module(self, module: ModuleType) -> None:
        self._files.run(self.path, vars(module))
