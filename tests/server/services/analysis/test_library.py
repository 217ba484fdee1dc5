"""Tables from a position, the explorer, named uploads, insights and puzzle ratings."""

import re

import pytest

import paperpitch
from paperpitch import records
from paperpitch.analysis.puzzles import shipped
from tests.collection.games import as_file, season, short
from tests.server.services.analysis.test_routes import start_of, uploaded
from tests.server.services.players.people import account, opening, refusal, seated
from tests.serving import Guest, eventually

NEAR_GOAL = "bounce.1.8_10.0000.1"


def explored(guest, among="library", moves=""):
    played = [{"seat": n % 2, "text": text} for n, text in enumerate(moves.split())]
    body = {"game": "bounce", "among": among, "moves": played}
    while guest.post("/positions/openings/index", json=body).raise_for_status().json()["more"]:
        pass
    found = guest.post("/positions/openings", json=body).raise_for_status().json()
    return {each["move"]: (each["games"], each["score"]) for each in found}


def finished(first, second, moves, **terms):
    """The side that is to move after these resigns."""
    table = seated(first, second, **terms)
    guests = (first, second) if first.look(table)["seat"] == 0 else (second, first)
    for number, move in enumerate(moves.split()):
        guests[number % 2].move(table, move).raise_for_status()
    guests[len(moves.split()) % 2].post(f"/api/tables/{table}/resign").raise_for_status()
    return table


def test_a_table_from_a_position_through_a_takeback_a_record_and_a_rematch(server):
    ann, bob = account(server), account(server)
    table = seated(ann, bob, position=NEAR_GOAL, seat=1)
    assert (ann.look(table)["seat"], ann.look(table)["to_move"]) == (1, [1])
    ann.move(table, "2").raise_for_status()
    for guest in (ann, bob):
        guest.post(f"/api/tables/{table}/takeback").raise_for_status()
    ann.move(table, "0").raise_for_status()
    bob.move(table, "0").raise_for_status()
    (record,) = records.read(ann.get(f"/api/tables/{table}/record").text)
    assert (record.position, record.outcome) == (NEAR_GOAL, (0, "goal"))
    assert start_of(ann.get(f"/review/{table}"))["tree"]["position"] == NEAR_GOAL
    ann.post(f"/review/{table}").raise_for_status()
    eventually(lambda: ann.get(f"/review/{table}/progress").json()["status"] == "done")
    assert explored(ann) == {}, "a game that was set up counts for nobody"
    ann.post(f"/api/tables/{table}/rematch").raise_for_status()
    again = bob.post(f"/api/tables/{table}/rematch").json()["rematch"]
    assert (bob.look(again)["position"], bob.look(again)["seat"]) == (NEAR_GOAL, 1)


@pytest.mark.parametrize("game", paperpitch.games())
def test_the_computer_plays_on_from_a_position(server, game):
    puzzle = next(each for each in shipped().values() if each.game == game)
    ann, text = Guest(server), puzzle.position.text()
    table = opening(ann, game, position=text, opponent="level1", seat=1 - puzzle.seat).json()["id"]
    eventually(lambda: puzzle.seat in ann.look(table)["moved"])
    assert ann.get(f"/t/{table}").is_success
    assert start_of(ann.get(f"/analysis/{game}?position={text}"))["tree"]["position"] == text


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        ({"rated": True}, "never rated or staked"),
        ({"stake": 10}, "never rated or staked"),
        ({"position": "bounce.1.8_10.000000.1"}, "game is over"),
        ({"position": "bounce.1.8_10.0_2_4.0"}, "one stroke"),
        ({"options": {"width": 6}}, "other options"),
        ({"position": None, "seat": 0}, "only in a game from a position"),
    ],
)
def test_a_table_that_cannot_start_so_is_refused(server, terms, cause):
    answer = opening(account(server), **{"position": NEAR_GOAL} | terms)
    assert answer.is_client_error
    assert cause in answer.json()["detail"]


