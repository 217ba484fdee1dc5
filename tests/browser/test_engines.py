"""WebKit and Firefox play whole games against Chromium, in Polish, on a slow line."""

import random
import time
from types import SimpleNamespace
from unittest.mock import patch

import pytest

import paperpitch
from paperpitch.server.web.assets.files import assets
from tests.browser import engines
from tests.browser.playing import SHORT
from tests.browser.screen import LAPTOP
from tests.browser.slow_line import SlowLine
from tests.server.threaded import ThreadedServer
from tests.serving import PATIENCE, Guest, eventually

CONTROLS = {
    "bounce": [".step:not(.losing)", ".step"],
    "longline": [".confirm:enabled", ".offer .target"],
    "paperball": [".line-up", ".arranging .ready", ".piece[data-seat='SEAT']"],
    "cards": [
        ".signs [aria-disabled=false]",
        ".place",
        ".lay[aria-disabled=false]",
        ".nine [data-card][aria-disabled=false][aria-pressed=false]",
        ".figure[role=button]",
    ],
}
"""A player takes any one of the first kind that is in sight."""

_SPOTS = """(selectors) => {
  for (const selector of selectors) {
    const spots = [...document.querySelectorAll(selector)]
      .map((one) => one.getBoundingClientRect())
      .filter((box) => box.width)
      .map((box) => [box.x + box.width / 2, box.y + box.height / 2]);
    if (spots.length) return { selector, spots };
  }
  return null;
}"""
_MOOD = "() => document.querySelector('#table:not([data-busy]) #status')?.dataset.mood ?? null"


_RECORDER = b"""window.errors = [];
addEventListener("error", (event) => errors.push(event.message));
addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
addEventListener("securitypolicyviolation", (event) => errors.push(event.violatedDirective));
"""
_ERRORS = "() => window.errors"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Neither driver reports a page's errors, so every page's first script records them."""
    first = assets()["js/presses.js"]
    with (
        patch.dict(assets(), {first.name: first._replace(content=_RECORDER + first.content)}),
        ThreadedServer(tmp_path_factory.mktemp("server")) as running,
    ):
        yield running


@pytest.fixture(scope="module", params=["webkit", "firefox"])
def window(request, browser, tmp_path_factory):
    with getattr(engines, request.param)(tmp_path_factory.mktemp(request.param)) as window:
        window.name = request.param
        yield window


def touch(player, selectors, rng):
    if found := player.evaluate(_SPOTS, selectors):
        x, y = rng.choice(found["spots"])
        if found["selector"].startswith(".piece"):
            across, along = rng.uniform(-40, 40), rng.choice([-45, 45])
            player.drag([(x + across * share, y + along * share) for share in (0, 0.5, 1)])
        else:
            player.tap(x, y)


@pytest.mark.parametrize("game", paperpitch.games())
def test_it_plays_a_whole_game_against_chromium(window, new_screen, server, game):
    host, rng = Guest(server), random.Random(game)
    table = host.open(game, SHORT[game])
    screen = new_screen(LAPTOP)
    screen.become(host)
    screen.page.goto(f"/t/{table}")
    chromium = SimpleNamespace(evaluate=screen.page.evaluate, tap=screen.tap, drag=screen.drag)
    with SlowLine(server) as line:
        window.goto(f"{line.url}/offline")
        window.evaluate("() => { document.cookie = 'paperpitch_language=pl; path=/'; }")
        window.goto(f"{line.url}/t/{table}")
        eventually(lambda: touch(window, ["#sit"], rng) or host.look(table)["status"] != "waiting")
        seat = host.look(table)["seat"]
        deadline, pictured = time.monotonic() + PATIENCE, False
        while not (now := host.look(table))["outcome"]:
            assert time.monotonic() < deadline, now
            for player, own in ((chromium, seat), (window, 1 - seat)):
                if own in now["to_move"] and player.evaluate(_MOOD) == "yours":
                    if player is window and len(now["moved"]) == 2 and not pictured:
                        window.shot(f"{window.name}-{game}")
                        pictured = True
                    controls = [one.replace("SEAT", str(own)) for one in CONTROLS[game]]
                    touch(player, ["#question[open] [value=yes]", *controls], rng)
            time.sleep(0.05)
        eventually(lambda: window.evaluate(_MOOD) in ("won", "over"))
        window.shot(f"{window.name}-{game}-over")
        headline = window.evaluate("() => document.querySelector('#headline').textContent")
        paper = window.evaluate(
            "() => getComputedStyle(document.querySelector('.sheet')).backgroundColor"
        )
        errors = window.evaluate(_ERRORS)
        window.goto("about:blank")
    assert now["outcome"]["reason"] not in ("time", "aborted")
    assert (
        headline
        == {seat: "Przegrywasz", 1 - seat: "Wygrywasz!", None: "Remis"}[now["outcome"]["winner"]]
    )
    assert paper == "rgb(253, 252, 245)"
    assert errors == []


def test_its_other_pages_have_no_error_and_one_would_be_noticed(window, server):
    pages = ["/", "/account", "/lobby", "/games/cards", "/analysis/bounce", "/learn/longline"]
    for path in [*pages, "/puzzles/daily", "/games/paperball/practice"]:
        window.goto(server.url + path)
        eventually(lambda: window.evaluate("() => !document.querySelector('[data-busy]')"))
        assert not window.evaluate(
            "() => document.querySelectorAll('#too-old, #incomplete').length"
        )
        assert window.evaluate(_ERRORS) == []
    window.evaluate(
        """(src) => document.head.append(
            Object.assign(document.createElement("script"), { type: "module", src }))""",
        "/static/js/table/hub.js",  # It fails on any page but a table's.
    )
    eventually(lambda: window.evaluate(_ERRORS))
