"""A page counts as its player's presence only while they can see the board, and tells the truth."""

import json
import random
import re
import sqlite3
import time
from contextlib import closing

import pytest
from playwright.sync_api import expect

import paperpitch
from tests.browser.playing import SHORT, aged, make_first_move
from tests.browser.screen import LAPTOP, TableScreen
from tests.server.services.players.people import account, opening
from tests.serving import Guest, eventually, seated_pair

_SEND = "async fields => (await import('/static/js/table/hub.js')).send(fields)"
_RUNNING = ".clock[data-running]"


def watch(guest, table):
    return guest.get(f"/api/tables/{table}?away=true").raise_for_status().json()


def append(server, table, kind, fields):
    """As another process of the arcade would."""
    with closing(sqlite3.connect(server.database)) as database, database:
        database.execute(
            "INSERT INTO events (table_id, seq, at, kind, fields)"
            " SELECT table_id, max(seq) + 1, ?, ?, ? FROM events WHERE table_id = ?",
            [time.time(), kind, json.dumps(fields), table],
        )


@pytest.mark.parametrize("game", paperpitch.games())
def test_a_host_who_was_away_when_the_friend_sat_down_plays_the_game_out(new_screen, server, game):
    people = Guest(server), Guest(server)
    table = people[0].open(game, SHORT[game])
    people[1].get(f"/t/{table}")
    screens = host, friend = [new_screen(kind=TableScreen) for _ in people]
    for screen, person in zip(screens, people, strict=True):
        screen.become(person)
        screen.page.goto(f"/t/{table}")
    inviter = friend.page.locator("#inviter")
    expect(inviter).to_have_text("The host is waiting for you.")
    host.hide()
    expect(inviter).to_have_text("The host is away just now. You can sit down and wait.")
    friend.press("#sit")
    expect(host.page).to_have_title(re.compile("Your turn|Your game has begun"))
    seat = watch(people[0], table)["seat"]
    assert watch(people[0], table)["arrived"] == [1 - seat]
    expect(friend.page.locator(f".player[data-seat='{seat}'] {_RUNNING}")).to_have_count(0)
    much_later = aged(server, table, 600)
    people[1].post(f"/api/tables/{much_later}/claim")
    assert watch(people[0], much_later)["outcome"] in (None, {"winner": None, "reason": "aborted"})

    host.hide(False)
    eventually(lambda: watch(people[0], table)["arrived"] == [0, 1])
    if seat == 1:
        screens, people = screens[::-1], people[::-1]
    for number, screen in enumerate(screens):
        screen.attach(table, people, number)
    make_first_move(game, screens[0])
    eventually(lambda: screens[0].api()["next_number"] == 1)
    rng = random.Random(2)
    while to_move := host.api()["to_move"]:
        mover = screens[to_move[0]]
        move = {
            "move": mover.state.random_move(rng, mover.seat),
            "number": mover.api()["next_number"],
        }
        assert mover.page.evaluate(_SEND, {"type": "move", **move})["ok"]
    winner = host.api()["outcome"]["winner"]
    for screen in screens:
        verdict = (
            "A draw" if winner is None else "You win!" if winner == screen.seat else "You lose"
        )
        expect(screen.page.locator("#headline")).to_have_text(verdict)


def test_the_clock_of_one_who_has_not_come_is_shown_as_waiting(new_screen, server):
    host, friend = Guest(server), Guest(server)
    while friend.sit(table := host.open()).json()["seat"] != 0:
        host.post(f"/api/tables/{table}/abort")
    blue = new_screen(kind=TableScreen).show(table, (friend, host), 0)
    friend.move(table, "0").raise_for_status()
    expect(blue.page.locator("#line")).to_contain_text("Red is not at the table yet. Their clock")
    expect(blue.page.locator(".clock[data-waiting]")).to_have_text("2:00")
    blue.choose("#abort")
    expect(blue.page.locator("#headline")).to_have_text("The game is aborted")


def test_a_claim_against_one_who_never_moved_says_that_it_aborts(new_screen, server):
    table, guests = seated_pair(server)
    guests[0].look(table)
    red = new_screen(kind=TableScreen).show(aged(server, table, 130), guests, 1)
    expect(red.page.locator("#claim")).to_have_text("Abort the game")
    expect(red.page.locator("#line")).to_contain_text("They have not moved, so nobody wins.")
    red.press("#claim")
    expect(red.page.locator("#headline")).to_have_text("The game is aborted")


