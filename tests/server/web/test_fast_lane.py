"""A short move takes the fast lane and a padded one does not. Nobody should be able to tell."""

import json
import re
import sqlite3
import time
from contextlib import closing

from tests.serving import Guest, Server, next_frame

ZIGZAG = "2" * 9 + "0" + "6" * 18 + "0" + "2" * 18 + "0" + "6" * 18


def on_one_screen(server):
    guest = Guest(server)
    return guest, guest.open("bounce", {"width": 20, "height": 30}, "screen")


def zigzag_move(count):
    move = {"type": "move", "move": ZIGZAG[count], "seat": count % 2, "number": count // 2}
    return json.dumps({**move, "id": count})


def test_both_ways_give_the_same_answers_and_events(server):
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

    def heard(padding):
        guest, table = on_one_screen(server)
        frames = []
        with guest.socket(table) as socket:
            next_frame(socket, "heartbeat")
            for command in commands:
                socket.send(json.dumps({"type": "move", **command}) + padding)
                frames.append(next_frame(socket, "ack", "refused", "event"))
                if frames[-1]["type"] == "event":
                    frames.append(next_frame(socket, "ack", "refused", "event"))
        return json.loads(re.sub(rf'"{table}"|(?<="since": )[\d.]+', "null", json.dumps(frames)))

    short = heard("")
    assert short == heard(" " * 200)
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
        Server(tmp_path / "one") as one,
        Server(tmp_path / "other", database=one.database) as other,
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
    with Server(tmp_path, "--limit", "messages=50") as server:
        guest, table = on_one_screen(server)
        began = time.monotonic()
        with guest.socket(table) as socket:
            for count in range(51):
                socket.send(zigzag_move(count))
                assert next_frame(socket, "ack", "refused")["seq"] == count + 2
        assert time.monotonic() - began > 0.99
