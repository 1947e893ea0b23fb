import pickle

import pytest

from grader.errors import UserError
from grader.submission.download import read_download
from grader.submission.pick import pick_source
from tests.intake.helpers import PARTS, ROOT, lay_out, with_flags, zipped

GRADESCOPE_YAML = """---
submission_11:
  :submitters:
  - :name: Sample Ána
    :sid: '0042'
    :email: a@example.edu
  - :name: Sample Bo
    :sid:
    :email: b@example.edu
  :created_at: 2025-10-06 21:14:09.120000000 Z
  :score: 0.0
  :status: processed
  :results:
    score:
    tests: []
  :history:
  - :id: 12
    :submitters: []
    :created_at: 2025-10-07 21:14:09.120000000 Z
submission_13:
  :submitters:
  - :name: Sample Cy
    :sid: '77'
    :email: c@example.edu
  :history: []
"""


@pytest.fixture(params=["folder", "zip", "wrapped zip", "zip in a folder"])
def download(request, tmp_path):
    """Reads files as a download in each of its forms, and gives it with the submissions by id."""

    def read(files, wanted=PARTS, known_ids=()):
        source = tmp_path / "download"
        if request.param == "folder":
            lay_out(source, files)
        elif request.param == "zip in a folder":
            lay_out(source, {"all.zip": zipped(files)})
        else:
            wrapper = "Course 1/" if request.param == "wrapped zip" else ""
            source.write_bytes(zipped({wrapper + name: text for name, text in files.items()} | {"__MACOSX/._x": ""}))
        found = read_download(source, wanted, frozenset(known_ids))
        return found, {entry.id: pickle.loads(pickle.dumps(entry)).read() for entry in found.entries}

    return read


def texts(submissions):
    return {id: {name: text.decode() for name, text in own.files.items()} for id, own in submissions.items()}


def test_canvas(download):
    found, submissions = download(
        {
            "núñezsample_48213_9071155_part1-2.py": "import helper",
            "núñezsample_48213_9071156_part2-1.py": "b",
            "núñezsample_48213_9071157_helper-1.py": "c",
            "samplebo_LATE_48214_9071158_my_work_2.zip": zipped({"work/part1.py": "d", "work/part2.py": "e"}),
            "samplecy_48215_9071160_part2-1.py": "new",
            "samplecy_48215_9071159_part2.py": "old",
            "sampledi_48216_text.html": "<div>hello</div>",
            "sampleed_48217_9071161_part-1.py": "f",
            "stray.py": "",
        }
    )
    assert found.platform == "canvas"
    assert texts(submissions) == {
        "48213": {"part1.py": "import helper", "part2.py": "b", "helper.py": "c"},
        "48214": {"part1.py": "d", "part2.py": "e"},
        "48215": {"part2.py": "new"},
        "48216": {},
        "48217": {"part-1.py": "f"},
    }
    assert [id for id, own in submissions.items() if own.late] == ["48214"]
    assert found.unplaced == ("stray.py: its name is not in Canvas's form",)
    assert (
        "latest upload counts, and it holds only part2.py"
        in pick_source(submissions["48215"], *PARTS[:1], PARTS[1:]).problem.message
    )
    assert "typed into the course's page" in pick_source(submissions["48216"], "part1.py").problem.message


def test_canvas_names_that_can_be_read_in_two_ways(download):
    files = {
        "team_7_48213_9071155_a.py": "a",
        "sample_48214_9071156_1_intro.py": "b",
        "_48215_9071157_c.py": "c",
        "123_48216_9071158_d.py": "d",
        "team_9_LATE_48217_9071159_2_3_e.py": "e",
        "LATE_anon_Ab3xZ_9071160_f.py": "f",
    }
    assert {id: list(own.files) for id, own in download(files, ["game.py"])[1].items()} == {
        "48213": ["a.py"],
        "48214": ["1_intro.py"],
        "48215": ["c.py"],
        "48216": ["d.py"],
        "48217": ["2_3_e.py"],
        "Ab3xZ": ["f.py"],
    }


