"""The `playgrade` command. Each subcommand is imported only when called, to keep start-up short."""

import gc
import io
import os
import sys
from importlib import import_module
from typing import Any

import click

from grader import __version__
from grader.errors import UserError, suggestion

COMMAND_MODULES = {
    "check": "check",
    "start": "start",
    "class": "classroom",
    "review": "review",
    "similar": "similar",
    "inspect": "inspect",
    "strategies": "strategies",
    "new": "new",
    "verify": "verify",
    "export": "export",
    "doctor": "doctor",
}
# Loading and grading make many small objects that all stay alive, so Python's default of 700 collects in vain.
_OBJECTS_BETWEEN_COLLECTIONS = 50_000


class WrongCall(click.ClickException):
    exit_code = 2


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMAND_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMAND_MODULES:
            return None
        command: click.Command = import_module(f"grader.cli.{COMMAND_MODULES[cmd_name]}").command
        return command

    def resolve_command(self, ctx: click.Context, args: list[str]) -> Any:
        name = args[0]
        if name not in COMMAND_MODULES and not name.startswith("-") and not ctx.resilient_parsing:
            advice = suggestion(name, COMMAND_MODULES) or f" The commands are {', '.join(COMMAND_MODULES)}."
            raise UserError(f"There is no command named {name}.{advice}")
        if name == "check" and not ctx.resilient_parsing:
            from grader.run.backends.choice import warm_up

            warm_up()
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except UserError as error:
            raise WrongCall(str(error)) from None


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="playgrade")
def playgrade() -> None:
    """Grade introductory Python programs by playing them."""


def _print_any_text() -> None:
    """Spell out the letters that a terminal's encoding lacks. On Windows, that of a pipe would lack most."""
    encoding = "utf-8" if sys.platform == "win32" and "PYTHONIOENCODING" not in os.environ else None
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


def main() -> None:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    _print_any_text()
    try:
        playgrade(prog_name="playgrade")
    finally:
        gc.freeze()  # or Python would search every module for cycles as it ends
