import json

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.serving import Guest, next_frame, seated_pair

MOVES = ["5", "0", "2", "1", "2"]


def test_a_move_is_acknowledged_and_reaches_everyone_with_their_own_view(server):
    table, (blue, red) = seated_pair(server)
    with blue.socket(table) as mover, red.socket(table, 2) as other:
        mover.send(json.dumps({"type": "move", "move": "1", "number": 0, "id": 7}))
        assert next_frame(mover, "ack") == {
            "type": "ack",
            "id": 7,
            "seat": 0,
            "number": 0,
            "seq": 3,
        }
        event = next_frame(other, "event")
    assert event["moves"] == [{"seat": 0, "text": "1", "turn": 1, "animation": None}]
    assert (event["seq"], event["table"]["seat"], event["table"]["to_move"]) == (3, 1, [1])


def test_a_socket_resumes_after_any_event_with_what_it_would_have_been_sent(server):
    table, guests = seated_pair(server)
    with guests[1].socket(table, 0) as socket:
        next_frame(socket, "heartbeat")
        live = []
        for move in MOVES:
            guests[guests[0].look(table)["to_move"][0]].move(table, move).raise_for_status()
            live.append(next_frame(socket, "event"))
    for seen, event in enumerate(live):
        with guests[1].socket(table, after=event["seq"] - 1) as socket:
            assert [next_frame(socket, "event") for _ in live[seen:]] == live[seen:]
            assert next_frame(socket, "event", "heartbeat")["seq"] == live[-1]["seq"]
        assert guests[1].get(f"/api/tables/{table}/events/{event['seq']}").json() == event


def test_a_seat_is_present_until_its_last_window_closes(server):
    table, (blue, red) = seated_pair(server)
    with red.socket(table) as watching:

        def hears(present):
            while next_frame(watching, "heartbeat")["present"] != present:
                pass

        with blue.socket(table) as first:
            hears([True, True])
            with blue.socket(table) as second:
                next_frame(second, "heartbeat")
            with red.socket(table) as fresh:
                assert next_frame(fresh, "heartbeat")["present"] == [True, True]
            first.close()
            hears([False, True])


def test_bad_commands_are_answered_and_the_socket_lives_on(server):
    table, (blue, _) = seated_pair(server)
    commands = [
        ("{", "malformed"),
        ("[1]", "malformed"),
        (b"\xff", "malformed"),
        ('{"type": "dance", "id": 1}', "malformed"),
        ('{"type": "move", "move": "0", "id": 2}', "malformed"),
        ('{"type": "move", "move": "9", "number": 0}', "illegal-move"),
        ('{"type": "rematch"}', "not-over"),
    ]
    with blue.socket(table) as socket:
        for command, code in commands:
            socket.send(command)
            assert next_frame(socket, "ack", "refused")["error"] == code
        socket.send('{"type": "resign", "id": 3}')
        assert next_frame(socket, "ack", "refused") == {"type": "ack", "id": 3, "seq": 3}


def test_a_spectator_cannot_move(server):
    table, _ = seated_pair(server)
    with Guest(server).socket(table) as socket:
        socket.send('{"type": "move", "move": "0", "number": 0}')
        assert next_frame(socket, "ack", "refused")["error"] == "not-seated"


def test_an_unknown_table_or_an_oversized_message_closes_the_socket(server):
    table, (blue, _) = seated_pair(server)
    with blue.socket("nosuchtable") as socket, pytest.raises(ConnectionClosed, match="4404"):
        next_frame(socket, "event")
    with blue.socket(table) as socket:
        socket.send("0" * 20_000)
        with pytest.raises(ConnectionClosed):
            next_frame(socket, "refused")
    assert blue.move(table, "0").status_code == 200


def test_another_sites_page_gets_no_socket(server):
    table, (blue, _) = seated_pair(server)
    with pytest.raises(InvalidStatus, match="403"), blue.socket(table, origin="https://a.example"):
        pass
