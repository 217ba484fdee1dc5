from concurrent.futures import ThreadPoolExecutor

import pytest

from paperpitch import records
from tests.server.threaded import ThreadedServer
from tests.serving import Guest, eventually, seated_pair


def refused(answer):
    return answer.status_code, answer.json()["error"]


def test_two_guests_play_a_game_and_keep_its_record(server):
    table, (blue, red) = seated_pair(server, options={"width": 4, "height": 4})
    for guest in (blue, red, blue):
        assert guest.move(table, "0").status_code == 200
    seen = red.look(table)
    assert (seen["status"], seen["seat"], seen["to_move"]) == ("over", 1, [])
    assert seen["outcome"] == {"winner": 0, "reason": "goal"}
    (record,) = records.read(Guest(server).get(f"/api/tables/{table}/record").text)
    assert (record.outcome, record.turns, record.options["width"]) == ((0, "goal"), 3, 4)


def test_a_get_never_takes_a_seat(server):
    host, preview = Guest(server), Guest(server)
    table = host.open()
    for path in (f"/t/{table}", f"/api/tables/{table}", f"/api/tables/{table}/seats"):
        preview.get(path)
        preview.head(path)
    assert host.look(table)["status"] == "waiting"
    assert Guest(server).sit(table).json()["status"] == "playing"


def test_of_many_who_sit_at_once_one_gets_the_seat_and_the_rest_watch(server):
    table = Guest(server).open()
    guests = [Guest(server) for _ in range(6)]
    with ThreadPoolExecutor(6) as pool:
        answers = list(pool.map(lambda guest: guest.sit(table), guests))
    assert sorted(answer.status_code for answer in answers) == [200] + [409] * 5
    assert sum(guest.look(table)["seat"] is None for guest in guests) == 5


def test_a_repeat_is_answered_as_before_even_where_the_same_step_is_legal_again(server):
    table, (blue, red) = seated_pair(server)
    for guest, move in ((blue, "5"), (red, "0")):
        guest.move(table, move)
    first = blue.move(table, "2", number=1)
    before = blue.look(table)
    assert before["to_move"] == [0]
    assert "2" in before["view"]["legal"]
    assert (
        blue.move(table, "2", number=1).json() == first.json() == {"seat": 0, "number": 1, "seq": 5}
    )
    assert blue.look(table) == before


def test_a_bad_move_changes_nothing_and_gets_a_clear_answer(server):
    table, (blue, red) = seated_pair(server)
    blue.move(table, "0")
    before = red.look(table)
    answers = [
        (blue.move(table, "2", 1), 409, "not-your-turn", "not your turn"),
        (blue.move(table, "2", 0), 409, "wrong-number", "number 1, not 0"),
        (red.move(table, "2", 5), 409, "wrong-number", "number 0, not 5"),
        (red.move(table, "4", 0), 422, "illegal-move", "already drawn"),
        (red.move(table, "north", 0), 422, "illegal-move", "digits from 0 to 7"),
        (red.move(table, "2", 0, seat=0), 403, "not-seated", "seat 0 is not yours"),
        (Guest(server).move(table, "2", 0), 403, "not-seated", "no seat"),
        (red.move("nosuchtable", "2", 0), 404, "no-table", "no such table"),
    ]
    for answer, status, code, cause in answers:
        assert refused(answer) == (status, code)
        assert cause in answer.json()["detail"]
    assert red.look(table) == before


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b'{"move": "2"}', "number"),
        (b'{"move": 2, "number": 0}', "move"),
        (b'{"move": "2", "number": "0"}', "number"),
        (b'{"move": "2", "number": -1}', "number"),
        (b'{"move": "2", "number": 0, "seat": 2}', "seat"),
        (b'{"move": "2", "number": 0, "result": "a goal"}', "result"),
        (b'{"move": "\\ud800", "number": 0}', "move"),
        (b'{"move": "2", ', "JSON"),
        (b"[]", "JSON object"),
        (b"", "JSON object"),
    ],
)
def test_a_malformed_move_names_its_fault(server, body, cause):
    table, (blue, _) = seated_pair(server)
    headers = {"Content-Type": "application/json"}
    answer = blue.post(f"/api/tables/{table}/moves", content=body, headers=headers)
    assert answer.status_code == 422
    assert cause in answer.json()["detail"]
    assert blue.look(table)["next_number"] == 0


def test_an_oversized_body_is_refused(server):
    table, (blue, _) = seated_pair(server)
    assert blue.move(table, "0" * 20_000).status_code == 413


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"game": "chess"}, "no game called 'chess'"),
        ({"game": "bounce", "options": {"width": 7}}, "width must be an even number"),
        ({"game": "bounce", "options": {"depth": 8}}, "no option 'depth'"),
        ({"game": "bounce", "opponent": "level9"}, "opponent must be one of friend, screen"),
    ],
)
def test_a_table_that_cannot_be_is_refused_with_the_cause(server, body, cause):
    answer = Guest(server).post("/api/tables", json=body)
    assert refused(answer) == (422, "invalid-options")
    assert cause in answer.json()["detail"]


def test_another_sites_page_cannot_write(server):
    table, (blue, _) = seated_pair(server)
    resign = f"/api/tables/{table}/resign"
    foreign = blue.post(resign, headers={"Origin": "https://elsewhere.example"})
    assert refused(foreign) == (403, "foreign-origin")
    assert blue.look(table)["status"] == "playing"
    assert blue.post(resign, headers={"Origin": server.url}).json()["status"] == "over"


def test_the_cookie_is_hidden_from_scripts_and_not_in_the_database(server):
    guest = Guest(server)
    cookie = guest.post("/api/tables", json={"game": "bounce"}).headers["set-cookie"]
    assert "HttpOnly" in cookie
    assert "SameSite=lax" in cookie
    (token,) = guest.cookies.values()
    for file in server.database.parent.glob("games.db*"):
        assert token.encode() not in file.read_bytes()


@pytest.mark.parametrize("computer", ["random", "greedy"])
def test_the_computer_plays_a_whole_game_and_accepts_a_rematch(server, computer):
    guest = Guest(server)
    table = guest.open(options={"width": 4, "height": 4}, opponent=computer)

    def at_rest():
        seen = guest.look(table)
        return seen if seen["to_move"] in ([], [seen["seat"]]) else None

    while (seen := eventually(at_rest))["status"] == "playing":
        guest.move(table, seen["view"]["legal"][0]).raise_for_status()
    again = guest.look(guest.post(f"/api/tables/{table}/rematch").json()["rematch"])
    assert again["seats"] == seen["seats"][::-1]


def test_two_servers_on_one_database_serve_the_same_table(server):
    table, (blue, red) = seated_pair(server)
    with ThreadedServer(server.database.parent / "second", database=server.database) as second:
        red.base_url = second.url
        assert red.look(table)["seq"] == 2
        blue.move(table, "0", 0).raise_for_status()
        red.move(table, "2", 0).raise_for_status()
        blue.move(table, "0", 1).raise_for_status()
        red.post(f"/api/tables/{table}/resign").raise_for_status()
        assert blue.look(table)["view"]["path"] == "0 2 0 "
        assert blue.look(table)["outcome"] == {"winner": 0, "reason": "resigned"}


def test_the_api_describes_itself(server):
    guest = Guest(server)
    assert guest.get("/healthz").status_code == 200
    page = guest.get("/docs").text
    paths = guest.get("/openapi.json").json()["paths"]
    assert "/api/tables/{id}/moves" in paths
    assert all(path in page for path in paths)
    assert "https://" not in page