def test_a_roster_settles_a_canvas_name(download):
    assert list(download({"team_20251_48213_9071155_a.py": "a"}, known_ids=["48213"])[1]) == ["48213"]


@pytest.mark.parametrize("joint", ["/", "_/", "_"])
def test_moodle(download, joint):
    found, submissions = download(
        {
            f"Zoë Sample_7731_assignsubmission_file{joint}part1.py": "a",
            f"Zoë Sample_7731_assignsubmission_file{joint}part2.py": "b",
            f"Zoë Sample_7731_assignsubmission_onlinetext{joint}onlinetext.html": "hello",
            f"Participant_7732_assignsubmission_file{joint}my_1_2_work/part1.py": "c",
            f"Default group_assignsubmission_file{joint}part1.py": "d",
        }
    )
    assert (found.platform, found.unplaced) == ("moodle", ())
    assert [(entry.id, entry.name) for entry in found.entries][:2] == [("7731", "Zoë Sample"), ("7732", "")]
    assert texts(submissions) == {
        "7731": {"part1.py": "a", "part2.py": "b", "onlinetext.html": "hello"},
        "7732": {"part1.py": "c"},
        "Default group": {"part1.py": "d"},
    }


def test_blackboard_never_mixes_attempts(download):
    found, submissions = download(
        {
            "Lab_3_sa_1_attempt_2025-10-06-21-14-09.txt": "receipt",
            "Lab_3_sa_1_attempt_2025-10-06-21-14-09_part1.py": "old",
            "Lab_3_sa_1_attempt_2025-10-06-21-14-09_part2.py": "old",
            "Lab_3_sa_1_attempt_2025-10-07-08-00-00.txt": "receipt",
            "Lab_3_sa_1_attempt_2025-10-07-08-00-00_part2.py": "new",
            "Lab_3_sb2_attempt_2025-10-06-21-14-09.txt": "receipt",
        }
    )
    assert (found.platform, found.unplaced) == ("blackboard", ())
    assert texts(submissions) == {"sa_1": {"part2.py": "new"}, "sb2": {}}
    assert submissions["sa_1"].notes == (
        "Only the latest of your 2 attempts was graded, the one of 2025-10-07 08:00:00.",
    )


def test_brightspace_orders_attempts_by_the_clock(download):
    found, submissions = download(
        {
            "20931-77410 - Ána Sample - Oct 6, 2025 1205 AM - part1.py": "first",
            "20931-77410 - Ána Sample - Oct 6, 2025 914 AM - part1.py": "second",
            "20931-77410 - Ána Sample - Oct 6, 2025 1201 PM - lab - part1.py": "third",
            "20932-77410 - Bo Sample - Sep 30, 2025 1114 PM - part1.py": "first",
            "20932-77410 - Bo Sample - Oct 1, 2025 100 AM - part2.py": "second",
            "index.html": "",
        }
    )
    assert (found.platform, len(found.unplaced), found.entries[0].name) == ("brightspace", 1, "Ána Sample")
    assert texts(submissions) == {"20931": {"lab - part1.py": "third"}, "20932": {"part2.py": "second"}}


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("30 September, 2025 914PM", "6 October, 2025 914 PM"),
        ("6 oct. 2025 0914", "6 oct. 2025 21h14"),
        ("6. Oktober 2025 914", "6. Oktober 2025 2114"),
        ("6 de octubre de 2025 1014 a. m.", "6 de octubre de 2025 914 p. m."),
        ("2025-10-06 914", "2025-10-06 2114"),
    ],
)
def test_brightspace_dates_in_other_forms(tmp_path, earlier, later):
    files = {f"1-7 - Team - Fall 2025 - {when}/part1.py": when for when in (earlier, later)}
    (entry,) = read_download(lay_out(tmp_path, files), PARTS).entries
    assert (entry.name, entry.origin.submitted) == ("Team - Fall 2025", "2025-10-06 21:14")
    assert entry.read().files == {"part1.py": later.encode()}


