"""What a drafted rubric will and will not catch, in a few lines for the instructor."""

import ast
from collections.abc import Iterator
from dataclasses import replace as changed
from pathlib import Path

from msgspec.structs import replace

from grader.assignment.recording import reference_of
from grader.authoring.verify.games import requests_of_checks
from grader.authoring.verify.run import verify
from grader.judge.rubric import Rubric
from grader.run.assemble import program_of
from grader.run.session import Session
from grader.syntax.query import is_docstring
from grader.text.phrasing import shortened, spans

MISTAKES = 16
_MOST_LISTED = 5


def unreached(rubric: Rubric) -> Iterator[str]:
    """The lines of the solution that no input of the checks reaches."""
    reference, file = reference_of(rubric.assignment), rubric.checks[0].part.file
    program = program_of(rubric.assignment, reference, file)
    checks = tuple(check for check in rubric.checks if check.part.file == file)
    requests = requests_of_checks(changed(rubric, checks=checks), reference)
    with Session(program) as session:
        runs = session.run_many([replace(request, trace=True) for request in requests])
    reached = {line for run in runs for outcome in run.outcomes for line in outcome.lines_run}
    simple = (node for node in program.source.nodes if isinstance(node, ast.stmt) and not hasattr(node, "body"))
    lines = {
        node.lineno
        for node in simple
        if reached.isdisjoint(range(node.lineno, (node.end_lineno or 0) + 1))
        and not (is_docstring(node) or isinstance(node, ast.Global | ast.Nonlocal | ast.Match | ast.AnnAssign))
    }
    if runs and lines:
        yield f"No input reaches these lines of {file}, so mistakes there pass: {spans(lines)}. Add examples for them."
    elif runs:
        yield f"The inputs reach every line of {file}."


def caught(folder: Path, mistakes: int) -> Iterator[str]:
    """What became of mistakes that were planted in the solution."""
    found = verify(str(folder), mistakes=mistakes)
    fates = found.counts
    if not found.mistakes:
        return
    passing = [each for each in found.mistakes if each.fate in ("missed", "unchanged")]
    yield (
        f"Of {len(found.mistakes)} small changes to the solution, the checks fail {fates['caught'] + fates['strict']}, "
        f"leave {fates['review']} to a person, and pass {fates['wording']} that only reword it and {len(passing)} others."
    )
    for each in sorted(passing, key=lambda each: (each.fate, each.line))[:_MOST_LISTED]:
        before, after = (shortened(" ".join(text.split()), 45) or "nothing" for text in (each.before, each.after))
        yield f"  {'Missed' if each.fate == 'missed' else 'No difference seen'}, line {each.line}: {after}  for  {before}"
