"""The kinds of argument on which right modules may differ, unless a handout settles them."""

import ast
import re
from collections.abc import Iterator
from typing import Literal

Oddity = Literal["spaces", "negative", "zero", "empty", "decimals"]


def oddities_in(node: ast.AST) -> Iterator[Oddity]:
    """Those among the values that this code tries. What it expects and how it labels its tests do not count."""
    inner: list[ast.AST] = []
    match node:
        case ast.Constant(value=str() as text):
            yield from _of_text(text)
        case ast.Constant(value=int() | float() as number) if not isinstance(number, bool):
            if not number or number % 1:
                yield "decimals" if number else "zero"
        case ast.UnaryOp(op=ast.USub()):
            yield "negative"
        case ast.List(elts=[]) | ast.Tuple(elts=[]) | ast.Dict(keys=[]):
            yield "empty"
        case ast.Expr(value=ast.Constant()):
            return
        case ast.Assert(test=tried):  # without its message
            inner = [tried]
        case ast.Compare():
            inner += [each for each in ast.walk(node) if isinstance(each, ast.Call)][:1]
        case ast.Call(func=ast.Attribute(attr=name), args=args) if re.match("parametrize|assert|raises", name):
            inner = [*args[1:]] if re.search("(?i)parametrize|raises", name) else [*args[:1]]
        case _:
            inner = list(ast.iter_child_nodes(node))
    for each in inner:
        yield from oddities_in(each)


def _of_text(text: str) -> Iterator[Oddity]:
    if not text:
        yield "empty"
    if text != text.strip() or "  " in text:
        yield "spaces"
    if re.search(r"(?<!\w)-\d", text):
        yield "negative"


def oddities_of(call: str) -> set[Oddity]:
    """Those among the arguments of a call as a failure shows it. One that was cut short has none."""
    try:
        return set(oddities_in(ast.parse(call)))
    except (SyntaxError, ValueError):
        return set()
