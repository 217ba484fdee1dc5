"""A browser, and windows in it."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests import needs
from tests.browser.screen import LAPTOP, PHONE, SHOTS, Screen, TableScreen
from tests.serving import Guest, seated_pair

_WAIT_MS = 60_000
expect.set_options(timeout=_WAIT_MS)

# The headless shell comes first, since it builds no browser window for each context.
_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
_ON_A_MAC = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"


def launch_chromium(playwright):
    places = [os.environ.get("PAPERPITCH_CHROMIUM"), *map(shutil.which, _NAMES), _ON_A_MAC]
    places.append(playwright.chromium.executable_path)
    found = next((place for place in places if place and Path(place).is_file()), None)
    how = "apt install chromium, or .venv/bin/playwright install chromium"
    needs.present(found, "Chromium or Chrome", f"{how}, or set PAPERPITCH_CHROMIUM to its path")
    # Browsers trust loopback. Under this name it is as insecure as a home network's address.
    flags = ["--host-resolver-rules=MAP desk 127.0.0.1", "--no-proxy-server", "--disable-gpu"]
    # Calls use a fake microphone, and stay on this machine.
    flags += [
        "--use-fake-device-for-media-stream",
        "--use-fake-ui-for-media-stream",
        "--allow-loopback-in-peer-connection",
        "--disable-features=WebRtcHideLocalIpsWithMdns",
    ]
    return playwright.chromium.launch(executable_path=found, args=flags)


@pytest.fixture(scope="module")
def browser():
    """Not for the whole session: while Playwright runs, no other test can use `asyncio.run`."""
    with sync_playwright() as playwright:
        chromium = launch_chromium(playwright)
        yield chromium
        chromium.close()


@pytest.fixture
def new_screen(browser, server):
    """Makes windows that share no cookies. A script's error in any of them fails the test."""
    contexts, errors = [], []

    def make(device=PHONE, motion=False, kind=Screen, url=None, **settings):
        context = browser.new_context(
            **device,
            base_url=url or server.url,
            reduced_motion="no-preference" if motion else "reduce",
            device_scale_factor=2 if SHOTS and device is PHONE else 1,
            # A service worker would hide requests from the tests that intercept them.
            **{"service_workers": "block"} | settings,
        )
        contexts.append(context)
        context.set_default_timeout(_WAIT_MS)
        context.on("weberror", lambda event: errors.append(event.error.stack or event.error))
        return kind(context, touch=device.get("has_touch"))

    yield make
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def visit(new_screen):
    def visit(path, device=PHONE, motion=False, **settings):
        screen = new_screen(device, motion, **settings)
        screen.page.goto(path)
        return screen

    return visit


@pytest.fixture
def open_table(new_screen, server):
    """Shows a new table from `seat`, or to a spectator if that is None."""

    def open_table(game, options=None, opponent="friend", seat=0, device=PHONE, motion=False):
        if opponent == "friend":
            table, guests = seated_pair(server, game, options)
        else:
            host = Guest(server)
            table = host.open(game, options, opponent)
            while not host.look(table)["seats"][seat]["yours"]:
                host.post(f"/api/tables/{table}/resign")
                table = host.open(game, options, opponent)
            guests = [host if holder["yours"] else None for holder in host.look(table)["seats"]]
        return new_screen(device, motion, TableScreen).show(table, guests, seat)

    return open_table


@pytest.fixture
def both_sides(open_table, new_screen):
    """A game of Paper Soccer: Blue on a phone, and Red on a laptop."""
    blue = open_table("bounce")
    return blue, new_screen(LAPTOP, kind=TableScreen).show(blue.id, blue.guests, 1)