def test_attempts_that_cannot_be_put_in_order_are_doubted(tmp_path):
    files = {f"1-7 - Bo Sample - {day} 914 PM/part1.py": "" for day in ("06-10-2025", "07-09-2025")}
    files["2-7 - Cy Sample - 06-10-2025 914 PM/part1.py"] = ""
    two, one = read_download(lay_out(tmp_path, files), PARTS).entries
    assert "the latest attempt is not known" in two.origin.doubt and not one.origin.doubt


def test_canvas_names_keep_their_marks(tmp_path):
    names = ["samplei\u0307pek", "नमूनाप्रिया", "ตัวอย่าง", "نمونه\u200cای"]
    files = {f"{name}_4821{at}_907115{at}_part1.py": "" for at, name in enumerate(names)}
    assert [entry.name for entry in read_download(lay_out(tmp_path, files), PARTS).entries] == names


@pytest.mark.parametrize(
    ("work", "back"),
    [("Submission attachment(s)", "Feedback Attachment(s)"), ("Adjuntos del envío", "Adjuntos de comentarios")],
)
def test_sakai(download, work, back):
    found, submissions = download(
        {
            f"Lab (2)/Sample, Ána (Ann)(sa1)/{work}/part1.py": "a",
            f"Lab (2)/Sample, Ána (Ann)(sa1)/{back}/part2.py": "the teacher's",
            "Lab (2)/Sample, Ána (Ann)(sa1)/timestamp.txt": "2025-10-06T21:14:09Z",
            "Lab (2)/Sample, Ána (Ann)(sa1)/comments.txt": "Well done",
            "Lab (2)/Sample, Bo(sb2)/comments.txt": "",
            f"Lab (2)/ab-12 anonymous/{work}/part1.py": "c",
            "Lab (2)/grades.csv": "sheet",
        }
    )
    assert (found.platform, found.title, found.sheet.read()) == ("sakai", "Lab (2)", b"sheet")
    assert texts(submissions) == {"ab-12": {"part1.py": "c"}, "sa1": {"part1.py": "a"}}
    assert found.unplaced == ("Sample, Bo(sb2): it holds no submission",)
    origin = found.entries[1].origin
    assert (origin.submitted, origin.reply_to) == ("2025-10-06T21:14:09Z", f"Sample, Ána (Ann)(sa1)/{back}")


def test_plain_folders_with_a_login_in_brackets_are_not_sakais(tmp_path):
    found = read_download(lay_out(tmp_path, {"Bo (sb2)/part1.py": "", "Cy (sc3)/part1.py": ""}), PARTS)
    assert [entry.id for entry in found.entries] == ["Bo (sb2)", "Cy (sc3)"]


@pytest.mark.parametrize(
    ("folder", "inside", "id"),
    [
        ("Sample, Bo(sb2)", ["Submission attachment(s)/part1.py", "timestamp.txt"], "sb2"),
        ("1-7 - Bo Sample - 6 October, 2025 914 PM", ["part1.py"], "1"),
    ],
)
def test_work_that_was_decided_on_as_a_plain_folder_keeps_its_id_and_files(tmp_path, folder, inside, id):
    source = lay_out(tmp_path / "platform", {f"{folder}/{name}": "x" for name in inside})
    plain = lay_out(tmp_path / "plain", {f"someone/{name}": "x" for name in inside})
    (entry,) = read_download(source, PARTS, decided={folder}).entries
    assert (entry.id, entry.origin.id) == (folder, id)
    assert entry.read().files == read_download(plain, PARTS).entries[0].read().files


def test_gradescope(download):
    files = {"submission_metadata.yml": GRADESCOPE_YAML, "submission_11/part1.py": "a", "submission_99/part1.py": "b"}
    found, submissions = download(files)
    assert (found.platform, found.entries[0].name) == ("gradescope", "Sample Ána")
    assert texts(submissions) == {
        "0042": {"part1.py": "a"},
        "b@example.edu": {"part1.py": "a"},
        "77": {},
        "submission_99": {"part1.py": "b"},
    }
    assert "not in the export" in submissions["77"].notes[0]


