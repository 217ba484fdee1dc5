"""Every page tells the same result, and a stale page changes nothing."""

import csv
import re

import pytest

from paperpitch import records
from tests.server.tournaments.field import Member, begun


def by_seat(pupils, game):
    return sorted(pupils, key=lambda pupil: game["seats"].index(pupil.number))


def history(pupil):
    return re.findall(r'data-result="(\w+)"', pupil.get("/account/games").text)


@pytest.mark.parametrize(
    ("result", "winner", "histories"),
    [("0-1", 1, ["loss", "win"]), ("draw", None, ["draw"] * 2), ("0-0", None, ["loss"] * 2)],
)
def test_a_correction_reaches_the_table_the_lists_and_the_record(server, result, winner, histories):
    teacher, pupils = begun(server, options={"width": 4, "height": 4})
    (game,) = teacher.news()["games"]
    table, (blue, red) = game["table"], by_seat(pupils, game)
    for mover in (blue, red, blue):
        mover.move(table, "0").raise_for_status()
    assert blue.look(table)["outcome"]["winner"] == 0
    teacher.do("results", table=table, result=result)
    assert blue.look(table)["outcome"]["winner"] == winner
    assert history(blue) + history(red) == histories
    for text in (blue.get(f"/api/tables/{table}/record").text, teacher.fetch("games.pgn").text):
        assert records.read(text)[0].tags["Ruling"] == result


def test_a_ruling_on_a_running_game_is_marked_in_the_sheet(server):
    teacher, _ = begun(server)
    (game,) = teacher.news()["games"]
    (game,) = teacher.do("results", table=game["table"], result="1-0")["games"]
    _, row = csv.reader(teacher.fetch("games.csv").text.splitlines())
    assert (row[4:], game["ruled"]) == (["1", "0", "set by the organiser"], True)


def test_a_round_robin_that_a_removal_ended_goes_on_when_it_is_undone(server):
    teacher, _ = begun(server, 3, system="round-robin")
    news = teacher.news()
    ((resting,),), (game,) = news["byes"], news["games"]
    teacher.do("results", table=game["table"], result="1-0")
    assert teacher.do(f"entrants/{resting}/remove")["status"] == "over"
    assert teacher.do(f"entrants/{resting}/let-in")["further_rounds"] == 2
    assert teacher.do("rounds", number=2)["rounds"] == 3


def test_a_second_tab_neither_overwrites_nor_repeats(server):
    teacher, _ = begun(server, 4)
    late = Member(server).join(teacher.code, "Late")
    seen = teacher.news()
    first, second = seen["games"]
    removal = teacher.fetch("entrants/2/removal").json()
    assert removal["forfeits"]
    teacher.do("entrants/1/rename", name="Ola")
    teacher.do(f"entrants/{late.number}/let-in")
    teacher.do("title", title="Cup")
    for game in (first, second):
        teacher.do("results", table=game["table"], result="1-0")
    teacher.do("finish")
    stage, version = seen["marks"]["stage"], teacher.news()["version"]
    stale = {
        "entrants/1/rename": {"name": "Kuba", "mark": seen["entrants"][0]["mark"]},
        "entrants/2/remove": {"mark": removal["mark"]},
        f"entrants/{late.number}/turn-away": {"mark": seen["entrants"][-1]["mark"]},
        "title": {"title": "League", "mark": seen["marks"]["title"]},
        "results": {"table": first["table"], "result": "draw", "mark": first["mark"]},
        "rounds": {"number": 2, "mark": stage},
        "delete": {"mark": stage},
    }
    errors = {name: teacher.attempt(name, **body).json()["error"] for name, body in stale.items()}
    assert errors == dict.fromkeys(stale, "stale")
    assert teacher.news()["version"] == version
    teacher.do("rounds", number=2)
    assert teacher.attempt("finish", mark=stage).json()["error"] == "stale"
    assert teacher.do("rounds", number=2, mark=stage)["round"] == 2


def test_an_organisers_deletion_leaves_a_running_event_to_its_players(server):
    teacher, (pupil, _) = begun(server, title="Spring cup")
    table = pupil.news()["your_table"]
    teacher.post("/account/delete", json={}).raise_for_status()
    news = pupil.news()
    assert (news["title"], news["your_table"], news["automatic"]) == ("Spring cup", table, True)
    refusal = Member(server).find(teacher.code).attempt("join", name="Late")
    assert refusal.json()["error"] == "no-organiser"
