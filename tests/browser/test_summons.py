"""Whoever waits for a game is called to it, from every page and tab."""

import re

import pytest
from playwright.sync_api import expect

from paperpitch.server.web.caller import COOKIE
from tests.browser import axe
from tests.browser.screen import Screen
from tests.server.services.players.people import (
    account,
    bot_socket,
    bot_token,
    fresh,
    opening,
    seated,
)
from tests.server.tournaments.field import Member
from tests.serving import Guest, eventually, next_frame


@pytest.fixture
def browse(new_screen):
    def browse(guest, path):
        screen = new_screen()
        screen.become(guest)
        return opened(screen, path)

    return browse


def opened(screen, path):
    """Waits until the page has been told how things stand, so that what follows is news to it."""
    screen.page.goto(path)
    screen.page.evaluate(
        """async () => {
            const line = await import("/static/js/summons/line.js").catch(() => null);
            if (line && !line.outlook) await new Promise((resolve) => line.onOutlook(resolve));
        }"""
    )
    return screen


def new_tab(screen, path):
    return opened(Screen(screen.context, touch=True), path)


def at(table):
    return re.compile(f"/t/{table}$")


def peek(guest, table):
    return guest.get(f"/api/tables/{table}?away=true").json()


def seek(guest, game, clock, rated=False):
    return guest.post("/lobby/seek", json={"game": game, "clock": clock, "rated": rated}).json()


def start_search(screen, game, clock):
    screen.press(f"[name=game][value={game}]")
    screen.press(f"[name=clock][value='{clock}']")
    screen.press("#seek")
    expect(screen.page.locator("#seeking")).to_be_visible()


def test_the_host_of_a_staked_table_is_taken_there_from_the_puzzles(browse, server):
    host, friend = account(server), account(server)
    table = opening(host, listed=True, rated=True, stake=500).json()["id"]
    phone = browse(host, "/puzzles")
    friend.sit(table)
    expect(phone.page).to_have_url(at(table))
    eventually(lambda: len(peek(friend, table)["arrived"]) == 2)


def test_a_hidden_tab_calls_without_arriving_and_only_one_of_two_goes(browse, server):
    host, friend = Guest(server), Guest(server)
    table = host.open()
    first = browse(host, "/games/bounce/rules")
    second = new_tab(first, "/learn")
    for tab in (first, second):
        tab.hide()
    seat = friend.sit(table).json()["seat"]
    for tab in (first, second):
        expect(tab.page).to_have_title(re.compile("Your game has begun"))
    assert peek(friend, table)["arrived"] == [seat]
    assert axe.faults(first.page) == []
    for tab in (first, second):
        tab.hide(False)
    eventually(lambda: first.page.wait_for_timeout(20) or table in first.page.url + second.page.url)
    (stayed,) = (tab for tab in (first, second) if table not in tab.page.url)
    expect(stayed.page).not_to_have_title(re.compile("has begun"))
    assert table not in stayed.page.url


def test_a_player_in_another_game_gets_a_banner_off_the_pitch(browse, server):
    ann = Guest(server)
    playing, waiting = seated(Guest(server), ann), ann.open("cards")
    phone = browse(ann, f"/t/{playing}")
    Guest(server).sit(waiting)
    banner = phone.page.locator("#summons")
    expect(banner).to_contain_text("Your game has begunCard Soccer")
    expect(phone.page).to_have_title(re.compile("^● Your game has begun"))
    board = phone.page.locator("#board").bounding_box()
    assert banner.bounding_box()["y"] >= board["y"] + board["height"]
    assert phone.page.url.endswith(playing)
    phone.press("#summons a")
    expect(phone.page).to_have_url(at(waiting))


def test_one_who_is_typing_is_not_taken_away(browse, server):
    ann = Guest(server)
    table = ann.open()
    phone = browse(ann, "/events/new/bounce")
    phone.page.fill("#title", "Class 5b")
    Guest(server).sit(table)
    expect(phone.page.locator("#summons")).to_be_visible()
    phone.press("#summons .put-away")
    expect(phone.page.locator("#summons")).to_be_hidden()
    expect(phone.page.locator("#title")).to_have_value("Class 5b")


def test_a_search_stopped_without_a_network_says_so_and_its_game_is_called_off(browse, server):
    ann, bob = account(server), account(server)
    phone = browse(ann, "/lobby")
    phone.press("[name=rated]")
    start_search(phone, "longline", "10+5")
    phone.context.set_offline(True)
    table = seek(bob, "longline", "10+5", rated=True)["table"]
    phone.press("#stop")
    expect(phone.page.locator("#seeking")).to_contain_text("Still trying")
    phone.context.set_offline(False)
    expect(phone.page.locator("#seeking")).to_be_hidden()
    assert bob.look(table)["outcome"] == {"winner": None, "reason": "aborted"}
    assert phone.page.url.endswith("/lobby")
    bob.post("/lobby/seek/cancel")


