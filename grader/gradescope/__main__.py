"""Grades the submission in Gradescope's layout. A crash leaves no results, which Gradescope tells from a zero."""

import json
import time
from dataclasses import replace
from pathlib import Path

import click

from grader.assignment.requirements import require_libraries
from grader.gradescope.results import results_of
from grader.judge.grading import grade
from grader.judge.rubric import load_rubric
from grader.report.terminal import verdict_text
from grader.run.sandbox import protection
from grader.submission.model import read_submission


@click.command()
@click.argument("root", type=click.Path(path_type=Path))
@click.option("--load-only", is_flag=True, help="Only make sure that the rubric loads and has its libraries.")
def main(root: Path, load_only: bool) -> None:
    started = time.monotonic()
    results_file = root / "results" / "results.json"
    results_file.unlink(missing_ok=True)
    (folder,) = (root / "source" / "assignment").iterdir()
    rubric = load_rubric(str(folder))
    require_libraries(rubric.assignment.requires)
    if load_only:
        return
    if warning := protection().warning:
        click.echo(warning)
    submission = read_submission([root / "submission"], wanted=rubric.assignment.files)
    result = grade(rubric, replace(submission, uploaded=True))
    for check in result.checks:
        if check.status != "pass" and (check.hidden or check.detail):
            click.echo(f"For staff, on {check.id}:\n{verdict_text(check)}\n")
    results = results_of(result, time.monotonic() - started)
    results_file.write_text(json.dumps(results, indent=1), encoding="utf-8")


if __name__ == "__main__":
    main()
