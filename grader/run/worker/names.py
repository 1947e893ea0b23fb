"""The names that the grader, instrumented code and the worker agree on."""

import sys

IN_BROWSER = sys.platform == "emscripten"
FILENAME = "<submission>"
TICK = "__playgrade_tick__"
PAUSE = "__playgrade_pause__"
LEFT = "__playgrade_left__"
RIGHT = "__playgrade_right__"
SHOW = "__playgrade_show__"
WATCH = "__playgrade_watch__"
MAX_REPR = 20_000
MAX_NUMBER = 10**15
OBJECT = "__object__"  # `__object__("Point", {"x": 2}, {}, {"size": 1})` spells out an object: see values.Instance
# The libraries that a worker loads before it takes a program, each with the module that is slow to import.
PRELOADED = {
    "numpy": "numpy.random",
    "matplotlib": "matplotlib.pyplot",
    "pylab": "matplotlib.pyplot",
    "asyncio": "asyncio",
    "pytest": "grader.run.worker.testing",
}
IMPORT_TIMES = 4  # the libraries that a worker has to import itself get this many times the CPU limit of a run
CONNECTION_FAILS = "Connection refused"  # the error for a reply of status 0
COSTLY_LIMITS = ("cpu", "memory", "disk", "import")  # those that take long to reach
