"""Which layers of protection hold on this machine. A worker applies exactly these, or runs nothing."""

import os
import sys
from functools import cache
from importlib.util import find_spec

from msgspec import Struct

from grader.errors import UserError

SWITCH = "PLAYGRADE_SANDBOX"  # set to "off", it takes every layer away
# Each layer, with what a submission can do without it.
LAYERS = {
    "landlock": "read and change your files",
    "seccomp": "use the network and start programs",
    "limits": "fill the memory",
}


class Protection(Struct, frozen=True):
    """The layers that hold and those that are missing, as recorded with results."""

    layers: tuple[str, ...] = ()
    missing: tuple[str, ...] = ()
    reason: str = ""  # why any are missing

    @property
    def warning(self) -> str:
        """One line, or nothing when every layer holds."""
        if not self.missing:
            return ""
        risks = ", ".join(LAYERS.get(layer, layer) for layer in self.missing)
        return f"The sandbox lacks {', '.join(self.missing)} ({self.reason}), so a submission could {risks}."


def protection() -> Protection:
    if os.environ.get(SWITCH, "").lower() == "off":
        return Protection((), tuple(LAYERS), f"{SWITCH} is off")
    return _of_this_machine()


def require_sandbox() -> None:
    if warning := protection().warning:
        raise UserError(f"{warning} Nothing was run, because of --require-sandbox. See `playgrade doctor`.")


@cache
def _of_this_machine() -> Protection:
    if sys.platform != "linux":
        return Protection(("limits",), ("landlock", "seccomp"), "they need Linux")
    from grader.run.confine import landlock, seccomp

    holds = {"landlock": landlock.version() > 0, "seccomp": seccomp.available(), "limits": bool(find_spec("resource"))}
    missing = tuple(layer for layer in LAYERS if not holds[layer])
    layers = tuple(layer for layer in LAYERS if holds[layer])
    return Protection(layers, missing, "not offered by this kernel or container" if missing else "")
