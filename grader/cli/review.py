"""`playgrade review`."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.errors import UserError

if TYPE_CHECKING:
    from grader.desk.desk import Desk

_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@click.command("review")
@click.argument("out", metavar="DIR", type=_FOLDER)
@click.option("--by", metavar="NAME", help="Your name, which goes with each decision. Default: your login name.")
@click.option("--hide-names", is_flag=True, help="Start with the students' names hidden.")
@click.option(
    "--fix-penalty",
    default="10%",
    show_default=True,
    metavar="POINTS|N%",
    help="What is taken from the score of a program that is accepted with a proven fix.",
)
@click.option(
    "--merge", "copies", multiple=True, type=_FOLDER, help="Take in the decisions of a copy of DIR, and stop."
)
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="Default: any free port.")
@click.option("--no-browser", is_flag=True, help="Print the desk's address without opening it.")
def command(
    out: Path,
    by: str | None,
    hide_names: bool,
    fix_penalty: str,
    copies: tuple[Path, ...],
    port: int,
    no_browser: bool,
) -> None:
    """Decide what awaits a person, on a local page.

    DIR is the folder that `playgrade class --out` wrote.
    """
    from grader.desk.credit import parse_fix_penalty
    from grader.desk.desk import Desk
    from grader.desk.merging import merge
    from grader.report.text import visible
    from grader.text.phrasing import counted

    desk = Desk(out, (by or "").strip() or _login_name(), parse_fix_penalty(fix_penalty), hide_names=hide_names)
    if copies:
        click.echo(visible("\n".join(merge(desk.book, copies))))
        desk.publisher.ask()
    else:
        _serve(desk, port, open_browser=not no_browser)
    desk.author.leave()
    desk.publisher.close()
    for notice in desk.publisher.notices:
        click.echo(visible(notice), err=True)
    if desk.publisher.problem:
        raise UserError(f"The decisions are saved, but the reports are out of date. {desk.publisher.problem}")
    click.echo("Reports and grades are up to date.")
    desk.book.refresh()
    for problem in desk.regrading_problems():
        click.echo(visible(problem), err=True)
    if not copies and (flagged := desk.flagged()):
        click.echo(f"Still to be looked at again: {counted(flagged, 'decision')}.")


def _serve(desk: "Desk", port: int, *, open_browser: bool) -> None:
    import gc
    import signal
    import threading
    import webbrowser

    from grader.desk.app import open_server

    server, address = open_server(desk, port)
    gc.freeze()  # or the collector would walk the whole class now and then, in the middle of a page
    if desk.book.decisions.count:
        desk.publisher.ask()  # the last desk may have been killed between a decision and its reports
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        click.echo(f"The desk is at {address}\nYou are deciding as {desk.author.name}. Press Ctrl-C to stop.")
        if open_browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server.serve_forever()


def _login_name() -> str:
    import getpass

    try:
        return getpass.getuser()
    except (OSError, KeyError, ImportError):
        raise UserError("Say who you are with --by NAME.") from None
