import gzip
import json
import re
import time

import pytest

from paperpitch import records
from paperpitch.analysis.puzzles import shipped
from tests.saved_games import GAME, SAVED
from tests.server.services.players.people import PASSWORD, account, exported, refusal, seated
from tests.server.threaded import ThreadedServer
from tests.serving import Guest, eventually, seated_pair

SHORT = '[White "Ann"]\n[Black "Bob"]\n1. 4 4 2. 4 4 3. 4 4\n'
"""Ann walks towards her own net, and Bob scores."""
TREE = {
    "game": "bounce",
    "nodes": [
        {"parent": -1, "moves": [{"seat": 0, "text": "0"}], "comment": "<b>nul \0 ł</b>"},
        {"parent": -1, "moves": [{"seat": 0, "text": "1"}]},
    ],
    "path": [1],
}


def start_of(page):
    assert page.status_code == 200, page.text
    return json.loads(re.search(r'id="start">(.*?)</script>', page.text)[1])


def uploaded(guest, content, **query):
    """The list of a file's games, once all are reviewed."""
    url = guest.post("/uploads", content=content, params=query).raise_for_status().json()["url"]

    def finished():
        time.sleep(0.2)
        listing = guest.get(f"{url}/games").json()
        return all(game["status"] == "done" for game in listing["games"]) and listing

    return url, eventually(finished)


@pytest.mark.parametrize("terms", [{"rated": True}, {"stake": 10}])
def test_a_running_rated_or_staked_table_cannot_be_opened_for_analysis(server, terms):
    ann, bob = account(server), account(server)
    table = seated(ann, bob, **terms)
    for guest in (ann, Guest(server)):
        for ask, path in [
            (guest.get, f"/analysis/table/{table}"),
            (guest.get, f"/review/{table}"),
            (guest.post, f"/review/{table}"),
        ]:
            assert refusal(ask(path)) == (403, "still-running")
    assert refusal(ann.post("/positions/lines", json={"game": "bounce"})) == (403, "still-running")
    bob.post(f"/api/tables/{table}/resign").raise_for_status()
    assert start_of(ann.get(f"/analysis/table/{table}", follow_redirects=True))["review"] == table
    assert ann.post("/positions/lines", json={"game": "bounce"}).is_success


def test_more_tables_do_not_bring_the_engine_back_during_a_game(server):
    ann = account(server)
    seated(ann, account(server), rated=True)
    for _ in range(6):
        ann.open(opponent="screen")
    assert refusal(ann.post("/positions/lines", json={"game": "bounce"})) == (403, "still-running")


def test_a_casual_game_against_a_friend_gets_no_engine_either(server):
    table, (blue, _) = seated_pair(server)
    assert refusal(blue.get(f"/analysis/table/{table}")) == (403, "still-running")
    assert refusal(blue.post("/positions/lines", json={"game": "bounce"})) == (403, "still-running")
    assert refusal(blue.post("/uploads", content=SHORT)) == (403, "still-running")


def test_a_game_on_one_screen_opens_without_its_pending_secret(server):
    guest = Guest(server)
    table = guest.open("cards", opponent="screen")
    guest.move(table, "rock", seat=0).raise_for_status()
    page = guest.get(f"/review/{table}", follow_redirects=True)
    assert start_of(page)["tree"]["nodes"] == []
    assert refusal(guest.post(f"/review/{table}")) == (409, "still-running")


def test_a_save_must_name_the_version_that_it_changes(any_server):
    ann = Guest(any_server)
    ann.get("/")
    first = ann.post("/analysis/saved", json=TREE).json()
    assert ann.post("/analysis/saved", json=TREE | first).json() == first | {"version": 2}
    stale = ann.post("/analysis/saved", json=TREE | first | {"nodes": [], "path": []})
    assert refusal(stale) == (409, "stale")
    assert len(start_of(ann.get(f"/analysis/saved/{first['id']}"))["tree"]["nodes"]) == 2


