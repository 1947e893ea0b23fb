"""Parsing a student's code, without harm to the grader's own process."""

import ast
import re
import sys
import warnings

from grader.syntax.problem import Problem

MAX_CHARACTERS = 300_000
MAX_BYTES = 4 * MAX_CHARACTERS  # more is refused unread
# Each elif is a level too, and beginners do write one for every number up to 100.
MAX_DEPTH = 300
_HARMLESS_DEPTH = 60
# Python compiles a finally block twice, so its time doubles with each one inside another.
_MOST_FINALLY_LEVELS = 6
_FINALLY_INDENT = re.compile(r"^([ \t\f]+)finally\b", re.MULTILINE)
_FRAMES_A_LEVEL = 12


def parse(text: str, first_line: int = 1, *, is_cell: bool = False) -> ast.Module | Problem:
    """A tree that compiles and is shallow enough for recursive code to walk, or the reason why there is none."""
    if len(text) > MAX_CHARACTERS:
        return too_long(f"The code has {len(text):,} characters", first_line)
    if "\x00" in text:
        return _damaged(text, text.index("\x00"), first_line)
    if "finally" in text and len(set(_FINALLY_INDENT.findall(text))) > _MOST_FINALLY_LEVELS:
        return _too_deep(first_line, waits=True)
    padded = "\n" * (first_line - 1) + text
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            # Compiling comes first. It finds more mistakes, such as `break` outside a loop, and it checks the depth,
            # where Python 3.10's ast.parse overflows the C stack. A real file's name would make errors quote that file.
            compile(padded, "<submission>", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT * is_cell, dont_inherit=True)
            tree = ast.parse(padded, "<submission>")
    except SyntaxError as error:
        if error.msg.startswith("too many ") and ("nested" in error.msg or "levels" in error.msg):
            return _too_deep(error.lineno or first_line)
        from grader.syntax.advice import explain

        return explain(error, padded.split("\n"), first_line)
    except UnicodeEncodeError as error:
        return _damaged(padded, error.start, 1)
    except (RecursionError, MemoryError, ValueError, SystemError):
        return _too_deep(None if first_line == 1 else first_line, waits=True)
    return _within_depth(tree)


def too_long(size: str, line: int | None = None, limit: int = MAX_CHARACTERS) -> Problem:
    message = f"{size}, and the limit is {limit:,} characters."
    return Problem(message, line, "handed in code past the size limit", waits=True)


def _within_depth(tree: ast.Module) -> ast.Module | Problem:
    level: list[ast.AST] = [tree]
    depth = 0
    while level:
        depth += 1
        if depth > MAX_DEPTH:
            return _too_deep(next((node.lineno for node in level if hasattr(node, "lineno")), None), waits=True)
        level = [child for node in level for child in ast.iter_child_nodes(node)]
    if depth > _HARMLESS_DEPTH:
        # Later steps copy, visit and unparse the tree, at several frames for each level.
        sys.setrecursionlimit(max(sys.getrecursionlimit(), MAX_DEPTH * _FRAMES_A_LEVEL + 400))
    return tree


def _too_deep(line: int | None, *, waits: bool = False) -> Problem:
    return Problem(
        "The code is nested too deeply to be read: there are too many brackets or blocks inside one another, or "
        "hundreds of operators or elifs in one chain. Split it into smaller steps, or use a loop.",
        line,
        "nest code too deeply",
        waits,
    )


def _damaged(text: str, at: int, first_line: int) -> Problem:
    return Problem(
        "This line holds an invisible character that is not text, so the file is probably damaged. "
        "Type the line again in a new file.",
        first_line + text.count("\n", 0, at),
        "handed in a damaged file",
    )
