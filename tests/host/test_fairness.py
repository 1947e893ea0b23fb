"""Names and free wording are the student's choice, so they never change a verdict."""

import ast
import keyword

from hypothesis import given
from hypothesis import strategies as st

from tests.host.programs import BANDS, edited, not_passed

VARIANTS = [
    (BANDS, {}),
    (edited(BANDS, "gap > 5", "gap >= 5"), {"hints": "fail"}),
    (edited(BANDS, "tries < 5", "tries <= 5"), {"limit": "fail"}),
    (edited(BANDS, "* 10) + 1", "* 10)"), {"secret": "fail"}),
    (edited(BANDS, "        break\n", "        continue\n"), {"win": "fail"}),
    (edited(BANDS, 'else:\n    print("No', 'if tries == 5:\n    print("No'), {"loss": "fail"}),
]
VARIABLES = ["secret", "tries", "guess", "gap"]
MESSAGES = ["Your guess: ", "You found it!", "No tries remain."]
RESERVED = {"abs", "input", "int", "print", "random", *keyword.kwlist}
WORDS = [
    "well",
    "number",
    "high",
    "lower",
    "again",
    "name",
    "press",
    "7",
    "1-10",
    "so",
    "né",
    "да",
    "🎉",
    "win",
    "?",
    "lost",
]

names = st.from_regex(r"[a-z][a-z_]{0,8}", fullmatch=True).filter(lambda name: name not in RESERVED)
phrases = st.lists(st.sampled_from(WORDS), max_size=4).map(" ".join)


def reworded(program, new_names, new_texts):
    tree = ast.parse(program)
    for node in ast.walk(tree):
        if isinstance(node, ast.Name):
            node.id = new_names.get(node.id, node.id)
        elif isinstance(node, ast.Constant):
            node.value = new_texts.get(node.value, node.value)
    return ast.unparse(tree)


@given(
    st.sampled_from(VARIANTS),
    st.lists(names, min_size=4, max_size=4, unique=True),
    st.lists(phrases, min_size=3, max_size=3),
)
def test_renaming_and_rewording_change_no_verdict(graded, variant, new_names, new_phrases):
    program, expected = variant
    # A last word of its own keeps the three messages different from one another.
    texts = [f"{phrase} {word}" for phrase, word in zip(new_phrases, ["now", "indeed", "alas"], strict=True)]
    changed = reworded(program, dict(zip(VARIABLES, new_names, strict=True)), dict(zip(MESSAGES, texts, strict=True)))
    assert not_passed(graded("project1", {"part1.py": changed}), "part1") == expected
