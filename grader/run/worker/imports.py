"""What happens when a module is first imported, by a program or by a library: its stand-ins are installed."""

import sys
from collections.abc import Callable, Collection, Mapping
from contextlib import AbstractContextManager, nullcontext
from importlib import import_module
from typing import Any

StandIns = Mapping[str, Callable[[], None]]  # by the module that each one changes


class Imports:
    def __init__(self, stand_ins: StandIns, loading_library: Callable[[], AbstractContextManager[None]]) -> None:
        """A library that is not Python's own is loaded inside `loading_library`."""
        self.own_names: Collection[str] = ()  # the program's, which may hide a library's
        self._stand_ins = stand_ins
        self._loading_library = loading_library
        for name in [name for name in stand_ins if sys.modules.get(name)]:
            stand_ins[name]()
        # Every way of importing comes through here, and an import statement only for a module that is not yet loaded.
        machinery = vars(import_module("importlib._bootstrap"))
        self._real_load, machinery["_find_and_load"] = machinery["_find_and_load"], self._load

    def _load(self, name: str, *rest: object) -> Any:
        top = name.partition(".")[0]
        if name in sys.modules or top in self.own_names:
            return self._real_load(name, *rest)
        # A package that imports this very module has by then installed its stand-ins.
        if (package := name.rpartition(".")[0]) and package not in sys.modules:
            import_module(package)
            return self._load(name, *rest) if package in sys.modules else self._real_load(name, *rest)
        with nullcontext() if top in sys.stdlib_module_names else self._loading_library():
            module = self._real_load(name, *rest)
            if install := self._stand_ins.get(name):
                install()
        return module
