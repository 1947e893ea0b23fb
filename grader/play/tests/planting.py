"""The right module and its wrong versions, as the reference gives them."""

import ast
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from posixpath import basename, dirname, join, normpath, relpath
from typing import Annotated, Any

from msgspec import Meta, Struct

from grader.edits.code import Code
from grader.edits.edit import Edit, Facts, spliced
from grader.edits.slips import in_turns, slips_of, wrong_results
from grader.errors import RubricFault
from grader.play.tests.suite import Failure, Suite
from grader.run.assemble import assemble
from grader.run.program import MODULE_STRIDE, Program
from grader.run.request import Request, Script
from grader.run.session import Session
from grader.submission.model import Submission
from grader.submission.pick import read_source
from grader.syntax.query import called_name, is_text, mentioned
from grader.syntax.source import Source
from grader.text.phrasing import quoted

# A file of the reference, or pieces of the right module's text, each with what replaces it.
Version = str | Annotated[dict[str, str], Meta(min_length=1)]
Wrong = dict[str, Version | Annotated[tuple[Version, ...], Meta(min_length=1)]]

MOST_MISTAKES, MOST_ON_A_LINE, MOST_TRIED = 16, 2, 80
# The kinds of slip that are planted, each with its highest cost. Dearer ones may need a lucky input.
_PLAIN = {"boundary": 1, "off by one": 1.2, "comparison": 2, "logic": 2.5, "operator": 2, "swap": 1.9, "removal": 2.7}
_SHOWN_BY_ANY_CALL = ("NameError", "UnboundLocalError", "TypeError", "AttributeError", "RecursionError")
_ABOUT_WORDING = ("Regex pattern did not match", '" does not match "')


class Mistake(Struct, frozen=True, array_like=True):
    behaviour: str  # what a student who misses it is told to test
    text: str  # the wrong module


def right_module(session: Session) -> dict[str, str]:
    """The texts of the module and of the reference's files that it imports."""
    program = session.program
    if why := _why_not_imported(program):
        raise RubricFault(f"the reference's {program.source.name} {why}.")
    own = (source for source in program.sources[1:] if source.name not in program.support)
    home = f"/{dirname(program.source.name)}"
    return {relpath(f"/{source.name}", home): source.text for source in (program.source, *own)}


def supplied_mistakes(session: Session, wrong: Wrong) -> list[Mistake]:
    program, mistakes = session.program, []
    for behaviour, versions in wrong.items():
        for version in versions if isinstance(versions, tuple) else (versions,):
            text = _text_of(version, program, behaviour)
            is_right = text.split() == program.source.text.split() and _gist(text) == _gist(program.source.text)
            if why := "is the same as the right one" if is_right else _why_not_imported(_with_text(program, text)):
                raise RubricFault(f"the wrong module for {quoted(behaviour)} {why}.")
            mistakes.append(Mistake(behaviour, text))
    return mistakes


def _text_of(version: Version, program: Program, behaviour: str) -> str:
    if isinstance(version, str):
        if (content := program.files.get(normpath(join(dirname(program.source.name), version)))) is None:
            shape = "`what to test: FILE` or `what to test: {OLD: NEW}`"
            raise RubricFault(f"the reference has no file {quoted(version)}. Write each entry of wrong as {shape}.")
        return read_source(version, content).text
    text = program.source.text
    for old, new in version.items():
        if (count := text.count(old)) != 1:
            where = f"the reference's {program.source.name} holds {quoted(old)} {count} times"
            raise RubricFault(f"{where}. For {quoted(behaviour)}, give a piece of text that it holds once.")
        text = text.replace(old, new)
    return text


def _with_text(program: Program, text: str) -> Program:
    return assemble(Source(program.source.name, text), Submission("", program.files))


def _why_not_imported(program: Program) -> str:
    """Why no test could use the module, or nothing. Any test at all would catch such a mistake."""
    if problem := program.source.problem:
        return f"does not compile: {problem.message.rstrip('.')}"
    with Session(program) as session:
        ending = session.run(Request(steps=(Script(as_main=False),))).ending
    if ending.kind == "exited":
        return ""
    did = {"waiting": "asks for input", "limit": "never finishes"}.get(ending.kind, f"raises {ending.error}")
    return f"{did} when it is imported"