def test_with_analysis_off_only_lessons_and_puzzles_keep_their_board(tmp_path):
    with ThreadedServer(tmp_path, "--no-analysis") as server:
        table, (guest, _) = seated_pair(server)
        guest.post(f"/api/tables/{table}/resign")
        position, puzzle = {"game": "bounce"}, next(iter(shipped()))
        pages = ["/analysis", "/analysis/bounce", f"/analysis/table/{table}", f"/review/{table}"]
        pages += [f"/analysis/puzzle/{puzzle}", "/analysis/saved/abc", "/uploads/abc"]
        answers = [guest.get(path) for path in pages]
        answers += [guest.post(f"/review/{table}"), guest.post("/uploads", content=SHORT)]
        answers += [guest.post(f"/positions/{what}", json=position) for what in ("lines", "ends")]
        answers += [guest.post("/positions/reply", json=position | {"seat": 0, "level": 5})]
        answers += [guest.post(f"/analysis/{what}", json=TREE) for what in ("saved", "shared")]
        assert {refusal(answer) for answer in answers} == {(403, "switched-off")}
        assert 'id="review"' not in guest.get(f"/t/{table}").text
        assert guest.post("/positions/frame", json=position).json()["to_move"] == [0]
        assert guest.get(f"/puzzles/{puzzle}").is_success


def test_an_upload_lists_each_worst_mistake_and_each_bad_game(any_server):
    ann = Guest(any_server)
    content = SHORT * 2 + '[White "Ann"]\n1. 0 4\n' + SHORT.replace("Bob", "B\0b") * 2
    url, listing = uploaded(ann, content, name=" ANN ")
    assert listing["faults"]["first"] == ["game 3 (line 7): turn 2: that segment is already drawn"]
    assert [game["number"] for game in listing["games"]] == [1, 2, 4, 5]
    for game in listing["games"]:
        assert (game["worst"]["seat"], game["outcome"]["winner"]) == (0, 1)
    review = f"/review/{game['id']}"
    assert start_of(Guest(any_server).get(review))["tree"]["tags"]["Seat1"] == "B\0b"

    assert Guest(any_server).post(f"{url}/delete").status_code == 404
    assert url in ann.get("/analysis").text
    ann.post(f"{url}/delete").raise_for_status()
    assert [ann.get(path).status_code for path in (url, review)] == [404, 404]


@pytest.mark.parametrize("way", SAVED)
def test_an_upload_reads_a_game_however_it_was_saved(server, way):
    guest = Guest(server)
    url = guest.post("/uploads", content=SAVED[way](GAME * 2)).raise_for_status().json()["url"]
    listing = guest.get(f"{url}/games").json()
    assert [(game["number"], game["turns"]) for game in listing["games"]] == [(1, 11), (2, 11)]
    assert listing["games"][0]["names"] == ["Żółć", "second"]
    assert listing["faults"]["count"] == 0
    guest.post(f"{url}/delete").raise_for_status()


def test_an_upload_notes_what_it_skipped(server):
    guest = Guest(server)
    url = guest.post("/uploads", content=f"<b>From Tuesday\n{GAME}").json()["url"]
    assert "line 1: skipped &#39;&lt;b&gt;From Tuesday&#39;" in guest.get(url).text


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "there is no game in it"),
        (bytes(range(256)) * 9, "it is not text in UTF-8"),
        (gzip.compress(b" " * 2**26), "it unpacks to more than 32 MiB"),
        (b"1. 0\n" * 1001, "too many games; the limit is 1000"),
    ],
    ids=["empty", "no-text", "bomb", "too-many"],
)
def test_a_bad_upload_is_refused_with_its_cause(server, content, cause):
    answer = Guest(server).post("/uploads", content=content)
    assert answer.status_code == 422
    assert cause in answer.json()["detail"]


