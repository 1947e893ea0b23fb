"""Pages on which every value's right-to-left text stands in <bdi>, without any template having to ask for it."""

import re
from collections.abc import Iterator
from html import escape

from jinja2 import Environment
from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream
from markupsafe import Markup

from grader.report.direction import has_right_to_left, pieces
from grader.report.text import visible

# Inside a tag, or inside an element that cannot hold <bdi>. What a form sends back must stay as it was typed.
_NO_MARKUP = re.compile(r"<\w[^>]*\Z|<(?:option|script|style|text|textarea|title)\b[^>]*>[^<]*\Z")


def isolated_html(text: str, *, whole: bool = False) -> str:
    """The text escaped, with its right-to-left pieces in <bdi>."""
    escaped = ((escape(piece, quote=False), is_apart) for piece, is_apart in pieces(text, whole=whole))
    return "".join(f"<bdi>{piece}</bdi>" if is_apart else piece for piece, is_apart in escaped)


class Isolation(Extension):
    """Applies `isolated` to each `{{ }}` in running text. For one person's own words, write `|isolated(whole=true)`."""

    def __init__(self, environment: Environment) -> None:
        super().__init__(environment)
        environment.filters["isolated"] = _isolated

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        markup, statement, in_title, in_text = "", "", False, False
        for token in stream:
            if token.type == "data":
                markup += token.value
            elif token.type == "name":
                # A page's title block is written far from the <title> that it fills.
                in_title = token.value != "endblock" and (in_title or (statement, token.value) == ("block", "title"))
                statement = token.value
            elif token.type == "variable_end" and in_text:
                yield from (Token(token.lineno, *each) for each in (("rparen", ")"), ("pipe", "|")))
                yield Token(token.lineno, "name", "isolated")
            yield token
            if token.type == "variable_begin" and (in_text := not in_title and not _NO_MARKUP.search(markup)):
                yield Token(token.lineno, "lparen", "(")


def _isolated(value: object, whole: bool = False) -> object:
    if type(value) is not str or not has_right_to_left(value):
        return value
    return Markup(isolated_html(visible(value), whole=whole))
