"""Syntax errors in a beginner's words. Python's own wording differs between versions, so the line is read too."""

import re
import unicodedata
from typing import NamedTuple

from grader.syntax.problem import Problem


class Advice(NamedTuple):
    pattern: str
    mistake: str
    message: str  # {0}, {1} stand for the pattern's groups


_STRING_OR_COMMENT = re.compile(r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|#.*""")
_PYTHON_2 = "wrote Python 2"
_COLON = Advice(
    r"expected ':'", "left out a colon", "This line needs a colon (:) at its end, because it starts a block."
)

# Matched against the line, with its strings emptied and its comment removed.
_BY_LINE = (
    Advice(
        r"^(?:>>>|In \[\d*\]:|Python \d\.\d+\.\d+ )",
        "saved a shell session in place of a program",
        "This line is from Python's interactive shell. A program holds only your code: no >>> and no output.",
    ),
    Advice(r"^```", "left Markdown fences in the code", "The ``` marks are not Python. Delete this line."),
    Advice(
        r"^(?:<{7}|={7}$|>{7})",
        "left a merge conflict in the code",
        "Git put this line here to mark a conflict. Keep one version of the code, and delete the marks.",
    ),
    Advice(
        r"^(?:[!%]\w|pip3? install )",
        "left a notebook or terminal command in a script",
        "This is a command for a notebook or a terminal, and is not Python. Delete this line.",
    ),
    Advice(
        r"""(?:^|[:;]\s*)print(?:\s*["']|\s+(?!(?:if|in|is|and|or)\b)\w)""",
        _PYTHON_2,
        'This is Python 2\'s way to print. Python 3 needs round brackets: print("Hello").',
    ),
    Advice(r"<>", _PYTHON_2, "<> is from Python 2. In Python 3, write != for 'is not equal to'."),
    Advice(
        r"^except\s+[\w.]+\s*,\s*[a-z]\w*\s*:",
        _PYTHON_2,
        "This is Python 2's way to name an error. In Python 3, write: except ValueError as error:",
    ),
    Advice(r"^raise\s+\w+\s*,", _PYTHON_2, 'This is Python 2\'s raise. In Python 3, write: raise ValueError("why")'),
    Advice(r"^(else\s*if|elsif)\b", "misspelt elif", "Python spells '{0}' as one short word: elif."),
    Advice(
        r"^else\b\s*[^\s:].*:$",
        "gave else a condition",
        "else takes no condition. Write elif if you need one, or just else: if you do not.",
    ),
    Advice(r"^(elif|if|while)\s*(?::|$)", "left out a condition", "{0} needs a condition after it, and then a colon."),
    Advice(
        r"^(?!if|elif|else|while|for|def|import|try|except)((?i:if|elif|else|while|for|def|import|try|except))\b(?!\s*=)",
        "wrote a keyword with capitals",
        "Python's own words are in small letters, so it does not know '{0}'.",
    ),
    Advice(
        r"(?<![=<>!])(=[<>!]|[<>!] +=)",
        "misspelt a comparison",
        "Python does not know '{0}'. The comparisons are <=, >=, == and !=, with no space inside.",
    ),
    Advice(r"(&&|\|\|)", "wrote && or || for and or or", "Python does not know {0}. Write the word 'and' or 'or'."),
    Advice(r"\w(\+\+|--)\s*;?$", "wrote ++ or --", "Python has no {0}. Write count += 1 or count -= 1."),
    Advice(r"^(//|/\*)", "wrote a comment without #", "A comment in Python starts with #, not with {0}."),
    Advice(
        r"^(?:if|elif|while)\b[^(\[:]*(?<![=<>!:])=(?!=)",
        "compared with = in place of ==",
        "To compare two values, write ==. A single = stores a value in a variable.",
    ),
    Advice(
        r"\b(and|or)\s*(?:[<>]=?|[=!]=)",
        "left out one side of a comparison",
        "Each side of '{0}' must be a whole comparison, as in: guess > 0 {0} guess < 11",
    ),
)

# Matched against Python's message. These name the cause for certain, so they come before the line's looks.
_CERTAIN = (
    Advice(
        r"unterminated triple-quoted",
        "left a string unclosed",
        "The text that starts here with three quotes never ends. Close it with the same three quotes.",
    ),
    Advice(
        r"unterminated (?:f-)?string",
        "left a string unclosed",
        "A quote on this line has no partner. Text starts and ends with the same kind of quote, on one line. "
        "If it holds an apostrophe, put double quotes around it.",
    ),
    Advice(r"'(.)' was never closed", "left a bracket unclosed", "The {0} on this line is never closed."),
    Advice(
        r"^unmatched '(.)'", "closed a bracket too many", "The {0} on this line closes a bracket that was never opened."
    ),
    Advice(
        r"^closing parenthesis '(.)' does not match opening parenthesis '(.)'",
        "mixed kinds of brackets",
        "A bracket is opened with {1} but closed with {0}. Both must be of the same kind.",
    ),
    Advice(
        r"inconsistent use of tabs",
        "mixed tabs and spaces",
        "Some lines here are indented with tabs and some with spaces. They look alike, but not to Python. "
        "Indent them all with spaces.",
    ),
    Advice(
        r"expected an indented block",
        "left a block without indentation",
        "After a line that ends with a colon, Python expects at least one line that is indented further.",
    ),
    Advice(
        r"unexpected indent",
        "indented a line too far",
        "This line is indented, but no block starts before it. Line it up with the line above.",
    ),
    Advice(
        r"unindent does not match|unexpected unindent",
        "indented lines unevenly",
        "This line does not line up with any block above it. Give the lines of one block the same indentation.",
    ),
)

_BY_MESSAGE = (
    Advice(
        r"Missing parentheses in call to '(\w+)'", _PYTHON_2, "This is Python 2. Python 3 needs brackets: {0}(...)."
    ),
    Advice(
        r"'(break|continue)' (?:outside|not properly in) loop",
        "used break or continue outside a loop",
        "{0} works only inside a while or for loop, and this one is in none. Check its indentation.",
    ),
    Advice(
        r"'return' outside function",
        "used return outside a function",
        "return works only inside a function (def). To leave a loop, use break.",
    ),
    Advice(
        r"expected 'except' or 'finally'",
        "wrote try without except",
        "The try: above this line needs an except: that lines up with it.",
    ),
    Advice(
        r"cannot assign to|Maybe you meant '=='",
        "misused =",
        "A single = stores a value, so a variable's name must stand on its left. To compare two values, write ==.",
    ),
    Advice(
        r"forgot a comma",
        "left out a comma or an operator",
        'Two values stand side by side here. Put a comma or a + between them, as in print("Tries:", tries), '
        "and check that each bracket is closed.",
    ),
    Advice(
        r"leading zeros", "wrote a number with a leading zero", "A whole number cannot start with 0. Write 7, not 07."
    ),
    Advice(
        r"invalid decimal literal",
        "joined a number to a name",
        "A number touches a letter here. A name cannot start with a digit, and multiplying needs a *, as in 2 * x.",
    ),
    Advice(
        r"unicodeescape|after line continuation",
        "misplaced a backslash",
        "A backslash has a special meaning. Inside quotes write \\\\ for one, and keep \\n inside the quotes.",
    ),
    Advice(
        r"^f-string",
        "wrote a faulty f-string",
        "Check the f-string on this line. Each {{ needs a value and a }}, and quotes between them must be of the "
        "other kind than those around the text.",
    ),
    _COLON,
)

_STRAY_BRANCH = Advice(
    r"^(else|elif|except|finally)\b.*:",
    "misplaced an else, elif or except",
    "This {0} has nothing to belong to. It must line up with its if or try, and all lines between them must be "
    "indented further.",
)


def explain(error: SyntaxError, lines: list[str], first_line: int) -> Problem:
    number = min(max(error.lineno or first_line, first_line), len(lines))
    while number > first_line and not lines[number - 1].strip():
        number -= 1  # an error at the end of the file belongs to its last line of code
    code = _STRING_OR_COMMENT.sub(lambda found: "" if found[0][0] == "#" else '""', lines[number - 1][:2000]).strip()
    mistake, message = (
        _foreign_character(error.msg, code)
        or _first(_CERTAIN, error.msg)
        or _first(_BY_LINE, code)
        or _first(_BY_MESSAGE, error.msg)
        or _by_shape(code)
        or _general(error.msg)
    )
    return Problem(f"Python cannot read your code. {message}", number, mistake)


def _first(table: tuple[Advice, ...], text: str) -> tuple[str, str] | None:
    for advice in table:
        if match := re.search(advice.pattern, text):
            return advice.mistake, advice.message.format(*match.groups())
    return None


def _foreign_character(message: str, code: str) -> tuple[str, str] | None:
    found = re.search(r"invalid (?:non-printable )?character.*U\+([0-9A-F]+)", message)
    character = chr(int(found[1], 16)) if found else ""
    if (found and character in "“”‘’„") or ("unterminated string" in message and re.search("[“”]", code)):
        advice = "This line has curly quotes, as word processors make them. Type plain quotes (\" or ') in their place."
        return "used curly quotes", advice
    if not found:
        return None
    name = unicodedata.name(character, "unknown").lower()
    shown = f"the character {character}" if character.isprintable() else "an invisible character"
    advice = f"This line has {shown} ({name}), which often comes from pasting. Type the line again in your editor."
    return "pasted a character that Python does not know", advice


def _by_shape(code: str) -> tuple[str, str] | None:
    if re.match(r"(if|elif|else|while|for|def|try|except|class|with)\b", code) and ":" not in code:
        return _COLON.mistake, _COLON.message
    return _first((_STRAY_BRANCH,), code) if re.fullmatch(r"(else|finally)\s*:.*|(elif|except)\b.*:", code) else None


def _general(message: str) -> tuple[str, str]:
    # A notebook's cells count their lines differently from Python's message.
    said = re.sub(r" \(detected at line \d+\)| on line \d+", "", message)[:200].rstrip(".")
    detail = "" if said == "invalid syntax" else f" It says: {said}."
    advice = "Look on this line and the one before it for a missing or extra bracket, quote, comma or colon."
    return "have a syntax error", f"It stops at this line.{detail} {advice} A line of plain words needs a # before it."
