"""The names that instrumented code and the worker agree on."""

FILENAME = "<submission>"
TICK = "__playgrade_tick__"
LEFT = "__playgrade_left__"
RIGHT = "__playgrade_right__"
