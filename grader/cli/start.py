"""`playgrade start`: write an assignment's handout and starter files."""

import json
import os
import shlex
from pathlib import Path

import click

from grader.assignment.catalog import MARKER_FORMAT, find_assignment, location_of
from grader.assignment.model import Assignment
from grader.assignment.requirements import lack_of
from grader.errors import UserError
from grader.pytest_plugin import MARKER


@click.command("start", short_help="Write the handout and the starter files.")
@click.argument("assignment")
@click.argument("folder", type=click.Path(path_type=Path), default=".", metavar="[DIR]")
def command(assignment: str, folder: Path) -> None:
    """Write the handout and the starter files into DIR, or into the current folder. Nothing is overwritten."""
    from grader.classroom.files import writing_to

    found = find_assignment(assignment)
    location = _location(found, folder)
    if folder.exists() and not folder.is_dir():
        raise UserError(f"{folder} is a file. Give a folder, or none for the current one.")
    marker = json.dumps({"format": MARKER_FORMAT, "assignment": location}) + "\n"
    with writing_to(folder):
        for name, content in _starter_files(found).items():
            is_new = _create(folder / name, content)
            click.echo(f"Wrote {folder / name}" if is_new else f"Kept  {folder / name}, which was already there")
        if not _create(folder / MARKER, marker.encode()) and marked_for(folder) != location:
            click.echo(
                f"Kept  {folder / MARKER}, so `pytest` here does not check {found.id}. Delete it to change that."
            )
    if lack := lack_of(found.requires):
        click.echo(f"\n{lack}")
    move = "" if folder.resolve() == Path.cwd() else f"  cd {shlex.quote(str(folder))}\n"
    click.echo(f"\nTo check your work as you go:\n{move}  playgrade check {shlex.quote(location)}")


def _location(assignment: Assignment, folder: Path) -> str:
    """How the marker names the assignment: relatively for a kit inside the folder, so that both can move together."""
    location = location_of(assignment)
    if Path(location).is_relative_to(folder.resolve()):
        return Path(location).relative_to(folder.resolve()).as_posix()
    return location


def _starter_files(assignment: Assignment) -> dict[str, bytes]:
    files = {"handout.md": assignment.handout.encode()} if assignment.handout else {}
    return {**files, **assignment.template_files(), **assignment.support}


def _create(path: Path, content: bytes) -> bool:
    """Write a file only if nothing has its name, and say whether it was written."""
    if os.path.lexists(path):
        return False
    path.parent.mkdir(parents=True, exist_ok=True)
    file = path.open("xb")
    try:
        with file:
            file.write(content)
    except BaseException:
        path.unlink()  # a part of a file would be kept for ever
        raise
    return True


def marked_for(folder: Path) -> object:
    """The assignment that `start` wrote this folder for, or None."""
    try:
        return json.loads((folder / MARKER).read_bytes())["assignment"]
    except (OSError, ValueError, KeyError, TypeError):
        return None
