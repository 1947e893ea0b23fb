"""A graded class whose results are made up, and desks that work on it through their real pages, with no server."""

import html
import re
from dataclasses import dataclass, field

from grader.basis import Unread
from grader.classroom.decisions import Decisions
from grader.classroom.files import write_whole
from grader.classroom.publish import publish_class
from grader.classroom.store import FORMAT, Manifest, Settings, Store, Stored, Student
from grader.classroom.taught import Regraded, with_lessons
from grader.desk.app import create_app
from grader.desk.desk import Desk
from grader.desk.queues import short_hash, waiting_on
from grader.gradebook.late import Amount
from grader.judge.result import Repair, Result, Verdict, tally
from tests.desk.driving import uploaded

RUBRIC = {"runs": 10, "hints": 20, "win": 30, "essay": 40}
WORDING = Unread("hint", ("iso",))
TAUGHT = {"too_high": "right", "too_low": "swap"}  # what `odd` turns out to be under each meaning


def result_of(kind, rubric):
    """The last check is for a person. `colon` does not run, and `swap` has wrong hints; a fix mends each.

    The hints of `odd` wait on a wording.
    """
    *played, essay = rubric
    fix = Repair("game.py", 1, "wrong", "right", score=sum(rubric[id] for id in played))
    hints = {"swap": "fail", "right": "pass", "odd": "review"}
    statuses = ["fail", "skipped", "skipped"] if kind == "colon" else ["pass", hints[kind], "pass"]

    def verdict(id, status):
        score = {"pass": rubric[id], "review": None}.get(status, 0)
        failure = {"repair": fix, "mistake": kind, "blocks": kind == "colon"} if status == "fail" else {}
        unread = WORDING if status == "review" and id != essay else None
        return Verdict(id, id, status, score, rubric[id], "", None, (), "game.py", unread=unread, **failure)

    checks = (*map(verdict, played, statuses), verdict(essay, "review"))
    return Result(format=1, assignment="sample", games=0, checks=checks, **tally(checks))


class MadeUpClass:
    def __init__(self, out, **kinds):
        self.out, self.rubric, self.kinds, self.files = out, dict(RUBRIC), kinds, dict.fromkeys(kinds, "first")
        store = self.store = Store(out)
        store.create()
        write_whole(store.folder / "rosters/r.csv", "\n".join(["id", *kinds]).encode(), store.drafts)
        students = tuple(Student(id, id, f"reports/{id}.html") for id in kinds)
        settings = Settings(roster="r.csv", column="grade")
        store.save_manifest(Manifest(FORMAT, "sample", "sample", "Sample", False, "folders", students, (), settings))
        self.grade()

    def result(self, student):
        return result_of(self.kinds[student], self.rubric)

    def grade(self):
        for id, files in self.files.items():
            self.store.save(Stored(FORMAT, id, id, files, False, self.basis(id), True, self.result(id)))
        self.store.save_manifest(self.store.manifest())

    def basis(self, student):
        return repr((self.files[student], self.kinds[student], self.rubric))

    def regrade(self, student):
        """Store what the lessons call for. Its other checks come out wrong, and so must never be used."""
        taught = with_lessons(self.store, self.store.load(student), Decisions.load(self.out).lessons)
        for path in taught.due:
            (meaning,) = taught.used[path]
            checks = list(result_of("colon", self.rubric).checks)
            checks[1] = result_of(TAUGHT[meaning], self.rubric).checks[1]
            path.parent.mkdir(exist_ok=True)
            self.store.write(path, Regraded(FORMAT, tuple(checks)))
        self.store.save_manifest(self.store.manifest())

    def hand_in(self, student, kind, files="second"):
        self.kinds[student], self.files[student] = kind, files
        self.grade()

    def rename(self, old, new):
        self.rubric = {new if id == old else id: points for id, points in self.rubric.items()}
        self.grade()

    def upload(self):
        """The grades in upload.csv, and the lines that name everybody else."""
        lists = publish_class(self.out).lists
        return uploaded(self.out), lists.get("Left out of upload.csv", ())


@dataclass
class Page:
    client: object
    address: str
    text: str
    fields: dict = field(default_factory=dict)

    def __post_init__(self):
        found = re.findall(r'<input (?:type="hidden"|id="points") name="(\w+)"[^>]*? value="([^"]*)"', self.text)
        found += re.findall(r'<textarea id="(comment)"[^>]*>([^<]*)', self.text)
        self.fields = {name: html.unescape(value) for name, value in found}

    def send(self, action="save", **typed):
        """The refusal, or None if the form was taken. Fields that are not given go as the page filled them."""
        answer = self.client.post(self.address, data=self.fields | {"action": action} | typed)
        assert answer.status_code in (200, 404, 409)
        return answer.json.get("error")


class Seat:
    def __init__(self, out, name):
        self.desk = Desk(out, name, Amount(5, False))
        self.desk.publisher.close()  # the tests publish when they want to look
        self.client = create_app(self.desk).test_client()

    def page(self, address=""):
        answer = self.client.get(f"/{address}")
        assert answer.status_code == 200, answer.text
        return Page(self.client, f"/{address}", answer.text)

    def check(self, student, check, queue=""):
        return self.page(f"check/{short_hash(student)}/{check}?queue={queue}")

    def list(self, kind, check):
        """The page of a group, or of a check that is gone, if anybody is on it."""
        self.desk.book.refresh()
        keys = [q.key for q, items in self.desk.book.queues.items() if items and (q.kind, q.check) == (kind, check)]
        return self.page(f"{'group' if kind == 'mistake' else kind}/{keys[0]}") if keys else None

    def wording(self, wording=WORDING):
        """The page of a wording, if anybody is on it."""
        self.desk.book.refresh()
        queue = waiting_on(wording)
        return self.page(f"wording/{queue.key}") if self.desk.book.queues.get(queue) else None

    def verdicts(self, student):
        self.desk.book.refresh()
        return {check.id: check for check in self.desk.book.members[student].decided.checks}

    def scores(self, student):
        return [check.score for check in self.verdicts(student).values()]

    def waiting(self, kind):
        self.desk.book.refresh()
        queues = self.desk.book.queues.items()
        return sorted(item for queue, items in queues if queue.kind == kind for item, waits in items.items() if waits)

    def undo(self):
        return self.client.post("/undo").json.get("error")

    def leave(self):
        self.desk.author.leave()
