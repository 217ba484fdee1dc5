"""A guest who signs in, and what they had as a guest."""

from tests.server.services.players.people import account, beat, exported, refusal, seated, sign_in
from tests.serving import Guest


def games(player):
    return {game["table"]: game["result"] for game in exported(player)["games"]}


def test_a_guest_brings_their_games_and_other_work_to_their_account(any_server):
    ann, guest, bob = account(any_server), Guest(any_server), Guest(any_server)
    won, running, waiting = beat(guest, bob), seated(bob, guest), guest.open()
    seat = guest.look(running)["seat"]
    guest.post(f"/api/tables/{running}/chat", json={"text": "Hello"}).raise_for_status()
    assert "Games: 3" in guest.get("/account").text
    sign_in(guest, ann.name, bring=True).raise_for_status()
    assert games(ann) == {won: "win", running: None, waiting: None}
    kept = exported(ann)
    assert kept["results"] == {"bounce": {"win": 1}}
    assert [line["text"] for line in kept["chat"]] == ["Hello"]
    assert ann.look(running)["seat"] == guest.look(running)["seat"] == seat
    assert [game["opponent"]["name"] for game in exported(bob)["games"]] == [ann.name] * 2
    assert "/account/bring" not in guest.get("/account").text


def test_games_that_are_left_behind_stay_in_reach(server):
    ann, guest = account(server), Guest(server)
    won = beat(guest, Guest(server))
    sign_in(guest, ann.name).raise_for_status()
    assert games(guest) == {}
    guest.post("/account/sign-out")
    assert games(guest) == {won: "win"}
    sign_in(guest, ann.name).raise_for_status()
    assert "Games: 1" in guest.get("/account").text
    assert refusal(ann.post("/account/bring")) == (404, "no-player")
    guest.post("/account/bring").raise_for_status()
    assert games(ann) == {won: "win"}


def test_a_game_against_the_account_itself_stays_with_the_guest(server):
    ann, guest = account(server), Guest(server)
    table = seated(ann, guest)
    seat = guest.look(table)["seat"]
    sign_in(guest, ann.name, bring=True).raise_for_status()
    assert guest.look(table)["seat"] == 1 - seat
    assert "/account/bring" not in guest.get("/account").text
    guest.post("/account/sign-out")
    assert guest.look(table)["seat"] == seat


def test_a_wrong_password_brings_nothing(server):
    ann, guest = account(server), Guest(server)
    won = beat(guest, Guest(server))
    assert refusal(sign_in(guest, ann.name, "a guess", bring=True)) == (403, "wrong-password")
    assert (games(ann), games(guest)) == ({}, {won: "win"})
