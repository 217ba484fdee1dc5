"""The package as pip installs it: outside the checkout, and with no extras.

Numba compiles afresh for each copy of the package, so nothing here needs it. The engines, their
weights and the physics are held to being the very files that the other tests play with.
"""

import os
import random
import subprocess
import sys
from importlib import metadata
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from playwright.sync_api import expect

import paperpitch
from paperpitch import records, registry
from tests.serving import Guest, Server

ROOT = Path(__file__).parents[2]


def needed_by(distribution, extras=()):
    """The names of all that pip would install with it."""
    names = {distribution.name}
    for need in map(Requirement, distribution.requires or []):
        if not need.marker or any(need.marker.evaluate({"extra": one}) for one in ["", *extras]):
            names |= needed_by(metadata.distribution(need.name), need.extras)
    return names


def files_in(folder):
    files = (path for path in folder.rglob("*") if "__pycache__" not in path.parts)
    return {path.relative_to(folder): path.read_bytes() for path in files if path.is_file()}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """With this on its path, Python cannot import what only an extra brings."""
    site = tmp_path_factory.mktemp("site")
    offline = ["--no-index", "--no-deps", "--no-build-isolation", "--no-compile"]
    subprocess.run([sys.executable, "-m", "pip", "install", *offline, "-t", site, ROOT], check=True)
    needed = needed_by(*metadata.distributions(path=[str(site)]))
    owners = metadata.packages_distributions()
    absent = {module: None for module in owners if needed.isdisjoint(owners[module])}
    assert {"gymnasium", "httpx", "redis"} <= absent.keys()
    (site / "sitecustomize.py").write_text(f"import sys\nsys.modules.update({absent})\n")
    return site


@pytest.fixture(scope="module")
def server(site, tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    program = (
        f"import os; os.chdir({str(folder)!r}); import paperpitch.cli as cli;"
        f" assert cli.__file__.startswith({str(site)!r}); cli.main()"
    )
    env = {**os.environ, "PYTHONPATH": str(site)}
    with Server(folder, program=(sys.executable, "-c", program), env=env) as running:
        yield running
    assert "Traceback" not in running.output, running.output


def test_the_wheel_holds_every_file_of_the_package(site):
    installed, source = files_in(site / "paperpitch"), files_in(ROOT / "src" / "paperpitch")
    assert {".npz", ".jsonl", ".po", ".ttf", ".js"} <= {path.suffix for path in installed}
    assert [path for path in source if installed.get(path) != source[path]] == []


@pytest.mark.parametrize("game", paperpitch.games())
def test_it_opens_a_table_of_each_game_in_polish(server, game):
    guest = Guest(server, headers={"Accept-Language": "pl"})
    assert "Zamknij ten stół" in guest.get(f"/t/{guest.open(game)}").text
    assert guest.get(f"/static/games/{game}/board.js").is_success


@pytest.mark.parametrize("game", [g for g in paperpitch.games() if not registry.rules(g).simulated])
def test_the_random_bot_answers_in_a_browser(open_table, game):
    table = open_table(game, opponent="random")
    table.feed(table.state.random_move(random.Random(0), 0), seat=0)
    (record,) = records.read(table.guests[0].get(f"/api/tables/{table.id}/record").text)
    assert {move.seat for move in record.moves} == {0, 1}
    expect(table.page.locator("#board :is(svg, canvas):visible").first).to_be_visible()


def test_it_has_puzzles_and_pdfs_in_polish(server):
    guest = Guest(server, headers={"Accept-Language": "pl"}, follow_redirects=True)
    assert "Zadanie dnia" in guest.get("/puzzles/daily").text
    assert '"Solved!":["Rozwiązane!"]' in guest.get("/puzzles/daily").text
    assert guest.get("/print/puzzles.pdf", params={"count": 1}).content.startswith(b"%PDF")
