import json
import re

import pytest
from sqlalchemy import select
from websockets.exceptions import ConnectionClosed, InvalidStatus

from paperpitch.server.store import ledger
from paperpitch.server.store.database import open_database
from paperpitch.server.store.schema import metadata
from paperpitch.server.web.caller import COOKIE
from tests.server.services.players.people import (
    PASSWORD,
    account,
    beat,
    bot_token,
    exported,
    fresh,
    host,
    opening,
    refusal,
    seated,
    sign_in,
    twin,
)
from tests.server.threaded import ThreadedServer
from tests.serving import Guest, next_frame


def me(guest):
    return tuple(guest.get("/api/me").json().values())


def is_signed_out(guest):
    return refusal(guest.get("/api/me")) == (401, "signed-out")


def everything_stored(server):
    engine = open_database(str(server.database))
    with engine.connect() as connection:
        assert ledger.audit(connection) == []
        rows = [connection.execute(select(table)).all() for table in metadata.sorted_tables]
    engine.dispose()
    return repr([tuple(row) for table in rows for row in table])


def test_a_guest_adds_a_password_and_keeps_their_games_on_any_device(any_server):
    ann, bob, laptop = Guest(any_server), Guest(any_server), Guest(any_server)
    ann.post("/account/name", json={"name": "Ann"})
    assert me(ann) == ("Ann", "guest")
    won, running = beat(ann, bob), seated(ann, bob)
    as_guest = twin(any_server, ann)
    account(any_server, guest=ann)
    assert sign_in(laptop, f" {ann.name.upper()} ").is_success
    assert me(laptop) == (ann.name, "account")
    assert laptop.look(running)["seat"] == ann.look(running)["seat"] != bob.look(running)["seat"]
    games = [(game["table"], game["result"]) for game in exported(laptop)["games"]]
    assert games == [(won, "win"), (running, None)]
    assert refusal(as_guest.get(f"/api/tables/{running}")) == (401, "signed-out")
    stored = everything_stored(any_server)
    assert "$argon2id$" in stored
    assert PASSWORD not in stored
    assert laptop.cookies[COOKIE] not in stored


def test_a_name_belongs_to_one_account(any_server):
    ann, bob, guest = account(any_server), account(any_server), Guest(any_server)
    taken = {"name": ann.name.lower()}
    answer = guest.post("/account/sign-up", json={**taken, "password": PASSWORD})
    assert refusal(answer) == refusal(bob.post("/account/name", json=taken)) == (409, "name-taken")
    assert me(guest) == (None, "guest")
    assert ann.post("/account/name", json=taken).is_success
    again = ann.post("/account/sign-up", json={"name": fresh(), "password": PASSWORD})
    assert refusal(again) == (409, "signed-in")


def test_a_short_or_wrong_password_is_refused(server):
    ann, other = account(server), Guest(server)
    short = other.post("/account/sign-up", json={"name": fresh(), "password": "1234567"})
    assert refusal(short) == (422, "bad-password")
    assert refusal(sign_in(other, fresh())) == (403, "no-player")
    assert refusal(sign_in(other, ann.name, "guess")) == (403, "wrong-password")


def test_a_password_may_hold_anything_in_either_unicode_form(server):
    name, headers = fresh(), {"Content-Type": "application/json"}
    for form, password in (
        ("sign-up", "żółw\0\ud800 1234"),
        ("sign-in", "żo\u0301łw\0\ud800 1234"),
    ):
        body = json.dumps({"name": name, "password": password})
        assert Guest(server).post(f"/account/{form}", content=body, headers=headers).is_success


def test_signing_out_ends_one_session_and_a_new_password_ends_the_others(server):
    phone, laptop, tablet = account(server), Guest(server), Guest(server)
    sign_in(laptop, phone.name)
    sign_in(tablet, phone.name)
    copy = twin(server, laptop)
    laptop.post("/account/sign-out")
    assert [me(one)[1] for one in (laptop, tablet)] == ["guest", "account"]
    assert is_signed_out(copy)
    wrong = phone.post("/account/password", json={"password": "guess", "new": "another one"})
    assert refusal(wrong) == (403, "wrong-password")
    phone.post("/account/password", json={"password": PASSWORD, "new": "another one"})
    assert me(phone)[1] == "account"
    assert is_signed_out(tablet)
    assert not sign_in(tablet, phone.name).is_success
    assert sign_in(tablet, phone.name, "another one").is_success


