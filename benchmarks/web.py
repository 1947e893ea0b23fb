"""The self-check in Chromium, beside the installed grader: python -m benchmarks.web [PLAYGRADE_0_1_0]

The argument is the `playgrade` command of release 0.1.0, whose `check` is the unit for the first verdict.
"""

import gzip
import shutil
import statistics
import sys
import tempfile
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.harness import ROOT, measure, playgrade
from grader.judge.grading import grade
from grader.judge.rubric import load_rubric
from grader.submission.model import read_submission

REFERENCE = ROOT / "reference/project1"
SAMPLES = sorted(path for path in (ROOT / "assignments/project1/samples").iterdir() if path.is_dir())
VISITS = 5
_FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
# The page's own clock, from the choice of files to the score.
_TIMING = """() => {
    const result = document.querySelector("#result");
    result.replaceChildren();
    for (let button; (button = document.querySelector("#files button:last-child")); ) button.click();
    window.timing = new Promise((resolve) => addEventListener("change", () => {
        const started = performance.now();
        new MutationObserver(() => resolve((performance.now() - started) / 1000)).observe(result, { childList: true });
    }, { capture: true, once: true }));
}"""


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *arguments: object) -> None:
        return None


def main() -> None:
    with tempfile.TemporaryDirectory() as site, sync_playwright() as driver:
        playgrade("export", "web", "project1", "--out", site)
        contents = [path.read_bytes() for path in Path(site).iterdir()]
        compressed = sum(min(len(each), len(gzip.compress(each))) for each in contents)
        print(f"download: {sum(map(len, contents)) / 1e6:.1f} MB, {compressed / 1e6:.1f} MB compressed (bar: 12)")
        with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Quiet, directory=site)) as server:
            threading.Thread(target=server.serve_forever, daemon=True).start()
            browser = driver.chromium.launch(executable_path=shutil.which("chromium"), args=_FLAGS)
            page = first_verdict(browser, f"http://127.0.0.1:{server.server_port}/")
            later_verdicts(page, waits=False)
            later_verdicts(page, waits=True)
            server.shutdown()


def first_verdict(browser: Browser, address: str) -> Page:
    """From opening the address with an empty cache. It gives the last visit's page."""
    command = sys.argv[1:2] or [sys.executable, str(ROOT / "grade.py")]
    pairs = []
    for _ in range(VISITS):
        for context in browser.contexts:
            context.close()
        native = measure(*command, "check", "project1", REFERENCE).seconds
        page, started = browser.new_context().new_page(), time.perf_counter()
        page.goto(address)
        page.set_input_files("input[type=file]", sorted(REFERENCE.glob("*.py")))
        page.wait_for_selector("[data-score='100']")
        pairs.append((time.perf_counter() - started, native))
    seconds, native = map(statistics.median, zip(*pairs, strict=True))
    unit = "a check of 0.1.0 (bar: 8)" if sys.argv[1:] else "a check of this version"
    print(f"first verdict: {seconds:.2f} s, {seconds / native:.1f} times the {native:.2f} s of {unit}")
    return page


def later_verdicts(page: Page, *, waits: bool) -> None:
    """A student who `waits` lets each search for fixes end. Otherwise its Python starts again during the next check."""
    rubric, pairs = load_rubric("project1"), []
    grade(rubric, read_submission([REFERENCE]))
    for sample in SAMPLES:
        page.evaluate(_TIMING)  # this also ends any search for a fix
        started = time.perf_counter()
        grade(rubric, read_submission([sample]))
        native = time.perf_counter() - started
        page.set_input_files("input[type=file]", sorted(sample.glob("*.py")))
        pairs.append((page.evaluate("window.timing"), native))
        if waits:
            page.locator("#status", has_text="Looking for").wait_for(state="hidden", timeout=120_000)
    seconds, native = map(statistics.median, zip(*pairs, strict=True))
    when = "after a search" if waits else "during a search"
    print(f"later, {when}: {seconds:.3f} s, {seconds / native:.1f} times the {native:.3f} s of grading (bar: 3)")


if __name__ == "__main__":
    main()
