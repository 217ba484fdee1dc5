"""Terms, offers and chat, over HTTP and the socket."""

import json

import pytest

from paperpitch import records
from tests.server.services.players.people import account, fresh
from tests.server.threaded import ThreadedServer
from tests.serving import Guest, eventually, next_frame, seated_pair

MARKUP = '</script><b x="1">{a}</b> &amp; %s'


def act(guest, table, action, **fields):
    return guest.post(f"/api/tables/{table}/{action}", json=fields)


def ask(socket, kind, **fields):
    socket.send(json.dumps({"type": kind, **fields}))
    return next_frame(socket, "ack", "refused")


def heard(guest, table):
    return [line["text"] for line in guest.get(f"/api/tables/{table}/chat").json()["lines"]]


def test_a_tables_id_has_over_64_bits_and_none_follows_from_the_last(server):
    host = Guest(server)
    ids = [host.open() for _ in range(20)]
    places = [set(signs) for signs in zip(*ids, strict=True)]
    assert min(map(len, places)) > 5
    assert len(set().union(*places)) ** len(places) > 2**64


def test_a_table_is_free_private_and_has_two_minutes_a_move_by_default(server):
    table, (blue, red) = seated_pair(server)
    seen, time = blue.look(table), blue.get(f"/api/tables/{table}/time").json()
    terms = {"clock": "120s/move", "rated": False, "stake": 0, "listed": False, "event": None}
    assert seen["terms"] == terms
    assert seen["clocks"] == {"left": [120, 120], "since": time["since"], "running": [0]}
    assert time["now"] >= time["since"]
    assert act(red, table, "claim").json()["error"] == "not-late"


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        ({"clock": "5 + 3"}, "minutes plus increment"),
        ({"clock": 120}, "clock"),
        ({"stake": -1}, "stake"),
        ({"stake": 10**30}, "stake"),
        ({"event": "cup"}, "event"),
        ({"rated": True, "opponent": "level1"}, "two people"),
        ({"stake": 5, "opponent": "screen"}, "two people"),
    ],
)
def test_bad_terms_are_refused_with_their_cause(server, terms, cause):
    answer = Guest(server).post("/api/tables", json={"game": "bounce", **terms})
    assert (answer.status_code, cause in answer.json()["detail"]) == (422, True)


def test_a_takeback_reaches_the_socket_and_leaves_the_record(any_server):
    table, (blue, red) = seated_pair(any_server)
    for player, move in ((blue, "0"), (red, "2"), (blue, "4")):
        player.move(table, move).raise_for_status()
    assert act(blue, table, "takeback").json()["offers"] == {"takeback": 0}
    with red.socket(table) as socket:
        assert ask(socket, "takeback", number=1) == ask(socket, "takeback", number=1)
    event = red.get(f"/api/tables/{table}/events/7").json()
    assert (event["kind"], event["steps"], event["moves"]) == ("taken-back", 2, [])
    assert (event["table"]["next_number"], event["table"]["offers"]) == (2, {})
    assert blue.move(table, "4", number=1).json()["seq"] == 5
    assert blue.move(table, "0", number=2).status_code == 409
    blue.move(table, "0", number=3).raise_for_status()
    (record,) = records.read(red.get(f"/api/tables/{table}/record").text)
    assert [move.text for move in record.moves] == ["0", "2", "0"]


def test_a_draw_and_a_rematch_can_be_declined_and_a_spectator_has_no_say(server):
    table, (blue, red) = seated_pair(server)
    act(blue, table, "draw")
    for action in ("draw", "takeback", "claim", "abort"):
        assert act(Guest(server), table, action).status_code == 403
    assert act(Guest(server), table, "decline", offer="draw").status_code == 403
    assert act(red, table, "decline", offer="draw").json()["offers"] == {}
    act(red, table, "draw")
    assert act(blue, table, "draw").json()["outcome"] == {"winner": None, "reason": "agreed"}
    act(blue, table, "rematch")
    assert act(red, table, "decline", offer="rematch").json()["offers"] == {}
    assert act(red, table, "rematch").json()["rematch"] is None


