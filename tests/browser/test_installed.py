import os
import subprocess
import sys
from pathlib import Path

from tests.browser.playing import finish_a_game
from tests.serving import Server

ROOT = Path(__file__).parents[2]


def test_a_wheel_serves_a_game_from_outside_the_checkout(new_screen, tmp_path, monkeypatch):
    site = tmp_path / "site"
    offline = ["--no-index", "--no-deps", "--no-build-isolation", "--no-compile"]
    subprocess.run([sys.executable, "-m", "pip", "install", *offline, "-t", site, ROOT], check=True)
    monkeypatch.chdir(tmp_path)
    program = (
        f"import paperpitch.cli as cli; assert cli.__file__.startswith({str(site)!r}); cli.main()"
    )
    env = {**os.environ, "PYTHONPATH": str(site)}
    with Server(tmp_path, program=(sys.executable, "-c", program), env=env) as server:
        finish_a_game(new_screen, server.url)
    assert "Traceback" not in server.output