def test_folders_clones_zips_and_files(download):
    found, submissions = download(
        {
            "sample-a/.git/config": "",
            "sample-a/src/part1.py": "a",
            "sample-a.zip": zipped({"part1.py": "packed"}),
            "sample-b.zip": zipped({"part1.py": "b"}),
            "sample-c.zip": "broken",
            "sample-d_part1.py": "d",
            "sample-d_part2.py": "e",
            "out/.playgrade/lock": "",
            "part1.py": "whose?",
            "roster.csv": "",
        }
    )
    assert texts(submissions) == {
        "sample-a": {"part1.py": "a"},
        "sample-b": {"part1.py": "b"},
        "sample-c": {},
        "sample-d": {"part1.py": "d", "part2.py": "e"},
    }
    assert "sample-c.zip was not opened, because it is damaged" in submissions["sample-c"].notes[0]
    assert [line.partition(":")[0] for line in found.unplaced] == ["out", "part1.py", "roster.csv", "sample-a.zip"]


def test_one_file_each_even_where_names_look_like_canvas(download):
    found, submissions = download({"a_2025_10_x.py": "a", "b_2025_10_x.py": "b", "c.pdf": "%PDF-"}, ["game.py"])
    assert found.platform == "folders"
    assert texts(submissions) == {"a_2025_10_x": {"game.py": "a"}, "b_2025_10_x": {"game.py": "b"}, "c": {}}


@pytest.mark.parametrize("inside", [["part1.py", "part2.py"], ["work/part1.py"], ["part1/part1.py", "part2/part2.py"]])
def test_a_class_of_one_keeps_its_students_name(tmp_path, inside):
    source = lay_out(tmp_path, {f"s01/{name}": "x" for name in inside})
    assert [entry.id for entry in read_download(source, PARTS).entries] == ["s01"]


def test_the_samples_read_cleanly():
    found = read_download(ROOT / "assignments/project1/samples", PARTS)
    assert (found.entries[0].id, found.unplaced) == ("s01", ())


def test_an_escaping_entry_of_the_download_is_refused_alone(tmp_path):
    archive = zipped({"a/part1.py": "a", "b/part1.py": "b", "b/../../escape.py": "x"})
    found = read_download(lay_out(tmp_path, {"all.zip": archive}) / "all.zip", PARTS)
    assert [entry.id for entry in found.entries] == ["a", "b"]
    assert found.unplaced == ("b/../../escape.py: refused, because it has a path that leads out of the archive",)


@pytest.mark.parametrize(
    ("files", "source", "words"),
    [
        ({"all.zip": zipped({"a/part1.py": "a"})[:-9]}, "all.zip", "is damaged"),
        ({"all.zip": with_flags(zipped({"a/part1.py": "a"}), 1)}, "all.zip", "password"),
        ({"all.zip": zipped({})}, "all.zip", "It is empty"),
        ({"all.zip": ""}, "al.zip", "Did you mean"),
        ({"all.rar": ""}, "all.rar", "Unpack it"),
        ({"part1.py": "", "part2.py": ""}, ".", "one student's files"),
        ({"part1.py": "", "report.html": ""}, ".", "one student's files"),
        ({"part1.py": ""}, "part1.py", "one program"),
        ({"submission_metadata.yml": "a: ["}, ".", "not as Gradescope writes it"),
    ],
)
def test_what_is_no_class_is_refused(tmp_path, files, source, words):
    with pytest.raises(UserError, match=words):
        read_download(lay_out(tmp_path, files) / source, PARTS)


def test_a_submission_that_gradescopes_export_lacks_is_doubted(tmp_path):
    lay_out(tmp_path, {"submission_metadata.yml": GRADESCOPE_YAML, "submission_13/part1.py": "pass"})
    doubts = {entry.id: entry.origin.doubt for entry in read_download(tmp_path, PARTS).entries}
    assert "not in the export" in doubts["0042"]
