"""`playgrade check`: grade one submission."""

from pathlib import Path

import click


@click.command("check")
@click.argument("assignment")
@click.argument("paths", nargs=-1, type=click.Path(path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
def command(assignment: str, paths: tuple[Path, ...], as_json: bool) -> None:
    """Grade one submission: the files or folders in PATHS, or this folder."""
    import msgspec

    from grader.judge.grading import grade
    from grader.judge.rubric import load_rubric
    from grader.load.submission import read_submission
    from grader.report.terminal import result_text

    rubric = load_rubric(assignment)
    result = grade(rubric, read_submission(paths or [Path()], wanted=rubric.assignment.files))
    click.echo(msgspec.json.encode(result) if as_json else result_text(result, rubric.assignment.title))
    raise SystemExit(int(result.failed))
