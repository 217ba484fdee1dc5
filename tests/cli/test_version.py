import tomllib
from pathlib import Path

from typer.testing import CliRunner

from paperpitch.cli import app


def test_the_version_is_the_packages():
    text = (Path(__file__).parents[2] / "pyproject.toml").read_text(encoding="utf-8")
    version = tomllib.loads(text)["project"]["version"]
    assert CliRunner().invoke(app, ["--version"]).stdout == f"paperpitch {version}\n"
