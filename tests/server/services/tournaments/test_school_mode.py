"""What the host switches off is refused by the server, and is on no page.

The servers share a database that was filled with everything switched on, since a host may change
their mind after accounts, stakes and listed tables exist.
"""

import json
import re
from types import SimpleNamespace

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from paperpitch.server.services.settings import FEATURES
from paperpitch.server.web.caller import COOKIE
from paperpitch.server.web.routes import routers
from tests.server.services.players.people import (
    PASSWORD,
    account,
    beat,
    bot_socket,
    bot_token,
    opening,
    seated,
)
from tests.server.threaded import ThreadedServer
from tests.serving import PATIENCE, Guest, next_frame

GAME = {"game": "bounce"}
TREE = {**GAME, "nodes": []}
LOGIN = {"name": "Ann", "password": PASSWORD}
SUBSCRIPTION = {
    "endpoint": "https://push.invalid/1",
    "p256dh": "B" * 87,
    "auth": "A" * 22,
}

# An address is read, or posted to with the body beside it. Each feature's first is harmless.
REQUESTS = {
    "chat": ["/api/tables/{running}/chat", ("/api/tables/{running}/chat", {"text": "Hello"})],
    "voice": [("/t/{running}/voice", {})],
    "notifications": [
        ("/notifications/unsubscribe", {}),
        ("/notifications/subscribe", SUBSCRIPTION),
    ],
    "stakes": [
        ("/api/tables", {**GAME, "stake": 1}),
        ("/api/tables/{waiting_staked}/seats", {}),
        ("/account/top-up", {}),
    ],
    "accounts": [
        "/leaderboard",
        "/players/Ann",
        ("/account/sign-up", {**LOGIN, "name": "Another"}),
        ("/account/sign-in", LOGIN),
        ("/account/password", {"password": PASSWORD, "new": PASSWORD}),
        ("/account/bots", {"name": "Another bot"}),
        ("/account/bots/token", {"name": "Robo"}),
        ("/api/tables", {**GAME, "rated": True}),
        ("/api/tables/{waiting_rated}/seats", {}),
    ],
    "lobby": [
        "/lobby",
        "/lobby/notices",
        ("/lobby/seek", GAME),
        ("/lobby/seek/renew", {}),
        ("/lobby/seek/cancel", {}),
        ("/api/bots/challenges", {**GAME, "bot": "Robo"}),
        ("/api/tables", {**GAME, "listed": True}),
    ],
    "analysis": [
        "/analysis",
        "/analysis/bounce",
        "/analysis/bounce/edit",
        "/insights",
        "/puzzles/{over}-0",
        ("/positions/openings", {**GAME, "among": "library"}),
        ("/positions/openings/index", {**GAME, "among": "library"}),
        ("/api/tables", {**GAME, "opponent": "level5", "position": "bounce.1.8_10.0.1"}),
        "/analysis/table/{running}",
        "/analysis/puzzle/{puzzle}",
        "/analysis/saved/{any}",
        "/analysis/latest",
        "/analysis/running/bounce",
        "/review/{over}",
        "/review/{over}/progress",
        "/uploads/{any}",
        "/uploads/{any}/games",
        ("/review/{over}", {}),
        ("/uploads", {}),
        ("/analysis/record", TREE),
        ("/analysis/shared", TREE),
        ("/analysis/saved", TREE),
        ("/positions/lines", GAME),
        ("/positions/ends", GAME),
        ("/positions/reply", {**GAME, "seat": 0, "level": 5}),
    ],
}

# What offers each feature in a page's markup.
OFFERS = {
    "chat": r'id="chat',
    "voice": r"js/voice/",
    "notifications": r"js/notifications",
    "stakes": r'name="stake"|top-up',
    "accounts": r'name="rated"|/account/sign-(up|in)|href="/leaderboard|href="/players/',
    "lobby": r'href="/lobby|name="listed"',
    "analysis": r'href="/(analysis|review)',
}
PAGES = [
    "/",
    "/account",
    "/account/games",
    "/games/bounce?opponent=friend",
    "/t/{running}",
    "/t/{over}",
    "/lobby",
    "/leaderboard",
    "/players/Ann",
    "/puzzles",
    "/puzzles/{puzzle}",
    "/learn/bounce",
    "/events",
]


