import json
import os
import stat
import zipfile

import pytest

from grader.errors import UserError
from grader.submission import gather
from grader.submission.model import read_submission
from grader.submission.pick import pick_source
from tests.intake.helpers import PARTS, lay_out, with_flags, zipped

WORK = {"part1.py": b"x = 1", "part2.py": b"x = 2"}
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs links and pipes")


def read(folder, files, wanted=PARTS):
    return read_submission([lay_out(folder, files)], wanted=wanted)


def message(submission, wanted="part1.py"):
    return pick_source(submission, wanted).problem.message


def test_litter_and_environments_are_passed_over(tmp_path):
    litter = [".git/part1.py", "__MACOSX/._part1.py", ".ipynb_checkpoints/a.ipynb", "__pycache__/a.pyc", ".DS_Store"]
    environments = [
        "env/pyvenv.cfg",
        "env/bin/tool.py",
        "conda/conda-meta/history",
        "conda/a.py",
        "pyvenv.cfg",
        "Lib/a.py",
    ]
    submission = read(tmp_path, WORK | dict.fromkeys(litter + environments, "x"))
    assert (submission.files, submission.unread, submission.notes) == (WORK, {}, ())


def test_wrapper_folders_and_zips_inside_zips_fall_away(tmp_path):
    inner = zipped({f"project\\{name}": content for name, content in WORK.items()})
    assert read(tmp_path, {"a/b/work.zip": zipped({"again.zip": inner, "__MACOSX/._again.zip": ""})}).files == WORK


def test_a_zip_beside_the_work_is_left_closed(tmp_path):
    assert read(tmp_path, WORK | {"old.zip": zipped({"part1.py": "old"})}).files == WORK


def test_two_zipped_versions_are_not_chosen_between(tmp_path):
    submission = read(tmp_path, {"a.zip": zipped({"part1.py": "x = 1"}), "b.zip": zipped({"part1.py": "x = 2"})})
    assert "a.zip/part1.py and b.zip/part1.py" in message(submission)


def test_a_macs_unmarked_names_are_read_as_utf8(tmp_path):
    archive = with_flags(zipped({"cafe\u0301.py": "x = 1"}), 0)
    assert list(read(tmp_path, {"work.zip": archive}).files) == ["café.py"]


def bomb():
    archive = bytearray(zipped({"part1.py": "x"}))
    at = archive.index(b"PK\x01\x02") + 24
    archive[at : at + 4] = (3_000_000_000).to_bytes(4, "little")
    return bytes(archive)


@pytest.mark.parametrize(
    ("archive", "words"),
    [
        (zipped(WORK)[:-30], "is damaged, or is not a zip"),
        (with_flags(zipped(WORK), 1), "password"),
        (zipped(WORK | {"../../escape.py": "x"}), "leads out of the archive"),
        (zipped(WORK | {"C:\\escape.py": "x"}), "leads out of the archive"),
        (b"Rar!\x1a\x07", "RAR archive"),
        (bomb(), "expands to 3 GB, and the limit is 256 MB"),
    ],
    ids=["cut", "encrypted", "dots", "drive", "rar", "bomb"],
)
def test_a_bad_archive_is_refused_with_its_cause(tmp_path, archive, words):
    submission = read(tmp_path, {"work.zip": archive})
    assert submission.files == {} and words in message(submission)


def test_a_damaged_entry_costs_only_itself(tmp_path):
    archive = bytearray(zipped(WORK))
    archive[archive.index(b"part1.py") + 9] ^= 0xFF
    submission = read(tmp_path, {"work.zip": bytes(archive)})
    assert list(submission.files) == ["part2.py"] and message(submission) == "part1.py is damaged in its archive."


