"""Finding the files of its own folder that a program imports or runs, so that they are watched and judged with it."""

import ast
import sys
from collections.abc import Iterator, Mapping
from posixpath import dirname, join, normpath

from grader.submission.pick import read_source, stands_in_for
from grader.syntax.query import called_name, last_name
from grader.syntax.source import Source

_BLANK = b" \t\r\n\xef\xbb\xbf\xff\xfe\0"  # with byte-order marks: an empty module is a sound one


def own_modules(main: Source, prelude: Source, files: Mapping[str, bytes]) -> dict[str, Source]:
    """The modules by import name."""
    scripts = {path for path in files if path.endswith(".py")}
    if not scripts:
        return {}
    folders = {path[:at] for path in scripts for at, letter in enumerate(path) if letter == "/"}
    home = dirname(main.name)
    roots = [home]
    modules: dict[str, Source] = {}
    importers = [(main, ""), (prelude, "")] if prelude.text else [(main, "")]

    def add(name: str, path: str, importer: Source) -> None:
        if name in modules or any(module.name == path for module in modules.values()):
            return
        source = read_source(path, files[path]) if files.get(path, b"").strip(_BLANK) else Source(path)
        if name not in sys.stdlib_module_names or stands_in_for(source, name, importer):
            modules[name] = source
            importers.append((source, name if path.endswith("__init__.py") else name.rpartition(".")[0]))

    for importer, package in importers:
        if len(roots) == 1 and any(map(_reads_the_search_path, importer.nodes)):
            roots += sorted({"", *folders} - {home}, key=lambda folder: (folder.count("/"), folder))
        for name in _wanted(importer, package):
            parent = modules.get(name.rpartition(".")[0])
            places = [dirname(parent.name)] if parent else roots if "." not in name else []
            stems = [join(place, name.rpartition(".")[2]) for place in places]
            paths = [path for stem in stems for path in (f"{stem}/__init__.py", f"{stem}.py") if path in scripts]
            if paths := paths or [f"{stem}/__init__.py" for stem in stems if stem in folders]:
                add(name, paths[0], importer)
        for path in (normpath(join(home, each)) for each in _scripts_run(importer)):
            if path in scripts:
                add(path.removesuffix(".py").rpartition("/")[2], path, importer)
    # A package without an `__init__.py` has stood as an empty one, so that the search could go into it.
    return {name: source for name, source in modules.items() if source.name in files}


def _reads_the_search_path(node: ast.AST) -> bool:
    return (
        isinstance(node, ast.Attribute)
        and node.attr in ("append", "insert", "extend")
        and last_name(node.value) == "path"
    )


def _wanted(source: Source, package: str) -> Iterator[str]:
    """Each name that the source may import, after those of the packages above it."""
    for node in source.nodes:
        names: list[str] = []
        if isinstance(node, ast.Import):
            names = [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            above = package.split(".")[: package.count(".") + 2 - node.level] if node.level else []
            names = [".".join(filter(None, [*above, node.module, alias.name])) for alias in node.names]
        elif isinstance(node, ast.Call) and called_name(node) in ("import_module", "__import__"):
            names = _texts(node.args[:1])
        for parts in (name.split(".") for name in names):
            yield from (".".join(parts[: count + 1]) for count in range(len(parts)))


def _scripts_run(source: Source) -> list[str]:
    """The words of each `%run` line."""
    calls = [node for node in source.nodes if isinstance(node, ast.Call)] if source.cells else []
    lines = [line for call in calls if called_name(call) == "run_line_magic" for line in _texts(call.args[1:])]
    return [word.strip("'\"").removesuffix(".py") + ".py" for line in lines for word in line.split()]


def _texts(nodes: list[ast.expr]) -> list[str]:
    return [node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)]
