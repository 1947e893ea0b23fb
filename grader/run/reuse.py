"""Which programs may be run again and again in one worker.

That is far faster than a fork for each game, and safe for code that cannot carry state from one game to the next.
Anything not known to be harmless gets a fresh process. This is no security boundary: a program that slips through can
only confuse games, and a failure is confirmed in a fresh process. Files are no state: the folder is laid anew.
"""

import ast
import builtins
import sys
from typing import TypeVar

from grader.run.program import Program
from grader.syntax.query import bound_name, is_call_of, mentioned
from grader.syntax.source import Source


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_STATELESS_MODULES = _words(
    "__future__ abc bisect collections copy dataclasses datetime enum fractions functools getpass heapq itertools "
    "json math numbers operator pprint random re secrets statistics string textwrap time typing unicodedata uuid"
)
_FILE_MODULES = _words("csv glob pathlib pickle shutil")
_FILE_FUNCTIONS = _words("getcwd listdir makedirs mkdir path remove rename replace sep stat unlink walk")  # of os
# Modules that do hold state, with the attributes through which none can be changed.
_PARTLY_STATELESS = {
    "sys": _words("argv exit maxsize platform stderr stdin stdout version version_info"),
    "os": _words("_exit get_terminal_size linesep name system urandom") | _FILE_FUNCTIONS,
    "platform": _words("system"),
    "subprocess": _words("DEVNULL call check_call run"),
    "numpy": _words(
        "abs absolute all any append arange array ceil floor inf int32 int64 integer isnan linspace log log2 max mean "
        "median min nan ones pi random round sign sqrt std sum zeros"
    ),
}
# Importing these shows nothing, so a program that never uses them, as with a notebook's boilerplate, is none the worse.
_SILENT_ON_IMPORT = (sys.stdlib_module_names - _words("antigravity this")) | _words(
    "IPython google matplotlib pandas pylab scipy seaborn sklearn sympy"
)
_REFLECTION = _words("breakpoint compile delattr eval exec getattr globals help locals setattr vars")
# Ways from a harmless module or object to shared state.
_BACK_DOORS = _words(
    "attrgetter bltns builtins codecs copyreg dispatch_table get_state getstate inspect methodcaller os register "
    "set_state setstate sys types update_wrapper ag_frame cr_frame gi_frame tb_frame field_size_limit register_dialect "
    "run_line_magic run_cell_magic"
)
_PLAIN_DUNDERS = _words(
    "__name__ __init__ __str__ __repr__ __doc__ __file__ __author__ __version__ __date__ __email__ __license__ "
    "__copyright__ __credits__ __maintainer__ __status__"
)
_BUILTIN_NAMES = frozenset(vars(builtins))
_Node = TypeVar("_Node", bound=ast.AST)


def can_reuse_worker(program: Program) -> bool:
    if any(cell.writes for cell in program.source.cells or ()):
        return False
    allowed = _STATELESS_MODULES | _FILE_MODULES | _PARTLY_STATELESS.keys()
    scans = [_Scan(source) for source in _sources(program)]
    others = program.imports - allowed
    # With helper modules, one file could use what another imports.
    if others and (len(scans) > 1 or not others <= _SILENT_ON_IMPORT or others & scans[0].libraries_used()):
        return False
    return not program.own_names & sys.stdlib_module_names and all(scan.is_stateless() for scan in scans)


def uses_files(program: Program) -> bool:
    """Whether a program that can reuse its worker may look at its folder."""
    names = {"open", *(_FILE_FUNCTIONS if "os" in program.imports else ())}
    nodes = (node for source in _sources(program) for node in source.nodes)
    return bool(program.imports & _FILE_MODULES or names & mentioned(nodes))


def _sources(program: Program) -> tuple[Source, ...]:
    return (*program.sources, program.prelude_source) if program.prelude else program.sources


