"""Ending a command with a message, and never a traceback."""

from typing import NoReturn

import typer


def fail(message: str) -> NoReturn:
    """Bad usage or unreadable input."""
    typer.echo(message, err=True)
    raise typer.Exit(2)
