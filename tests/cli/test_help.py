import re

import pytest
from typer.main import get_command
from typer.testing import CliRunner

from doorcard.cli.main import app


def help_of(*command):
    return CliRunner().invoke(app, [*command, "--help"], catch_exceptions=False).output


@pytest.mark.parametrize("command", [[], *([name] for name in get_command(app).commands)], ids=str)
def test_help_shows_no_python_types(command):
    text = help_of(*command)
    assert "Options:" in text
    assert re.findall(r"<\w|[<>]=|\{[A-Z]", text) == []


def test_help_keeps_the_arguments_the_games_and_the_defaults():
    text = " ".join(help_of("odds").split())
    assert "odds [OPTIONS] HAND... " in text
    assert "HAND Two to eight" in text
    assert "stud, stud8 or razz. [default: stud]" in text
