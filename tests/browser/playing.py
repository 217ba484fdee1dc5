"""Games played as people play them, mostly of Paper Soccer."""

import sqlite3
from contextlib import closing

from playwright.sync_api import expect

from tests.browser.screen import LAPTOP, PHONE

GAME = ["5", "0", "21", "0", "0", "7", "0", "1"]
"""Turns on the usual pitch: a bounce, and at last an own goal by Red."""

SHORT = {
    "bounce": {"width": 6, "height": 6},
    "longline": {"width": 8, "height": 10},
    "paperball": {"ending": "timed", "flicks": 20, "throw_ins": True},
    "cards": {"turn_limit": 20},
}
"""Options under which random moves soon end each game."""


FIRST_CONTROL = {
    "bounce": ".step",
    "longline": ".offer",
    "paperball": ".line-up",
    "cards": "[data-card=rock]",
}
"""What each board shows once its first move can be made."""


def step(screen, digit):
    """A reply can bring the ball back within a moment, and a board ignores a double tap."""
    spot = screen.centre(f".step[data-digit='{digit}']")
    screen.outwait_double_tap(*spot)
    screen.tap(*spot)


def make_first_move(game, table):
    """By touch, as a player would."""
    if game == "bounce":
        step(table, "0")
    elif game == "longline":
        for _ in range(3):
            table.tap(*table.centre(".offer >> nth=0"))
        table.press(".confirm")
    else:
        table.press({"paperball": ".line-up", "cards": "[data-card=rock]"}[game])


def aged(server, table, seconds, clock="120s/move"):
    """A copy of a table with this clock, at which everything happened that much earlier."""
    with closing(sqlite3.connect(server.database)) as database, database:
        database.execute(
            "INSERT INTO events (table_id, seq, at, kind, fields) SELECT table_id || 'b', seq,"
            " at - ?, kind, replace(fields, '120s/move', ?) FROM events WHERE table_id = ?",
            [seconds, clock, table],
        )
    return f"{table}b"


def invite_and_join(new_screen, url, **settings):
    """From the front page to the toss. Gives the two screens by seat."""
    host, guest = (new_screen(device, url=url, **settings) for device in (PHONE, LAPTOP))
    host.page.goto("/")
    host.press("a[href='/games/bounce?opponent=friend']")
    host.press("#start")
    guest.page.goto(host.page.locator("#link").input_value())
    guest.press("#sit")
    expect(host.page.locator(".who").first).not_to_be_empty()
    host_starts = host.page.locator(".player").first.get_attribute("data-seat") == "0"
    return (host, guest) if host_starts else (guest, host)


def play_turns(screens, turns, first=0):
    for number, turn in enumerate(turns, first):
        for digit in turn:
            step(screens[number % 2], digit)


def finish_a_game(new_screen, url):
    blue, red = screens = invite_and_join(new_screen, url)
    play_turns(screens, GAME)
    red.press("#question [value=yes]")
    expect(blue.page.locator("#headline")).to_have_text("You win!")
    expect(red.page.locator("#line")).to_have_text("Blue wins: an own goal")
    return screens