def test_looking_at_earlier_moves_hides_neither_lateness_nor_the_end(new_screen, server):
    table, guests = seated_pair(server)
    for mover, move in zip(guests, "02", strict=True):
        mover.move(table, move).raise_for_status()
    table = aged(server, table, 130)
    blue = new_screen(kind=TableScreen).show(table, guests, 0)
    blue.press("#step-back")
    expect(blue.page.locator("#to-present")).to_be_visible()
    expect(blue.page.locator("#headline")).to_have_text("Time is up: move now!")
    guests[1].post(f"/api/tables/{table}/claim").raise_for_status()
    expect(blue.page.locator("#headline")).to_have_text("You lose")
    blue.press("#step-back")
    guests[1].post(f"/api/tables/{table}/rematch").raise_for_status()
    expect(blue.page.locator("#headline")).to_have_text("Move 1 of 2")
    expect(blue.page.get_by_role("button", name="Accept rematch")).to_be_visible()


@pytest.mark.parametrize("game", [g for g in paperpitch.games() if paperpitch.new(g).secret])
def test_on_one_screen_no_clock_runs_under_the_cover_and_the_screen_goes_back(open_table, game):
    table = open_table(game, opponent="screen")
    person, sides = table.guests[0], paperpitch.registry.rules(game).sides
    make_first_move(game, table)
    expect(table.page.locator("#cover")).to_be_visible()
    table.page.reload()
    expect(table.page.locator("#cover")).to_be_visible()
    assert table.page.evaluate(_SEND, {"type": "time"})["ok"]
    assert watch(person, table.id)["clocks"]["running"] == []
    table.press("#cover button")
    expect(table.page.locator(f".player[data-seat='1'] {_RUNNING}")).to_be_visible()
    expect(table.page.locator("#cover")).to_be_hidden()
    make_first_move(game, table)
    expect(table.page.locator("#headline")).to_have_text(f"Pass the screen back to {sides[0]}")
    expect(table.page.locator(f".player[data-seat='0'] {_RUNNING}")).to_be_visible()


def test_the_clock_stands_still_while_the_server_is_out_of_reach(open_table):
    table, sockets, down = open_table("bounce"), [], False
    table.page.clock.install()

    def connect(socket):
        sockets.append(socket)
        socket.close() if down else socket.connect_to_server()

    table.page.route_web_socket("**/tables/*/socket?*", connect)
    table.page.reload()
    expect(table.page.locator(".who").last).to_have_text("Away")
    down = True
    sockets[-1].close()
    expect(table.page.locator("#offline")).to_be_visible()
    face = table.page.locator(".clock").first
    shown = face.inner_text()
    table.page.clock.fast_forward(300_000)
    table.page.clock.run_for(200)
    assert face.inner_text() == shown
    down = False
    expect(face).to_have_attribute("data-running", "")
    expect(table.page.locator("#headline")).to_have_text("Your turn")


def test_the_old_device_is_told_of_a_moved_seat_and_of_a_corrected_result(open_table, server):
    blue = open_table("bounce")
    with closing(sqlite3.connect(server.database)) as database:
        query = "SELECT fields FROM events WHERE table_id = ? AND kind = 'seated'"
        holder = json.loads(database.execute(query, [blue.id]).fetchone()[0])["seats"][0]
    blue.choose("#resign")
    append(server, blue.id, "seat-moved", {"old": holder, "new": "f" * 64})
    expect(blue.page.locator("#headline")).to_have_text("Your seat has moved")
    expect(blue.page.locator("#question")).to_be_hidden()
    expect(blue.page.locator(".step")).to_have_count(0)
    blue.guests[1].post(f"/api/tables/{blue.id}/resign").raise_for_status()
    expect(blue.page.locator("#headline")).to_have_text("Blue wins!")
    append(server, blue.id, "corrected", {"winner": 1, "reason": "declared"})
    expect(blue.page.locator("#toast")).to_have_text("The organiser has corrected the result.")
    expect(blue.page.locator("#headline")).to_have_text("Red wins!")
    expect(blue.page.locator("#line")).to_have_text("The organiser decided.")


def test_a_signed_out_page_says_so_and_stops_knocking(new_screen, server):
    ola, friend = account(server), Guest(server)
    while friend.sit(table := opening(ola).json()["id"]).json()["seat"] != 1:
        friend.post(f"/api/tables/{table}/abort")
    blue, sockets = new_screen(LAPTOP, kind=TableScreen), []
    blue.page.clock.install()
    blue.page.on("websocket", lambda socket: "/tables/" in socket.url and sockets.append(socket))
    blue.show(table, (ola, friend), 0)
    expect(blue.page.locator(".who").last).to_have_text("Away")
    ola.post("/account/sign-out", json={}).raise_for_status()
    expect(blue.page.locator("#headline")).to_have_text("You are signed out")
    expect(blue.page.locator(".step")).to_have_count(0)
    opened = len(sockets)
    blue.page.clock.run_for(30_000)
    blue.page.evaluate("dispatchEvent(new Event('online'))")
    expect(blue.page.locator("#offline")).to_be_hidden()
    assert len(sockets) == opened
