import asyncio
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.exceptions import ConnectionClosed

from paperpitch.server.services.arcade import Arcade
from paperpitch.server.services.players import ratings
from paperpitch.server.services.players.names import Name
from paperpitch.server.services.players.pairing import LAPSE_SECONDS, SeekTerms
from paperpitch.server.store.players import Person
from tests.server.services.players.people import (
    PASSWORD,
    account,
    bot_socket,
    bot_token,
    exported,
    fresh,
    opening,
    refusal,
)
from tests.serving import Guest, eventually, next_frame


def section(guest, name):
    page = guest.get("/lobby/notices").raise_for_status().text
    return re.search(f'<section id="{name}".*?</section>', page, re.DOTALL)[0]


def seek(guest, **pool):
    return guest.post("/lobby/seek", json={"game": "bounce", **pool}).raise_for_status().json()


def renew(guest):
    return guest.post("/lobby/seek/renew").raise_for_status().json()


def test_a_listed_table_is_open_then_live_then_gone_and_a_private_one_is_never_shown(any_server):
    ann, bob, visitor = (Guest(any_server) for _ in range(3))
    private, listed = ann.open(), opening(ann, listed=True).json()["id"]
    assert listed in section(visitor, "waiting")
    assert listed not in section(ann, "waiting")
    assert private in section(ann, "running")
    bob.sit(listed)
    bob.sit(private)
    assert listed not in section(visitor, "waiting")
    assert listed in section(visitor, "live")
    assert private not in visitor.get("/lobby").text
    turns = sum(section(player, "running").count("Your turn") for player in (ann, bob))
    assert turns == 2
    ann.post(f"/api/tables/{listed}/resign")
    assert listed not in visitor.get("/lobby").text + ann.get("/lobby").text


def test_two_who_seek_the_same_game_get_one_table(any_server):
    ann, bob, other = (Guest(any_server) for _ in range(3))
    assert seek(ann, clock="9+1") == seek(ann, clock="9+1") == {"seeking": True, "table": None}
    assert "9+1" in section(bob, "waiting")
    assert seek(other, clock="9+2")["seeking"]
    table = seek(bob, clock="9+1")["table"]
    assert renew(ann)["table"] == renew(bob)["table"] == table
    assert {ann.look(table)["seat"], bob.look(table)["seat"]} == {0, 1}
    assert ann.look(table)["terms"]["clock"] == "9+1"
    other.post("/lobby/seek/cancel")
    assert renew(other) == {"seeking": False, "table": None}
    for pool in ({"game": "chess"}, {"clock": "\0"}, {"rated": True}):
        assert other.post("/lobby/seek", json={"game": "bounce", **pool}).is_client_error


def test_a_crowd_on_two_servers_is_paired_off_with_nobody_twice(cluster):
    def wait_for_table(guest):
        seek(guest, game="cards", clock="9+3")
        return eventually(lambda: renew(guest)["table"])

    guests = [Guest(cluster[number % 2]) for number in range(12)]
    with ThreadPoolExecutor(len(guests)) as threads:
        tables = list(threads.map(wait_for_table, guests))
    assert all(tables.count(table) == 2 for table in tables)
    assert [[game["table"] for game in exported(guest)["games"]] for guest in guests] == [
        [table] for table in tables
    ]


def test_a_seek_lapses_and_a_wide_rating_gap_takes_a_wait(engine):
    async def run():
        arcade, now = Arcade(engine), 2e9
        pairing, pool = arcade.players.pairing, SeekTerms("bounce", "5+3", True)
        strong, weak = (Person(name, name, "account") for name in ("strong", "weak"))
        for person in (strong, weak):
            await arcade.players.accounts.sign_up(person.id, Name(person.id), PASSWORD)
        await arcade.database.transact(  # 1662 and 1338
            lambda connection: ratings.rate(connection, "bounce", ["strong", "weak"], 0, now)
        )
        await pairing.seek(strong, pool, now)
        assert (await pairing.seek(weak, pool, now + 4)).seeking
        assert (await pairing.renew("weak", now + LAPSE_SECONDS + 1)).seeking
        table = (await pairing.renew("strong", now + LAPSE_SECONDS + 2)).table
        assert (await arcade.cache.table(table)).terms[:2] == ("5+3", True)
        await arcade.log.close()

    asyncio.run(run())


def test_a_bot_is_challenged_while_it_is_connected(any_server):
    owner, ann, name = account(any_server), account(any_server), fresh("Robot")
    token = bot_token(owner, name)
    robot = Guest(any_server, headers={"Authorization": f"Bearer {token}"})

    def challenge(guest, game="cards", **terms):
        return guest.post("/api/bots/challenges", json={"bot": name, "game": game, **terms})

    assert robot.get("/api/me").json() == {"name": name, "kind": "bot"}
    assert refusal(challenge(ann)) == (409, "bot-away")
    with bot_socket(any_server, token, "?game=cards") as socket:
        assert next_frame(socket, "tables")["tables"] == []
        assert re.search(f"{name}</bdi></a> <span class=.badge bot", section(ann, "bots"))
        assert refusal(challenge(ann, "bounce")) == (409, "bot-away")
        assert refusal(challenge(owner, rated=True)) == (409, "not-allowed")
        with ThreadPoolExecutor(4) as threads:
            answers = list(threads.map(lambda _: challenge(ann, rated=True), range(4)))
        assert sorted(map(refusal, answers)) == [(200, None)] + [(409, "bot-busy")] * 3
        (table,) = (answer.json()["id"] for answer in answers if answer.is_success)
        running = eventually(lambda: next_frame(socket, "tables")["tables"])
        assert running == [{"id": table, "game": "cards", "ladder": False}]
        robot.post(f"/api/tables/{table}/resign").raise_for_status()
        eventually(lambda: next_frame(socket, "tables")["tables"] == [])
    eventually(lambda: name not in section(ann, "bots"))
    assert f"{name} (bot)" in ann.get(f"/api/tables/{table}/record").text
    assert name not in ann.get("/leaderboard?game=cards").text
    assert name in ann.get("/ladder?game=cards").text
    assert refusal(opening(robot, stake=10)) == (403, "needs-account")
    assert not robot.cookies


def test_only_its_owner_replaces_a_bots_token(server):
    owner, bot = account(server), {"name": fresh("Robot")}
    old = bot_token(owner, bot["name"])
    assert refusal(Guest(server).post("/account/bots", json=bot)) == (403, "needs-account")
    for action in ("token", "delete"):
        assert account(server).post(f"/account/bots/{action}", json=bot).status_code == 404
    with bot_socket(server, old) as socket:
        new = owner.post("/account/bots/token", json=bot).json()["token"]
        with pytest.raises(ConnectionClosed, match="4401"):
            next_frame(socket, "nothing")
    for token, status in [
        (old, 401),
        (new, 200),
        ("x", 401),
        (owner.cookies["paperpitch_guest"], 401),
    ]:
        answer = Guest(server).get("/api/me", headers={"Authorization": f"Bearer {token}"})
        assert answer.status_code == status
    for query in ("?game=chess", "?tables=0", "?tables=17"):
        with (
            bot_socket(server, new, query) as socket,
            pytest.raises(ConnectionClosed, match="4422"),
        ):
            socket.recv()
