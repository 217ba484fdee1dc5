"""The ladder, and the API of bots and ratings."""

import json
import random
import sys
from collections import Counter
from contextlib import ExitStack, closing

import pytest
from websockets.exceptions import ConnectionClosed

import paperpitch
from paperpitch import records
from paperpitch.server.services.players import ladder, ratings
from paperpitch.server.services.players.online_bots import OnlineBot as Entrant
from paperpitch.server.store.players import Person
from tests.online_bots import OnlineBot
from tests.server.services.players.people import account, bot_socket, bot_token, fresh, refusal
from tests.serving import PATIENCE, Guest, Server, eventually

IN_LADDER = "?game=bounce&ladder=true"


def standings(server):
    rows = Guest(server).get("/api/ratings/bounce?bots=true").raise_for_status().json()
    return {row["name"]: row for row in rows}


def next_tables(socket):
    while not (tables := json.loads(socket.recv(PATIENCE))["tables"]):
        pass
    return tables


def as_bot(server, token):
    return Guest(server, headers={"Authorization": f"Bearer {token}"})


def test_two_bots_left_alone_through_a_restart_are_rated_in_order_among_the_anchors(tmp_path):
    with Server(tmp_path, "--limit", "ladder-games=off") as server, ExitStack() as stack:
        anchors, bots = standings(server), {}
        for side in ("random", "level3"):
            (tmp_path / side).mkdir()
            bots[side] = bot = OnlineBot(server, tmp_path / side)
            bot.line.url = server.url
            stack.enter_context(closing(bot.line))
            stack.enter_context(bot.connected(side, "--game=bounce", "--ladder"))

        def all_have_played(games):
            rows = standings(server)
            return all(rows.get(bot.name, {"games": 0})["games"] >= games for bot in bots.values())

        eventually(lambda: all_have_played(3))
        server.kill()
        server.start()
        eventually(lambda: all_have_played(16))
        rows = standings(server)
        weak, strong = (rows[bot.name] for bot in bots.values())
        assert weak["rating"] < rows["level1"]["rating"]
        assert max(weak["rating"] + 200, rows["level1"]["rating"]) < strong["rating"]
        assert max(weak["deviation"], strong["deviation"]) < 250
        assert {name: rows[name] for name in anchors} == anchors
        page = Guest(server).get("/ladder").text
        assert all(f"/players/{bot.name}" in page for bot in bots.values())
        assert "/t/" in Guest(server).get(f"/players/{bots['random'].name}").text
    assert "Traceback" not in server.output, server.output


def test_a_ladder_game_is_rated_and_keeps_nobody_from_challenging_the_bot(any_server):
    name = fresh("Bot")
    token = bot_token(account(any_server), name)
    robot, person = as_bot(any_server, token), Guest(any_server)
    with bot_socket(any_server, token, IN_LADDER) as socket:
        (table,) = next_tables(socket)
        assert table["ladder"]
        (listed,) = [bot for bot in person.get("/api/bots").json() if bot["name"] == name]
        assert listed == {
            "name": name,
            "games": ["bounce"],
            "busy": False,
            "ladder": True,
            "ratings": {},
        }
        assert f"/t/{table['id']}" in person.get("/ladder").text
        assert "</span> against" in " ".join(person.get("/ladder").text.split())
        challenged = person.post("/api/bots/challenges", json={"bot": name, "game": "bounce"})
        assert challenged.json()["status"] == "playing"
        path = f"/api/tables/{table['id']}"
        assert refusal(robot.post(f"{path}/takeback")) == (409, "not-allowed")
        robot.post(f"{path}/resign").raise_for_status()
        assert refusal(robot.post(f"{path}/rematch")) == (409, "not-allowed")
        row = standings(any_server)[name]
        assert (row["games"], row["anchor"], row["provisional"]) == (1, False, True)
        assert row["rating"] < 1500
        # While it plays a person, it gets no other game.
        while [one["id"] for one in next_tables(socket)] != [challenged.json()["id"]]:
            pass
        person.post(f"/api/tables/{challenged.json()['id']}/abort").raise_for_status()
        while not (tables := next_tables(socket))[0]["ladder"]:
            pass
    robot.post(f"/api/tables/{tables[0]['id']}/resign").raise_for_status()


def test_a_bot_that_stays_away_has_its_game_called_off_and_one_that_leaves_loses(tmp_path):
    hasty = (
        "from paperpitch.server.services.players import ladder; from paperpitch.cli import main;"
        "ladder._ARRIVAL_SECONDS = 3; ladder.TERMS = ladder.TERMS._replace(clock='5s/move'); main()"
    )
    flags = "--limit", "ladder-games=2"
    with Server(tmp_path, *flags, program=(sys.executable, "-c", hasty)) as server:
        token = bot_token(account(server), "Robot")
        robot, watcher = as_bot(server, token), Guest(server)
        with bot_socket(server, token, "?game=longline&ladder=true") as socket:
            (first,) = next_tables(socket)
            while (second := next_tables(socket)[0]["id"]) == first["id"]:
                pass
            assert watcher.look(first["id"])["outcome"] == {"winner": None, "reason": "aborted"}
            seat = robot.look(second)["seat"]
            eventually(lambda: robot.look(second)["to_move"] == [seat])
            (record,) = records.read(robot.get(f"/api/tables/{second}/record").text)
            robot.move(second, paperpitch.bot("longline", "greedy").choose(record.final))
            outcome = eventually(lambda: watcher.look(second)["outcome"])
            assert outcome == {"winner": 1 - seat, "reason": "time"}
            # The host allows no third game.
            assert "/t/" not in watcher.get("/ladder?game=longline").text
        (row,) = [
            one for one in watcher.get("/api/ratings/longline?bots=true").json() if one["games"]
        ]
        assert (row["name"], row["games"]) == ("Robot", 1)


def test_a_host_can_close_the_ladder(tmp_path):
    with Server(tmp_path / "closed", "--limit", "ladder-tables=0") as server:
        token = bot_token(account(server), "Robot")
        with (
            bot_socket(server, token, IN_LADDER) as socket,
            pytest.raises(ConnectionClosed) as closed,
        ):
            socket.recv(PATIENCE)
        assert (closed.value.rcvd.code, closed.value.rcvd.reason) == (
            4403,
            "the host has closed the ladder",
        )
        assert "closed the ladder" in Guest(server).get("/ladder").text


def test_opponents_are_near_in_rating_and_never_of_the_same_owner():
    def entrant(name, owner):
        return Entrant(Person(name, name, "bot"), ["bounce"], 1, 0, owner, True)

    free = [entrant("a1", "ann"), entrant("a2", "ann"), entrant("b1", "bob")]
    top, rng = ratings.anchors("bounce")["level4"].rating, random.Random(0)
    rated = {(one.person.id, "bounce"): top for one in free}
    met = Counter(frozenset(ladder.drawn_fixture(free, rated, rng).seats) for _ in range(600))
    assert met[frozenset({"a1", "a2"})] == 0
    assert (
        met[frozenset({"a1", "b1"})]
        > met[frozenset({"a1", "level4"})]
        > 10 * met[frozenset({"a1", "level1"})]
    )
    assert ladder.drawn_fixture([], {}, rng) is None
