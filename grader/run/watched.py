"""What the watching steps report, checked against these types as it is decoded. Cells count as in `RunCell`."""

from msgspec import Struct

from grader.run.transcript import Ending, Record
from grader.text.numbers import Value


class Returned(Record, frozen=True):
    kind: str  # "number", or the name of the value's type
    numbers: tuple[Value, ...]  # the number, or those in a tuple or a dictionary; a list stands for its length


class Series(Record, frozen=True):
    xs: tuple[float, ...]
    ys: tuple[float, ...]


class Figure(Struct, frozen=True):
    cell: int
    histograms: tuple[tuple[tuple[float, int], ...], ...]  # for each data set given to `hist`: values and how often
    bars: tuple[Series, ...]  # all other bars: their centres and their lengths
    lines: tuple[Series, ...]
    texts: tuple[str, ...]
    picture: str  # a PNG in base 64, or nothing


Drawn = tuple[Figure, ...]


class OwnCall(Record, frozen=True):
    """A call that the notebook made."""

    secret: Value
    cell: int
    line: int
    returned: Returned | None  # None if it never did
    draws: int
    last_words: str  # the end of what it printed, if it drew nothing


class Trial(Struct, frozen=True, gc=False):
    """A call that the grader made."""

    secret: int
    seed: int
    compared: tuple[tuple[int, Value, Value], ...]  # the site and both sides, where one of them equals the secret
    returned: Returned | None
    ending: Ending
    draws: int
    asks: int
    text: str  # kept for the sample secrets, and where it returned after a miss


class Way(Struct, frozen=True):
    """One way to call a function: the parameter that gets the secret, and the other arguments."""

    parameter: str
    others: dict[str, str]  # as code
    searches: bool
    replays: bool  # one call plays many games, or starts with a figure
    games: tuple[Trial, ...]  # on the sample secrets, twice over
    unrelated: frozenset[int]  # sites that also compare other things than the secret
    calls: tuple[OwnCall, ...]
    sweep: tuple[Trial, ...] = ()  # on every secret, unless a louder way behaves the same


class Function(Struct, frozen=True):
    name: str
    line: int
    parameters: tuple[str, ...]
    replaced: bool  # by a later definition of its name
    calls: int
    all_calls_kept: bool
    ways: tuple[Way, ...]


class Tried(Struct, frozen=True):
    functions: tuple[Function, ...]
    shown: str  # printed text and cells' values, without what was printed inside a single game
    other_draws: int  # random draws outside such games
    asks: tuple[tuple[int, int], ...]  # cells that asked for input, and how often
    absent: tuple[str, ...]  # libraries that it used, and that this machine lacks
