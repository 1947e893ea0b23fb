"""The terminal as the place where `playgrade check --replay` is played."""

import sys

import click

from grader.report.text import visible


class TerminalConsole:
    how_to_stop = "Ctrl-C stops."
    how_to_end_input = "Ctrl-D ends the input (on Windows, Ctrl-Z and Enter)."

    def show(self, text: str, *, bold: bool = False) -> None:
        click.echo(click.style(text, bold=True) if bold else text, nl=False)

    def read(self) -> str | None:
        try:
            line = sys.stdin.readline()
        except KeyboardInterrupt:
            return None
        if not line:
            raise EOFError
        line = line.rstrip("\r\n").encode(errors="replace").decode()
        if not sys.stdin.isatty():
            click.echo(visible(line))
        return line
