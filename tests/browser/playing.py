"""Paper Soccer, played as people play it."""

from playwright.sync_api import expect

from tests.browser.screen import LAPTOP, PHONE

GAME = ["5", "0", "21", "0", "0", "7", "0", "1"]
"""Turns on the usual pitch: a bounce, and at last an own goal by Red."""


def step(screen, digit):
    screen.tap(*screen.centre(f".step[data-digit='{digit}']"))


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
