"""Challenges between people."""

from paperpitch import records
from tests.server.services.players.people import (
    account,
    beat,
    exported,
    opening,
    refusal,
    seated,
    sign_in,
)
from tests.serving import Guest


def challenge(sender, terms=None, **whom):
    return opening(sender, challenge=whom, **terms or {})


def waiting(guest):
    return [one["table"] for one in guest.get("/api/challenges").json()]


def met(server):
    ann, ben = Guest(server), Guest(server)
    return ann, ben, beat(ann, ben)


def test_a_guest_challenges_a_past_opponent_and_only_they_can_sit_down(any_server):
    ann, ben, old = met(any_server)
    table = challenge(ann, table=old).json()["id"]
    assert (waiting(ann), waiting(ben)) == ([], [table])
    assert ben.get("/summons").json()["challenges"][0]["table"] == table
    assert f'href="/t/{table}"' in ben.get("/").text
    stranger = Guest(any_server)
    assert refusal(stranger.sit(table)) == (409, "table-full")
    assert refusal(challenge(stranger, table=old)) == (409, "not-allowed")
    assert refusal(challenge(ann, table=old)) == (409, "challenge-waits")
    assert ben.look(table)["challenge"] == {"to_you": True}
    assert ben.sit(table).json()["status"] == "playing"
    assert waiting(ben) == []


def test_the_running_score_counts_every_game_between_the_two(server):
    ann, ben, _ = met(server)
    beat(ann, ben, "cards")
    beat(ann, Guest(server))
    ben.post(f"/api/tables/{seated(ann, ben)}/abort")
    last = beat(ben, ann)
    assert "2 wins · 0 draws · 1 loss" in ann.get("/people").text
    assert "1 win · 0 draws · 2 losses" in ben.get(f"/games/cards?met={last}").text
    scores = [one.get("between") for one in ann.get(f"/t/{last}/players").json()]
    assert [one for one in scores if one] == [{"win": 2, "loss": 1}]
    assert "between" not in Guest(server).get(f"/t/{last}/players").text


def test_a_declined_challenge_closes_and_gives_the_stake_back(server):
    ann, ben = account(server), account(server)
    before = exported(ann)["chips"]
    table = challenge(ann, {"stake": 30, "rated": True}, name=ben.name.upper()).json()["id"]
    assert exported(ann)["chips"] == before - 30
    assert refusal(ann.post(f"/api/tables/{table}/decline-challenge")) == (409, "not-allowed")
    for _ in range(2):
        declined = ben.post(f"/api/tables/{table}/decline-challenge").json()
    assert declined["outcome"] == {"winner": None, "reason": "declined"}
    assert (exported(ann)["chips"], waiting(ben)) == (before, [])
    assert records.read(ann.get(f"/api/tables/{table}/record").text)[0].outcome.reason == "aborted"


def test_a_block_declines_lasts_through_a_sign_in_and_can_be_lifted(any_server):
    ann, ben, old = met(any_server)
    table = challenge(ann, table=old).json()["id"]
    ben.post("/people/block", json={"table": table}).raise_for_status()
    assert ann.look(table)["outcome"]["reason"] == "declined"
    assert refusal(challenge(ann, table=old)) == (409, "not-allowed")
    name = account(any_server).name
    sign_in(ann, name, bring=True)
    assert refusal(challenge(ann, table=old)) == (409, "not-allowed")
    assert exported(ben)["blocked"] == [name]
    ben.post("/people/unblock", json={"table": table})
    assert challenge(ann, table=old).is_success


def test_a_challenge_follows_a_guest_who_signs_in(server):
    ann, ben, old = met(server)
    table = challenge(ann, table=old).json()["id"]
    sign_in(ben, account(server).name, bring=True)
    assert waiting(ben) == [table]
    assert ben.sit(table).is_success


def test_what_cannot_be_a_challenge_is_refused_with_its_cause(server):
    ann, guest = account(server), Guest(server)
    old = beat(ann, guest)
    for answer, cause in (
        (challenge(ann, name=ann.name), "challenge yourself"),
        (challenge(ann, name="Nobody At All"), "no player of that name"),
        (challenge(ann, {"rated": True}, table=old), "need an account"),
        (challenge(ann, {"listed": True}, table=old), "is not listed"),
        (challenge(ann, {"opponent": "level1"}, table=old), "for a friend"),
        (challenge(ann, table=ann.open(opponent="screen")), "nobody to challenge"),
    ):
        assert cause in answer.json()["detail"]
    guest.post("/account/delete", json={})
    assert "no longer play" in challenge(ann, table=old).json()["detail"]