def test_deletion_leaves_no_name_and_pays_the_opponent(any_server):
    ann, bob = Guest(any_server), account(any_server)
    ann.get("/")
    as_guest = twin(any_server, ann)
    account(any_server, guest=ann)
    token = bot_token(ann, bot := fresh("Robot"))
    beat(bob, ann, rated=True, listed=True)
    unbegun, begun = seated(ann, bob, stake=7), seated(ann, bob, stake=100)
    for mover in (ann, bob) if ann.look(begun)["seat"] == 0 else (bob, ann):
        mover.move(begun, "2").raise_for_status()
    opening(ann, stake=5, listed=True)
    ann.post(f"/api/tables/{begun}/chat", json={"text": f"I am {ann.name}"}).raise_for_status()
    assert refusal(ann.post("/account/delete", json={})) == (403, "wrong-password")
    assert ann.post("/account/delete", json={"password": PASSWORD}).is_success

    assert me(ann) == (None, "guest")
    assert is_signed_out(as_guest)
    assert bob.look(unbegun)["outcome"]["reason"] == "aborted"
    assert exported(bob)["chips"] == 1100
    assert "Deleted player" in bob.get("/account/games").text
    assert Guest(any_server).get("/api/me", headers={"Authorization": f"Bearer {token}"}).is_error
    assert not re.search(f"(?i){ann.name}|{bot}", everything_stored(any_server))
    assert exported(account(any_server, ann.name))["games"] == []


def test_the_host_resets_a_password(any_server):
    ann = account(any_server)
    password = host(any_server, "reset-password", ann.name.lower()).output.split()[-1]
    assert is_signed_out(ann)
    assert not sign_in(ann, ann.name).is_success
    assert sign_in(ann, ann.name, password).is_success
    assert host(any_server, "audit").output == "The ledger is sound.\n"


def test_a_ban_ends_sockets_stops_play_and_hides_the_name(server):
    ann, bob = account(server), account(server)
    robot = Guest(server, headers={"Authorization": f"Bearer {bot_token(ann, fresh())}"})
    beat(ann, bob, rated=True)
    table = seated(ann, bob)
    with ann.socket(table) as socket:
        next_frame(socket, "heartbeat")
        assert host(server, "ban", ann.name).exit_code == 0
        with pytest.raises(ConnectionClosed):
            next_frame(socket, "nothing")
    with pytest.raises(InvalidStatus, match="403"):
        ann.socket(table)
    assert refusal(opening(ann)) == refusal(opening(robot)) == (403, "banned")
    assert "has banned you" in ann.get("/account").text
    assert bob.get(f"/players/{ann.name}").status_code == 404
    for path in ("/leaderboard", "/account", f"/t/{table}/players", "/account/export"):
        assert ann.name not in bob.get(path).text
    host(server, "unban", ann.name)
    assert opening(ann).is_success
    assert ann.name in bob.get("/leaderboard").text


def test_the_host_tells_namesakes_apart_by_id(server):
    name, guests = fresh(), [Guest(server), Guest(server)]
    assert "there is no player" in host(server, "ban", name).output
    for guest in guests:
        guest.post("/account/name", json={"name": name})
    _, second = re.findall("[0-9a-f]{32}", host(server, "ban", name).output)
    assert "has no password" in host(server, "reset-password", second).output
    host(server, "ban", second)
    assert [opening(guest).status_code for guest in guests] == [200, 403]


def test_what_the_host_limits_or_switches_off_is_refused(tmp_path):
    with ThreadedServer(tmp_path, "--no-stakes", "--limit", "guesses=2") as server:
        ann = account(server)
        assert [sign_in(ann, ann.name, "guess").status_code for _ in range(3)] == [403, 403, 429]
        token = bot_token(ann, "Robot")
        for answer in (opening(ann, stake=10), ann.post("/account/top-up")):
            assert refusal(answer) == (403, "switched-off")
        assert "chips" not in ann.get("/account").text
    with ThreadedServer(tmp_path, "--school") as server:
        ann, guest = twin(server, ann), Guest(server)
        credentials = {"name": "Zed", "password": PASSWORD}
        for answer in (
            *(guest.post(f"/account/sign-{way}", json=credentials) for way in ("up", "in")),
            *map(guest.get, ("/lobby", "/lobby/notices", "/leaderboard", "/players/Robot")),
            *(guest.post(f"/lobby/seek/{way}") for way in ("renew", "cancel")),
            guest.post("/lobby/seek", json={"game": "bounce"}),
            guest.post("/api/bots/challenges", json={"game": "bounce", "bot": "Robot"}),
            guest.get("/api/me", headers={"Authorization": f"Bearer {token}"}),
            ann.post("/account/bots", json={"name": "Second"}),
            opening(guest, listed=True),
            opening(ann, rated=True),
        ):
            assert refusal(answer) == (403, "switched-off"), answer.url
        assert guest.post("/account/name", json={"name": "Zed"}).is_success
        assert not re.search("/lobby|sign-in|sign-up", guest.get("/account").text)
