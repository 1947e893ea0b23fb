"""Keeping a fault of the assignment's prelude from being blamed on the student."""

import ast
from dataclasses import replace

from grader.judge.work import Work
from grader.play.compare.reference import NO_COST
from grader.run.request import Draws, Request
from grader.run.session import Session
from grader.syntax.query import names_in, stored_names
from grader.syntax.source import Source


def doubt_of_prelude(work: Work, draws: Draws) -> str | None:
    """Why the prelude, and not the student, may have failed a run with these draws."""
    if work.learn(_breaks_alone, draws):
        return f"{NO_COST} Its prelude breaks before any of your code runs."
    prelude = work.program.prelude_source
    defined = _defined(prelude)
    functions = [node for node in prelude.tree.body if isinstance(node, ast.FunctionDef | ast.ClassDef)]
    relied_on = {node.name for node in functions} | {name for node in functions for name in names_in(node)}
    if taken := sorted(defined & relied_on & _defined(work.source)):
        return f"Your program gives a meaning of its own to {taken[0]}, a name that the assignment's checks use too."
    return None


def _breaks_alone(work: Work, draws: Draws) -> bool:
    """Whether it breaks with no program after it. A break inside a file of the student's is theirs."""
    program = work.program
    with Session(replace(program, source=Source(program.source.name, "pass"))) as alone:
        ending = alone.run(Request(draws=draws)).ending
    places = filter(None, map(program.locate, ending.stack))
    return ending.broke and all(place.file in program.support for place in places)


def _defined(source: Source) -> set[str]:
    """The names that its top level binds, other than by importing."""
    named = [node for node in source.tree.body if isinstance(node, ast.FunctionDef | ast.ClassDef)]
    others = [each for node in source.tree.body if node not in named for each in ast.walk(node)]
    return {node.name for node in named} | stored_names(others)
