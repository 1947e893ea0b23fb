import json
import os
import random
import shutil
import signal
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

from grader.classroom.files import writing_to
from grader.classroom.publish import publish_class
from grader.errors import UserError
from tests.reports.course import RIGHT, WRONG, published, wait_for

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="uses /proc, signals and resource limits")


def family_of(pid):
    children = []
    for listing in Path(f"/proc/{pid}/task").glob("*/children"):
        with suppress(OSError):
            children += map(int, listing.read_text().split())
    return [pid, *(member for child in children for member in family_of(child))]


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def assert_whole(out):
    for name, content in published(out).items():
        if name.endswith(".html"):
            assert content.endswith(b"</html>"), name
        elif name.endswith(".json"):
            assert json.loads(content)["submissions"]


@linux_only
def test_twenty_kills_lose_nothing(course):
    course.hand_in({f"s{number:03}": (RIGHT, WRONG)[number % 2] for number in range(60)})
    course.run(out=course.room / "unbroken")
    course.graded()
    chance = random.Random(5)
    results = course.out / ".playgrade/results"
    for _ in range(20):
        stored = len(list(results.glob("*")))
        process = course.start("--jobs", 2)
        wait_for(lambda: len(list(results.glob("*"))) > stored or process.poll() is not None)  # noqa: B023
        time.sleep(chance.uniform(0, 0.02))
        family = family_of(process.pid)
        process.kill()
        process.communicate(timeout=60)
        wait_for(lambda: not any(map(is_running, family)))  # noqa: B023
        assert_whole(course.out)
    course.run()
    assert published(course.out) == published(course.room / "unbroken")
    assert len(course.graded()) <= 60 + 20 * 2  # a kill costs only the students who were being graded
    assert not list((course.out / ".playgrade/drafts").iterdir())


KILL_AT_RENAME = """
import itertools, os, sys
from pathlib import Path
from grader.cli.main import main
renames, replace, parent = itertools.count(1), Path.replace, os.getpid()
def replace_or_die(path, target):
    if os.getpid() == parent and next(renames) == {}:
        os._exit(9)
    return replace(path, target)
Path.replace = replace_or_die
main()
"""


def test_a_kill_while_publishing_never_disowns_a_file(course):
    course.hand_in({"a": WRONG})
    course.run()
    for rename in range(4, 8):
        course.hand_in({"a": (RIGHT, WRONG)[rename % 2] + f"# {rename}"})
        course.run(program=["-c", KILL_AT_RENAME.format(rename)], code=9)
        assert_whole(course.out)
    course.run()
    course.run(out=course.room / "unbroken")
    assert published(course.out) == published(course.room / "unbroken")


@linux_only
def test_ctrl_c_stops_the_run_and_keeps_what_was_graded(course):
    course.hand_in({"a": RIGHT, "b": RIGHT + "# wait"})
    process = course.start("--jobs", 1, start_new_session=True, preexec_fn=heed_ctrl_c)
    course.wait_until_grading("b")
    family = family_of(process.pid)
    os.killpg(process.pid, signal.SIGINT)
    printed = process.communicate(timeout=60)[0]
    assert process.returncode == 130
    assert "run the same command" in printed
    assert "Traceback" not in printed
    wait_for(lambda: not any(map(is_running, family)))
    course.graded()
    (course.room / "go").touch()
    course.run()
    assert course.graded() == ["b"]


def heed_ctrl_c():
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # a test run in the background inherits it as ignored


def test_a_second_run_waits_and_the_desk_can_publish_meanwhile(course):
    course.hand_in({"a": RIGHT, "b": RIGHT + "# wait"})
    with course.start("--jobs", 1) as first:
        try:
            course.wait_until_grading("b")
            second = course.start()
            assert "Another run" in second.stdout.readline()
            assert "The results of 1 student are missing" in publish_class(course.out).warnings[0]
            assert json.loads((course.out / "results.json").read_bytes())["complete"] is False
        finally:
            (course.room / "go").touch()
        second.communicate(timeout=60)
        assert (first.wait(), second.returncode) == (0, 0)
    assert course.graded() == ["a", "b"]
    assert list(course.results()) == ["a", "b"]


@linux_only
def test_a_disk_that_takes_no_more_leaves_whole_files_and_loses_nothing(course):
    import resource

    course.hand_in({f"s{number:02}": RIGHT for number in range(40)})
    course.run()
    before = published(course.out)
    course.hand_in({"s00": WRONG})
    course.graded()
    room = len(before["results.json"]) - 100
    printed = course.run(code=2, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)))
    assert "Cannot write to" in printed
    assert (course.out / "results.json").read_bytes() == before["results.json"]
    assert not list((course.out / ".playgrade/drafts").iterdir())
    course.run()
    assert course.graded() == ["s00"]
    assert course.results()["s00"]["score"] == 1


@linux_only
def test_a_full_disk_is_named():
    with pytest.raises(UserError, match="out: the disk is full"), writing_to(Path("out")):
        Path("/dev/full").write_bytes(b"x")


@pytest.mark.parametrize("name", ["index.html", "reports/a.html"])
def test_a_foreign_file_is_left_alone_and_nothing_is_graded(course, name):
    course.hand_in({"a": RIGHT})
    (course.out / name).parent.mkdir(parents=True)
    (course.out / name).write_text("mine")
    assert "was not written by Playgrade" in course.run(code=2)
    assert (published(course.out), course.graded()) == ({name: b"mine"}, [])


def test_edits_to_its_own_files_are_kept_and_links_are_not_followed(course):
    course.hand_in({"a": WRONG})
    course.run()
    (course.out / "grades.csv").write_text("my grades")
    (course.out / "reports/a.html").write_text("my notes")
    course.hand_in({"a": RIGHT})
    printed = course.run()
    assert "kept as grades.edited-1.csv" in printed
    assert "kept as a.edited-1.html" in printed
    files = published(course.out)
    assert (files["grades.edited-1.csv"], files["reports/a.edited-1.html"]) == (b"my grades", b"my notes")
    assert b"a,,10,10" in files["grades.csv"]

    (course.out / "grades.csv").unlink()
    (course.out / "grades.csv").symlink_to(course.out / "grades.edited-1.csv")
    assert "was not written by Playgrade" in course.run(code=2)
    assert (course.out / "grades.csv").read_text() == "my grades"


def test_a_lost_class_json_costs_no_setting_in_silence(course):
    course.hand_in({"a": RIGHT, "b": RIGHT})
    roster, store = course.room / "roster.csv", course.out / ".playgrade"
    roster.write_text("id,name,Late\na,Sample A,yes\nb,Sample B,\n")
    course.run("--roster", roster, "--late-penalty", "2")
    before = published(course.out)
    (store / "class.json").write_text("")
    with pytest.raises(UserError, match=r"class\.json is damaged or missing"):
        publish_class(course.out)
    assert "restored from a spare copy" in course.run()
    assert published(course.out) == before

    for name in ("class.json", "class.spare.json"):
        (store / name).unlink()
    shutil.rmtree(course.source / "b")
    assert "with --roster and --late-penalty" in course.run(code=2)
    assert not (course.out / "upload.csv").exists()
    course.run("--roster", roster, "--late-penalty", "2")
    assert (course.out / "upload.csv").read_text().splitlines()[1:] == ["a,Sample A,8"]
    assert not (course.out / "reports/b.html").exists()
