"""Whether a student has written anything for a check to judge."""

import ast

from grader.assignment.model import Assignment
from grader.judge.rubric import BoundCheck
from grader.run.assemble import program_of
from grader.run.program import Program
from grader.submission.model import Submission
from grader.syntax.problem import Problem
from grader.syntax.query import called_name, last_name, reached_from


def lacks_attempt(assignment: Assignment, bound: BoundCheck, program: Program) -> bool:
    """Whether the file is missing or does not compile, or holds only the template's code and placeholders.

    A check on one function or class goes by that alone, since a student may stop before the last of several.
    """
    sources = [source for source in program.sources if source.name not in program.support]
    if program.source.problem or any(isinstance(unit, Problem) for source in sources for unit in source.units):
        return True
    nodes, name = [node for source in sources for node in source.nodes], str(bound.options.get("name", ""))
    classes = [node for node in nodes if isinstance(node, ast.ClassDef) and node.name == name]
    judged = list(ast.walk(classes[-1])) if classes else reached_from(name, nodes) or nodes
    try:
        given = _template_statements(assignment, bound.part.file)
        return all(ast.dump(node) in given for node in judged if _does_work(node))
    except (RecursionError, OSError):  # a long chain of `elif`, or a template that cannot be read, must cost no grade
        return False


def _template_statements(assignment: Assignment, file: str) -> set[str]:
    key = ("template statements", file)
    if key not in assignment.memo:
        template = program_of(assignment, Submission("template", assignment.template_files()), file)
        assignment.memo[key] = {ast.dump(node) for node in template.nodes if _does_work(node)}
    return assignment.memo[key]  # type: ignore[no-any-return]


def _does_work(node: ast.AST) -> bool:
    match node:
        case ast.FunctionDef() | ast.ClassDef() | ast.Import() | ast.ImportFrom() | ast.Pass():
            return False
        case ast.Expr(ast.Constant()) | ast.Return(None | ast.Constant(None)):
            return False
        case ast.Raise(ast.expr() as error):
            return "NotImplementedError" not in (last_name(error), called_name(error))
    return isinstance(node, ast.stmt)