class _Scan:
    def __init__(self, source: Source) -> None:
        self._nodes: dict[type, list[ast.AST]] = {}
        for node in source.nodes:
            self._nodes.setdefault(type(node), []).append(node)

    def _all(self, kind: type[_Node]) -> list[_Node]:
        return self._nodes.get(kind, [])  # type: ignore[return-value]

    def is_stateless(self) -> bool:
        return (
            self._imports_harmless_names()
            and self._uses_harmless_names()
            and self._changes_only_its_own_objects()
            and not self._has_finalizers()
        )

    def libraries_used(self) -> set[str]:
        names = {"*", *(node.id for node in self._all(ast.Name))}
        imports = [(alias.name, alias) for node in self._all(ast.Import) for alias in node.names]
        imports += [(node.module or "", alias) for node in self._all(ast.ImportFrom) for alias in node.names]
        return {module.partition(".")[0] for module, alias in imports if bound_name(alias) in names}

    def _imports_harmless_names(self) -> bool:
        for node in self._all(ast.ImportFrom):
            names = {alias.name for alias in node.names}
            if node.module in _PARTLY_STATELESS:
                if not names <= _PARTLY_STATELESS[node.module]:
                    return False
            elif any(name in _BACK_DOORS or name.startswith("_") for name in names):
                return False
        return True

    def _uses_harmless_names(self) -> bool:
        guarded = {
            alias.asname or top: _PARTLY_STATELESS[top]
            for node in self._all(ast.Import)
            for alias in node.names
            if (top := alias.name.partition(".")[0]) in _PARTLY_STATELESS
            and not (alias.asname and alias.name == "numpy.random")
        }
        imported = self._imported()
        # `eval(input())` evaluates only what the grader typed.
        harmless: set[ast.AST] = {
            call.func
            for call in self._all(ast.Call)
            if is_call_of(call, "eval") and call.args and is_call_of(call.args[0], "input")
        }
        for node in self._all(ast.Attribute):
            owner = node.value.id if isinstance(node.value, ast.Name) else None
            if owner in guarded and node.attr in guarded[owner]:
                harmless.add(node.value)
            elif _is_internal(node.attr) or node.attr in _BACK_DOORS or (node.attr[0] == "_" and owner in imported):
                return False
        return not any(
            (node.id in _REFLECTION or node.id in guarded or _is_internal(node.id)) and node not in harmless
            for node in self._all(ast.Name)
        )

    def _changes_only_its_own_objects(self) -> bool:
        """Whether no assignment such as `game.tries += 1` can reach something imported or built in."""
        changed = {_root(node) for node in self._all(ast.Attribute) if not isinstance(node.ctx, ast.Load)}
        if not changed:
            return True
        imported = self._imported()
        if None in changed or "*" in imported or changed & (imported | _BUILTIN_NAMES):
            return False
        # It could be, if an imported thing is ever used as a value and not called on the spot.
        used_up = {
            *(node.func for node in self._all(ast.Call)),
            *(node.value for node in self._all(ast.Attribute)),
            *(node.value for node in self._all(ast.Subscript)),
            *(each for node in self._all(ast.ClassDef) for each in (*node.bases, *node.decorator_list)),
        }
        values = (node for node in (*self._all(ast.Name), *self._all(ast.Attribute)) if node not in used_up)
        return not any(_root(node) in imported for node in values)

    def _has_finalizers(self) -> bool:
        """Whether any code runs when an object is dropped, which may happen during a later game."""
        has_generators = self._nodes.keys() & {ast.Yield, ast.YieldFrom, ast.AsyncFunctionDef}
        return bool(has_generators and self._nodes.keys() & {ast.Try, ast.With}) or any(
            node.name == "__del__" for node in self._all(ast.FunctionDef)
        )

    def _imported(self) -> set[str]:
        return set(map(bound_name, self._all(ast.alias)))


def _root(node: ast.AST) -> str | None:
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return node.id if isinstance(node, ast.Name) else None


def _is_internal(name: str) -> bool:
    return name.startswith("__") and name.endswith("__") and name not in _PLAIN_DUNDERS