def test_a_search_outlives_a_reload_and_a_rematch_with_the_computer(browse, server):
    ann = account(server)
    phone = browse(ann, "/lobby")
    start_search(phone, "bounce", "10+5")
    phone.press("#meanwhile")
    phone.page.wait_for_url("**/t/*")
    meanwhile = phone.page.url
    phone.page.reload()
    expect(phone.page.locator("#searching")).to_be_visible()
    ann.post(f"/api/tables/{meanwhile.rpartition('/')[2]}/resign")
    phone.press("#rematch")
    expect(phone.page).not_to_have_url(meanwhile)
    phone.press("#searching")
    expect(phone.page.locator("#seeking")).to_contain_text("Paper Soccer · 10+5")
    expect(phone.page).to_have_url(at(seek(Guest(server), "bounce", "10+5")["table"]))


def test_every_tab_shows_the_search_and_is_told_when_another_replaces_it(browse, server):
    ann = account(server)
    first = browse(ann, "/lobby")
    start_search(first, "cards", "10+5")
    second = new_tab(first, "/puzzles")
    expect(second.page.locator("#seeking")).to_contain_text("Card Soccer · 10+5")
    assert axe.faults(first.page) == axe.faults(second.page) == []
    seek(ann, "paperball", "10+5")
    for tab in (first, second):
        expect(tab.page.locator("#seeking")).to_contain_text(re.compile(r"replaced.*\s*Paperball"))
    second.press("#stop")
    expect(first.page.locator("#seek")).to_be_visible()
    assert not ann.post("/lobby/seek/renew").json()["seeking"]


def test_an_entrant_is_called_in_a_new_tab_for_each_round_and_at_an_earlier_table(browse, server):
    teacher = Member(server).create(rounds=1)
    ola, *others = (Member(server).join(teacher.code, name) for name in "ABCD")
    phone = browse(ola, "/games/bounce/rules")
    teacher.do("rounds", number=1)
    expect(phone.page).to_have_url(at(earlier := ola.news()["your_table"]))
    for table, player in {one.news()["your_table"]: one for one in (ola, *others)}.items():
        player.post(f"/api/tables/{table}/resign")
    eventually(lambda: teacher.news()["status"] == "over")
    opened(phone, "/puzzles")
    teacher.do("rounds", number=2)
    expect(phone.page).to_have_url(at(table := ola.news()["your_table"]))
    ola.post(f"/api/tables/{table}/resign")

    opened(phone, f"/t/{earlier}")
    teacher = Member(server).create()
    ola.join(teacher.code, "A")
    Member(server).join(teacher.code, "B")
    teacher.do("rounds", number=1)
    expect(phone.page).to_have_url(at(ola.news()["your_table"]))


def test_the_front_page_leads_back_to_a_running_game(browse, server):
    ann, bob = account(server), account(server)
    table = seated(bob, ann)
    if ann.look(table)["seat"] == 1:
        bob.move(table, "0")
    phone = browse(ann, "/")
    way_back = phone.page.locator(f"a[href='/t/{table}']")
    expect(way_back).to_contain_text(re.compile(f"Your turn\\s+Paper Soccer · {bob.name}"))
    expect(way_back).to_be_in_viewport()
    assert axe.faults(phone.page) == []
    opened(phone, "/learn")
    expect(phone.page.locator("#summons")).to_contain_text("Your turn")


def test_a_first_visit_opens_no_socket(new_screen):
    screen, sockets = new_screen(), []
    screen.page.add_init_script("window.WebSocket = class { constructor() { window.asked = 1 } }")
    for _ in range(2):
        screen.page.goto("/")
        screen.page.evaluate("import('/static/js/summons/page.js').then(() => null)")
        sockets.append(screen.page.evaluate("window.asked ?? 0"))
        assert COOKIE in [cookie["name"] for cookie in screen.context.cookies()]
    assert sockets == [0, 1]


def test_a_challenge_is_rated_only_when_its_button_says_so(browse, server):
    ann, name = account(server), fresh("Robot")
    with bot_socket(server, bot_token(account(server), name), "?game=bounce&tables=2") as socket:
        next_frame(socket, "tables")
        phone = browse(ann, "/lobby")
        button = phone.page.locator("#bots li", has_text=name).locator("button")

        def is_rated():
            button.tap()
            phone.page.wait_for_url("**/t/*")
            return ann.look(phone.page.url.rpartition("/")[2])["terms"]["rated"]

        phone.press("[name=rated]")
        phone.page.reload()
        assert is_rated() is False
        phone.page.goto("/lobby")
        phone.press("#rate-challenge")
        expect(button).to_contain_text("· Rated", use_inner_text=True)
        assert is_rated() is True
