"""Whether a file that a program wrote agrees with the reference's: as a table, as data, by its pixels or as text."""

import csv
import io
import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import PurePosixPath
from typing import TYPE_CHECKING, Any

from grader.basis import inferred
from grader.errors import Unlucky
from grader.play.compare.flaw import Flaw
from grader.play.compare.values import same
from grader.text.decoding import decode
from grader.text.expectation import is_within

if TYPE_CHECKING:
    from PIL.Image import Image

_DELIMITERS = {".csv": ",", ".tsv": "\t"}
_PICTURES = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".gif": "GIF", ".bmp": "BMP", ".ppm": "PPM"}
_ROUNDING = 1  # of a colour from 0 to 255
# A JPEG keeps little more than the average of each block, whatever its quality.
_JPEG_BLOCK, _JPEG_LOSS = 16, 10
_UNREAD = inferred("The grader cannot read this kind of file, and another right one may differ byte for byte.")


@dataclass(frozen=True)
class FileMatcher:
    any_order: bool = False  # of rows and lines
    tolerance: float | None = None  # for numbers in a table or in data, and for colours

    def flaw(self, name: str, wanted: bytes, found: bytes) -> Flaw | None:
        suffix = PurePosixPath(name).suffix.lower()
        if wanted == found:
            return None
        if suffix in _PICTURES:
            return self._of_picture(name, wanted, found)
        if not _is_text(wanted):
            return Flaw("bytes", place=name, basis=_UNREAD)
        ours, theirs = decode(wanted)[0], decode(found)[0]
        with suppress(csv.Error):
            if suffix in _DELIMITERS:
                return self._of_table(name, *(_rows(text, _DELIMITERS[suffix]) for text in (ours, theirs)))
        with suppress(ValueError, RecursionError):
            if suffix == ".json":
                return self._of_data(name, ours, theirs)
        lines = (text.removesuffix("\n").split("\n") if text.removesuffix("\n") else [] for text in (ours, theirs))
        if difference := self._first_difference(next(lines), next(lines), str.__eq__):
            return Flaw("line", *difference[1:], f"line {difference[0]} of {name}" if difference[0] else name)
        return None

    def _of_data(self, name: str, wanted: str, found: str) -> Flaw | None:
        data = json.loads(wanted)
        try:
            is_same = same(data, json.loads(found), self.tolerance or 1e-9)
        except json.JSONDecodeError as error:
            return Flaw("unreadable", "JSON", f"line {error.lineno}: {error.msg}", name)
        return None if is_same else Flaw("data", wanted, found, name)

    def _of_table(self, name: str, wanted: list[list[str]], found: list[list[str]]) -> Flaw | None:
        def is_same(one: list[str], other: list[str]) -> bool:
            return len(one) == len(other) and all(map(self._is_same_cell, one, other))

        if difference := self._first_difference(wanted, found, is_same):
            ours, theirs = (None if row is None else repr(row)[1:-1] for row in difference[1:])
            return Flaw("row", ours, theirs, f"row {difference[0]} of {name}" if difference[0] else name)
        return None

    def _is_same_cell(self, wanted: str, found: str) -> bool:
        with suppress(ValueError):
            if self.tolerance is not None and is_within(float(found), float(wanted), self.tolerance):
                return True
        return wanted == found

    def _first_difference(
        self, wanted: Sequence[Any], found: Sequence[Any], is_same: Callable[[Any, Any], bool]
    ) -> tuple[int, Any, Any] | None:
        """Its number, which is 0 where the order is free, and both sides. A side that has ended is None."""
        if self.any_order:
            left = list(found)
            for item in wanted:
                if (at := next((at for at, other in enumerate(left) if is_same(item, other)), None)) is None:
                    return 0, item, None
                del left[at]
            return (0, None, left[0]) if left else None
        for number, (one, other) in enumerate(zip_longest(wanted, found), 1):
            if one is None or other is None or not is_same(one, other):
                return number, one, other
        return None

    def _of_picture(self, name: str, wanted: bytes, found: bytes) -> Flaw | None:
        try:
            from PIL import Image, ImageChops
        except ImportError:
            raise Unlucky("This machine cannot compare pictures. Run `pip install pillow`.") from None
        formats = tuple(set(_PICTURES.values()))
        ours = Image.open(io.BytesIO(wanted), formats=formats)
        try:
            theirs = Image.open(io.BytesIO(found), formats=formats)
            if theirs.size != ours.size:
                sizes = ["{} by {} pixels".format(*each.size) for each in (ours, theirs)]
                return Flaw("picture", sizes[0], sizes[1], name)
            if theirs.format != ours.format:
                return Flaw("picture", f"saved as {ours.format}", f"saved as {theirs.format}", name)
            block = _JPEG_BLOCK if ours.format == "JPEG" else 1
            one, other = (_as_seen(each).reduce(block) for each in (ours, theirs))
        except Exception as error:  # Pillow raises many kinds for a damaged file
            return Flaw("unreadable", "a picture", str(error).partition(" <")[0], name)
        allowed = (_ROUNDING if self.tolerance is None else self.tolerance) + _JPEG_LOSS * (block > 1)
        wrong = ImageChops.difference(one, other).point(lambda value: 255 * (value > allowed))
        if (box := wrong.getbbox(alpha_only=False)) is None:
            return None
        x, y = next((x, box[1]) for x in range(box[0], box[2]) if wrong.getpixel((x, box[1])) != (0, 0, 0, 0))
        colours = [str(each.getpixel((x, y))).replace(", 255)", ")") for each in (one, other)]
        return Flaw(
            "pixel", colours[0], colours[1], f"{name} {'near' if block > 1 else 'at'} x={x * block}, y={y * block}"
        )


def _as_seen(picture: "Image") -> "Image":
    """Its pixels, with no colour left in those that are transparent."""
    return picture.convert("RGBA").convert("RGBa").convert("RGBA")


def _is_text(content: bytes) -> bool:
    with suppress(UnicodeDecodeError):
        return "\0" not in content.decode() and not content.startswith(b"%PDF")
    return False


def _rows(text: str, delimiter: str) -> list[list[str]]:
    """Without empty ones, which the csv module writes on Windows unless the file is opened with newline=""."""
    return [row for row in csv.reader(io.StringIO(text), delimiter=delimiter) if row]
