"""Ending a command with a message, and never a traceback."""

from typing import NoReturn

import typer


def fail(message: str, code: int = 2) -> NoReturn:
    """The usual code is for bad usage or unreadable input."""
    typer.echo(message, err=True)
    raise typer.Exit(code) from None


def stop(message: str = "Stopped.") -> NoReturn:
    """After Ctrl-C."""
    fail(message, 130)
