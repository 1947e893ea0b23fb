"""What a cell takes for granted in Jupyter and Colab, with no kernel behind it."""

import builtins
import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

from grader.run.worker import imports
from grader.run.worker.frames import OWN_FILES
from grader.run.worker.names import SHOW, WATCH
from grader.run.worker.own_files import OwnFiles
from grader.run.worker.recorder import Recorder
from grader.run.worker.shell import Inert, Shell

# These belong to the notebook's editor, so they do nothing here even if they are installed.
_OF_THE_EDITOR = frozenset({"google", "IPython", "matplotlib_inline"})
# Colab comes with these, and the grader's machine may not.
_OPTIONAL = frozenset(
    [
        "PIL",
        "altair",
        "bokeh",
        "colorama",
        "cv2",
        "ipywidgets",
        "pandas",
        "plotly",
        "prettytable",
        "requests",
        "scipy",
        "seaborn",
        "sklearn",
        "statsmodels",
        "sympy",
        "tabulate",
        "termcolor",
        "tqdm",
    ]
)
_NOT_DATA = (" at 0x", "Container object", "<Figure", "<Axes", "<a list of")


class Absent(Inert):
    """Anything from a library that this machine lacks. Importing it is harmless, and only its use is reported."""

    def __init__(self, library: str, on_use: Callable[[str], None]) -> None:
        self._library = library
        self._on_use = on_use

    def __call__(self, *_: object, **__: object) -> "Absent":
        self._on_use(self._library)
        return self

    __add__ = __radd__ = __getitem__ = __setitem__ = __call__


class _Rich(str):
    """Markdown, HTML and their kin, which show as their text."""

    def __new__(cls, data: object = "", *_: object, **__: object) -> "_Rich":
        return super().__new__(cls, data)

    __repr__ = str.__str__


def display(*values: object, **_: object) -> None:
    for value in values:
        if not isinstance(value, Inert):
            text = repr(value)
            if not any(mark in text for mark in _NOT_DATA):
                builtins.print(text)


def show(value: object) -> None:
    """Display the value of a cell's last expression."""
    if value is not None:
        display(value)


def _without_progress_bar(iterable: Any = None, *_: object, **__: object) -> Any:
    return Inert() if iterable is None else iterable


_WORKING: dict[str, dict[str, Any]] = {
    "IPython": {
        "display": display,
        **dict.fromkeys(("Markdown", "HTML", "Latex", "Math", "Pretty"), _Rich),
        # Matplotlib asks a loaded IPython for these two.
        "get_ipython": lambda: None,
        "version_info": (9, 0, 0),
    },
    "tqdm": {"tqdm": _without_progress_bar, "trange": lambda *bounds, **_: range(*bounds)},
    "termcolor": {"colored": lambda text, *_, **__: str(text), "cprint": lambda text, *_, **__: builtins.print(text)},
}


class StandIns:
    """Imports a stand-in for each of the named libraries."""

    def __init__(self, libraries: frozenset[str], anything: Callable[[str], Inert]) -> None:
        self._libraries = libraries
        self._anything = anything

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name.partition(".")[0] not in self._libraries or not _is_imported_by_student():
            return None
        return ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        library = module.__name__.partition(".")[0]
        anything = self._anything(library)
        vars(module)["__getattr__"] = lambda name: getattr(anything, name)
        vars(module).update(_WORKING.get(library, {}))
        if module.__name__ == "IPython":
            # `from IPython import display` gives the module, and `from IPython.display import display` the function.
            inner = vars(module)["display"] = sys.modules["IPython.display"] = ModuleType("IPython.display")
            self.exec_module(inner)


def _is_imported_by_student() -> bool:
    """Whether the student's code makes this import. A real library's optional import must still fail."""
    frame = sys._getframe(2)
    while frame.f_back and ("importlib" in frame.f_code.co_filename or frame.f_globals is vars(imports)):
        frame = frame.f_back
    return frame.f_code.co_filename in OWN_FILES


class Jupyter:
    def __init__(self, recorder: Recorder, files: OwnFiles) -> None:
        self.on_absent: Callable[[str], None] = _refuse
        shell = Shell(recorder, files)
        self._names = {SHOW: show, WATCH: lambda function: function, "display": display, "get_ipython": lambda: shell}
        self._finders: list[StandIns] = []

    def install(self) -> None:
        if self._finders:
            return
        vars(builtins).update(self._names)
        self._finders = [
            StandIns(_OF_THE_EDITOR, lambda _: Inert()),
            StandIns(_OPTIONAL, lambda library: Absent(library, lambda name: self.on_absent(name))),
        ]
        sys.meta_path[:] = [self._finders[0], *sys.meta_path, self._finders[1]]

    def uninstall(self) -> None:
        """Leave nothing for the next program of this worker, which may be a script."""
        if not self._finders:
            return
        for name in self._names:
            del vars(builtins)[name]
        for name, module in list(sys.modules.items()):
            if getattr(module, "__dict__", {}).get("__loader__") in self._finders or name == "IPython.display":
                del sys.modules[name]
        sys.meta_path[:] = [finder for finder in sys.meta_path if finder not in self._finders]
        self._finders = []


def _refuse(library: str) -> None:
    raise ModuleNotFoundError(f"No module named {library!r}", name=library)
