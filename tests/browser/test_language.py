"""The arcade in Polish, on a phone of 360 pixels: no English is left, and nothing is clipped."""

import random

import pytest
from playwright.sync_api import expect

import paperpitch
from paperpitch.extras import extras_of
from tests.browser.playing import GAME, SHORT, invite_and_join, make_first_move, play_turns
from tests.browser.reading import Reader
from tests.browser.screen import PHONE, TableScreen
from tests.server.services.players.people import account, beat, fresh, opening, seated
from tests.server.tournaments.field import Member
from tests.serving import eventually, seated_pair

WIDE_NAME = "WOWOWOWOWOWOWOWOWO"
"""With what `fresh` adds, it is as long as a name may be."""


@pytest.fixture
def reader():
    reader = Reader("pl")
    yield reader
    assert sorted(reader.faults) == []


@pytest.fixture
def phone(new_screen, reader):
    def make(_device=None, **settings):
        return reader.follow(new_screen(PHONE, locale="pl-PL", **settings))

    return make


def read_pages(screen, reader, *paths):
    for path in paths:
        assert screen.page.goto(path).ok, path
        reader.look(screen)
        screen.shot("polish" + "".join(c if c.isalnum() else "-" for c in path), full_page=True)


def test_the_reader_notices_english_and_clipping(new_screen):
    reader = Reader("pl")
    screen = reader.follow(new_screen(locale="pl-PL"))
    screen.page.goto("/offline")
    screen.page.evaluate(
        """() => {
          document.body.append("Your turn");
          const button = document.querySelector(".button");
          Object.assign(button.style, { width: "40px", whiteSpace: "nowrap" });
        }"""
    )
    reader.look(screen)
    assert reader.faults == {"untranslated: Your turn", "clipped: Jeszcze raz"}


def test_the_language_follows_the_browser_and_can_be_switched(new_screen):
    screen = new_screen(locale="pl-PL")
    screen.page.goto("/games/bounce?opponent=friend")
    expect(screen.page.locator("h1")).to_have_text("Piłkarzyki")
    screen.press("[data-language=en]")
    expect(screen.page.locator("#start")).to_have_text("Get a link")
    screen.page.goto("/t/nosuchtable")
    expect(screen.page.locator(".sentence")).to_have_text("there is no such table")
    screen.press("[data-language=pl]")
    expect(screen.page.locator(".sentence")).to_have_text("nie ma takiego stołu")


def test_from_the_front_page_to_a_win(phone, reader, server):
    blue, red = screens = invite_and_join(phone, server.url)
    play_turns(screens, GAME)
    reader.look(red)
    red.press("#question [value=yes]")
    expect(blue.page.locator("#headline")).to_have_text("Wygrywasz!")
    blue.press("#step-back")
    red.press("#menu-button")
    for screen in screens:
        reader.look(screen)
    red.page.goto("/games/bounce")
    red.page.fill("#option-width", "7")
    expect(red.page.locator("#fault")).to_contain_text("Szerokość: dozwolona wartość")


@pytest.mark.parametrize("game", paperpitch.games())
def test_a_whole_game(phone, reader, server, game):
    table = phone(kind=TableScreen)
    pages = ["", "/rules", *(f"/{name}" for name in extras_of(game).pages)]
    read_pages(table, reader, *(f"/games/{game}{page}" for page in pages), f"/learn/{game}")
    table.show(*seated_pair(server, game, SHORT[game]), 0)
    reader.look(table)
    make_first_move(game, table)
    eventually(lambda: table.api()["next_number"] == 1)
    rng, fed = random.Random(2), 0
    while to_move := table.api()["to_move"]:
        table.feed(table.state.random_move(rng, to_move[0]), seat=to_move[0])
        reader.look(table)
        if (fed := fed + 1) == 3:
            table.shot(f"polish-{game}")
    verdict = {0: "Wygrywasz!", 1: "Przegrywasz", None: "Remis"}[table.api()["outcome"]["winner"]]
    expect(table.page.locator("#headline")).to_have_text(verdict)
    table.shot(f"polish-{game}-over")


def test_the_other_pages(phone, reader, server):
    screen = phone()
    read_pages(screen, reader, "/", "/account", "/learn", "/print", "/puzzles", "/analysis")
    read_pages(screen, reader, "/puzzles/daily", "/analysis/bounce", "/offline")
    ola, other = (account(server, fresh(WIDE_NAME)) for _ in range(2))
    reader.learn(ola.name, other.name)
    table = beat(ola, other, rated=True, stake=5, listed=True)
    waiting = opening(other, listed=True).json()["id"]
    screen.become(ola)
    read_pages(screen, reader, "/account", "/account/games", f"/players/{ola.name}", "/lobby")
    read_pages(screen, reader, "/leaderboard", f"/t/{table}", f"/t/{waiting}", f"/review/{table}")
    other.post(f"/api/tables/{waiting}/abort").raise_for_status()


@pytest.mark.parametrize("size", [(360, 740), (740, 360), (1280, 800)], ids=str)
def test_the_scoreboard_at_its_fullest(phone, reader, server, size):
    ola, other = (account(server, fresh(WIDE_NAME)) for _ in range(2))
    reader.learn(ola.name, other.name)
    table, screen = seated(ola, other, rated=True, clock="60+30"), phone()
    screen.page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
    screen.become(ola)
    screen.page.goto(f"/t/{table}")
    expect(screen.page.locator(".player .detail")).to_have_text(["1500?", "1500?"])
    reader.look(screen)
    screen.shot(f"polish-rated-{size[0]}")
    other.post(f"/api/tables/{table}/resign").raise_for_status()
    expect(screen.page.locator(".player .detail")).to_have_text(["1500 +162", "1500 −162"])
    screen.page.evaluate(
        """() => {
          document.querySelector("#score").textContent = "10:10";
          document.querySelector(".player .detail").prepend("bot ");
        }"""
    )
    reader.look(screen)
    screen.shot(f"polish-rated-{size[0]}-over")


def test_an_events_pages(phone, reader, server):
    teacher, screen = Member(server).create(), phone()
    screen.become(teacher)
    read_pages(screen, reader, "/events", "/events/new/paperball")
    for name in ("Ola", "Kuba", "Konstantynopolitańczyk"):
        Member(server).join(teacher.code, name)
    for _ in range(2):
        for page in ("", "/organiser", "/projector"):
            screen.page.goto(f"/events/{teacher.event}{page}")
            expect(screen.page.locator("#event[data-status]")).to_be_visible()
            reader.look(screen)
            screen.shot(f"polish-event{page.replace('/', '-')}", full_page=True)
        teacher.do("rounds", number=1)
