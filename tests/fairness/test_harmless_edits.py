"""Harmless edits of every sample script cost a right one nothing, and do not hide a wrong one's mistake."""

import ast
import json
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.text.decoding import decode
from tests.conftest import EXAMPLES, ROOT
from tests.fairness.edits import harmless_edits

MOST_REVIEWS = 0.05
# A banner or a question before the game is something printed, which is all that a welcome has to be.
MENDED_BY_EDITS = {"game.welcome"}


def scripts_of(assignment):
    """The samples whose files all compile, by name."""
    folder = ROOT / "assignments" / assignment / "samples"
    found = {}
    for name in json.loads((folder / "expected.json").read_text()):
        files = {path.name: decode(path.read_bytes())[0] for path in sorted((folder / name).glob("*.py"))}
        try:
            found[name] = {file: ast.unparse(ast.parse(text)) for file, text in files.items()}
        except SyntaxError:
            continue
    return {name: files for name, files in found.items() if files}


def edited(text, edits):
    tree = ast.parse(text)
    for edit in edits:
        edit(tree)
    return "passes = []\n" + ast.unparse(tree)


@pytest.mark.parametrize("assignment", ["project1", "highlow", "bill", "dice"])
def test_harmless_edits_change_no_verdict_but_to_review(graded, assignment):
    samples = scripts_of(assignment)
    before = cache(lambda name: {id: each.status for id, each in graded(assignment, samples[name]).items()})
    reviewed = {True: [], False: []}  # by whether the sample is right

    @settings(max_examples=EXAMPLES)
    @given(st.sampled_from(sorted(samples)), st.lists(harmless_edits(assignment), min_size=1, max_size=4))
    def holds(name, edits):
        files = {file: edited(text, edits) for file, text in samples[name].items()}
        verdicts = graded(assignment, files)
        changed = {id: each for id, each in verdicts.items() if each.status != before(name)[id]}
        wrong = {id: (each.status, each.message) for id, each in changed.items() if each.status != "review"}
        assert not [each.detail for each in verdicts.values() if each.detail]
        assert not wrong.keys() - MENDED_BY_EDITS, f"{name}: {wrong}\n" + "\n".join(files.values())
        reviewed[set(before(name).values()) == {"pass"}].append(changed.keys() > wrong.keys())

    holds()
    for is_right, counts in reviewed.items():
        print(f"{assignment}: {sum(counts)} of {len(counts)} edited {'right' if is_right else 'wrong'} samples wait")
    assert sum(reviewed[True]) <= max(MOST_REVIEWS * len(reviewed[True]), 1)
