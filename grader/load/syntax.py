"""Parsing a student's code, and explaining why it does not parse."""

import ast
import warnings

from grader.load.source import Problem


def parse(text: str, first_line: int = 1) -> ast.Module | Problem:
    padded = "\n" * (first_line - 1) + text
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            tree = ast.parse(padded)
            # Some mistakes, such as `break` outside a loop, show only when the tree is compiled.
            compile(tree, "<submission>", "exec", dont_inherit=True)
    except SyntaxError as error:
        return Problem(f"Python cannot read this line: {error.msg}.", error.lineno, "have a syntax error")
    except (RecursionError, MemoryError, ValueError):
        return Problem("The code is nested too deeply for Python to read.", first_line, "nest code too deeply")
    return tree
