"""The libraries that an assignment `requires`: what this interpreter has of them, and how to get the rest.

Most assignments require nothing, so the slow imports wait until one does.
"""

import re
import shlex
import sys
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from grader.assignment.validate import shown
from grader.assignment.yaml_file import Origin
from grader.errors import UserError

if TYPE_CHECKING:
    from importlib.metadata import Distribution

_MODULE_FILE = re.compile(r"((?:\w+/)*\w+)(?:\.py|(?:\.[\w-]+)?\.(?:so|pyd))")


class Library(NamedTuple):
    required: str  # as pip takes it, such as Pillow>=10
    name: str
    version: str | None  # the installed one
    is_met: bool

    @property
    def state(self) -> str:
        return f"{self.version} is installed" if self.version else "not installed"


def read_requirements(entries: tuple[str, ...], at: Origin) -> tuple[str, ...]:
    """The entries in pip's own spelling."""
    return tuple(dict.fromkeys(_read(entry, at / index) for index, entry in enumerate(entries)))


@cache
def libraries(requires: tuple[str, ...]) -> tuple[Library, ...]:
    """Those that apply to this system, with any that their extras add."""
    return tuple(library for entry in requires for library in _looked_up(entry))


def installed_versions(requires: tuple[str, ...]) -> list[str]:
    return [f"{library.name} {library.version}" for library in libraries(requires)]


def library_mark(name: str) -> str:
    """A text that changes when the library is installed, upgraded or removed. The library is not imported."""
    spec = find_spec(name)
    if spec is None or spec.origin is None:
        return ""
    return " ".join(sorted(path.name for path in Path(spec.origin).parent.parent.glob(f"{name}-*-info")))


@cache
def lack_of(requires: tuple[str, ...]) -> str:
    """What this interpreter lacks and the command that installs it, or nothing."""
    if not (unmet := [library for library in libraries(requires) if not library.is_met]):
        return ""
    named = ", ".join(f"{library.required} ({library.state})" for library in unmet)
    command = install_command(library.required for library in unmet)
    return f"This assignment requires {named}.{''.join(map(_misnamed, unmet))} To install, run: {command}"


def require_libraries(requires: tuple[str, ...]) -> None:
    if lack := lack_of(requires):
        raise UserError(lack)


def install_command(requires: Iterable[str]) -> str:
    """The command for this interpreter. An environment that uv made has no pip."""
    python = sys.executable
    installer = [python, "-m", "pip", "install"] if find_spec("pip") else ["uv", "pip", "install", "--python", python]
    return " ".join(map(quoted, [*installer, *requires]))


def quoted(word: str) -> str:
    """The word for a command line. Every system's shell reads double quotes."""
    if re.search(r"[$`]", word):
        return shlex.quote(word)
    return word if re.fullmatch(r"[\w./:\\-]+", word) else '"{}"'.format(word.replace('"', "'"))


@cache
def modules_of(requires: tuple[str, ...]) -> frozenset[str]:
    """The full name of each module that the installed ones bring, such as PIL and PIL.Image for Pillow."""
    names: set[str] = set()
    for found in filter(None, (_installed(library.name) for library in libraries(requires))):
        names.update((found.read_text("top_level.txt") or "").split())  # a system's package may list no files
        for match in filter(None, (_MODULE_FILE.fullmatch(file.as_posix()) for file in found.files or ())):
            parts = match[1].removesuffix("/__init__").split("/")
            names.update(".".join(parts[: count + 1]) for count in range(len(parts)))
    return frozenset(names)


def _read(entry: str, at: Origin) -> str:
    from packaging.requirements import InvalidRequirement, Requirement

    advice = f"found {shown(entry)}; name one library as pip does, such as Pillow or 'emoji>=2.0'."
    try:
        requirement = Requirement(entry)
    except InvalidRequirement:
        raise at.error(advice) from None
    if requirement.url:
        raise at.error(advice)
    if requirement.name in sys.stdlib_module_names:
        raise at.error(f"found {shown(entry)}, which comes with Python; leave it out.")
    return str(requirement)


def _looked_up(entry: str, extra: str = "") -> Iterator[Library]:
    from packaging.requirements import Requirement

    wanted = Requirement(entry)
    if wanted.marker and not wanted.marker.evaluate({"extra": extra}):
        return
    wanted.marker, found = None, _installed(wanted.name)
    is_met = found is not None and wanted.specifier.contains(found.version, prereleases=True)
    yield Library(str(wanted), wanted.name, found.version if found else None, is_met)
    for needed in (found.requires or ()) if found and not extra else ():
        for name in sorted(wanted.extras) if "extra" in needed.partition(";")[2] else ():
            yield from _looked_up(needed, name)


def _installed(name: str) -> "Distribution | None":
    from importlib import metadata

    return next(iter(metadata.distributions(name=name)), None)


def _misnamed(library: Library) -> str:
    """A sentence for an import's name that stands in place of pip's."""
    from importlib import metadata

    owners = None if library.version else metadata.packages_distributions().get(library.name)
    return f" If the module {library.name} is meant, its name for `requires` is {owners[0]}." if owners else ""
