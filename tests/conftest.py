import os
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path
from textwrap import dedent

import pytest
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers

from grader.judge.grading import grade
from grader.judge.rubric import load_rubric
from grader.submission.model import Submission

ROOT = Path(__file__).resolve().parent.parent

EXAMPLES = int(os.environ.get("PLAYGRADE_EXAMPLES", 24))  # for the long property tests
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=25, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
# Or a property test would gather constants from the grader's source, and change what a later test's rubric draws.
providers._get_local_constants = providers.Constants


@pytest.fixture(scope="session", autouse=True)
def own_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PLAYGRADE_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def playgrade():
    """Run the real command: playgrade("check", "project1", cwd=folder)."""

    def run(*arguments, **options):
        command = [sys.executable, str(ROOT / "grade.py"), *map(str, arguments)]
        return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=300, **options)

    return run


@pytest.fixture(scope="session")
def graded():
    """Grade files, given as text or bytes by name, and give the verdicts by check id."""
    rubric_of = cache(load_rubric)

    def run(assignment, files):
        contents = {name: dedent(text).encode() if isinstance(text, str) else text for name, text in files.items()}
        result = grade(rubric_of(str(assignment)), Submission("sample", contents))
        return {verdict.id: verdict for verdict in result.checks}

    return run


@pytest.fixture(scope="session")
def playwright():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as driver:
        yield driver


@pytest.fixture(scope="session")
def browser(playwright):
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if path is None:
        pytest.skip("needs Chromium or Chrome on PATH")
    flags = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
    return playwright.chromium.launch(executable_path=path, args=flags)


@pytest.fixture
def page(browser):
    with browser.new_context() as context:
        yield context.new_page()
