"""Our transport takes short commands, and uvicorn takes the rest. Nobody should be able to tell."""

import json
import re
import sqlite3
import time
from contextlib import closing

import pytest

from paperpitch.server.services.tables.cache import TableCache
from paperpitch.server.web.sockets.answering import Answerer
from tests.server.threaded import ThreadedServer
from tests.server.web.in_process import arcade_client
from tests.serving import Guest, next_frame

ZIGZAG = "2" * 9 + "0" + "6" * 18 + "0" + "2" * 18 + "0" + "6" * 18


def on_one_screen(server):
    guest = Guest(server)
    return guest, guest.open("bounce", {"width": 20, "height": 30}, "screen")


def zigzag_move(count):
    move = {"type": "move", "move": ZIGZAG[count], "seat": count % 2, "number": count // 2}
    return json.dumps({**move, "id": count})


@pytest.fixture
def intercepted(monkeypatch):
    """The messages that were taken straight from the wire."""
    texts, intercept = [], Answerer.intercept

    def noting(self, wire, budget, text):
        texts.append(text)
        return intercept(self, wire, budget, text)

    monkeypatch.setattr(Answerer, "intercept", noting)
    return texts


def test_a_plain_move_is_taken_from_the_wire_and_needs_no_task(server, intercepted, monkeypatch):
    guest, table = on_one_screen(server)
    with guest.socket(table) as socket:
        next_frame(socket, "heartbeat")
        socket.send(zigzag_move(0))
        next_frame(socket, "ack")
        monkeypatch.delattr(TableCache, "_answer")
        socket.send(zigzag_move(1))
        assert next_frame(socket, "ack", "refused")["seq"] == 3
    assert intercepted[-1].decode() == zigzag_move(1)


def test_a_socket_works_under_another_asgi_server(tmp_path):
    with arcade_client(tmp_path) as client:
        table = client.post("/api/tables", json={"game": "bounce", "opponent": "screen"}).json()
        with client.websocket_connect(f"/api/tables/{table['id']}/socket?after=1") as socket:
            assert socket.receive_json()["type"] == "heartbeat"
            socket.send_text(zigzag_move(0))
            while (frame := socket.receive_json())["type"] != "ack":
                pass
    assert frame == {"type": "ack", "seat": 0, "number": 0, "seq": 2, "id": 0}


def test_every_way_gives_the_same_answers_and_events(server, tmp_path, intercepted):
    first = {"move": "0", "number": 0, "seat": 0}
    commands = [
        {**first, "id": "seven"},
        {**first, "colour": "red"},
        {**first, "move": "9"},
        {**first, "seat": 1},
        {**first, "number": 1},
        {**first, "id": 2**63 - 1},
        first,
        {**first, "move": "1"},
        {"move": "1", "number": 0, "seat": 1},
    ]

    def heard(server, padding):
        guest, table = on_one_screen(server)
        frames, answered = [], 0
        with guest.socket(table) as socket:
            next_frame(socket, "heartbeat")
            for command in commands:
                socket.send(json.dumps({"type": "move", **command}) + padding)
                while not frames or frames[-1]["type"] == "event" or len(frames) == answered:
                    frames.append(next_frame(socket, "ack", "refused", "event"))
                answered = len(frames)
        return json.loads(re.sub(rf'"{table}"|(?<="since": )[\d.]+', "null", json.dumps(frames)))

    padded = heard(server, " " * 200)
    with ThreadedServer(tmp_path, "--no-fast-sockets") as plain:
        standard = heard(plain, "")
    assert intercepted == []
    short = heard(server, "")
    assert intercepted
    assert short == padded
    # An event and its ack may come in either order.
    assert sorted(map(json.dumps, short)) == sorted(map(json.dumps, standard))
    kinds = ["refused"] * 5 + ["event", "ack", "ack", "refused", "event", "ack"]
    assert [frame["type"] for frame in short] == kinds


def test_commands_wait_behind_a_move_that_waits_for_the_disk(server):
    guest, table = on_one_screen(server)
    with guest.socket(table) as socket, closing(sqlite3.connect(server.database, 60)) as other:
        next_frame(socket, "heartbeat")
        other.execute("BEGIN IMMEDIATE")
        for text in (zigzag_move(0), '{"type": "time", "id": -1}', *map(zigzag_move, (1, 2))):
            socket.send(text)
            time.sleep(0.05)
        other.rollback()
        answers = [next_frame(socket, "ack", "refused") for _ in range(4)]
    assert [(a["type"], a["id"], a["seq"]) for a in answers] == [
        ("ack", 0, 2),
        ("ack", -1, 2),
        ("ack", 1, 3),
        ("ack", 2, 4),
    ]


def test_a_move_that_another_process_forestalled_is_judged_again(tmp_path):
    with (
        ThreadedServer(tmp_path / "one") as one,
        ThreadedServer(tmp_path / "other", database=one.database) as other,
    ):
        guest, table = on_one_screen(one)
        with guest.socket(table) as socket:
            next_frame(socket, "heartbeat")
            guest.at(other).move(table, ZIGZAG[0], 0, 0).raise_for_status()
            socket.send(zigzag_move(0))
            assert next_frame(socket, "ack", "refused")["seq"] == 2
            guest.at(other).move(table, "0", 0, 1).raise_for_status()
            socket.send(zigzag_move(1))
            assert next_frame(socket, "ack", "refused")["type"] == "refused"
        assert guest.look(table)["seq"] == 3


def test_moves_count_towards_a_sockets_limit(tmp_path):
    with ThreadedServer(tmp_path, "--limit", "messages=50") as server:
        guest, table = on_one_screen(server)
        began = time.monotonic()
        with guest.socket(table) as socket:
            for count in range(51):
                socket.send(zigzag_move(count))
                assert next_frame(socket, "ack", "refused")["seq"] == count + 2
        assert time.monotonic() - began > 0.99
