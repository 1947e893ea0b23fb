"""The names that the grader, instrumented code and the worker agree on."""

FILENAME = "<submission>"
TICK = "__playgrade_tick__"
PAUSE = "__playgrade_pause__"
LEFT = "__playgrade_left__"
RIGHT = "__playgrade_right__"
COSTLY_LIMITS = ("cpu", "memory", "disk", "import")  # those that take long to reach
