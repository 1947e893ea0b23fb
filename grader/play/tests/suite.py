"""A file of tests, run by pytest on one version of a module."""

import ast
from collections.abc import Mapping
from dataclasses import dataclass, replace
from posixpath import basename, dirname, join

import msgspec
from msgspec import Struct

from grader.basis import SEEN, Basis, inferred, unknown
from grader.errors import Undecided
from grader.play.tests.reading import without_trial
from grader.run.assemble import assemble
from grader.run.program import Program
from grader.run.request import Limits, Request, RunTests
from grader.run.session import Session
from grader.run.transcript import Ending
from grader.submission.model import Submission
from grader.syntax.query import mentioned
from grader.syntax.source import Source

_LIMITS = Limits(steps=2_000_000, cpu_seconds=5)  # the steps are for each test, and the seconds for all
_MOST_TRIALS = 12
# Every version has this text on disk, so reading it neither tells them apart nor shows the solution.
_ON_DISK = b"raise ImportError('The grader does not show the text of this module.')\n"
_PLUGINS_FIXTURES = {"benchmark", "cache", "faker", "freezer", "mocker", "requests_mock", "subtests"}
_NO_PACKAGE = "attempted relative import"
_READS_TEXT = {"getsource", "getsourcelines", "run_module", "run_path", "spec_from_file_location"}
_READS_CODE = {"__code__", "get_instructions", "Bytecode", "dis"}


class Failure(Struct, frozen=True):
    ending: Ending  # its stack holds lines of modules, and none of the tests
    key: str = ""  # as in Report.passed. It is empty if the file stopped before any test
    test: str = ""
    lines: tuple[int, ...] = ()  # in the tests: the outermost and the innermost
    call: str = ""  # the test's last call into a module
    result: str = ""  # and what that returned
    withheld: str = ""  # as in Outcome

    @property
    def line(self) -> int | None:
        return self.lines[-1] if self.lines else None

    @property
    def asks(self) -> bool:
        """Whether it asked for input, which pytest refuses."""
        return "reading from stdin" in self.ending.message


class Report(Struct, frozen=True):
    passed: tuple[str, ...] = ()
    failures: tuple[Failure, ...] = ()
    lines_run: tuple[int, ...] = ()  # of modules, if they were asked for


@dataclass(frozen=True)
class Suite:
    tests: Program
    module: str  # the file's name
    texts: Mapping[str, str]  # the grader's modules, by their paths from the tests. They replace the student's

    def on(self, text: str) -> "Suite":
        """The same tests on another version of the module."""
        return replace(self, texts={**self.texts, self.module: text})

    def program(self) -> Program:
        tests, home = self.tests, dirname(self.tests.source.name)
        texts = {join(home, path): text for path, text in self.texts.items()}
        if self.texts:
            texts |= {path: self.texts[self.module] for path in tests.files if basename(path) == self.module}
        # pytest takes only a plain name, and would import the folder as a package.
        source = replace(tests.source, name=join(home, f"test_{self.module}"))
        files = {path: content for path, content in tests.files.items() if path != join(home, "__init__.py")}
        files |= {source.name: source.text.encode(errors="replace")}
        given = Submission("", files | {path: text.encode() for path, text in texts.items()})
        program = assemble(source, given, prelude=f"import {self.module.removesuffix('.py')}")
        files |= dict.fromkeys(texts, _ON_DISK)
        return replace(program, files=files, prelude="import pytest", left_out=tests.left_out)

    def report(self, until: tuple[str, ...] = (), *, explain: bool = False, trace: bool = False) -> Report:
        """How the tests go in a fresh process, where nothing tells them which version they have."""
        with Session(self.program(), _LIMITS, reuse=False) as session:
            outcome = session.run(Request(steps=(RunTests(False, until, explain),), trace=trace)).outcomes[-1]
        try:
            report = msgspec.json.decode(outcome.value or "", type=Report)
        except msgspec.DecodeError:
            return Report(failures=(Failure(outcome.ending, withheld=outcome.withheld),))
        return Report(report.passed, report.failures, outcome.lines_run)

    def tried(self, *, trace: bool = False) -> tuple["Suite", Report]:
        """The suite without the trial code that stops its import, such as a closing pause, and how it goes."""
        suite, report = first = self, self.report(trace=trace)
        for _ in range(_MOST_TRIALS):
            stop = next((each for each in report.failures if not each.key), None)
            if stop is None:
                was_needed = any(each.ending.error == "NameError" for each in report.failures)
                return first if was_needed else (suite, report)
            # A crash stops the file under plain Python too, so no test of it ever ran.
            is_trial = stop.lines and (not stop.ending.broke or stop.ending.error == "SystemExit" or stop.asks)
            if not is_trial or (source := without_trial(suite.tests.source, stop.lines[0])) is None:
                return first if stop.ending.error == "NameError" else (suite, report)
            suite = replace(suite, tests=replace(suite.tests, source=source))
            report = suite.report(trace=trace)
        raise Undecided("Code outside your tests keeps stopping the file. Move it under `if __name__ == ...`.")

    def alarms(self, text: str, sound: tuple[str, ...], *, first_only: bool = True) -> list[Failure]:
        """The failures on a wrong version, among the tests that are `sound`: those that pass on the right one."""
        counted = {"", *sound}
        return [each for each in self.on(text).report(sound * first_only).failures if each.key in counted]

    def basis_of(self, failure: Failure) -> Basis:
        """How sure it is that a test which fails here fails for the student too."""
        ending, tests = failure.ending, self.tests
        is_own_loop = not self.texts and ending.error in ("steps", "output")
        if (ending.kind != "crashed" and not is_own_loop) or ending.error == "died":
            return inferred("The tests may only need more time or memory than they get here.")
        if ending.error == "FixtureLookupError" and any(basename(path) == "conftest.py" for path in tests.files):
            return inferred("It does not read conftest.py, so move your fixtures into the file of tests.")
        if ending.error == "FixtureLookupError" and _PLUGINS_FIXTURES.intersection(ending.message.split("'")):
            return inferred("It runs pytest without plugins.")
        if _NO_PACKAGE in ending.message and join(dirname(tests.source.name), "__init__.py") in tests.files:
            return inferred("It runs the file outside its package, so import the module without a dot.")
        if self.texts and _opens(tests.source, self.module):
            return inferred(f"The tests seem to open {self.module} as a file, and here it can only be imported.")
        if not self.program().names.isdisjoint({"today", "now"}) and ending.error == "AssertionError":
            return inferred("The test may depend on today's date, which is another one here.")
        return SEEN

    @property
    def basis_of_alarms(self) -> Basis:
        others = (source for source in self.tests.sources if basename(source.name) != self.module)
        if any(mentioned(source.nodes) & _READS_CODE for source in others):
            return unknown("The tests look at the module's compiled code, which is not testing what it does.")
        return SEEN


def _opens(tests: Source, module: str) -> bool:
    """Whether the tests may read or run the module's file."""
    prose = {node.value for node in tests.nodes if isinstance(node, ast.Expr)}
    for node in tests.nodes:
        if isinstance(node, ast.Constant) and node not in prose and basename(str(node.value)) == module:
            return True
        if isinstance(node, ast.Attribute) and node.attr == "__file__":
            return True
    return bool(mentioned(tests.nodes) & _READS_TEXT)
