"""axe-core on every kind of page, in both themes."""

import re
from typing import get_args

import pytest
from fastapi.responses import HTMLResponse

from paperpitch import records, registry
from paperpitch.analysis.puzzles import shipped
from paperpitch.server.web.routes import routers
from tests.browser import axe
from tests.browser.playing import GAME
from tests.browser.screen import LAPTOP, PHONE
from tests.server.services.players.people import account, beat, seated
from tests.server.tournaments.field import Member
from tests.serving import PATIENCE, Guest

FRAGMENTS = {"/lobby/notices"}
"""HTML that a script puts into a page."""

ON_A_PHONE = [
    *(
        "/",
        "/nowhere",
        "/offline",
        "/docs",
        "/people",
        "/continue",
        "/continue/x",
        "/print",
        "/learn",
        "/learn/cards",
    ),
    *("/games/longline", "/games/paperball/practice"),
    *(f"/games/{game}/rules" for game in registry.names()),
    *("/t/{waiting}", "/t/{bounce}", "/t/{longline}", "/t/{finished}"),
    *("/lobby", "/leaderboard", "/ladder", "/account", "/account/games", "/players/{name}"),
    *("/puzzles", "/puzzles/{puzzle}", "/analysis", "/analysis/longline", "/uploads/{upload}"),
    *("/insights", "/analysis/cards/edit"),
    *("/events", "/events/new/bounce", "/events/{event}"),
]
ON_A_LAPTOP = [
    *("/t/{paperball}", "/t/{cards}", "/review/{finished}"),
    *("/analysis/saved/{study}", "/analysis/puzzle/{puzzle}", "/analysis/table/{finished}"),
    *("/events/{event}/organiser", "/events/{event}/projector"),
]


@pytest.fixture(scope="module")
def regular(server):
    """Somebody who has something on every page, and what the addresses need."""
    me, other = account(server, guest=Member(server)), account(server)
    me.create()
    Member(server).join(me.code, "Ola")
    two_games = "\n".join(records.write(records.Record("bounce", {}, GAME[:n])) for n in (4, 8))
    upload = me.post("/uploads", content=two_games).json()["url"].rpartition("/")[2]
    fields = {game: seated(me, other, game) for game in registry.names()}
    for guest, sign, shape in ((me, "rock", "2-2"), (other, "paper", "3-1")):
        guest.move(fields["cards"], sign).raise_for_status()
        guest.move(fields["paperball"], f"formation:{shape}").raise_for_status()
    fields["finished"] = seated(me, other, "bounce")
    players = sorted((me, other), key=lambda guest: guest.look(fields["finished"])["seat"])
    for turn, move in enumerate(GAME):
        players[turn % 2].move(fields["finished"], move).raise_for_status()
    beat(me, other, rated=True)
    study = {"game": "bounce", "nodes": [], "path": [], "title": "Openings"}
    return me, fields | {
        "waiting": Guest(server).open(),
        "name": me.name,
        "event": me.event,
        "puzzle": next(one.id for one in shipped().values() if one.game == "bounce"),
        "upload": upload,
        "study": me.post("/analysis/saved", json=study).raise_for_status().json()["id"],
    }


@pytest.mark.parametrize(
    ("device", "addresses"), [(PHONE, ON_A_PHONE), (LAPTOP, ON_A_LAPTOP)], ids=["phone", "laptop"]
)
def test_no_page_has_a_serious_fault_or_is_wider_than_the_screen(
    new_screen, regular, device, addresses
):
    me, fields = regular
    screen, faults = new_screen(device), []
    cookies = [{"name": k, "value": v, "url": str(me.base_url)} for k, v in me.cookies.items()]
    screen.context.add_cookies(cookies)
    page = screen.page
    for address in addresses:
        assert page.goto(address.format_map(fields)).ok == (address != "/nowhere"), address
        page.wait_for_function(
            "() => !document.querySelector('[data-busy]')", timeout=PATIENCE * 1000
        )
        faults += [f"{address}: {fault}" for fault in axe.faults(page)]
        if page.evaluate("document.documentElement.scrollWidth") > device["viewport"]["width"]:
            faults.append(f"{address}: it is wider than the screen")
        page.emulate_media(color_scheme="dark")
        screen.shot("dark" + re.sub(r"\W+", "-", address))
    assert faults == []


def test_every_route_that_gives_a_page_is_visited():
    visited = [re.sub(r"\{\w+\}", "x", address) for address in ON_A_PHONE + ON_A_LAPTOP]
    missed = [
        route.path
        for router in routers()
        for route in router.routes
        if HTMLResponse in (kind := route.endpoint.__annotations__.get("return"), *get_args(kind))
        and not any(map(route.path_regex.fullmatch, visited))
    ]
    assert set(missed) == FRAGMENTS
