import json
import sys

import nbclient
import nbformat
import pytest

from tests.conftest import ROOT
from tests.notebooks.making import explain, not_passed, notebook
from tests.notebooks.search_styles import IMPORTS, USUAL, pair

TUTORIALS = ["tutorial0", "tutorial1"]
SAMPLES = [
    pytest.param(name, sample, labels, id=f"{name}-{sample}")
    for name in TUTORIALS
    for sample, labels in json.loads((ROOT / "assignments" / name / "samples/expected.json").read_bytes()).items()
]


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.glob("*.ipynb")}


@pytest.mark.parametrize(("name", "sample", "labels"), SAMPLES)
def test_each_sample_gets_its_labels(graded, name, sample, labels):
    verdicts = graded(name, files_in(ROOT / "assignments" / name / "samples" / sample))
    expected = {id: status for status in ("fail", "review", "skipped") for id in labels.get(status, ())}
    judged = {id: each.status for id, each in verdicts.items() if id not in labels.get("either", ())}
    assert {id: status for id, status in judged.items() if status != "pass"} == expected


@pytest.mark.parametrize("name", TUTORIALS)
def test_the_reference_passes_all_that_needs_no_person(graded, name):
    verdicts = graded(name, files_in(ROOT / "reference" / name))
    waiting = {
        id: [each.kind for each in verdict.exhibits] for id, verdict in verdicts.items() if verdict.status != "pass"
    }
    discussion = {"notebook.discussion": ["markdown", *["image"] * 4]} if name == "tutorial1" else {}
    assert waiting == {"notebook.pseudocode": ["image"], **discussion}
    assert {verdicts[id].status for id in waiting} == {"review"}


@pytest.mark.parametrize("name", TUTORIALS)
def test_the_template_earns_only_for_its_comments(graded, name):
    verdicts = graded(name, files_in(ROOT / "student_template" / name))
    assert [id for id, each in verdicts.items() if each.status in ("pass", "review")] == ["notebook.comments"]


@pytest.mark.parametrize(("name", "shown"), [("tutorial0", "Congratulations"), ("tutorial1", "image/png")])
def test_the_reference_runs_in_a_real_kernel(name, shown, tmp_path):
    document = nbformat.read(ROOT / "reference" / name / f"{name}.ipynb", as_version=4)
    nbformat.validate(document)
    # nbclient has no keyboard, so this types the numbers in turn.
    keyboard = nbformat.v4.new_code_cell("numbers = iter(range(101))\ninput = lambda prompt: str(next(numbers))")
    document.cells.insert(0, keyboard)
    nbclient.NotebookClient(document, resources={"metadata": {"path": tmp_path}}).execute()
    assert shown in json.dumps([cell.get("outputs") for cell in document.cells])


@pytest.mark.parametrize("name", TUTORIALS)
def test_a_library_that_the_machine_lacks_costs_no_points(graded, name, monkeypatch):
    monkeypatch.setitem(sys.modules, "numpy", None)
    verdicts = graded(name, files_in(ROOT / "assignments" / name / "samples/s01"))
    assert set(not_passed(verdicts).values()) == {"review"}, explain(verdicts)
    assert any("[notebooks]" in each.message for each in verdicts.values())


def test_feedback_points_to_the_cell_and_the_line(playgrade, tmp_path):
    crashing = pair(USUAL, lucky="np.random.randint(low, high)")
    (tmp_path / "work.ipynb").write_bytes(notebook(IMPORTS, "%pwd\nundefined", crashing))
    result = json.loads(playgrade("check", "tutorial1", "--json", cwd=tmp_path).stdout)
    finds = next(check for check in result["checks"] if check["id"] == "random.finds")
    assert (finds["status"], finds["cell"], finds["line"]) == ("fail", 3, 5)
    assert (
        "Cell 2 raised NameError (name 'undefined' is not defined) at line 2, and was passed over." in result["notes"]
    )
