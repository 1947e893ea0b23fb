"""`playgrade doctor`: what protects this machine from submissions, found by trying."""

import click

from grader import __version__


@click.command("doctor")
@click.argument("assignment", required=False)
@click.option("--json", "as_json", is_flag=True, help="Print the findings as JSON.")
def command(assignment: str | None, as_json: bool) -> None:
    """Try each protection of the sandbox, and say which hold.

    With an ASSIGNMENT, also look for the libraries that it requires. Exits with 0 if all is well, and with 1 otherwise.
    """
    import platform

    import msgspec

    from grader.assignment.catalog import find_assignment
    from grader.assignment.requirements import installed_versions, lack_of, libraries
    from grader.run.sandbox import protection
    from grader.run.self_test import try_protections

    requires = find_assignment(assignment).requires if assignment else ()
    trials, sandbox = list(try_protections()), protection()
    broken = [trial for trial in trials if not trial.holds]
    if as_json:
        found = {"libraries": [library._asdict() for library in libraries(requires)]} if assignment else {}
        click.echo(msgspec.json.encode({"format": 1, "sandbox": sandbox, "trials": trials, **found}))
    else:
        system = f"{platform.system()} {platform.release()} {platform.machine()}"
        click.echo(f"Playgrade {__version__}, Python {platform.python_version()}, {system}")
        click.echo(f"Sandbox layers: {', '.join(sandbox.layers) or 'none'}\n")
        for trial in trials:
            mark = click.style("holds", fg="green") if trial.holds else click.style("FAILS", fg="red", bold=True)
            click.echo(f"  {mark}  {trial.promise}" + (f" ({trial.detail})" if trial.detail else ""))
        click.echo(f"\n{len(trials) - len(broken)} of {len(trials)} protections hold. {sandbox.warning}".rstrip())
        if broken:
            click.echo("That is enough to check your own work. Grade other people's on Linux, or in a virtual machine.")
        if assignment:
            versions = ", ".join(installed_versions(requires)) or "none"
            click.echo("\n" + (lack_of(requires) or f"Required libraries: {versions}."))
    if broken or sandbox.missing or lack_of(requires):
        raise SystemExit(1)
