"""Edits of what a program says."""

import ast
import re
from collections.abc import Iterator
from itertools import combinations

from grader.edits.code import Code, edit
from grader.edits.edit import Edit, Splice
from grader.syntax.query import called_name, is_text

_PAIRS = (
    *(("high", "low"), ("higher", "lower"), ("big", "small"), ("bigger", "smaller"), ("large", "small")),
    *(("larger", "smaller"), ("greater", "less"), ("more", "less"), ("above", "below"), ("over", "under")),
    *(("up", "down"), ("win", "lose"), ("won", "lost"), ("even", "odd"), ("yes", "no")),
)
_OPPOSITES = {word: other for pair in reversed(_PAIRS) for word, other in (pair, pair[::-1])}

_WHICH_CASE = "In which case does this line run, and is this what should happen in that case?"


def swapped_branches(code: Code) -> Iterator[Edit]:
    """Edits that exchange the statements, or the compared constants, of two branches."""
    for branches in _choices(code):
        for one, other in combinations(branches[:6], 2):
            for first, second in zip(one, other, strict=False):
                if (
                    type(first) is type(second)
                    and first.lineno == first.end_lineno
                    and second.lineno == second.end_lineno
                ):
                    yield edit("swap", 1.9, first, _WHICH_CASE, *code.swap(first, second))
    tests = [node for node in code.every(ast.Compare) if isinstance(node.comparators[0], ast.Constant)]
    for one_test, other_test in combinations(tests[:30], 2):
        if other_test.lineno - one_test.lineno <= 12 and code.of(one_test.left) == code.of(other_test.left):
            splices = code.swap(one_test.comparators[0], other_test.comparators[0])
            yield edit("swap", 2.6, one_test, "Which case is this test meant to catch?", *splices)
    for node in code.every(ast.IfExp):
        yield edit(
            "swap", 1.6, node, "Which value does this give when its test is true?", *code.swap(node.body, node.orelse)
        )


def _choices(code: Code) -> Iterator[list[list[ast.stmt]]]:
    """The branches of each if, with its elifs, the ifs that follow it, and a final return."""
    followers: set[ast.stmt] = set()
    for node in code.every(ast.If):
        if node in followers:
            continue
        block = code.block_of(node)
        rest, branches = block[block.index(node) :], []
        while rest and isinstance(link := rest[0], ast.If):
            followers.add(link)
            branches.append(link.body)
            rest = link.orelse or rest[1:]
        yield [*branches, rest]


def wordings(code: Code) -> Iterator[Edit]:
    for node in messages(code):
        text = code.of(node)
        for word in re.finditer(r"[A-Za-z]+", text):
            if opposite := _OPPOSITES.get(word[0].lower()):
                new = opposite.upper() if word[0].isupper() else opposite.title() if word[0].istitle() else opposite
                start = code.start(node)
                yield edit("message", 2.4, node, _WHICH_CASE, Splice(start + word.start(), start + word.end(), new))
        if called_name(code.parent[node]) == "input":
            continue
        nudge = "Which words does the handout ask for in the case that this line handles?"
        quote = text[-1]
        for phrase in code.facts.phrases:
            if isinstance(node, ast.Constant):
                yield edit("message", 2.5, node, nudge, code.put(node, f"{quote}{phrase}{quote}"))
            start = code.text_start(node)
            yield edit("addition", 3, node, nudge, Splice(start, start, f"{phrase} "))


def messages(code: Code) -> list[ast.expr]:
    """The texts that may be shown: not docstrings, not keys and not what is compared."""
    unseen = ast.Expr | ast.Compare | ast.JoinedStr | ast.FormattedValue | ast.Subscript | ast.keyword
    return [
        node
        for node in code.every(ast.expr)
        if is_text(node) and not isinstance(code.parent[node], unseen) and re.search(r"[^\W\d_]{2}", code.of(node))
    ]


def untold_values(code: Code) -> Iterator[Edit]:
    nudge = "Does this message tell the player all that the handout asks for?"
    for node in code.every(ast.Call):
        if called_name(node) == "print" and node.args:
            end = code.end(node.args[-1])
            for rank, name in enumerate(code.variables(node)):
                yield edit("addition", 3.2 + rank / 10, node, nudge, Splice(end, end, f", {name}"))
    for text in messages(code):
        if isinstance(text, ast.Constant) and re.search(r"\{\w.*\}", code.of(text)):
            nudge = "Look at what this line prints. What happened to the part in braces?"
            if not isinstance(code.parent[text], ast.Attribute):
                yield edit("f-string", 0.8, text, nudge, code.put(text, f"f{code.of(text)}"))


MAKERS = (swapped_branches, wordings, untold_values)
