from importlib import metadata

from typer.testing import CliRunner

import paperpitch
from paperpitch.cli import app


def test_the_version_is_the_installed_packages():
    assert paperpitch.__version__ == metadata.version("paperpitch")
    assert CliRunner().invoke(app, ["--version"]).stdout == f"paperpitch {paperpitch.__version__}\n"
