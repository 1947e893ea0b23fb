import codecs
import shutil
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.classroom.decision_entries import Ruling
from grader.classroom.decisions import Decisions
from grader.errors import UserError
from grader.judge.result import Result, Verdict, tally


def result(essay_points=8):
    checks = (
        Verdict("hints", "Hints", "fail", 0, 12, "", None, ()),
        Verdict("essay", "Essay", "review", None, essay_points, "", None, ()),
    )
    return Result(format=1, assignment="sample", games=0, checks=checks, **tally(checks))


def decide(decisions, score, comment="", by="ta1"):
    known = tuple(decision.entry.id for decision in decisions.standing("s1", "essay"))
    decisions.record(by, [Ruling("s1", "essay", "files", score, 8, comment, known)])


def undo(decisions, by):
    if own := [entry for entry in decisions.actions() if entry.by == by]:
        decisions.undo(by, own[-1])


def essay(out, digest="files", points=8):
    return Decisions.load(out).on("s1", [digest]).apply(result(points)).checks[1]


def journal(out):
    (file,) = (out / "decisions").iterdir()
    return file


def test_a_decision_sets_the_verdict_and_the_totals(tmp_path):
    decide(Decisions.load(tmp_path), 6.5, "Say why.")
    decided = Decisions.load(tmp_path).on("s1", ["files"]).apply(result())
    assert (decided.score, decided.pending, decided.max_score) == (6.5, 0, 20)
    assert (decided.checks[1].decided_by, decided.checks[1].comment) == ("ta1", "Say why.")
    assert Decisions.load(tmp_path).on("s2", ["files"]).apply(result()) == result()


def test_a_comment_alone_leaves_the_check_under_review(tmp_path):
    decide(Decisions.load(tmp_path), None, "See me.")
    assert (essay(tmp_path).status, essay(tmp_path).score, essay(tmp_path).comment) == ("review", None, "See me.")


def test_a_decision_on_other_files_is_flagged_and_kept(tmp_path):
    decide(Decisions.load(tmp_path), 8)
    changed = essay(tmp_path, "other files")
    assert (changed.stale_decision, changed.score, changed.decided_by) == (True, None, "")
    assert essay(tmp_path).status == "pass"


def test_points_keep_their_share_when_the_rubric_changes(tmp_path):
    decide(Decisions.load(tmp_path), 6)
    assert essay(tmp_path, points=4).score == 3


def test_undo_goes_back_step_by_step(tmp_path):
    decisions = Decisions.load(tmp_path)
    for score, by in ((1, "ta1"), (2, "ta2"), (3, "ta1")):
        decide(decisions, score, by=by)
    seen = []
    for by in ("ta2", "ta1", "ta1"):
        undo(Decisions.load(tmp_path), by)
        seen.append(essay(tmp_path).score)
    assert seen == [3, 1, None]


@pytest.mark.parametrize(("given", "score"), [([5], 0), ([5, 5], 0), ([5, 7], None), ([5, None], None)])
def test_a_comment_that_replaced_points_in_0_1_0_chose_the_automatic_verdict_but_settled_no_conflict(
    tmp_path, given, score
):
    decisions = Decisions.load(tmp_path)
    earlier = tuple(decisions.record("ta1", [Ruling("s1", "hints", "files", each, 12)]).id for each in given)
    for comment in ("See me.", "See me today."):
        earlier = (decisions.record("ta2", [Ruling("s1", "hints", "files", None, 12, comment, earlier)]).id,)
        hints = decisions.on("s1", ["files"]).apply(result()).checks[0]
        assert (hints.score, hints.comment) == (score, "" if score is None else comment)
    decisions.record("ta2", [Ruling("s1", "hints", "files", 6, 12, "", earlier)])
    assert decisions.on("s1", ["files"]).apply(result()).score == 6


def test_a_write_torn_at_any_byte_loses_nothing_that_was_confirmed(tmp_path):
    decisions = Decisions.load(tmp_path)
    decide(decisions, 1)
    file, confirmed = journal(tmp_path), journal(tmp_path).stat().st_size
    decide(decisions, 2, "Très bien")
    whole = file.read_bytes()
    for length in range(confirmed, len(whole) - 1):
        file.write_bytes(whole[:length])
        assert essay(tmp_path).score == 1
    decide(Decisions.load(tmp_path), 3)
    assert (essay(tmp_path).score, Decisions.load(tmp_path).warnings) == (3, [])


