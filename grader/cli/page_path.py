"""The guard of `--html FILE`."""

from pathlib import Path

from grader.errors import UserError

_LAB_PAGE = b'initial-scale=1">\n<title>Guessing a number from '  # it has no signature, as the reports have


def check_page_path(path: Path) -> None:
    """Refuse to overwrite anything but a page of Playgrade's, as `--html part1.py` would overwrite a student's work."""
    if path.is_dir():
        raise UserError(f"{path} is a folder. Give --html a file's name, such as report.html.")
    if path.is_symlink() or (path.exists() and not _is_ours(path)):
        raise UserError(f"{path} is not a Playgrade report, so it is left alone. Give --html another name.")


def _is_ours(path: Path) -> bool:
    from grader.report.html import is_own_page

    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return is_own_page(path) or _LAB_PAGE in file.read(300).replace(b"\r\n", b"\n")
    except OSError:
        return False