@posix_only
def test_links_and_special_files_are_not_followed(tmp_path):
    secret = lay_out(tmp_path / "staff", {"part1.py": "canary"})
    folder = lay_out(tmp_path / "student", {})
    (folder / "part1.py").symlink_to(secret / "part1.py")
    (folder / "more").symlink_to(secret)
    (folder / "loop").symlink_to(folder)
    os.mkfifo(folder / "part2.py")
    submission = read_submission([folder], wanted=PARTS)
    assert submission.files == {}
    assert "links are not followed" in message(submission)
    assert "not an ordinary file" in message(submission, "part2.py")


def test_a_link_in_a_zip_is_not_read(tmp_path):
    link = zipfile.ZipInfo("part1.py")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    assert "links are not followed" in message(read(tmp_path, {"work.zip": zipped({link: "../reference.py"})}))


@posix_only
def test_a_link_that_the_user_names_is_followed(tmp_path):
    (tmp_path / "link").symlink_to(lay_out(tmp_path / "work", WORK))
    assert read_submission([tmp_path / "link"]).files == WORK


def test_a_notebook_of_50_mb_is_read_and_a_larger_one_gets_a_message(tmp_path):
    notebook = lay_out(tmp_path, {"lab.ipynb": ""}) / "lab.ipynb"
    os.truncate(notebook, 50 * 2**20)
    assert list(read_submission([tmp_path], wanted=["*.ipynb"]).files) == ["lab.ipynb"]
    os.truncate(notebook, 70_000_000)
    assert "it has 70 MB, and the limit is 64 MB" in message(read_submission([tmp_path], wanted=["*.ipynb"]), "*.ipynb")


def test_a_crowded_folder_is_read_within_limits_and_the_work_comes_first(tmp_path, monkeypatch):
    monkeypatch.setattr(gather, "MOST_LISTED", 20)
    monkeypatch.setattr(gather, "MOST_FILES", 5)
    crowd = {f"{folder}/{number}.py": "x" for folder in "abcdef" for number in range(10)}
    submission = read(tmp_path, WORK | crowd | {f"a{number}.py": "x" for number in range(10)})
    assert len(submission.files) == 5 and submission.files.items() >= WORK.items()
    assert "f/0.py" not in submission.unread and submission.notes == ()
    assert "not every folder was searched" in read_submission([tmp_path], wanted=["game.py"]).notes[0]


def test_a_named_script_brings_what_it_uses(tmp_path):
    files = {"game.py": "import tools", "tools.py": "open('words.txt')", "words.txt": "a", "other.py": "x = 1"}
    submission = read_submission([lay_out(tmp_path, files) / "game.py"], wanted=["game.py"])
    assert set(submission.files) == {"game.py", "tools.py", "words.txt"}


def test_files_of_two_submissions_are_not_merged(tmp_path):
    lay_out(tmp_path, {"a/part1.py": "x = 1", "b/part1.py": "x = 2"})
    with pytest.raises(UserError, match="one submission at a time"):
        read_submission([tmp_path / "a/part1.py", tmp_path / "b/part1.py"])


@pytest.mark.parametrize("typed", ["work/prat1.py", "wrok/part1.py"])
def test_a_mistyped_path_gets_one_line_and_a_suggestion(playgrade, tmp_path, typed):
    done = playgrade("check", "project1", typed, cwd=lay_out(tmp_path, {"work/part1.py": "", "work/part2.py": ""}))
    assert done.returncode == 2
    assert done.stderr.count("\n") == 1 and f"Did you mean {os.path.join('work', 'part1.py')}?" in done.stderr


def test_check_grades_misnamed_utf16_work_beside_a_random_py(playgrade, tmp_path, right_work):
    files = {"Part1 (1).py": right_work["part1.py"].decode().encode("utf-16"), "part2.py.txt": right_work["part2.py"]}
    done = playgrade("check", "project1", "--json", cwd=lay_out(tmp_path, files | {"random.py": "x = 1"}))
    result = json.loads(done.stdout)
    assert result["score"] == 100
    assert [any(word in note for note in result["notes"]) for word in ("UTF-16", "part2.py.txt", "random.py")] == [
        True
    ] * 3
