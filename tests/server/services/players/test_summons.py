"""What any page is told of its player's games and search, and how a search is stopped."""

import json

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from paperpitch.server.web.caller import COOKIE
from tests.server.services.players.people import account, exported, opening, seated
from tests.server.threaded import ThreadedServer
from tests.server.tournaments.field import Member
from tests.serving import PATIENCE, Guest

NOTHING = {"games": [], "search": None, "expecting": False, "challenges": [], "next_table": None}


def listening(guest, query=""):
    address = guest.base_url.copy_with(scheme="ws", path="/summons/socket")
    cookie = {"Cookie": f"{COOKIE}={guest.cookies[COOKIE]}"} if guest.cookies else {}
    return connect(f"{address}{query}", additional_headers=cookie, proxy=None)


def heard(socket, wanted):
    for _ in range(20):
        if wanted(outlook := json.loads(socket.recv(PATIENCE))):
            return outlook
    pytest.fail(f"the last outlook was {outlook}")


def outlook(guest, **query):
    return guest.get("/summons", params=query).raise_for_status().json()


def seek(guest, **pool):
    return guest.post("/lobby/seek", json={"game": "bounce", **pool}).raise_for_status().json()


def stop(guest, **which):
    return guest.post("/lobby/seek/cancel", json=which).raise_for_status().json()


def test_a_host_is_called_through_another_process_and_listening_is_not_arriving(cluster):
    host, friend = account(cluster[0]), account(cluster[1])
    table = opening(host, rated=True, stake=500, listed=True).json()["id"]
    with listening(host) as socket:
        assert heard(socket, bool) == NOTHING | {"expecting": True}
        seat = 1 - friend.sit(table).json()["seat"]
        (game,) = heard(socket, lambda told: told["games"])["games"]
        assert (game["table"], game["unseen"], game["stake"]) == (table, True, 500)
        assert friend.look(table)["arrived"] == [1 - seat]
        host.at(cluster[1]).look(table)
        if seat == 1:
            friend.move(table, "0").raise_for_status()
        heard(
            socket, lambda told: [(g["unseen"], g["turn"]) for g in told["games"]] == [(False, 0)]
        )
        friend.post(f"/api/tables/{table}/resign")
        assert not heard(socket, lambda told: not told["games"])["expecting"]


def test_only_games_with_another_player_at_other_tables_are_told(server):
    ann = Guest(server)
    ann.open(opponent="screen")
    assert outlook(ann) == NOTHING
    table = seated(ann, Guest(server))
    assert [game["table"] for game in outlook(ann)["games"]] == [table]
    assert outlook(ann, at=table) == NOTHING


def test_an_entrant_expects_a_call_and_one_without_a_cookie_is_turned_away(server):
    ola = Member(server).join(Member(server).create().code, "Ola")
    assert outlook(ola)["expecting"]
    assert Guest(server).get("/summons").status_code == 403
    with listening(Guest(server)) as socket, pytest.raises(ConnectionClosed, match="4401"):
        socket.recv(PATIENCE)


def test_pages_that_listen_leave_the_tables_their_sockets(tmp_path):
    with ThreadedServer(tmp_path, "--limit", "sockets=1") as server:
        ann = Guest(server)
        table = ann.open()
        with listening(ann) as page, ann.socket(table) as seat:
            assert heard(page, bool)["expecting"]
            assert json.loads(seat.recv(PATIENCE))["type"] == "heartbeat"


def test_a_stop_that_comes_late_aborts_the_game_and_the_other_player_seeks_on(any_server):
    ann, bob = account(any_server), account(any_server)
    seek(ann, clock="8+1", rated=True)
    table = seek(bob, clock="8+1", rated=True)["table"]
    if bob.look(table)["seat"] == 0:
        bob.move(table, "0").raise_for_status()
    assert stop(ann) == stop(ann) == {"seeking": False, "table": None}
    assert bob.look(table)["outcome"] == {"winner": None, "reason": "aborted"}
    assert exported(ann)["ratings"] == exported(bob)["ratings"] == {}
    assert bob.post("/lobby/seek/renew").json() == {"seeking": True, "table": None}
    stop(bob)


def test_a_stop_spares_a_game_that_its_player_has_come_to_and_a_newer_search(server):
    ann, bob = Guest(server), Guest(server)
    seek(ann, clock="8+2")
    first = outlook(ann)["search"]["since"]
    table = seek(bob, clock="8+2")["table"]
    ann.look(table)
    assert stop(ann, since=first) == {"seeking": False, "table": table}
    assert ann.look(table)["status"] == "playing"
    seek(ann, clock="8+3")
    stop(ann, since=first)
    assert outlook(ann)["search"]["clock"] == {"seconds": 480, "increment": 3}
    stop(ann)


def test_a_game_with_a_person_ends_a_search_and_one_on_the_same_screen_does_not(server):
    ann = Guest(server)
    seek(ann, clock="8+4")
    ann.open(opponent="screen")
    assert ann.post("/lobby/seek/renew").json()["seeking"]
    seated(Guest(server), ann)
    bob = Guest(server)
    assert seek(bob, clock="8+4") == {"seeking": True, "table": None}
    stop(bob)
