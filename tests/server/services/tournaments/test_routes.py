import json

import pytest

import paperpitch
from paperpitch import records
from tests.server.tournaments.field import Member, begun
from tests.serving import eventually

ON_AN_ENTRANT = ("let-in", "turn-away", "release", "keep", "move", "remove")


def test_clocks_end_a_round_that_idle_players_would_stall(server):
    teacher, pupils = begun(server, 4, clock="5s/move")
    for pupil in pupils:
        pupil.look(pupil.news()["your_table"])
    eventually(lambda: teacher.news()["status"] == "break")
    news = teacher.news()
    assert [game["result"] for game in news["games"]] == ["0-1", "0-1"]
    assert [row["points"] for row in news["standings"]] == [1, 1, 0, 0]


def test_a_corrected_result_changes_the_standings_and_is_noted_in_the_record(server):
    teacher, pupils = begun(server)
    (game,) = teacher.news()["games"]
    loser = next(pupil for pupil in pupils if pupil.number == game["seats"][0])
    loser.post(f"/api/tables/{game['table']}/resign").raise_for_status()
    news = teacher.do("results", table=game["table"], result="1-0")
    assert (news["standings"][0]["entrant"], news["standings"][0]["points"]) == (loser.number, 1)
    (record,) = records.read(teacher.fetch("games.pgn").text)
    assert (record.outcome, record.tags["Ruling"]) == ((0, "declared"), "1-0")


def test_only_the_organiser_organises(server):
    teacher, (pupil, _) = begun(server)
    before = teacher.news()
    asked = {
        "entrants": {"name": "X"},
        "entrants/2/rename": {"name": "X"},
        **{f"entrants/2/{action}": {} for action in ON_AN_ENTRANT},
        "rounds": {"number": 2},
        "pace": {"automatic": True},
        "results": {"table": before["games"][0]["table"], "result": "1-0"},
        "title": {"title": "X"},
        "finish": {},
        "delete": {},
    }
    answers = [pupil.attempt(action, **body) for action, body in asked.items()]
    answers += map(pupil.fetch, ("organiser", "standings.csv", "games.csv", "games.pgn"))
    answers.append(pupil.fetch("entrants/2/removal"))
    assert {(one.status_code, one.json()["error"]) for one in answers} == {(403, "not-organiser")}
    assert teacher.news()["version"] == before["version"]


def test_a_code_works_until_the_end_and_a_deleted_event_is_gone(server):
    teacher, (pupil, _) = begun(server)
    typed = f" {teacher.code[:2]} {teacher.code[2:]}".lower()
    assert pupil.get("/events", params={"code": typed}).headers["location"].endswith(teacher.event)
    teacher.do("finish")
    assert pupil.get(f"/e/{teacher.code}").status_code == 404
    assert teacher.event in pupil.get("/events").text
    teacher.do("delete")
    assert pupil.fetch("news").json()["error"] == "no-event"
    assert teacher.event not in pupil.get("/events").text


def test_a_page_is_told_only_of_changes(server):
    teacher = Member(server).create()
    seen = teacher.news()["version"]
    assert teacher.fetch(f"news?seen={seen}").json().keys() == {"version", "now"}
    Member(server).join(teacher.code, "Ola")
    assert teacher.fetch(f"news?seen={seen}").json()["entrants"][0]["name"] == "Ola"


def test_the_projector_sees_no_secret(server):
    game = "cards"
    teacher, (pupil, _) = begun(server, game=game)
    table = pupil.news()["your_table"]
    seat = pupil.look(table)["seat"]
    (before,) = teacher.fetch("boards").json()
    assert teacher.fetch(f"boards?seen={before['mark']}").json() == []
    pupil.move(table, paperpitch.new(game).legal_moves(seat)[0]).raise_for_status()
    (after,) = teacher.fetch(f"boards?seen={before['mark']}").json()
    assert (after["picture"], after["to_move"]) == (before["picture"], [1 - seat])


def test_markup_in_a_title_or_a_name_stays_text(server):
    title, name = '<i>"Cup"</i> {x} %s', '<b>"] \\ {x}'
    teacher = Member(server).create(title=title)
    for one in (name, "Ola"):
        Member(server).join(teacher.code, one)
    teacher.do("rounds", number=1)
    teacher.do("finish")
    for path in ("", *(f"/{teacher.event}{page}" for page in ("", "/organiser", "/projector"))):
        page = teacher.get(f"/events{path}").text
        assert "&lt;i&gt;" in page
        assert "<i>" not in page
    (record,) = records.read(teacher.fetch("games.pgn").text)
    assert {title, name} < set(record.tags.values())


@pytest.mark.parametrize(
    ("plan", "cause"),
    [
        ({"clock": "none"}, "needs a clock"),
        ({"clock": "1s/move"}, "a clock is"),
        ({"game": "chess"}, "no game called"),
        ({"options": {"width": 3}}, "must be an even number"),
        ({"options": {"\ud800": 10**30}}, "there is no option"),
        ({"game": "paperball", "options": {"seed": 1}}, "the table draws"),
        ({"system": "knockout"}, "one of 'swiss', 'round-robin'"),
        ({"rounds": 16}, "at most 15"),
        ({"title": "x" * 61}, "no longer than 60"),
        ({"title": "a\0b"}, "control characters"),
    ],
)
def test_a_bad_plan_is_refused_with_its_cause(server, plan, cause):
    body = json.dumps({"game": "bounce", "clock": "3+2", **plan})
    answer = Member(server).post(
        "/events", content=body, headers={"Content-Type": "application/json"}
    )
    assert answer.status_code == 422
    assert cause in answer.json()["detail"]


def test_odd_input_is_refused_and_changes_nothing(any_server):
    teacher, _ = begun(any_server)
    before, huge = teacher.news()["version"], 10**30
    answers = [
        teacher.get("/events/%00/news"),
        teacher.get("/events/%00"),
        teacher.get("/e/%00%ff"),
        teacher.attempt("rounds", number=huge),
        teacher.attempt(f"entrants/{huge}/remove"),
        teacher.attempt("results", table="\0", result="1-0"),
        teacher.attempt("entrants", name="\0"),
        teacher.attempt("entrants/1/rename", name=" "),
        teacher.fetch("secrets.csv"),
    ]
    assert all(answer.is_client_error for answer in answers)
    assert teacher.fetch(f"news?seen={huge}&table=%00").json()["version"] == before