def test_a_running_game_cannot_be_put_to_the_computer(server):
    ann = Guest(server)
    seated(ann, Guest(server))
    assert refusal(opening(ann, position=NEAR_GOAL, opponent="level5")) == (403, "still-running")


def test_the_explorer_has_your_games_or_the_listed_ones_and_never_anothers(any_server):
    ann, bob, eve = (account(any_server) for _ in range(3))
    finished(ann, bob, "3 2 2")
    finished(ann, bob, "5 6 4 4", listed=True)
    file = as_file([short("3 2 1", 1), short("0 0", 0)])
    url = ann.post("/uploads", content=file, params={"name": "bob"}).json()["url"]
    ann.post("/uploads", content=file).raise_for_status()
    assert explored(ann, moves="3 2") == {"1": (1, 0), "2": (1, 1), "4": (1, 0)}
    assert explored(bob, moves="5 6") == {"6": (1, 1), "4": (1, 0)}
    assert explored(eve, "library", "3 2") == {}
    assert explored(eve, "listed", "3 2") == {"4": (1, 0)}
    assert "0" not in explored(ann, "own-moves")
    assert explored(ann, "own-moves", "0") == {"0": (1, 0)}
    ann.post(f"{url}/delete").raise_for_status()
    assert explored(ann, "own-moves", "0") == {}
    assert explored(ann, "library", "0") == {"0": (1, 0)}


def test_an_upload_with_a_name_keeps_that_players_games_out_of_thousands(server):
    others = records.write_playok(short("0 0", 0)) * 1500
    file, ola = (
        others + as_file([short("1 1", 0, "Ola"), short("2 2", 1, "Jan", "OLA")]),
        Guest(server),
    )
    url, listing = uploaded(ola, file + others, name=" ola")
    assert [(game["number"], game["seats"]) for game in listing["games"]] == [
        (1501, [0]),
        (1502, [1]),
    ]
    assert "left out: 3000" in ola.get(url).text
    refused = ola.post("/uploads", content=file, params={"name": "Olla"})
    assert refused.json()["detail"] == "nobody in these games is called 'Olla'"


def test_a_pasted_position_opens_the_board(server):
    answer = Guest(server).post("/uploads", content=f" {NEAR_GOAL}\n").json()
    assert answer == {"url": f"/analysis/bounce?position={NEAR_GOAL}"}


def test_insights_lead_to_mistakes_that_are_puzzles(any_server):
    ola = Guest(any_server)
    assert "you have 0 here" in ola.get("/insights").text
    uploaded(ola, as_file(season()[:12]), name="Ola")
    page = ola.get("/insights").text
    assert "(games: 12)" in page
    path = re.search(r'href="(/puzzles/\w+-\d+)', page)[1]
    start = start_of(ola.get(path))
    (best,) = ola.post(f"{path}/solution").json()
    for text, verdict in ((start["played"], "wrong"), (best["text"], "solved")):
        moves = [{"seat": start["seat"], "text": text}]
        assert ola.post(f"{path}/answer", json={"moves": moves}).json()["verdict"] == verdict
    assert ola.get(re.sub(r"\d+$", "999", path)).status_code == 404
    assert "games: 12" not in Guest(any_server).get("/insights").text


def test_a_puzzles_rating_moves_with_each_solvers_first_try(any_server):
    puzzle = next(each for each in shipped().values() if each.theme == "long-run")
    path, moves = f"/puzzles/{puzzle.id}", [puzzle.solution[0]._asdict()]

    def rating():
        return int(re.search(r"Rating (\d+)", Guest(any_server).get(path).text)[1])

    solver, failer, first = account(any_server), account(any_server), rating()
    solver.post(f"{path}/answer", json={"moves": moves}).raise_for_status()
    second = rating()
    solver.post(f"{path}/answer", json={"moves": moves}).raise_for_status()
    assert rating() == second < first == puzzle.rating
    failer.post(f"{path}/solution").raise_for_status()
    assert rating() > second
    own = [re.search(r"Your rating: (\d+)", g.get("/puzzles").text)[1] for g in (failer, solver)]
    assert int(own[0]) < 600 < int(own[1])