@pytest.fixture(scope="module")
def school(tmp_path_factory):
    folder = tmp_path_factory.mktemp("school")
    with ThreadedServer(folder) as server:
        ann, bob = account(server, "Ann"), account(server, "Bob")
        ids = {
            "any": "a" * 14,
            "puzzle": ann.get("/puzzles/daily", follow_redirects=True).url.path.split("/")[-1],
            "running": seated(ann, bob),
            "over": beat(ann, bob),
            "waiting_staked": opening(bob, stake=5).json()["id"],
            "waiting_rated": opening(bob, rated=True).json()["id"],
            "stakes": beat(ann, bob, stake=5),
            "accounts": beat(ann, bob, rated=True),
        }
        for table in (ids["stakes"], ids["accounts"]):
            bob.post(f"/api/tables/{table}/rematch").raise_for_status()
        made = SimpleNamespace(folder=folder, ann=ann, ids=ids, token=bot_token(ann, "Robo"))
        assert offered(server, made) == set(FEATURES)
    return made


def ask(guest, request, ids):
    if isinstance(request, str):
        return guest.get(request.format(**ids))
    return guest.post(request[0].format(**ids), json=request[1])


def is_switched_off(answer):
    return answer.status_code == 403 and answer.json()["error"] == "switched-off"


def offered(server, school):
    people = (school.ann.at(server), Guest(server))
    markup = "".join(ask(one, page, school.ids).text for one in people for page in PAGES)
    return {feature for feature, offer in OFFERS.items() if re.search(offer, markup)}


def over_the_socket(guest, table, **command):
    with guest.socket(table) as socket:
        socket.send(json.dumps({"id": 1, **command}))
        return next_frame(socket, "ack", "refused").get("error")


def check_bots_are_turned_away(server, school):
    with pytest.raises((ConnectionClosed, InvalidStatus), match="403"):  # noqa: SIM117
        with bot_socket(server, school.token) as socket:
            socket.recv(PATIENCE)


def check_refused(server, school, feature):
    ann, ids = school.ann.at(server), school.ids
    assert [one for one in REQUESTS[feature] if not is_switched_off(ask(ann, one, ids))] == []
    if feature == "chat":
        assert over_the_socket(ann, ids["running"], type="say", text="Hello") == "switched-off"
    if feature == "voice":
        assert over_the_socket(ann, ids["running"], type="voice", joined=1) == "switched-off"
        cookie = {"Cookie": f"{COOKIE}={ann.cookies[COOKIE]}"}
        relay = f"ws://127.0.0.1:{server.port}/t/{ids['running']}/voice"
        with pytest.raises(InvalidStatus, match="403"):
            connect(relay, additional_headers=cookie, proxy=None)
    if feature in ("stakes", "accounts"):
        assert over_the_socket(ann, ids[feature], type="rematch") == "switched-off"
    if feature in ("accounts", "lobby"):
        check_bots_are_turned_away(server, school)


def test_school_mode_refuses_every_feature_and_leaves_the_games(school):
    with ThreadedServer(school.folder, "--school") as server:
        for feature in FEATURES:
            check_refused(server, school, feature)
        assert offered(server, school) == set()
        pupil = Guest(server)
        table = seated(pupil, Guest(server))
        assert pupil.look(table)["status"] == "playing"
        assert all(pupil.get(page).is_success for page in ("/learn", "/puzzles", "/events"))
    assert "Traceback" not in server.output


@pytest.mark.parametrize("feature", FEATURES)
def test_one_switch_turns_off_its_own_feature_and_no_other(school, feature):
    off = {feature, "stakes"} if feature == "accounts" else {feature}
    with ThreadedServer(school.folder, f"--no-{feature}") as server:
        check_refused(server, school, feature)
        assert offered(server, school) == set(FEATURES) - off
        for other in set(FEATURES) - off:
            assert ask(school.ann.at(server), REQUESTS[other][0], school.ids).is_success


def test_no_route_of_those_features_is_left_untried():
    """People may still delete what they saved."""
    tried = [one if isinstance(one, str) else one[0] for each in REQUESTS.values() for one in each]
    theirs = re.compile("^/(lobby|leaderboard|players|analysis|review|uploads)|/(chat|voice)$")
    routes = [route for router in routers() for route in router.routes]
    untried = [
        route.path
        for route in routes
        if theirs.search(route.path) and not route.path.endswith("/delete")
        if not any(map(route.path_regex.fullmatch, tried))
    ]
    assert untried == []
