"""Pieces of English that the messages of every step share."""

from collections.abc import Iterable, Sequence

from grader.text.normal import without_codes

_SPACES = str.maketrans(" \t", "·→")


def series(items: Iterable[object], word: str = "and") -> str:
    """Such as "1, 2 and 3"."""
    texts = list(map(str, items))
    return f"{', '.join(texts[:-1])} {word} {texts[-1]}" if len(texts) > 1 else "".join(texts)


def guesses(count: int, adjective: str = "") -> str:
    """Such as "1 guess" or "3 wrong guesses"."""
    return " ".join(filter(None, (str(count), adjective, "guess" if count == 1 else "guesses")))


def listed(items: Sequence[object], most: int = 12) -> str:
    """A series that is cut short after `most` items, or "nothing"."""
    return series([*items[:most], "more"] if len(items) > most else items) or "nothing"


def spans(values: Iterable[float]) -> str:
    """Numbers as "0, 3 to 5 and 9"."""
    runs: list[list[float]] = []
    for value in sorted(set(values)):
        if runs and value == runs[-1][-1] + 1:
            runs[-1].append(value)
        else:
            runs.append([value])
    parts = [text for run in runs for text in ([f"{run[0]} to {run[-1]}"] if len(run) > 2 else map(str, run))]
    return series([*parts[:5], "others"] if len(parts) > 6 else parts)


def quoted(text: str, most: int = 100, *, spacing: bool = False) -> str:
    """A program's words on one short line. With `spacing`, each space shows as · and each tab as →."""
    text = without_codes(text).translate(_SPACES if spacing else {})
    line = " / ".join(filter(None, (" ".join(line.split()) for line in text.splitlines())))
    return f'"{shortened(line, most)}"'


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 3]}..."


def points(value: float) -> str:
    """Points to two decimals, or to three where that is all they have, as in 0.125."""
    decimals = 3 if round(value, 3) == round(value, 6) else 2
    return f"{value:.{decimals}f}".rstrip("0").rstrip(".")


def counted(number: float, noun: str) -> str:
    return f"{points(number)} {noun}{'' if number == 1 else 's'}"


def typed_lines(lines: Iterable[str]) -> str:
    """A series of lines as they were typed. One that is empty, or that starts or ends with a space, shows that."""
    return listed([quoted(line, spacing=True) if line != line.strip() else line or "(an empty line)" for line in lines])
