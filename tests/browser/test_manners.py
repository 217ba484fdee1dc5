"""Clocks, offers and chat, as the table page shows them."""

import re

from playwright.sync_api import expect

from tests.browser import axe
from tests.browser.playing import aged, step
from tests.browser.screen import TableScreen
from tests.serving import Guest, seated_pair

MARKUP = '<img src=x onerror="document.title=1"><b>w</b> &amp; {side}'


def test_a_late_move_stands_and_a_late_player_can_be_claimed_against(server, new_screen):
    host, guest = Guest(server), Guest(server)
    table = host.post("/api/tables", json={"game": "bounce", "clock": "5s/move"}).json()["id"]
    guests = (guest, host) if guest.sit(table).json()["seat"] == 0 else (host, guest)
    for mover, move in zip(guests, "02", strict=True):
        mover.move(table, move).raise_for_status()
    blue = new_screen(kind=TableScreen).show(table, guests, 0)
    expect(blue.page.locator("#headline")).to_have_text("Time is up: move now!")
    expect(blue.page.locator(".clock")).to_have_text(["0:00", "5.0"])
    expect(blue.page.locator("#claim")).to_be_hidden()
    blue.shot("clock-late")
    step(blue, "0")
    expect(blue.page.locator("#headline")).to_have_text("Red is out of time")
    blue.shot("clock-claim")
    blue.press("#claim")
    expect(blue.page.locator("#line")).to_have_text("Blue wins: time ran out")
    expect(blue.page).to_have_title(re.compile("^Game over"))
    blue.shot("clock-claimed")


def test_the_page_claims_by_itself_when_the_time_for_the_game_is_spent(server, new_screen):
    table, guests = seated_pair(server)
    for mover, move in zip(guests, "02", strict=True):
        mover.move(table, move).raise_for_status()
    red = new_screen(kind=TableScreen).show(aged(server, table, 58, "1+0"), guests, 1)
    expect(red.page.locator("#line")).to_have_text("Red wins: time ran out")
    expect(red.page.locator(".clock")).to_have_text([re.compile("1:00|0:5"), "0:00"])


def test_a_takeback_and_a_draw_are_asked_for_declined_and_granted(both_sides):
    blue, red = both_sides
    blue.feed("5", "0", "2", "1")
    expect(red.page).to_have_title(re.compile("^Your turn"))
    blue.choose("#takeback")
    expect(red.page.locator("#takeback-offer")).to_contain_text("Blue asks to take back a turn.")
    red.shot("offer-takeback")
    assert axe.faults(red.page) == []
    red.press("#takeback-offer [data-answer=yes]")
    expect(blue.page.locator("#moves button")).to_have_count(2)
    expect(blue.page).to_have_title(re.compile("^Your turn"))
    step(blue, "7")
    expect(red.page.locator("#moves button")).to_have_count(3)
    assert blue.api()["view"]["path"] == "5 0 7 "

    red.choose("#draw")
    red.press("#question [value=yes]")
    expect(blue.page.locator("#draw-offer")).to_be_visible()
    blue.shot("offer-draw")
    board, note = (blue.page.locator(part).bounding_box() for part in ("#board", "#draw-offer"))
    assert note["y"] >= board["y"] + board["height"]
    blue.press("#draw-offer [data-answer=no]")
    expect(red.page.locator("#toast")).to_have_text("Blue declines the draw.")
    blue.press("#menu-button")
    blue.shot("offer-menu")
    blue.press("#draw")
    blue.press("#question [value=yes]")
    red.press("#draw-offer [data-answer=yes]")
    expect(blue.page.locator("#line")).to_have_text("Both sides agreed.")
    red.shot("offer-drawn")


