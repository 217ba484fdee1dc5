"""Several server processes on one database."""

import json

from tests.backends import Redis
from tests.serving import Guest, Server, eventually, next_frame, seated_pair


def heartbeat_with(socket, **fields):
    while not fields.items() <= next_frame(socket, "heartbeat").items():
        pass


def test_players_on_two_processes_see_each_others_moves_and_presence(cluster):
    first, second = cluster
    table, (blue, red) = seated_pair(first)
    with blue.socket(table) as here:
        with red.at(second).socket(table) as there, Guest(second).socket(table):
            heartbeat_with(here, present=[True, True], spectators=1)
            heartbeat_with(there, present=[True, True], spectators=1)
            for number, (mover, move) in enumerate([(here, "0"), (there, "2"), (here, "0")]):
                mover.send(json.dumps({"type": "move", "move": move, "number": number // 2}))
                for socket in (here, there):
                    event = next_frame(socket, "event")
                    assert (event["seq"], event["moves"][0]["text"]) == (3 + number, move)
        heartbeat_with(here, present=[True, False], spectators=0)


def test_a_repeat_sent_to_another_process_is_not_played_twice(cluster):
    first, second = cluster
    table, (blue, _) = seated_pair(first)
    elsewhere = blue.at(second)
    assert elsewhere.look(table)["seq"] == 2
    receipt = blue.move(table, "0", 0).json()
    assert elsewhere.move(table, "0", 0).json() == receipt
    assert elsewhere.move(table, "1", 0).json()["error"] == "wrong-number"
    assert elsewhere.look(table)["seq"] == 3


def test_play_goes_on_without_redis_and_a_dead_processes_turn_is_taken_up(tmp_path, postgresql):
    database = postgresql.new_database()
    with (
        Redis() as redis,
        Server(tmp_path / "first", "--redis", redis.url, database=database) as first,
        Server(tmp_path / "second", "--redis", redis.url, database=database) as second,
    ):
        table, (blue, red) = seated_pair(first)
        with red.at(second).socket(table) as there:
            next_frame(there, "heartbeat")
            redis.stop()
            blue.move(table, "0").raise_for_status()
            assert next_frame(there, "event")["seq"] == 3
            assert Guest(first).open()
            eventually(lambda: "Redis cannot be reached" in second.output)
            redis.start()
            with blue.socket(table):
                heartbeat_with(there, present=[True, True])
                # Its first worker takes a second to start, so the computer has not answered.
                against = blue.open(opponent="greedy")
                if (seat := blue.look(against)["seat"]) == 0:
                    blue.move(against, "0").raise_for_status()
                first.kill()
                heartbeat_with(there, present=[False, True])
        eventually(lambda: blue.at(second).look(against)["to_move"] == [seat])
    assert "Traceback" not in first.output + second.output