def test_an_offer_of_a_rematch_goes_when_its_maker_leaves(server):
    table, (blue, red) = seated_pair(server)
    act(blue, table, "resign")
    with blue.socket(table) as staying:
        next_frame(staying, "heartbeat")
        with blue.socket(table) as second_tab, red.socket(table) as theirs:
            act(blue, table, "rematch")
            next_frame(second_tab, "heartbeat")
            next_frame(theirs, "heartbeat")
            while next_frame(staying, "heartbeat")["present"] != [True, True]:
                pass
        while next_frame(staying, "heartbeat")["present"] != [True, False]:
            pass
        assert blue.look(table)["offers"] == {"rematch": 0}
    eventually(lambda: red.look(table)["offers"] == {})
    assert act(red, table, "rematch").json()["rematch"] is None


def test_a_closed_table_seats_nobody_and_still_has_a_page_and_a_record(server):
    host = Guest(server)
    table = host.open()
    assert act(host, table, "abort").json()["outcome"] == {"winner": None, "reason": "aborted"}
    assert Guest(server).sit(table).json()["error"] == "game-over"
    assert act(host, table, "rematch").status_code == 403
    assert host.get(f"/t/{table}").is_success
    assert records.read(host.get(f"/api/tables/{table}/record").text)[0].outcome.reason == "aborted"


@pytest.mark.parametrize("form", ["paperpitch", "playok"])
def test_a_name_is_whole_in_a_record_whatever_its_signs(server, form):
    name = fresh('"]\\<b>{ż}')
    host = account(server, name)
    table = host.open(opponent="level1")
    seat = host.look(table)["seat"]
    (record,) = records.read(host.get(f"/api/tables/{table}/record?format={form}").text)
    assert (record.tags[f"Seat{seat}"], record.tags[f"Seat{1 - seat}"]) == (name, "level1")


def test_players_and_spectators_never_hear_each_other(any_server):
    table, (blue, red) = seated_pair(any_server)
    fan, other_fan = Guest(any_server), Guest(any_server)
    for guest in (fan, other_fan):
        guest.get(f"/t/{table}")
    with red.socket(table) as player, other_fan.socket(table) as spectator:
        for socket in (player, spectator):
            next_frame(socket, "heartbeat")
        for guest, text in ((fan, "go left"), (blue, MARKUP), (fan, "no, right")):
            act(guest, table, "chat", text=text).raise_for_status()
        line = next_frame(player, "said")["line"]
        assert (line["text"], line["seat"], line["yours"]) == (MARKUP, 0, False)
        said = [next_frame(spectator, "said")["line"]["text"] for _ in range(2)]
        assert said == ["go left", "no, right"]
    act(red, table, "resign")
    assert (heard(red, table), heard(Guest(any_server), table)) == ([MARKUP], said)
    for path in (f"/t/{table}", f"/api/tables/{table}/record"):
        assert "&amp; %s" not in red.get(path).text
    assert blue.look(table)["seq"] == 3
    export = blue.get("/account/export")
    assert export.headers["Content-Type"] == "application/json"
    assert [line["text"] for line in export.json()["chat"]] == [MARKUP]


def test_a_line_sent_again_with_its_key_is_said_once(any_server):
    table, (blue, red) = seated_pair(any_server)
    with blue.socket(table) as socket:
        assert ask(socket, "say", text=" hi\n you", key="1") == ask(
            socket, "say", text="x", key="1"
        )
    act(red, table, "chat", text="hello", key="1")
    assert heard(red, table) == ["hi you", "hello"]


def test_a_bad_line_is_refused_and_the_longest_is_kept_whole(any_server):
    table, (blue, _) = seated_pair(any_server)
    for text in ("", " \n", "x" * 301, "a\0b", "\ud800", 5):
        body, headers = json.dumps({"text": text}), {"Content-Type": "application/json"}
        answer = blue.post(f"/api/tables/{table}/chat", content=body, headers=headers)
        assert answer.status_code == 422
    act(blue, table, "chat", text="⚽" * 300)
    assert heard(blue, table) == ["⚽" * 300]


def test_chat_that_the_host_has_switched_off_is_refused_and_not_shown(tmp_path):
    with ThreadedServer(tmp_path, "--no-chat") as server:
        table, (blue, _) = seated_pair(server)
        assert act(blue, table, "chat", text="hi").json()["error"] == "switched-off"
        assert blue.get(f"/api/tables/{table}/chat").status_code == 403
        with blue.socket(table) as socket:
            assert ask(socket, "say", text="hi")["error"] == "switched-off"
        assert 'id="chat"' not in blue.get(f"/t/{table}").text
