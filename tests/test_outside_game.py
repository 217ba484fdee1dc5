"""A game from another package: the example, installed by pip beside an unchanged paperpitch."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.screen import LAPTOP, PHONE
from tests.serving import Guest, Server

ROOT = Path(__file__).parents[1]
BATTERY = [
    "tests/rules/test_every_game.py",
    "tests/bots/test_every_game.py",
    "tests/records/test_round_trip.py",
]


def with_path(folder):
    return {**os.environ, "PYTHONPATH": str(folder)}


def python(env, *arguments, **settings):
    command = [sys.executable, *arguments]
    return subprocess.run(command, env=env, capture_output=True, text=True, cwd=ROOT, **settings)


@pytest.fixture(scope="module")
def env(tmp_path_factory):
    site = tmp_path_factory.mktemp("site")
    install = ["install", "--no-index", "--no-deps", "--no-build-isolation", "--target", site]
    python(None, "-m", "pip", *install, ROOT / "examples" / "phutball", check=True)
    return with_path(site)


@pytest.fixture(scope="module")
def server(env, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("phutball"), env=env) as running:
        yield running
    assert "Traceback" not in running.output, running.output


def test_the_library_plays_it_and_proves_a_goal(env):
    program = """
import paperpitch
from paperpitch.envs import encoding
state = paperpitch.new("phutball", width=4, height=4).play("c3").play("a1")
print(paperpitch.games()[-1], paperpitch.bot("phutball", 1).choose(state))
print(paperpitch.evaluate(state, nodes=5).chance, state.play("jump:0").outcome.winner)
print(paperpitch.evaluate(paperpitch.new("phutball"), nodes=5).chance)
encoding("phutball")
"""
    done = python(env, "-c", program)
    assert done.stdout.split() == ["phutball", "jump:0", "1.0", "0", "None"]
    assert "phutball has no encoding, and so no environment" in done.stderr


def test_it_passes_the_battery(env):
    done = python(env, "-m", "pytest", "-q", "-p", "no:cacheprovider", "-k", "phutball", *BATTERY)
    assert done.returncode == 0, done.stdout
    assert "skipped" not in done.stdout


def test_a_level_beats_chance_in_a_match_and_it_plays_in_a_terminal(env):
    match = "-m paperpitch match phutball level2 random --games 10 --height 4 --seed 1 --json"
    assert json.loads(python(env, *match.split()).stdout)["wins"] >= 8
    play = ["-m", "paperpitch", "play", "phutball", "--level=random", "--seed=1", "--height=4"]
    assert "You win!" in python(env, *play, input="d3\njump 0\n").stdout


def test_two_people_play_it_in_browsers_and_review_it(new_screen):
    host, friend = new_screen(PHONE), new_screen(LAPTOP)
    host.page.goto("/")
    host.shot("outside-front", full_page=True)
    host.press("a[href='/games/phutball?opponent=friend']")
    host.page.locator("#option-height").fill("4")
    host.press("#start")
    friend.page.goto(host.page.locator("#link").input_value())
    friend.press("#sit")
    expect(host.page.locator(".who").first).not_to_be_empty()
    host_starts = host.page.locator(".player").first.get_attribute("data-seat") == "0"
    blue, red = (host, friend) if host_starts else (friend, host)
    for screen, move in ((blue, "d3"), (red, "a1"), (blue, "jump:0")):
        expect(screen.page.locator(".plain-controls select")).to_be_enabled()
        screen.press(f"[data-move='{move}']")
        screen.shot(f"outside-{move.replace(':', '-')}")
        screen.press(".plain-controls button")
    expect(blue.page.locator("#headline")).to_have_text("You win!")
    red.press("#review")
    expect(red.page.locator("#free-board")).to_contain_text("jump:0")
    expect(red.page.locator(".plain-picture svg")).to_be_visible()


def test_its_pages_open_and_its_tables_outlast_its_removal(server, tmp_path):
    guest = Guest(server, headers={"Accept": "text/html"})
    own = guest.open("phutball", opponent="screen")
    shared = ["/", "/lobby", "/account", "/account/export", "/analysis", "/learn", "/print"]
    its = [f"/t/{own}", f"/t/{own}/preview.png", "/games/phutball/rules", "/analysis/phutball"]
    assert [path for path in shared + its if not guest.get(path).is_success] == []
    assert "/learn/phutball" not in guest.get("/").text + guest.get("/games/phutball/rules").text
    with Server(tmp_path, database=server.database) as without:
        assert [path for path in shared if not guest.at(without).get(path).is_success] == []
        assert "there is no game called" in guest.at(without).get(f"/t/{own}").text.lower()
    assert guest.look(own)["status"] == "playing"


@pytest.mark.parametrize(
    ("name", "parts", "cause"),
    [
        ("toy", "rules='rules', drawing='drawnig'", "names 'drawnig' as its drawing, but lacks"),
        ("toy", "rules='rules', drawing='rules', static='.'", "board.js"),
        ("toy", "rules='rules', drawing='rules'", "must have a GAME of that name"),
        ("bounce", "rules='rules', drawing='rules'", "a second game called bounce"),
        ("../toy", "rules='rules', drawing='rules'", "small letters and digits"),
    ],
)
def test_a_broken_game_is_named_with_its_cause(tmp_path, name, parts, cause):
    files = {
        "toy/__init__.py": f"from paperpitch.game import *\nM = Manifest(package='toy', {parts})",
        "toy/rules.py": "",
        "toy-1.dist-info/METADATA": "Name: toy\nVersion: 1",
        "toy-1.dist-info/entry_points.txt": f"[paperpitch.games]\n{name} = toy:M",
    }
    for path, text in files.items():
        (tmp_path / path).parent.mkdir(exist_ok=True)
        (tmp_path / path).write_text(text, encoding="utf-8")
    done = python(with_path(tmp_path), "-m", "paperpitch", "--help")
    assert done.returncode == 1
    assert cause in done.stderr
    assert "Traceback" not in done.stderr
