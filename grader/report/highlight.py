"""Python source as highlighted lines of HTML."""

from functools import cache
from html import escape

from markupsafe import Markup
from pygments.lexer import inherit
from pygments.lexers.python import PythonLexer
from pygments.token import Token, _TokenType

from grader.report.direction import has_right_to_left
from grader.report.isolation import isolated_html
from grader.report.text import visible

# The lexer's patterns can take quadratic time on a long line, so larger code is shown without colours.
MOST_CHARACTERS = 100_000
LONGEST_LINE = 1_000


class _Lexer(PythonLexer):
    # Most tokens are spaces and signs within a line. They get no colour, so no other pattern need be tried.
    tokens = {"root": [(r"(?<=\S)[ ()\[\],:=+*/<>-]+", Token.Text), inherit]}  # noqa: RUF012


_LEXER = _Lexer()
_CLASSES = (
    (Token.Comment, "com"),
    (Token.Keyword, "kw"),
    (Token.Operator.Word, "kw"),
    (Token.String, "str"),
    (Token.Number, "num"),
    (Token.Name.Builtin, "fn"),
    (Token.Name.Function, "fn"),
    (Token.Name.Class, "fn"),
)


def highlighted_lines(code: str) -> list[Markup]:
    """One piece of markup for each line, so that lines can be numbered and marked."""
    code = visible(code).removesuffix("\n")
    plain = code.split("\n")
    if len(code) > MOST_CHARACTERS or max(map(len, plain)) > LONGEST_LINE:
        return [Markup(isolated_html(line)) for line in plain]
    pieces = []
    for _, token, text in _LEXER.get_tokens_unprocessed(code + "\n"):
        name = _class_of(token)
        if has_right_to_left(text):
            text = "\n".join(isolated_html(line, whole=name == "str") for line in text.split("\n"))
        else:
            text = escape(text, quote=False)
        if name:
            start = f'<span class="{name}">'
            text = start + text.replace("\n", f"</span>\n{start}") + "</span>"
        pieces.append(text)
    return [Markup(line) for line in "".join(pieces).split("\n")[: len(plain)]]


@cache
def _class_of(token: _TokenType) -> str:
    return next((name for kind, name in _CLASSES if kind in token.split()), "")
