"""Choosing the kind of rubric from what a solution does."""

import ast

from grader.authoring.draft.classes import draft_classes
from grader.authoring.draft.functions import draft_functions, public_functions
from grader.authoring.draft.game import draft_game
from grader.authoring.draft.levels import draft_with_levels
from grader.authoring.draft.program import ProgramDraft
from grader.authoring.draft.rubric import Draft
from grader.authoring.draft.solution import Solution
from grader.authoring.draft.student_tests import checks_on_tests, notes_on, tested_names
from grader.run.program import Program
from grader.run.request import Request
from grader.text.phrasing import series


def draft_of(solution: Solution, tests: Program | None) -> Draft:
    """`tests` are those beside the solution."""
    program = solution.session.program
    tested = tested_names(tests.source, program.source) if tests else []
    # A tested function that only gets the line and gives what is printed is the task. Others may be mere helpers.
    code = ast.unparse(program.source.tree)
    solution.named += [name for name in tested if f"print({name}(input(" in code]
    draft = _of_code(solution) or Draft("a program whose inputs or answers could not be worked out", {})
    draft.requires = program.requires
    if tests and tested:
        is_own = not all(name in draft.checks and draft.checks[name]["use"] != "compare.class" for name in tested)
        draft.checks = {key: check | {"points": check["points"] * 4} for key, check in draft.checks.items()}
        checks = checks_on_tests(tests, program.source, is_own=is_own)
        # A student's module may do more than the solution, and be tested for it.
        checks["passes"] = checks_on_tests(tests, program.source, is_own=True)["passes"]
        # Without `wrong`, students would have to test every limit that these tests do.
        draft.checks |= {key: check for key, check in checks.items() if key == "passes" or "wrong" in check}
        draft.notes += notes_on(draft.checks)
        draft.tests, draft.sources = tests.source.name, [tests.source]
        draft.rules.append(f"Write tests of it in `{draft.tests}`.")
    return draft


def draft_of_tests(tests: Program) -> Draft:
    module = max(tests.modules.values(), key=lambda each: len(tested_names(tests.source, each)))
    rule = f"Test {series(f'`{name}`' for name in tested_names(tests.source, module))} of `{module.name}`."
    checks = checks_on_tests(tests, module, is_own=False)
    return Draft(
        f"a file of tests of {module.name}", checks, rules=[rule], notes=notes_on(checks), requires=tests.requires
    )


def _of_code(solution: Solution) -> Draft | None:
    session, flow = solution.session, solution.flow
    first, functions = session.run(Request()), public_functions(solution)
    if not (first.ask or flow.argv.fields or flow.argv.each or flow.options or flow.files or flow.reply.keys):
        return (
            _together(draft_classes(solution), draft_functions(solution, functions)) or ProgramDraft(solution).draft()
        )
    is_random = bool(session.program.imports & {"random", "secrets", "numpy"})
    game = ((draft_with_levels(solution) if is_random else None) or draft_game(session)) if first.ask else None
    # How a program is cut into functions is the student's choice, unless they are named.
    named = draft_functions(solution, [each for each in functions if solution.names(each.name)])
    return _together(game or ProgramDraft(solution).draft(), named) or draft_classes(solution)


def _together(one: Draft | None, other: Draft | None) -> Draft | None:
    if one and other:
        one.checks |= other.checks
        one.reached |= other.reached if one.reached else set()
        one.rules += other.rules
        one.notes += other.notes
    return one or other
