"""Choosing the kind of rubric from what a solution does."""

from grader.authoring.draft.classes import draft_classes
from grader.authoring.draft.functions import draft_functions, public_functions
from grader.authoring.draft.game import draft_game
from grader.authoring.draft.levels import draft_with_levels
from grader.authoring.draft.program import ProgramDraft
from grader.authoring.draft.rubric import Draft
from grader.authoring.draft.solution import Solution
from grader.run.request import Request


def draft_of(solution: Solution) -> Draft | None:
    session, flow = solution.session, solution.flow
    first, functions = session.run(Request()), public_functions(solution)
    if not (first.ask or flow.argv.fields or flow.options or flow.files or flow.reply.keys):
        return (
            _together(draft_classes(solution), draft_functions(solution, functions)) or ProgramDraft(solution).draft()
        )
    is_random = bool(session.program.imports & {"random", "secrets", "numpy"})
    if first.ask and (game := (draft_with_levels(solution) if is_random else None) or draft_game(session)):
        return game
    # How a program is cut into functions is the student's choice, unless the handout names them.
    named = draft_functions(solution, [each for each in functions if solution.names(each.name)])
    return _together(ProgramDraft(solution).draft(), named) or draft_classes(solution)


def _together(one: Draft | None, other: Draft | None) -> Draft | None:
    if one and other:
        one.checks |= other.checks
        one.reached |= other.reached if one.reached else set()
        one.rules += other.rules
    return one or other
