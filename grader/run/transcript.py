"""What happened in one run. Line numbers are those of `Program.locate`."""

from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from grader.run.request import Request
from grader.run.worker.names import MAX_NUMBER

Line = Annotated[int, Meta(ge=0, le=2**31)]
Site = Annotated[int, Meta(ge=0, le=200_000)]
_IN_RANGE = Meta(ge=-MAX_NUMBER, le=MAX_NUMBER)
Scalar = Annotated[int, _IN_RANGE] | Annotated[float, _IN_RANGE] | str
Operand = Scalar | tuple[Scalar, ...] | None
Answered = tuple[tuple[str, str], ...]  # prompts, each with its answer


class Record(Struct, frozen=True, array_like=True, gc=False):
    """Plain data from a worker, checked against these types as it is decoded."""


class Piece(Record, frozen=True):
    text: str
    line: Line
    unanswered: bool = False  # it is the prompt, perhaps empty, of a question that met the end of input


class Ask(Record, frozen=True):
    """A request for input. Its prompt is also the last piece of the turn's output."""

    prompt: str
    stack: tuple[Line, ...]  # the program's lines that led here, outermost first

    @property
    def line(self) -> int:
        return self.stack[-1] if self.stack else 0


class Draw(Record, frozen=True):
    site: Site  # the index into Draws.points
    function: str  # such as random, randint or numpy.integers
    value: Scalar | None
    line: Line
    seeded: bool  # the program's own constant seed decided it


class Comparison(Record, frozen=True):
    """The two sides of a comparison or a subtraction, where they are numbers, short texts or lists of those."""

    site: Site
    operator: str  # the name of the ast class: Eq, Lt, In, Sub...
    left: Operand
    right: Operand
    line: Line


@dataclass(frozen=True, eq=False, slots=True)
class Turn:
    """All that a program did between one line of input and the next.

    A session gives equal turns as one object, so what is worked out from a turn can be cached by identity.
    """

    output: tuple[Piece, ...]
    ask: Ask | None  # None when the program did not ask again
    draws: tuple[Draw, ...]
    comparisons: tuple[Comparison, ...]
    text: str  # the output, joined
    asides: Answered = ()  # see Request.asides

    @property
    def printed(self) -> list[Piece]:
        """The output without prompts and blank pieces."""
        pieces = self.output[:-1] if self.ask and self.ask.prompt else self.output
        prompts = [prompt for prompt, _ in self.asides]
        return [piece for piece in pieces if piece.text.strip() and piece.text not in prompts and not piece.unanswered]

    @property
    def last_line(self) -> int | None:
        """The line that printed last, or else the one that asks."""
        pieces = self.printed
        return pieces[-1].line if pieces else self.ask.line if self.ask else None


class Ending(Record, frozen=True):
    kind: Literal["exited", "waiting", "crashed", "limit"]
    error: str = ""  # the exception's name, or the limit: steps, output, cpu, memory
    message: str = ""
    stack: tuple[Line, ...] = ()

    @property
    def line(self) -> int | None:
        return self.stack[-1] if self.stack else None

    @property
    def broke(self) -> bool:
        return self.kind in ("crashed", "limit")


@dataclass(frozen=True, eq=False, slots=True)
class Outcome:
    """How one step went."""

    ending: Ending
    aside: Turn | None = None  # the output and draws of a step outside the dialogue
    value: str | None = None  # repr of what a call returned
    arguments: str | None = None  # repr of a call's arguments afterwards
    lines_run: tuple[int, ...] = ()  # with Request.trace
    status: int = 0  # the exit status, had Python ended here
    attributes: str | None = None  # the value again, with each object in it spelt out by its attributes
    withheld: str = ""  # what it asked of the system in vain, to follow "Your program"
    repeats: bool = False  # it was stopped in a loop that had shown itself to be endless


class Transcript(Struct, frozen=True):
    request: Request
    turns: tuple[Turn, ...]  # turns[0] comes before any input, and turns[n] answers the n-th line
    outcomes: tuple[Outcome, ...]  # one for each step that began
    files: tuple[
        tuple[str, bytes], ...
    ] = ()  # with Request.collect: those that it wrote, by their path from the program

    @property
    def ending(self) -> Ending:
        return self.outcomes[-1].ending

    @property
    def status(self) -> int:
        return self.outcomes[-1].status

    @property
    def ask(self) -> Ask | None:
        """The question at which it waits."""
        return self.turns[-1].ask

    @property
    def typed(self) -> tuple[str, ...]:
        """The lines that the program really read."""
        return self.request.lines[: len(self.turns) - 1]

    @property
    def all_lines(self) -> list[str]:
        """The request's lines as a person would type them, with the answers to its side questions among them."""
        lines = self.request.lines
        answers = [[answer for _, answer in turn.asides] for turn in self.turns]
        typed = [line for number, own in enumerate(answers) for line in (*own, *lines[number : number + 1])]
        return [*typed, *lines[len(answers) :]]

    @property
    def text(self) -> str:
        return "".join(turn.text for turn in self.turns)

    @property
    def draws(self) -> list[Draw]:
        asides = [outcome.aside for outcome in self.outcomes if outcome.aside]
        return [draw for turn in (*asides, *self.turns) for draw in turn.draws]

    def after(self, count: int) -> "Transcript":
        """The run as it stood when it had read this many lines, which costs no run of its own."""
        outcomes = self.outcomes if count == len(self.turns) - 1 else (Outcome(Ending("waiting")),)
        return Transcript(replace(self.request, lines=self.request.lines[:count]), self.turns[: count + 1], outcomes)

    def same_as(self, other: "Transcript") -> bool:
        """Whether a person at the keyboard could not tell the two runs apart."""
        return self._visible() == other._visible()

    def _visible(self) -> object:
        endings = [(each.ending.kind, each.ending.error, each.value, each.attributes) for each in self.outcomes]
        return [turn.text for turn in self.turns], endings, self.status, self.files