def test_only_its_owner_changes_a_saved_analysis_and_nobody_a_shared_one(any_server):
    ann, bob = account(any_server), account(any_server)
    study = ann.post("/analysis/saved", json=TREE | {"title": "<i>mine</i>"}).json()["id"]
    link = ann.post("/analysis/shared", json=TREE).json()["url"]
    assert ann.post("/analysis/shared", json=TREE).json()["url"] == link
    emptied = TREE | {"nodes": []}
    assert bob.post("/analysis/saved", json=emptied | {"id": study}).json()["id"] != study
    shared = link.rpartition("/")[2]
    assert ann.post("/analysis/saved", json=emptied | {"id": shared}).json()["id"] != shared
    assert bob.post(f"/analysis/saved/{study}/delete").status_code == 404

    for address in (study, shared):
        page = bob.get(f"/analysis/saved/{address}")
        start = start_of(page)
        assert (start["path"], start["savedId"]) == ([1], None)
        assert start["tree"]["nodes"][0]["comment"] == TREE["nodes"][0]["comment"]
        assert "<i>mine" not in page.text
        assert "<b>nul" not in page.text
    kept = {each["id"]: each["record"] for each in exported(ann)["coaching"]["analyses"]}
    assert records.read(kept[study])[0].notes[0].variations[0].moves[0].text == "1"

    ann.post("/account/delete", json={"password": PASSWORD}).raise_for_status()
    assert {bob.get(f"/analysis/saved/{each}").status_code for each in (study, shared)} == {404}


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("/positions/frame", {"game": "chess"}),
        ("/positions/frame", {"game": "bounce\ud800"}),
        ("/positions/frame", {"game": "bounce", "options": {"width": 10**40}}),
        ("/positions/frame", {"game": "bounce", "moves": [{"seat": 1, "text": "0"}]}),
        ("/positions/frame", {"game": "bounce", "moves": [{"seat": 0, "text": "0"}] * 3001}),
        ("/positions/ends", {"game": "bounce", "moves": [{"seat": 0, "text": "\0"}]}),
        ("/positions/reply", {"game": "bounce", "seat": 1, "level": "random"}),
        ("/analysis/saved", TREE | {"title": "a\0b"}),
        ("/analysis/saved", TREE | {"title": "\ud800"}),
        ("/analysis/saved", TREE | {"comment": "\ud800"}),
        ("/analysis/saved", TREE | {"tags": {"Event": "\ud800"}}),
        ("/analysis/saved", TREE | {"path": [10**40]}),
        ("/analysis/saved", TREE | {"outcome": {"winner": 0, "reason": "goal"}}),
        ("/analysis/shared", TREE | {"nodes": [TREE["nodes"][0] | {"parent": 0}]}),
    ],
)
def test_bad_input_gets_a_cause(server, path, body):
    headers = {"Content-Type": "application/json"}
    answer = Guest(server).post(path, content=json.dumps(body), headers=headers)
    assert answer.status_code == 422
    assert answer.json()["detail"]


def test_an_address_that_is_no_id_finds_nothing(any_server):
    guest = Guest(any_server)
    for place in ("review", "uploads", "puzzles", "analysis", "analysis/saved", "analysis/table"):
        assert {guest.get(f"/{place}/{id}").status_code for id in ("a%00b", "abc")} == {404}


def test_only_a_first_try_without_help_is_clean(any_server):
    ann = account(any_server)
    goals = [p for p in shipped().values() if p.game == "bounce" and len(p.solution) == 1]
    clean, helped = goals[:2]
    ann.post(f"/puzzles/{helped.id}/solution").raise_for_status()
    for puzzle in (clean, helped):
        body = {"moves": [move._asdict() for move in puzzle.solution]}
        assert ann.post(f"/puzzles/{puzzle.id}/answer", json=body).json()["verdict"] == "solved"
    results = exported(ann)["coaching"]["puzzle_results"]
    assert {each["puzzle"]: (each["clean"], bool(each["solved_at"])) for each in results} == {
        clean.id: (True, True),
        helped.id: (False, True),
    }
