"""The cells of an Excel workbook, as the text that a person sees in them."""

import io
import re
import warnings
import zipfile
from datetime import datetime, time, timedelta
from typing import Any

from grader.submission.items import megabytes

MAX_EXPANDED_BYTES = 100_000_000
_DIGITS_KEPT = 15  # Excel turns further digits into zeros


class BadWorkbook(Exception):
    """The message says why the file cannot be read."""


def read_sheets(content: bytes) -> dict[str, list[list[str]]]:
    """The rows of each sheet that is not hidden, by the sheet's name."""
    from openpyxl import load_workbook

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > MAX_EXPANDED_BYTES:
                raise BadWorkbook(f"it expands to more than {megabytes(MAX_EXPANDED_BYTES)}. Save the roster as CSV.")
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # of styles and extensions that openpyxl passes over
            book = load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            return {sheet.title: _rows(sheet) for sheet in book.worksheets if sheet.sheet_state == "visible"}
    except BadWorkbook:
        raise
    except Exception:  # openpyxl lets through the errors of zipfile, of the XML parser and of its own checks
        raise BadWorkbook("it is damaged, or is not an .xlsx workbook. Save the roster as CSV or as .xlsx.") from None


def _rows(sheet: Any) -> list[list[str]]:
    sheet.reset_dimensions()  # some programs state a size that would cut students off
    return [[_text(cell.value, cell.number_format or "") for cell in row] for row in sheet.iter_rows()]


def _text(value: object, shown_as: str) -> str:
    if value is None:
        return ""
    if isinstance(value, datetime):
        return value.date().isoformat() if value.time() == time() and "h" not in shown_as else value.isoformat(" ")
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    if isinstance(value, bool) or not isinstance(value, int | float) or value != int(value):
        return str(value)
    if abs(value) >= 10**_DIGITS_KEPT:
        return f"{value:E}"
    return str(int(value)).zfill(len(shown_as) if re.fullmatch("0+", shown_as) else 0)
