"""Edits that no handout forbids, as functions that change a syntax tree in place."""

import ast
import builtins
import re

from hypothesis import strategies as st

QUESTIONS = [
    'input("Press Enter to go on")',
    'input("Ready? (y/n) ")',
    'input("¿Listo? ")',
    'input("続けますか？")',
    'print("Hi,", input("What is your name? "))',
    'print("Noted:", int(input("How old are you? ")))',
    'print("Thanks for the", int(input("Please rate my program from 1 to 5: ")), "stars")',
    'print("Nice,", input("Favourite colour? ").title())',
    'while input("Sure? (y/n) ") != "y": pass',
    'if input("Keep going? (yes/no) ") != "yes": raise SystemExit',
    'if input("Want a joke? (y/n) ") == "y": print("Knock knock.")',
]
BANNERS = [
    'print("=" * 30)',
    'print("--- Assignment 3, version 2.0 ---")',
    'print("*** (c) 2024 Sample Student ***")',
    'print("🎲 Viel Spaß! 🎲")',
    'print("\\x1bc", end="")',
]
PREFIXES = ["★", ">>", "🙂", "\x1b[32m", "\u200b", "-"]
HINTS = [
    ("demasiado alto", "demasiado bajo"),
    ("trop grand", "trop petit"),
    ("zu groß", "zu klein"),
    ("za dużo", "za mało"),
    ("太大了", "太小了"),
    ("너무 큽니다", "너무 작습니다"),
]


def calls(tree, name):
    return [node for node in ast.walk(tree) if isinstance(node, ast.Call) and getattr(node.func, "id", "") == name]


def statement(code):
    return ast.parse(code).body[0]


def at_the_start(code):
    return lambda tree: tree.body.insert(0, statement(code))


def at_the_end(code):
    return lambda tree: tree.body.append(statement(code))


def beside_an_input(code, which, after):
    def edit(tree):
        blocks = [getattr(node, field, None) for node in ast.walk(tree) for field in ("body", "orelse")]
        places = [
            (block, at)
            for block in blocks
            if isinstance(block, list)
            for at, each in enumerate(block)
            if isinstance(each, ast.Assign) and calls(each, "input")
        ]
        if places:
            block, at = places[which % len(places)]
            block.insert(at + after, statement(code))

    return edit


def only_once(code, time):
    """The question, asked only when its place is reached for that time. The program must begin with `passes = []`."""
    return f"if (passes.append(0) or len(passes)) == {time}:\n    {code}"


def decorated(prefix):
    def edit(tree):
        for call in calls(tree, "print"):
            if call.args and not any(keyword.arg in ("end", "sep") for keyword in call.keywords):
                call.args.insert(0, ast.Constant(prefix))

    return edit


def decimal_commas(tree):
    for call in calls(tree, "print"):
        call.args = [
            each
            if isinstance(each, ast.Starred)
            else ast.parse(f"str({ast.unparse(each)}).replace('.', ',')", mode="eval").body
            for each in call.args
        ]


def dashes_after_labels(tree):
    for text in (node for node in ast.walk(tree) if isinstance(node, ast.JoinedStr)):
        for part in text.values[:-1]:
            if isinstance(part, ast.Constant):
                part.value = re.sub(r"(?<=[a-z]): \Z", ":-", part.value)


def translated(hints):
    def edit(tree):
        for node in ast.walk(tree):
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                for english, other in zip(("too high", "too low"), hints, strict=True):
                    node.value = re.sub(rf"(?i)^{english}\b", other, node.value)

    return edit


def renamed(tree):
    names = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
    fixed = {*vars(builtins), *(node.arg for node in ast.walk(tree) if isinstance(node, ast.arg))}
    fixed |= {name for node in ast.walk(tree) if isinstance(node, ast.Global | ast.Nonlocal) for name in node.names}
    fixed |= {getattr(node, "asname", None) or getattr(node, "name", None) for node in ast.walk(tree)}
    own = sorted({node.id for node in names if isinstance(node.ctx, ast.Store)} - fixed)
    for node in names:
        node.id = f"v{own.index(node.id)}" if node.id in own else node.id


def harmless_edits(assignment):
    """One edit. A number format or a language is used only where the handout leaves it free."""
    additions = st.sampled_from(QUESTIONS + BANNERS)
    rare = st.builds(only_once, st.sampled_from(QUESTIONS), st.integers(1, 7))
    own = {"bill": st.just(decimal_commas), "highlow": st.sampled_from(HINTS).map(translated)}
    return st.one_of(
        additions.map(at_the_start),
        additions.map(at_the_end),
        st.builds(beside_an_input, st.sampled_from(QUESTIONS) | rare, st.integers(0, 5), st.booleans()),
        st.sampled_from(PREFIXES).map(decorated),
        st.sampled_from([dashes_after_labels, renamed]),
        own.get(assignment, st.nothing()),
    )
