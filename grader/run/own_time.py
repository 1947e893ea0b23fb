"""How much of the time that passes a process is answerable for: its computing and sleeping, not its wait for a core."""

import os

LOOK_SECONDS = 0.25  # between two looks at it
_LEAST_SHARE = 0.02  # of a core, which a process that wants one gets even on a crowded machine


def is_idle(elapsed: float, cpu_seconds: float) -> bool:
    return cpu_seconds < _LEAST_SHARE * elapsed


def own_seconds(elapsed: float, cpu_seconds: float) -> float:
    """What counts of the time between two looks. A look that comes late, as after a suspension, adds no sleep."""
    return min(elapsed, LOOK_SECONDS if is_idle(elapsed, cpu_seconds) else cpu_seconds)


def cpu_of_children() -> float:
    """The CPU seconds of all the processes that this one has started, as far as they can be seen."""
    import psutil  # slow to import, and few checks last until a look

    ended = os.times()
    total = ended.children_user + ended.children_system
    try:
        return total + sum(sum(child.cpu_times()[:4]) for child in psutil.Process().children(recursive=True))
    except psutil.Error:
        return total
