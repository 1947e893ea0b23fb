"""`playgrade inspect`: say what game each program plays."""

import json
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.errors import UserError

if TYPE_CHECKING:
    from grader.play.describe import Description
    from grader.run.program import Program


@click.command("inspect")
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line, in the order of the files.")
def command(files: tuple[str, ...], as_json: bool) -> None:
    """Find out what game each program plays, with no rubric."""
    from grader.paths import require_path
    from grader.play.describe import describe
    from grader.run.session import Session

    for file in files:
        require_path(Path(file))
        if Path(file).is_dir():
            raise UserError(f"{file} is a folder. Name the programs in it, one or more.")
    for file in files:
        program = _program(Path(file))
        with Session(program) as session:
            found = describe(session)
        click.echo(_json(file, found) if as_json else _text(file, found, program))


def _program(path: Path) -> "Program":
    """The file, with any modules that it imports from beside it."""
    from grader.run.assemble import assemble
    from grader.submission.model import read_submission
    from grader.submission.pick import pick_source

    submission = read_submission([path], wanted=[path.name])
    return assemble(pick_source(submission, path.name), submission)


def _json(file: str, found: "Description") -> str:
    reason = {"reason": found.reason} if found.reason else {}
    return json.dumps({"file": file, "role": found.role, **found.facts, **reason})


def _text(file: str, found: "Description", program: "Program") -> str:
    from grader.judge.events import events_of
    from grader.report.description import description_text

    return description_text(file, found, events_of(found.sample, program) if found.sample else ())
