"""Whatever a check in checks.py does, it costs that check alone."""

import json
import signal
import sys
import time
from textwrap import dedent, indent

import msgspec
import pytest

from grader.classroom.jobs import Died, run_jobs
from grader.errors import UserError
from grader.judge import library
from grader.judge.grading import GRADER_FAULT, grade
from grader.judge.oversight import Attempt, Ended, History
from grader.judge.own_code import NEVER_ENDED
from grader.judge.result import Result
from grader.judge.rubric import load_rubric
from grader.report.audience import for_the_record
from grader.run.own_time import own_seconds
from grader.run.workers import Workers
from grader.submission.model import Submission
from tests.authoring.making import write

RUBRIC = """
    title: T
    file: main.py
    parts:
      p:
        checks:
          before: {use: dialogue.script, points: 1, expect: hello}
          mine: {use: checks.mine, points: 2}
          later: {use: checks.later, points: 4}
"""
CHECKS = """\
import itertools, os, re, sys, time
from grader.api import *

@check("Later")
def later(work):
    return passed() if "hello Ada" in work.play("Ada").text else failed("No greeting.", game=work.play("Ada"))

@check("Mine", seconds={seconds})
def mine(work):
{body}
    return passed()
"""
RIGHT = 'print("hello")\nprint("hello", input())\n'


def assignment(folder, body, seconds=10):
    checks = CHECKS.format(body=indent(dedent(body).strip(), "    "), seconds=seconds)
    return str(write(folder / "hw", {"assignment.yaml": RUBRIC, "checks.py": checks}))


def verdict_of(folder, body, seconds=10, program=RIGHT):
    """The verdict of a check with this body, once it is sure that the others passed and the result can be stored."""
    result = grade(load_rubric(assignment(folder, body, seconds)), Submission("sample", {"main.py": program.encode()}))
    before, mine, later = msgspec.json.decode(msgspec.json.encode(for_the_record(result)), type=Result).checks
    assert (before.status, later.status) == ("pass", "pass")
    return mine


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("sys.exit(0)", "SystemExit: 0"),
        ("import pytest; pytest.fail('no')", "Failed: no"),
        ("import pytest; pytest.skip('later')", "Skipped: later"),
        ("raise GeneratorExit", "GeneratorExit"),
        ("input()", "EOFError"),
        ("raise ValueError(chr(0xD800))", r"ValueError: \ud800"),
        ("return None", "What the check returns must be passed()"),
        ("return failed(['hello'])", "message must be text (a str), but it is ['hello'] (list)"),
        ("return passed(None)", "message must be text"),
        ("return failed(b'no')", "message must be text"),
        ("return failed('No' + chr(0xDC80))", "message holds half of a surrogate pair"),
        ("return failed('No.', mistake=3)", "mistake must be text"),
        ("return failed('No.', line='1')", "line must be a whole number"),
        ("return failed('No.', game='hello')", "game must be a Transcript"),
        ("return failed('No.', game=work.play(), caption=7)", "caption must be text"),
        ("return review('Look.', exhibits='prose')", "exhibits must be an Exhibit"),
        ("return review('Look.', exhibits=[Exhibit('image', b'PNG')])", "content must be text"),
        ("return review('Look.', exhibits=[Exhibit('html', '')])", "$.exhibits[0].kind"),
        ("return Finding('passed')", "$.status"),
        ("work.note(['a'])", "A note must be text"),
    ],
)
def test_a_check_that_exits_or_gives_something_malformed_goes_to_a_person(tmp_path, body, cause):
    verdict = verdict_of(tmp_path, body)
    assert (verdict.status, verdict.score, verdict.message) == ("review", None, GRADER_FAULT)
    assert cause in verdict.detail


def test_a_doubt_is_stored_whatever_its_text(tmp_path):
    assert verdict_of(tmp_path, "raise Undecided('Odd: ' + chr(0xD800))").message == r"Odd: \ud800"


HANGS = {
    "loop": "while True: pass",
    "sleep": "time.sleep(600)",
    "polling": "while True: time.sleep(0.001)",
    "catches Exception": "while True:\n    try: time.sleep(600)\n    except Exception: pass",
    "catches everything": "while True:\n    try: time.sleep(600)\n    except: pass",
    "fails the student for it": "try: time.sleep(600)\nexcept: return failed('Too slow.')",
    "games without end": "for number in itertools.count(): work.play(number).text * 10**5",
    "in what it learns": "work.learn(lambda work: [work.play('Bo'), time.sleep(600)])",
    "regular expression": "re.match('(a+)+$', 'a' * 60 + 'b')",
}


@pytest.mark.parametrize("kind", HANGS)
def test_a_check_that_hangs_is_stopped_and_its_line_is_named(tmp_path, kind):
    if kind == "regular expression" and sys.platform == "win32":
        pytest.skip("only a class run ends it there")
    before = sys.gettrace(), sys.stdin, signal.getsignal(signal.SIGINT)
    verdict = verdict_of(tmp_path, HANGS[kind], seconds=0.1)
    assert (verdict.status, verdict.message) == ("review", NEVER_ENDED)
    assert "checks.py" in verdict.detail and "The check was stopped" in verdict.detail
    assert (sys.gettrace(), sys.stdin, signal.getsignal(signal.SIGINT)) == before


def test_the_wait_for_a_students_program_is_not_the_checks_time(tmp_path, monkeypatch):
    monkeypatch.setattr(Workers, "check_budget", lambda workers: time.sleep(0.8 * bool(delays and delays.pop())))
    delays = [True, False]  # the first run is that of the check before
    assert verdict_of(tmp_path, "work.play('Bo')\nassert len(work.session.requests) > 1", seconds=0.5).status == "pass"
    assert delays == []


