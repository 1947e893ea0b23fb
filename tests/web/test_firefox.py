"""One check in Firefox. Playwright drives only its own build, so a page of the test's drives the installed one."""

import json
import shutil
import subprocess
from urllib.parse import unquote

import pytest

from grader.judge.rubric import load_rubric
from tests.conftest import ROOT
from tests.web.driving import CHECKS, installed_report, serving

SAMPLE = ROOT / "assignments/project1/samples/s06"
DRIVER = """
const frame = document.querySelector("iframe");
frame.onload = () => {
    const page = frame.contentDocument;
    const observer = new MutationObserver(() => {
        const shown = page.querySelector("[data-score], #problem:not([hidden])");
        if (!shown) return;
        observer.disconnect();
        const reports = [page.querySelector("#result"), new DOMParser().parseFromString(installed, "text/html")];
        const seen = [shown.dataset.score ?? shown.textContent, ...reports.map(checks)];
        fetch(`seen?${encodeURIComponent(JSON.stringify(seen))}`);
    });
    observer.observe(page.body, { subtree: true, childList: true, attributes: true });
    const chosen = new DataTransfer();
    for (const [name, text] of Object.entries(files)) chosen.items.add(new File([text], name));
    const input = Object.assign(page.querySelector("input[type=file]"), { files: chosen.files });
    input.dispatchEvent(new Event("change"));
};
frame.src = "site/";
"""


def test_one_check_in_firefox(project1, tmp_path):
    if not (firefox := shutil.which("firefox-esr") or shutil.which("firefox")):
        pytest.skip("needs Firefox on PATH")
    result, installed = installed_report(load_rubric("project1"), SAMPLE)
    files = {path.name: path.read_text() for path in SAMPLE.glob("*.py")}
    given = f"const [files, installed] = {json.dumps([files, installed])}, checks = {CHECKS};"
    shutil.copytree(project1, tmp_path / "site")
    (tmp_path / "driver.js").write_text(given + DRIVER)
    (tmp_path / "index.html").write_text('<!doctype html><iframe></iframe><script src="driver.js"></script>')
    (profile := tmp_path / "profile").mkdir()
    (profile / "user.js").write_text('user_pref("network.dns.disabled", true);')  # it would look for updates

    command = [firefox, "--headless", "--no-remote", "--profile", profile]
    with serving(tmp_path) as server, subprocess.Popen([*command, server.address]) as running:
        try:
            while not (path := server.asked.get(timeout=120)).startswith("/seen?"):
                pass
        finally:
            running.terminate()
    score, seen, wanted = json.loads(unquote(path.removeprefix("/seen?")))
    assert score == f"{result.score:g}"
    assert seen == wanted
    assert len(seen) == len(result.checks)
