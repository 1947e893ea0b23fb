"""`playgrade verify`: grade the grader."""

import sys

import click


@click.command("verify", short_help="Test an assignment's rubric.")
@click.argument("assignment")
@click.option(
    "--mistakes", type=click.IntRange(0), metavar="N", help="Plant at most N. [default: 120, or 20 with figures]"
)
@click.option("--all", "plant_all", is_flag=True, help="Plant every possible mistake.")
@click.option("--seed", type=int, default=0, show_default=True, help="Chooses the mistakes and the extra games.")
@click.option(
    "--require", type=click.FloatRange(0, 100), default=0, metavar="PERCENT", help="Fail if fewer are caught."
)
@click.option("--jobs", type=click.IntRange(1), metavar="N", help="Processes to use. [default: one for each core]")
@click.option("--verbose", "-v", is_flag=True, help="Also list the changes that do not count.")
@click.option("--json", "as_json", is_flag=True, help="Print the findings as JSON.")
def command(
    assignment: str,
    mistakes: int | None,
    plant_all: bool,
    seed: int,
    require: float,
    jobs: int | None,
    verbose: bool,
    as_json: bool,
) -> None:
    """Test the rubric of ASSIGNMENT.

    The reference must earn full marks, the template must not, and the samples must get their expected verdicts.
    Then single mistakes are planted in the reference, and those that no check catches are listed.
    """
    import msgspec

    from grader.assignment.catalog import find_assignment
    from grader.assignment.requirements import require_libraries
    from grader.authoring.verify.run import verify
    from grader.authoring.verify.text import verification_text
    from grader.classroom.jobs import available_cores

    require_libraries(find_assignment(assignment).requires)
    most = sys.maxsize if plant_all else mistakes
    found = verify(assignment, mistakes=most, seed=seed, jobs=jobs or available_cores(), require=require)
    click.echo(msgspec.json.encode(found) if as_json else verification_text(found, verbose=verbose))
    raise SystemExit(int(not found.ok))
