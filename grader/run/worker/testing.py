"""Running a file of tests with pytest, free of the settings and plugins that lie around it."""

import json
import os
import sys
import unittest.mock
from collections import Counter
from collections.abc import Generator
from contextlib import suppress
from importlib import import_module
from inspect import getargvalues
from traceback import walk_tb
from types import FrameType, SimpleNamespace
from typing import Any

import pytest

from grader.run.worker.frames import OWN_FILES, traceback_lines
from grader.run.worker.recorder import Recorder, without_addresses

MAX_TEXT = 300
MOST_FAILURES = 200
_UNWANTED = (
    *("cacheprovider", "stepwise", "faulthandler", "doctest", "junitxml", "pastebin", "setuponly", "setupplan"),
    *("unraisableexception", "threadexception"),
)
_OPTIONS = ("-qq", "--tb=no", "--capture=sys", "--noconftest", "--import-mode=importlib", "--disable-warnings")

# A fork server loads these once, where each run of pytest would.
for _name in (*import_module("_pytest.config").default_plugins, "_argcomplete"):
    import_module(f"_pytest.{_name}")
for _name in ("pdb", "pygments.lexers.python", "pygments.lexers.diff"):
    with suppress(ImportError):
        import_module(_name)


def run_tests(script: str, recorder: Recorder, until: list[str], explain: bool) -> str:
    """The report, as JSON. It leaves the worker unfit for another run."""
    home = os.path.dirname(script)
    os.mkdir(own := os.path.join(home, ".pytest-run"))
    with open(settings := os.path.join(own, "pytest.ini"), "w"):
        pass
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    places = [f"--rootdir={home}", f"--confcutdir={home}", f"--basetemp={own}/tmp", f"--log-file={own}/log"]
    listener, main = _Listener(script, recorder, until, explain), pytest.main
    # A file that ends by starting its own tests is already being run.
    vars(pytest)["main"] = lambda *_, **__: 0
    vars(unittest)["main"] = lambda *_, **__: SimpleNamespace(result=unittest.TestResult())
    asserts = "--assert=rewrite" if explain else "--assert=plain"
    main([script, "-c", settings, asserts, *_OPTIONS, *places, *(f"-pno:{name}" for name in _UNWANTED)], [listener])
    return json.dumps({"passed": list(listener.passed), "failures": listener.failures})


class _Listener:
    """The plugin that takes down how each test went."""

    def __init__(self, script: str, recorder: Recorder, until: list[str], explain: bool) -> None:
        self._script, self._recorder, self._until, self._explain = script, recorder, set(until), explain
        self.passed: dict[str, None] = {}
        self.failures: list[dict[str, Any]] = []
        self._cases: Counter[str] = Counter()
        self._key = self._name = self._call = self._result = ""
        self._called: FrameType | None = None
        self._has_failed = False

    def pytest_configure(self, config: pytest.Config) -> None:
        vars(config.pluginmanager)["consider_module"] = lambda module: None  # it reads `pytest_plugins`

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_setup(self, item: pytest.Item) -> None:
        # A case is known by its number, since its parameters may come from the module.
        self._name = item.nodeid.partition("::")[2].replace("::", ".")
        self._cases[function := self._name.partition("[")[0]] += 1
        self._key, self._has_failed = f"{function}#{self._cases[function]}", False
        self._call = self._result = ""
        self._recorder.begin_step(self._recorder.dialogue)

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_call(self) -> Generator[None, None, None]:
        sys.setprofile(self._note_call if self._explain else None)
        try:
            return (yield)
        finally:
            sys.setprofile(None)

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_makereport(self, item: pytest.Item, call: pytest.CallInfo[None]) -> Generator[None, Any, Any]:
        report = yield
        if report.failed or self._recorder.stopped:
            self._fail(call.excinfo.value if call.excinfo else AssertionError(report.longrepr))
            if self._key in self._until or self._recorder.stopped:
                item.session.shouldfail = "enough"
        elif report.passed and call.when == "call" and not self._has_failed:
            self.passed[self._key] = None
        return report

    def pytest_exception_interact(self, node: object, call: pytest.CallInfo[None]) -> None:
        if isinstance(node, pytest.Collector) and call.excinfo:
            error = call.excinfo.value
            self._fail((error.__cause__ or error) if isinstance(error, pytest.Collector.CollectError) else error)

    def pytest_internalerror(self, excinfo: pytest.ExceptionInfo[BaseException]) -> None:
        self._fail(excinfo.value)

    pytest_keyboard_interrupt = pytest_internalerror

    def _fail(self, error: BaseException) -> None:
        self.passed.pop(self._key, None)
        is_new, self._has_failed = not self._has_failed, True
        if not is_new or (len(self.failures) >= MOST_FAILURES and self._key not in self._until):
            return
        lines = [line for frame, line in walk_tb(error.__traceback__) if frame.f_code.co_filename == self._script]
        text = f"fixture {error.argname!r} not found" if isinstance(error, pytest.FixtureLookupError) else error
        ending = ("crashed", type(error).__name__, _text(text, str), traceback_lines(error.__traceback__))
        where = {"key": self._key, "test": self._name[:MAX_TEXT], "lines": lines[:1] + lines[-1:]}
        self.failures.append(where | {"ending": self._recorder.stopped or ending, "call": self._call})
        self.failures[-1].update(result=self._result, withheld=self._recorder.withheld)

    def _note_call(self, frame: FrameType, event: str, value: object) -> None:
        if event == "return" and frame is self._called:
            self._result = "" if value is None else _text(value)  # an exception looks like None here
        elif event == "call" and frame.f_code.co_filename in OWN_FILES and frame.f_back:
            name = frame.f_code.co_name
            if frame.f_back.f_code.co_filename == self._script and name[0].isalpha():
                names, rest, _, values = getargvalues(frame)
                given = [values[each] for each in names if each in values and each not in ("self", "cls")]
                arguments = ", ".join(map(_text, [*given, *values.get(rest or "", ())]))
                self._called, self._call, self._result = frame, f"{name}({arguments})", ""


def _text(value: object, show: Any = repr) -> str:
    try:
        return without_addresses(show(value)[:MAX_TEXT])
    except Exception:
        return "..."
