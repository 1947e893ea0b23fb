"""Serving an exported site on loopback, and using its page as a student does."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from queue import Queue

from grader.judge.grading import grade
from grader.report.audience import for_student
from grader.report.graded import Graded
from grader.report.html import student_page
from grader.submission.model import read_submission

WITH_IMPORTS = 98  # for a right project1 that imports more than its handout allows
# The text of each check in a report, without what only the page or a search for fixes adds.
CHECKS = """report => [...report.querySelectorAll(".check, .brief li")].map((check) => {
    const copy = check.cloneNode(true);
    for (const each of copy.querySelectorAll("p")) {
        if (/^(Where to look:|Play it yourself)/.test(each.textContent)) each.remove();
    }
    return copy.textContent.replace(/\\s+/g, " ").trim();
})"""
# A search for fixes after each failure would double the time of the tests that do not look at it.
_NO_SEARCH = """{
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message) {
        if (message.question.fixes) setTimeout(() => this.onmessage({ data: { answer: {} } }));
        else post.call(this, message);
    };
}"""


class _Handler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        self.server.asked.put(self.path)


@contextmanager
def serving(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, directory=folder)) as server:
        server.address, server.asked = f"http://127.0.0.1:{server.server_port}/", Queue()
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        yield server
        server.shutdown()


def installed_report(rubric, folder):
    result = for_student(grade(rubric, read_submission([folder], wanted=rubric.assignment.files)))
    return result, student_page(Graded("", "", "", result), "")


class Student:
    def __init__(self, page, address, server=None, *, searches=False):
        if not searches:
            page.add_init_script(_NO_SEARCH)
        self.page, self.server, self.errors = page, server, []
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: self.errors.append(error))
        page.goto(address)

    def give(self, files):
        """Choose a folder's files, or texts by name, and give the score."""
        if isinstance(files, dict):
            contents = {name: text.encode() if isinstance(text, str) else text for name, text in files.items()}
            chosen = [{"name": name, "mimeType": "text/plain", "buffer": each} for name, each in contents.items()]
        else:
            chosen = [path for path in sorted(files.iterdir()) if path.is_file()]
        return self.after(lambda: self.page.set_input_files("input[type=file]", chosen))

    def press(self, name):
        return self.after(self.page.get_by_role("button", name=name).click)

    def bring_back(self, name, place=0):
        self.page.evaluate("document.querySelector('#earlier').open = true")
        return self.after(self.page.get_by_role("button", name=f"Bring back {name}").nth(place).click)

    def after(self, act):
        """The score that follows an action, or else the page's complaint."""
        self.page.evaluate("""() => {
            document.querySelector("[data-score]")?.removeAttribute("data-score");
            document.querySelector("#problem").hidden = true;
        }""")
        act()
        return self.score()

    def score(self):
        shown = self.page.locator("[data-score], #problem:visible").first
        shown.wait_for()
        score = shown.get_attribute("data-score")
        return shown.inner_text() if score is None else float(score)

    def remove_all(self):
        self.page.evaluate("""() => {
            for (let button; (button = document.querySelector("#files button:last-child")); ) button.click();
        }""")

    @property
    def names(self):
        return self.page.locator("#files bdi").all_inner_texts()

    @property
    def result(self):
        return self.page.inner_text("#result")

    def assert_same_as_installed(self, rubric, folder):
        self.remove_all()
        result, installed = installed_report(rubric, folder)
        assert self.give(folder) == result.score, folder
        wanted = self.page.evaluate(
            f"html => ({CHECKS})(new DOMParser().parseFromString(html, 'text/html'))", installed
        )
        assert len(wanted) == len(result.checks)
        assert self.page.locator("#result").evaluate(CHECKS) == wanted, folder
