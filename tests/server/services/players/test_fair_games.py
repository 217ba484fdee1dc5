"""What every way of starting a game must refuse, and what an absent player cannot lose."""

import json

import pytest

from tests.server.services.players.people import (
    account,
    bot_token,
    exported,
    fresh,
    opening,
    refusal,
    seated,
)
from tests.serving import Guest, eventually, next_frame, seated_pair


def bot_of(server, owner):
    return Guest(server, headers={"Authorization": f"Bearer {bot_token(owner, fresh('Bot'))}"})


def test_no_rated_game_is_played_among_an_owner_and_their_bots(server):
    owner = account(server)
    first, second = bot_of(server, owner), bot_of(server, owner)
    for host, guest in [(first, owner), (owner, first), (first, second)]:
        table = opening(host, rated=True).json()["id"]
        assert refusal(guest.sit(table)) == (409, "not-allowed")
    assert account(server).sit(table).is_success


@pytest.mark.parametrize(
    ("game", "options", "cause"),
    [
        ("bounce", {"width": 4, "height": 4}, "“Width” must be at least 8"),
        ("longline", {"width": 8, "height": 8, "penalty": 13}, "“Width” must be at least 20"),
        ("cards", {"turn_limit": 20}, "“Turn limit” must be at least 100"),
        ("paperball", {"ending": "timed", "flicks": 20}, "“Flicks” must be at least 60"),
    ],
)
def test_options_that_leave_the_game_to_the_toss_cannot_be_rated(server, game, options, cause):
    host = account(server)
    answer = opening(host, game, options=options, rated=True)
    assert (answer.status_code, answer.json().get("detail")) == (422, f"in a rated game, {cause}")
    assert opening(host, game, options=options).is_success


def test_a_host_who_never_saw_the_game_keeps_their_stake_and_rating(server):
    host, guest = account(server), account(server)
    table = seated(host, guest, rated=True, stake=500, listed=True, clock="5s/move")
    if guest.look(table)["seat"] == 0:
        guest.move(table, "0").raise_for_status()
    eventually(lambda: guest.post(f"/api/tables/{table}/claim").is_success)
    assert guest.look(table)["outcome"] == {"winner": None, "reason": "aborted"}
    assert [(exported(one)["chips"], exported(one)["ratings"]) for one in (host, guest)] == [
        (1000, {})
    ] * 2


def test_a_rematch_cannot_be_offered_for_a_stake_that_one_side_lacks(server):
    host, guest = account(server), account(server)
    table = seated(host, guest, stake=1000)
    guest.post(f"/api/tables/{table}/resign").raise_for_status()
    assert refusal(host.post(f"/api/tables/{table}/rematch")) == (409, "too-few-chips")


@pytest.mark.parametrize("offer", ["draw", "takeback", "rematch"])
def test_accepting_a_withdrawn_offer_makes_none(server, offer):
    table, (first, second) = seated_pair(server)
    first.move(table, "0").raise_for_status()
    second.move(table, "2").raise_for_status()
    address = f"/api/tables/{table}"
    if offer == "rematch":
        first.post(f"{address}/resign").raise_for_status()
    first.post(f"{address}/{offer}").raise_for_status()
    first.post(f"{address}/decline", json={"offer": offer}).raise_for_status()
    assert refusal(second.post(f"{address}/{offer}", json={"accept": True})) == (409, "no-offer")
    assert second.look(table)["offers"] == {}


def test_asking_for_a_takeback_never_grants_one_that_crossed_it(server):
    table, (first, second) = seated_pair(server)
    first.move(table, "0").raise_for_status()
    second.move(table, "2").raise_for_status()
    first.post(f"/api/tables/{table}/takeback").raise_for_status()
    answer = second.post(f"/api/tables/{table}/takeback", json={"accept": False})
    assert refusal(answer) == (409, "crossed-offer")


def test_a_host_whose_tab_is_hidden_is_not_present_and_arrives_on_returning(server):
    host, guest = Guest(server), Guest(server)
    table = host.open()
    with host.socket(table) as socket:
        assert next_frame(socket, "heartbeat")["host_present"]
        socket.send(json.dumps({"type": "attend", "here": False}))
        while next_frame(socket, "heartbeat")["host_present"]:
            pass
        seen = guest.sit(table).json()
        assert seen["arrived"] == [seen["seat"]]
        socket.send(json.dumps({"type": "attend", "here": True}))
        kinds = [next_frame(socket, "event")["kind"] for _ in range(2)]
    assert (kinds, guest.look(table)["arrived"]) == (["seated", "arrived"], [0, 1])
