"""The layers that only Linux has: Landlock, seccomp, and leaving root where there is no Landlock."""

import os
import stat
import sys
from collections.abc import Collection
from contextlib import suppress
from importlib.machinery import PathFinder

from grader.run.confine import landlock, libc, seccomp
from grader.run.confine.readable import readable_paths

assert sys.platform == "linux"

_NOBODY = 65534


class LinuxLayers:
    def __init__(self, layers: Collection[str]) -> None:
        self._layers = layers
        self._rulesets: dict[str, int] = {}
        self.filter = seccomp.Filter() if "seccomp" in layers else None
        # Without Landlock, as in some containers, file modes are the only guard, and they do not bind root.
        self._leaves_root = "limits" in layers and "landlock" not in layers and _can_leave_root()
        if "landlock" in layers:
            self._readable = readable_paths()
            # Folders that are allowed entry by entry cannot be listed later, so the importer lists them now.
            PathFinder.find_spec("a module that is nowhere")
        if "landlock" in layers or "seccomp" in layers:
            libc.renounce_privileges()

    def prepare(self, scratch: str) -> None:
        if "landlock" in self._layers and scratch not in self._rulesets:
            self._rulesets[scratch] = landlock.make_ruleset(self._readable, [scratch, os.devnull])
        if self._leaves_root:
            with suppress(OSError):  # a container may know no other user
                os.chown(scratch, _NOBODY, _NOBODY)

    def enter(self, scratch: str, parent: int) -> None:
        if self._leaves_root and os.stat(".").st_uid == _NOBODY:
            os.setgroups([])
            os.setgid(_NOBODY)
            os.setuid(_NOBODY)
        libc.die_with(parent)
        if "landlock" in self._layers:
            landlock.enforce(self._rulesets[scratch])
            for ruleset in self._rulesets.values():
                os.close(ruleset)  # or a program could add rules for the workers after it


def address_space() -> int:
    """What Python and the preloaded libraries take, which is not held against the program."""
    try:
        with open("/proc/self/statm", "rb") as sizes:
            return int(sizes.read().split()[0]) * os.sysconf("SC_PAGE_SIZE")
    except OSError:
        return 1 << 29


def _can_leave_root() -> bool:
    """Whether this is root, and any other user could still import from the same libraries."""
    return os.geteuid() == 0 and all(_is_open_to_all(path) for path in sys.path if os.path.isdir(path))


def _is_open_to_all(folder: str) -> bool:
    parent = os.path.dirname(folder := os.path.realpath(folder))
    return bool(os.stat(folder).st_mode & stat.S_IXOTH) and (parent == folder or _is_open_to_all(parent))
