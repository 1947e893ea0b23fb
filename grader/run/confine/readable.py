"""What a submission may read: Python, its libraries and the system's, and nothing of Playgrade but the worker."""

import os
import sys
from collections.abc import Iterator
from contextlib import suppress

_SYSTEM_LIBRARIES = ("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/nix/store")
_SYSTEM_DATA = ("/etc/ld.so.cache", "/usr/share/fonts", "/usr/share/zoneinfo", "/dev/urandom")
_PACKAGE_FOLDERS = ("site-packages", "dist-packages")
_RUN = os.path.dirname(os.path.dirname(os.path.realpath(__file__)))
_PACKAGE = os.path.dirname(_RUN)


def readable_paths() -> list[str]:
    """The paths that a worker may read. Call it in a process whose sys.path holds only libraries."""
    libraries = [*sys.path, os.path.join(sys.base_prefix, "lib"), *_SYSTEM_LIBRARIES]
    roots = {os.path.realpath(path) for path in libraries if os.path.exists(path)}
    private = {_PACKAGE, *(copy for root in roots for copy in _installed_copies(root))}
    if (checkout := os.path.dirname(_PACKAGE)) not in roots:
        private.add(checkout)
    allowed = {path for root in roots for path in _all_but(private, root)}
    return [*allowed, *_SYSTEM_DATA, os.path.join(_RUN, "worker")]


def _installed_copies(root: str) -> Iterator[str]:
    """Playgrade as installed for any Python under `root`. Each copy holds the built-in rubrics."""
    pythons = [root, *(entry.path for entry in _entries(root) if entry.name.startswith("python"))]
    for folder in (root, *(os.path.join(python, name) for python in pythons for name in _PACKAGE_FOLDERS)):
        if os.path.isdir(copy := os.path.join(folder, "grader")):
            yield os.path.realpath(copy)


def _all_but(private: set[str], path: str) -> Iterator[str]:
    """Paths that cover all of `path` but the private ones. Landlock can only allow, so they must be left out."""
    if path in private:
        return
    if not any(secret.startswith(path + os.sep) for secret in private):
        yield path
        return
    for entry in _entries(path):
        if not entry.is_symlink():
            yield from _all_but(private, entry.path)


def _entries(folder: str) -> list[os.DirEntry[str]]:
    with suppress(OSError):
        return list(os.scandir(folder))
    return []
