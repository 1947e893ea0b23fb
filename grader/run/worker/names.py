"""The names that the grader, instrumented code and the worker agree on."""

FILENAME = "<submission>"
TICK = "__playgrade_tick__"
PAUSE = "__playgrade_pause__"
LEFT = "__playgrade_left__"
RIGHT = "__playgrade_right__"
COSTLY_LIMITS = ("cpu", "memory", "disk", "import")  # those that take long to reach


def question_key(prompt: str, stack: tuple[int, ...]) -> tuple[tuple[int, ...], str]:
    """What identifies a question: the lines that led to it, at any depth of recursion, and its letters."""
    return tuple(sorted(set(stack))), "".join(filter(str.isalpha, prompt))
