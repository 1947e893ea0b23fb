"""What a run is asked to do. The same request always gives the same transcript."""

from msgspec import Struct


class Draws(Struct, frozen=True, array_like=True, cache_hash=True):
    """How a run's randomness is steered.

    The first draw at the n-th call site returns the value at `points[n]` of its own range, from 0 (lowest) up to 1.
    All other draws come from a stream seeded with `seed`, so rejection loops end and a redrawn secret shows.
    """

    points: tuple[float, ...] = ()
    seed: int = 0
    obey_seed: bool = True  # whether the program's own constant seed switches the steering off


class Step(Struct, frozen=True, array_like=True, tag=True):
    """Steps in the dialogue share the request's lines, and the first that does not finish ends the run.

    Any other step stands aside: its output is kept with its outcome, and asking for input or crashing ends only it.
    """

    dialogue: bool = True


class Script(Step, frozen=True):
    as_main: bool = True  # False imports it, so that code under `if __name__ == "__main__"` does not run


class RunCell(Step, frozen=True):
    index: int = 0  # into Source.cells


class Call(Step, frozen=True):
    function: str = ""
    arguments: str = "()"  # a tuple, as a Python literal
    draws: Draws | None = None  # steers this call afresh


class Enter(Step, frozen=True):
    """A line of Python, run as in a file that imports the program. Its variables last until that is run again."""

    line: str = ""
    raises: str = ""  # an exception of this name, or a subclass, is no crash: the value is then "raises NAME"
    quiet: bool = False  # the value is "None" whatever the line gives, as it is for a statement


class Watch(Step, frozen=True):
    """From here on, record the calls of a notebook's functions, all that it shows, and its figures.

    The watcher takes over the console for the life of the worker, so this needs a session with `reuse=False`.
    """

    answers: tuple[str, ...] = ()  # each line that asks for input gets these in turn


class CollectFigures(Step, frozen=True):
    """After `Watch` and the cells. Its outcome's value is a `grader.run.watched.Drawn`, as JSON."""


class TryFunctions(Step, frozen=True):
    """After `Watch` and the cells. Its outcome's value is a `grader.run.watched.Tried`, as JSON."""

    samples: tuple[int, ...] = ()  # every function is called on these
    secrets: tuple[int, ...] = ()  # and one that searches on these
    seeds: int = 1  # this often, if it draws random numbers


class RunTests(Step, frozen=True):
    """Run the file with pytest. Its outcome's value is a `grader.play.tests.suite.Report`, as JSON."""

    until: tuple[str, ...] = ()  # stop when one of these tests fails
    explain: bool = False  # give the values in a failed assert, and the test's last call into a module


class Aside(Struct, frozen=True, array_like=True):
    """A side question that is answered whenever it comes. It takes none of the request's lines, and ends no turn."""

    site: tuple[int, ...]  # the lines that lead to it. Recursion may add more
    letters: str  # of its prompt
    answer: str
    since: int = 0  # lines that must have been read first


class Reply(Struct, frozen=True, array_like=True):
    """What a web address answers. There is no network."""

    address: str  # any address that holds this text
    status: int
    body: str


class Request(Struct, frozen=True, array_like=True, cache_hash=True):
    lines: tuple[str, ...] = ()
    draws: Draws = Draws()
    steps: tuple[Step, ...] = (Script(),)
    probe: bool = False  # record what the program compares
    trace: bool = False  # record which lines ran
    asides: tuple[Aside, ...] = ()
    eof: bool = False  # input ends after the last line. Otherwise the run stops where it asks for one more
    args: tuple[str, ...] = ()  # the command line, after the program's name
    collect: bool = False  # keep the files that it writes
    files: tuple[tuple[str, str | None], ...] = ()  # laid beside the program, by path. None takes that file away
    today: str = ""  # as 2024-03-01
    web: tuple[Reply, ...] = ()  # the first that fits answers


class Limits(Struct, frozen=True):
    steps: int = 1_000_000  # loop rounds and function calls, between one input and the next
    output: int = 200_000  # characters in one step
    cpu_seconds: float = 1.5  # for one run: the backstop for C code, which counts no steps
    memory_mb: int = 512