def test_a_line_that_is_read_half_written_is_taken_in_once_whole(tmp_path):
    decide(Decisions.load(tmp_path), 5)
    whole = journal(tmp_path).read_bytes()
    journal(tmp_path).write_bytes(whole[:40])
    watching = Decisions.load(tmp_path)
    journal(tmp_path).write_bytes(whole)
    assert watching.refresh() == {"s1"}


def test_a_damaged_line_is_named_and_an_editors_habits_are_not_damage(tmp_path):
    decide(Decisions.load(tmp_path), 5)
    file = journal(tmp_path)
    line = file.read_bytes().strip()
    file.write_bytes(codecs.BOM_UTF8 + line + b"\r" + line + b"\r\n\r\n")
    assert (essay(tmp_path).score, Decisions.load(tmp_path).warnings) == (5, [])
    file.write_bytes(b"\xff{oops\n" + line)
    assert essay(tmp_path).score == 5
    assert "line 1 is damaged" in Decisions.load(tmp_path).warnings[0]


def test_a_newer_format_is_refused(tmp_path):
    (tmp_path / "decisions").mkdir()
    (tmp_path / "decisions" / "new.jsonl").write_text('{"format": 3}\n')
    with pytest.raises(UserError, match="format 3"):
        Decisions.load(tmp_path)


def test_a_decision_that_cannot_be_written_does_not_count(tmp_path):
    decisions = Decisions.load(tmp_path)
    (tmp_path / "decisions").write_text("in the way")
    with pytest.raises(UserError, match="not saved"):
        decide(decisions, 5)
    assert decisions.on("s1", ["files"]).apply(result()) == result()


def test_two_processes_at_once_lose_nothing(tmp_path):
    script = (
        "import pathlib, sys; from grader.classroom.decisions import Decisions, Ruling\n"
        "decisions = Decisions.load(pathlib.Path(sys.argv[1]))\n"
        "for n in range(40): decisions.record('ta', [Ruling(f'{sys.argv[2]}{n}', 'essay', 'files', 1, 8, 'x' * 9000)])"
    )
    desks = [subprocess.Popen([sys.executable, "-c", script, tmp_path, name]) for name in "ab"]
    assert [desk.wait() for desk in desks] == [0, 0]
    assert len(Decisions.load(tmp_path).students) == 80


@pytest.mark.parametrize(("theirs", "merged"), [(7, 7), (4, None)])
def test_copies_that_differ_in_points_conflict_until_somebody_decides(tmp_path, theirs, merged):
    here, copy = tmp_path / "here", tmp_path / "copy"
    here.mkdir()
    decide(Decisions.load(here), 1)
    shutil.copytree(here, copy)
    decide(Decisions.load(here), 7)
    decide(Decisions.load(copy), theirs, by="ta2")
    assert len(Decisions.load(here).merge(Decisions.load(copy))) == 1
    assert Decisions.load(here).merge(Decisions.load(copy)) == []
    assert essay(here).score == merged
    decide(Decisions.load(here), 5)
    Decisions.load(copy).merge(Decisions.load(here))
    assert essay(here).score == essay(copy).score == 5


@given(st.lists(st.tuples(st.integers(0, 1), st.sampled_from([0, 4, 8, None, "undo", "merge"])), max_size=8))
def test_copies_agree_after_merging_both_ways(tmp_path_factory, steps):
    folders = [tmp_path_factory.mktemp("copy") for _ in range(2)]
    desks = [Decisions.load(folder) for folder in folders]
    for who, step in [*steps, (0, "merge"), (1, "merge")]:
        if step == "merge":
            desks[who].merge(desks[1 - who])
        elif step == "undo":
            undo(desks[who], f"ta{who}")
        else:
            decide(desks[who], step, by=f"ta{who}")
    assert essay(folders[0]) == essay(folders[1]) == desks[0].on("s1", ["files"]).apply(result()).checks[1]