def test_chat_stays_text_moves_nothing_can_be_muted_and_passes_spectators_by(
    both_sides, new_screen
):
    blue, red = both_sides
    watcher = new_screen(kind=TableScreen).show(blue.id, blue.guests, None)
    expect(blue.page.locator("#watchers")).to_have_attribute("aria-label", "1 spectator")
    blue.feed("0")
    red.page.locator("#saying").press_sequentially("wasd, 2.")
    red.page.keyboard.press("Enter")
    red.page.locator("#saying").fill(MARKUP)
    red.page.keyboard.press("Enter")
    expect(blue.page.locator("#toast")).to_have_text(f"Red: {MARKUP}")
    expect(blue.page.locator("#unread")).to_have_text("2")
    blue.shot("chat-unread")
    assert red.api()["next_number"] == 0

    blue.page.reload()
    blue.press("#chat-button")
    blue.press("#phrases :text('Good luck')")
    heard = ["Red wasd, 2.", f"Red {MARKUP}", "You Good luck"]
    expect(blue.page.locator("#lines p")).to_have_text(heard)
    expect(red.page.locator("#lines p").last).to_have_text("Blue Good luck")
    expect(blue.page.locator("#lines img, #toast img")).to_have_count(0)
    blue.shot("chat-phone")
    red.shot("chat-laptop")
    assert axe.faults(blue.page) == []

    watcher.press("#chat-button")
    watcher.page.locator("#saying").fill("go left")
    watcher.press("#say button")
    expect(watcher.page.locator("#lines p")).to_have_text(["You go left"])

    blue.press("#mute-chat")
    blue.press("#close-chat")
    red.press("#phrases :text('Hello')")
    expect(blue.page.locator("#lines p")).to_have_text([*heard, "Red Hello"])
    expect(blue.page.locator("#unread")).to_be_empty()
    expect(blue.page.locator("#toast")).to_be_hidden()


def test_a_chime_sounds_on_your_turn_until_sound_is_switched_off(open_table):
    red = open_table("bounce", seat=1)
    red.page.evaluate(
        """() => {
            window.chimes = 0;
            const { start } = OscillatorNode.prototype;
            OscillatorNode.prototype.start = function (at) {
                chimes += this.type === "triangle";
                start.call(this, at);
            };
            const { resume } = AudioContext.prototype;
            AudioContext.prototype.resume = function () { window.awake = resume.call(this); };
        }"""
    )
    red.press("#headline")
    red.page.evaluate("awake")
    for move, chimes in (("0", 1), ("2", 1), ("2", 2), ("0", 2)):
        red.feed(move)
        assert red.page.evaluate("chimes") == chimes
    red.choose("#sound")
    red.feed("0")
    assert (red.api()["to_move"], red.page.evaluate("chimes")) == ([1], 2)


def test_the_form_sets_the_clock_and_the_host_can_close_an_unjoined_table(visit):
    host = visit("/games/bounce?opponent=friend&listed=1")
    host.press("[name=clock][value=game]")
    host.press("#clock-minutes + button")
    host.press("#option-width + button")
    host.shot("new-terms", full_page=True)
    host.press("#start")
    terms = host.page.locator("#invitation .terms li")
    expect(terms).to_have_text(["6 min + 3 s", "Width: 10", "Listed in the lobby"])
    host.shot("table-terms")
    host.press("#close-table")
    expect(host.page.locator("#headline")).to_have_text("This table has closed")
    expect(host.page.locator("#rematch")).to_be_hidden()


def test_a_game_is_aborted_only_before_its_first_move_and_the_computer_grants_takebacks(open_table):
    table = open_table("bounce", opponent="greedy")
    expect(table.page.locator("#chat-button")).to_be_hidden()
    table.feed("0")
    table.press("#menu-button")
    expect(table.page.locator("#abort")).to_be_hidden()
    table.press("#takeback")
    expect(table.page.locator("#moves button")).to_have_count(0)
    expect(table.page.locator("#headline")).to_have_text("Your turn")

    table.show(table.guests[0].open("cards", opponent="screen"), [table.guests[0]] * 2, 0)
    table.choose("#abort")
    expect(table.page.locator("#headline")).to_have_text("The game is aborted")
    assert table.api()["outcome"] == {"winner": None, "reason": "aborted"}
