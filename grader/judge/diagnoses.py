"""What each limit and each common exception means, and what to try, in a beginner's words."""

import re
from typing import NamedTuple


class Limit(NamedTuple):
    did: str  # completes "Your program...", before the moment
    mistake: str
    advice: str


LIMITS = {
    "steps": Limit(
        "never finished",
        "never finish",
        "It went round a loop again and again without asking for input. "
        "Check that something inside the loop changes its condition, or reaches a `break`.",
    ),
    "output": Limit(
        "kept printing and never finished",
        "print without end",
        "Check that the loop asks for new input each time round, or reaches a `break`.",
    ),
    "cpu": Limit(
        "never finished a computation",
        "start a computation that is too long",
        "One step takes far too long. Look for a huge number or range, such as a power of a power.",
    ),
    "memory": Limit(
        "ran out of memory",
        "run out of memory",
        "Look for a list or a text that is huge, or that grows in a loop which never ends.",
    ),
    "sleep": Limit(
        "went to sleep for far too long",
        "sleep for too long",
        "`time.sleep` counts in seconds, so a short pause is `time.sleep(1)`.",
    ),
    "import": Limit("took too long to load a library", "load a slow library", "Import only what the program needs."),
    "disk": Limit(
        "filled its folder with files",
        "write too much to files",
        "Look for a loop that writes to a file and never ends.",
    ),
}

DECIMAL_IN_INT = "`int` cannot read a number that has a decimal point."
_DECIMAL = r"invalid literal for int\(\) with base 10: '\s*[-+]?(?:\d+\.\d*|\.\d+)\s*'"

# Patterns for "Name: message", the most specific first. Groups fill the advice.
_EXCEPTIONS = (
    (r"NameError: name 'raw_input'", "`raw_input` is Python 2. In Python 3, write `input`."),
    (r"NameError: name 'xrange'", "`xrange` is Python 2. In Python 3, write `range`."),
    (r"NameError: name '(true|false|none)'", "Python writes True, False and None with a capital letter."),
    (r"NameError: name '(random|time|sys|os|math)'", "Add `import {0}` at the top of the file."),
    (r"NameError: name '(randint|randrange)'", "Write `random.{0}`, with `import random` at the top of the file."),
    (
        r"NameError: name '(\w+)'",
        "Python does not know `{0}` here. Check its spelling, and that it gets a value before this line. "
        "If it is meant as text, put it in quotes.",
    ),
    (
        r"UnboundLocalError: .*?'(\w+)'",
        "The function uses `{0}` before giving it a value. Set it first, or pass it in as a parameter.",
    ),
    (
        f"ValueError: {_DECIMAL}",
        f"{DECIMAL_IN_INT} If such a number is allowed here, read it with `float`. "
        "If it is not, catch the error with `try` and `except ValueError`.",
    ),
    (
        r"ValueError: (invalid literal for int|could not convert string)",
        "The text was not a number of the kind expected. "
        "Check it before you convert it, or catch the error with `try` and `except ValueError`.",
    ),
    (
        r"ValueError: empty range",
        "No number lies between the two bounds. Check that the lower one cannot pass the upper one.",
    ),
    (
        r"ValueError: I/O operation on closed file",
        "It used a file or the screen after closing it. Close it last, or not at all.",
    ),
    (
        r"ValueError: .* values to unpack",
        "The number of names left of `=` must match the number of values on the right.",
    ),
    (r"ValueError: .*not in list", "Check with `in` that the item is in the list before you use it."),
    (r"ValueError", "A function was given a value that it cannot use. Print the value just before this line."),
    (
        r"TypeError: can only concatenate str",
        'Text and a number cannot be joined with `+`. Use `str(number)`, or an f-string such as f"{{number}}".',
    ),
    (
        r"TypeError: ((.* not supported between|unsupported operand).*'str'|'str' object cannot be interpreted)",
        "Text is being used as a number. `input` always gives text, so convert it with `int(...)` first.",
    ),
    (
        r"TypeError: .* is not callable",
        "Something that is no function is followed by brackets. Does a variable have the name of a function?",
    ),
    (r"TypeError: .*NoneType", "A value here is None. Does a function lack a `return`, on some path through it?"),
    (
        r"(TypeError: 'float' object cannot be|TypeError: .*indices must be)",
        "A whole number is needed here. `/` gives a decimal, and `//` a whole number.",
    ),
    (
        r"TypeError: .*argument",
        "The call does not fit the function. Compare its arguments with what the function takes.",
    ),
    (r"TypeError", "A value here is of the wrong type. Print `type(...)` of each value just before this line."),
    (r"IndexError: Cannot choose from an empty", "The list is empty by now. Check for that before you choose from it."),
    (r"IndexError", "That position does not exist. Positions run from 0 to the length minus 1."),
    (r"KeyError", "That key is not in the dictionary. Check with `in` first, or use `.get(...)`."),
    (r"ZeroDivisionError", "It divided by zero. Check the divisor before you divide."),
    (
        r"AttributeError: 'NoneType'",
        "A value here is None. Does a function lack a `return`, or was a variable set to None?",
    ),
    (
        r"AttributeError: .*attribute '(\w+)'",
        "The value before the dot has no `{0}`. Check the spelling, and that no variable has a module's name.",
    ),
    (
        r"RecursionError",
        "A function kept calling itself. Give it a case in which it returns without doing so, or use a loop.",
    ),
    (r"OverflowError", "A number grew too large. Look for a power or a product that keeps growing."),
    (r"EOFError", "It asked for input where there is none. Leave `sys.stdin` as it is, and use `input()`."),
    (
        r"RuntimeError: .*lost sys\.",
        "It replaced the keyboard or the screen. Leave `sys.stdin` and `sys.stdout` as they are.",
    ),
    (r"FileNotFoundError", "That file is not there. Hand it in beside your program, or create it before you read it."),
    (r"ImportError", "The module has nothing of that name. Check the spelling."),
    (r"AssertionError", "An `assert` in your code found its condition false."),
    (r"SyntaxError: .*\.py", "Correct that file, which your program imports."),
    (r"SyntaxError", "If this line uses `eval`, use `int(...)` to turn text into a number."),
    (
        r"died",
        "Look for code that reaches past Python into the system, such as `ctypes` or `os.kill`, and take it out.",
    ),
)


def refuses_decimal(message: str) -> bool:
    """Whether this is the error of `int` on a text such as "1.50"."""
    return bool(re.match(_DECIMAL, message))


def advice_for(error: str, message: str) -> str:
    for pattern, advice in _EXCEPTIONS:
        if match := re.match(pattern, f"{error}: {message}"):
            return advice.format(*match.groups())
    return "Run your program, type the same lines, and look at the line that Python names."
