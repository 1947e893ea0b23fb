from textwrap import dedent

from grader.run.program import Program
from grader.run.request import Draws, Limits, Request
from grader.run.session import Session
from grader.syntax.source import Source

# Small, so that the tests that reach them are quick.
LIMITS = Limits(steps=50_000, cpu_seconds=0.25, memory_mb=64)


def program(code, files=None, **modules):
    helpers = {name: Source(f"{name}.py", dedent(text)) for name, text in modules.items()}
    return Program(Source("game.py", dedent(code)), helpers, files or {})


def run(code, *lines, draws=Draws(), limits=LIMITS, **parts):  # noqa: B008
    with Session(program(code, **parts), limits) as session:
        return session.run(Request(lines, draws))


def everything(transcript):
    turns = [(turn.output, turn.ask, turn.draws, turn.comparisons) for turn in transcript.turns]
    return turns, [(outcome.ending, outcome.value, outcome.lines_run) for outcome in transcript.outcomes]