def planted_mistakes(session: Session, file: str) -> list[Mistake]:
    """Plain slips in the module that the reference's tests, in `file`, catch."""
    program, module = session.program, basename(session.program.source.name)
    if (path := next((path for path in sorted(program.files) if f"/{path}".endswith(f"/{file}")), None)) is None:
        raise RubricFault(f"the reference has no {file}. Add your own tests there, or list mistakes under wrong.")
    tests = assemble(read_source(path, program.files[path]), Submission("", program.files))
    suite, report = Suite(tests, module, right_module(session)).tried(trace=True)
    if report.failures or not report.passed:
        what = f"fails in {report.failures[0].test or 'its import'}" if report.failures else "holds no test"
        raise RubricFault(f"the reference's {file} {what}.")
    place = [basename(source.name) for source in suite.program().sources].index(module)
    lines = {line - place * MODULE_STRIDE for line in report.lines_run}
    mistakes: list[Mistake] = []
    on_line: Counter[int] = Counter()
    code = Code(program.source, Facts())
    for slip, text in islice(_candidates(code, lines), MOST_TRIED):
        has_room = on_line[slip.line] < MOST_ON_A_LINE and len(mistakes) < MOST_MISTAKES
        if has_room and not _why_not_imported(_with_text(program, text)):
            alarms = suite.alarms(text, report.passed, first_only=False)
            if _is_telling(alarms):
                mistakes.append(Mistake(_behaviour(code, slip, alarms), text))
                on_line[slip.line] += 1
    if not mistakes:
        raise RubricFault(f"the reference's {file} catches no slip planted in {module}. List mistakes under wrong.")
    return mistakes


def _is_telling(alarms: list[Failure]) -> bool:
    """Whether the tests saw a wrong result. A hang or a broken name shows in any call, and wording is free."""
    endings = [alarm.ending for alarm in alarms]
    if any(ending.kind != "crashed" or ending.error in _SHOWN_BY_ANY_CALL for ending in endings):
        return False
    return any(not any(words in ending.message for words in _ABOUT_WORDING) for ending in endings)


def _candidates(code: Code, lines_run: set[int]) -> Iterator[tuple[Edit, str]]:
    """Each slip, with the module that it makes."""
    seen = {_gist(code.text)}
    # Any other slip in a returned value asks more of the tests than the loss of that value does.
    slips = [*(slip for slip in slips_of(code) if _is_plain(code, slip)), *wrong_results(code)]
    slips.sort(key=lambda slip: slip.kind != "end")
    for slip in in_turns((slip for slip in slips if slip.line in lines_run), lambda slip: slip.line):
        text = spliced(code.text, slip.splices)
        if (gist := _gist(text)) and gist not in seen:
            seen.add(gist)
            yield slip, text


def _gist(text: str) -> str:
    """The code without the wording of what it asks and raises. It is empty if the code does not compile."""
    try:
        tree = ast.parse(text)
    except (SyntaxError, ValueError):
        return ""
    for node in ast.walk(tree):
        if isinstance(node, ast.Raise) and isinstance(node.exc, ast.Call):
            node.exc.args = []
        elif isinstance(node, ast.Call) and called_name(node) == "input":
            node.args = [each for each in node.args if not is_text(each)]
    return ast.dump(tree)


def _around(code: Code, slip: Edit) -> list[Any]:
    """The nodes that hold the start of the change, outermost first."""
    start = min(splice.start for splice in slip.splices)
    start += len(code.text[start:]) - len(code.text[start:].lstrip()) if slip.kind == "removal" else 0
    return [node for node in code.nodes if code.start(node) <= start < code.end(node)]


def _statement(around: list[Any]) -> ast.stmt | None:
    return next((node for node in reversed(around) if isinstance(node, ast.stmt)), None)


def _is_plain(code: Code, slip: Edit) -> bool:
    """Whether an ordinary input of some case shows the slip, or else the very value of a limit does."""
    around = _around(code, slip)
    if slip.cost > _PLAIN.get(slip.kind, 0) or not (statement := _statement(around)):
        return False
    if slip.kind == "off by one":  # in a limit, a slice or a factor, it shows only for a few inputs
        parent = code.parent[around[-1]]
        is_result = isinstance(parent, ast.Return | ast.IfExp)
        is_term = isinstance(getattr(parent, "op", None), ast.Add | ast.Sub)
        return is_result or (is_term and not any(isinstance(node, ast.Compare | ast.Subscript) for node in around))
    if slip.kind == "removal":  # `assert not` takes the None of a function that runs off its end for False
        is_last = code.block_of(statement)[-1] is statement
        return not (is_last and any(isinstance(node, ast.Return) for node in ast.walk(statement)))
    return True


def _behaviour(code: Code, slip: Edit, alarms: list[Failure]) -> str:
    """Where the slip is and of what kind, in words that hold no value."""
    around = _around(code, slip)
    names = [node.name for node in around if isinstance(node, ast.FunctionDef | ast.ClassDef)]
    name = ".".join(names[:2]).removesuffix(".__init__") or basename(code.source.name)
    statement = _statement(around)
    if slip.kind == "boundary":
        return f"{name} on both sides of each of its limits"
    if slip.kind == "end":
        return f"{name} with several items that all differ"
    guard = [node for node in (statement, *getattr(statement, "body", ())[:1]) if isinstance(node, ast.Raise)]
    # A slip that only refuses too much shows on good input.
    if guard and not {alarm.ending.error for alarm in alarms} <= mentioned(ast.walk(guard[0])):
        return f"each kind of input that {name} refuses"
    return f"the result of {name} in each of its cases"