def test_a_wait_for_a_core_or_a_suspension_is_not_the_checks_time():
    assert own_seconds(elapsed=0.25, cpu_seconds=0.02) == 0.02
    assert own_seconds(elapsed=0.25, cpu_seconds=0) == own_seconds(elapsed=3600, cpu_seconds=0) == 0.25


def test_ctrl_c_is_no_fault_of_the_check(tmp_path):
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)  # a run in the background ignores it
    try:
        with pytest.raises(KeyboardInterrupt):
            verdict_of(tmp_path, "import signal\nsignal.raise_signal(signal.SIGINT)\ntime.sleep(600)")
    finally:
        signal.signal(signal.SIGINT, handler)


def test_a_check_that_always_hangs_gets_less_time_until_it_finishes_once():
    history, given = History(), []
    for student in range(300):
        attempt = Attempt(("hw", "p.mine"), str(student), 10)
        given.append(history.seconds_for(attempt))
        history.add(Ended(attempt, None))
    assert (given[:5], given.count(10), given.count(1)) == ([10] * 5, 11, 289)
    history.add(Ended(attempt._replace(student="honest"), 2))
    assert history.seconds_for(attempt._replace(student="next")) == 10
    assert history.seconds_for(attempt) == 6  # as in the search for a fix


@pytest.mark.parametrize(
    ("top", "words"),
    [
        ("import sys\nsys.exit(0)", "line 2: it exits here while it is being loaded"),
        ("import time\ntime.sleep(600)", "line 2: it was still loading after 0.1 s"),
        ("import pytest\npytest.skip('no')", "line 2: Skipped: no"),
        ("name = input()", "line 1: EOFError"),
        ("from grader.api import *\ncheck('Mine', seconds=0)", "line 2: ValueError: seconds must be a number above 0"),
        ("from grader.api import *\nmine = check(7)(lambda work: 0)", "The title of checks.mine must be text"),
    ],
)
def test_a_checks_py_that_cannot_be_loaded_is_named(tmp_path, monkeypatch, top, words):
    if "sleep" in top:
        monkeypatch.setattr(library, "SECONDS_TO_LOAD", 0.1)
    with pytest.raises(UserError, match=words):
        load_rubric(str(write(tmp_path, {"assignment.yaml": RUBRIC, "checks.py": top})))


IN_A_CLASS = """
    with open(work.assignment.folder.parent / "calls", "a") as calls:
        print(work.submission.id, file=calls)
    match work.submission.id:
        case "exits": os._exit(0)
        case "hangs": time.sleep(600)
        case "in_c": sum(range(10**15))
        case "interrupts": raise KeyboardInterrupt
        case "listed": return failed(["hello"])
"""


def test_in_a_class_no_student_is_lost_and_no_hang_is_waited_for_twice(tmp_path, playgrade):
    faulty = ["exits", "hangs", "in_c", "interrupts", "listed"]
    source = write(tmp_path / "class", {f"{student}/main.py": RIGHT for student in [*faulty, "right"]})
    done = playgrade("class", assignment(tmp_path, IN_A_CLASS, seconds=0.5), source, "--out", tmp_path / "out")
    assert done.returncode == 0 and "Traceback" not in done.stderr
    rows = (tmp_path / "out/grades.csv").read_text(encoding="utf-8-sig").splitlines()[1:]
    assert rows == [*(f"{student},,5,7,2,0,1,,4" for student in faulty), "right,,7,7,0,0,1,2,4"]
    calls = (tmp_path / "calls").read_text().split()
    assert (calls.count("hangs"), calls.count("in_c")) == (1, 1)
    records = json.loads((tmp_path / "out/results.json").read_bytes())["submissions"]
    details = {record["id"]: record["checks"][1].get("detail") for record in records}
    assert "os._exit" in details["exits"] and "could not be interrupted" in details["in_c"]


def test_a_job_lost_in_the_search_for_a_fix_takes_nothing_from_the_grade(tmp_path, playgrade):
    source = write(tmp_path / "class", {"a/main.py": 'print("hello")\nprint("hello", input().stripp())\n'})
    body = """
        if "stripp" not in work.source.text:
            (work.assignment.folder.parent / "lost").touch()
            os._exit(0)
    """
    folder = assignment(tmp_path, body)
    write(tmp_path, {"hw/assignment.yaml": RUBRIC.replace("points: 4", "points: 4, after: mine")})
    assert playgrade("class", folder, source, "--out", tmp_path / "out", "--repairs").returncode == 0
    (record,) = json.loads((tmp_path / "out/results.json").read_bytes())["submissions"]
    assert (tmp_path / "lost").exists()
    assert [check["status"] for check in record["checks"]] == ["pass", "pass", "fail"]


def test_a_job_lost_outside_any_check_is_reported_and_the_other_tasks_are_done():
    answers = dict(run_jobs(eval, ["__import__('os')._exit(3)", "1 + 1"], 1))
    assert list(answers.values()) == [Died("The job process ended with code 3."), 2]


def test_a_change_of_folder_holds_for_the_assignments_code_alone(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    body = """
        if not os.path.exists("checks.py"):
            os.chdir(os.path.dirname(__file__))
            return review("Moved.")
    """
    assert [verdict_of(tmp_path, body).status for _ in range(2)] == ["review", "pass"]
    assert tmp_path.samefile(".")
