"""Computers by rating, and which one to play next."""

import pytest

import paperpitch
from paperpitch.server.services.players.suggestions import suggestion
from tests.server.services.players.people import opening
from tests.serving import Guest, eventually

WINS, LOSSES = ["win"] * 3, ["loss"] * 3


@pytest.mark.parametrize(
    ("game", "options", "computer", "results", "suggested"),
    [
        ("bounce", {}, "rating1300", WINS, "rating1400"),
        ("bounce", {}, "rating1300", LOSSES, "rating1200"),
        ("bounce", {}, "rating1300", WINS[:2], None),
        ("bounce", {}, "rating1300", ["win", "loss", "win"], None),
        ("bounce", {"width": 6}, "level2", WINS, "level3"),
        ("longline", {}, "level4", WINS, "level5"),
        ("longline", {}, "level5", WINS, None),
        ("cards", {}, "level4", ["draw"] * 3, None),
    ],
)
def test_a_run_of_wins_or_losses_suggests_the_next_opponent(
    game, options, computer, results, suggested
):
    found = suggestion(paperpitch.new(game, **options), computer, results)
    assert (found and found["opponent"]) == suggested


def test_a_rated_computer_plays_and_three_losses_bring_a_weaker_one(server):
    ann, told = Guest(server), []
    for _ in range(3):
        table = opening(ann, opponent="rating1500").raise_for_status().json()
        if table["seat"] == 0:
            ann.move(table["id"], "0").raise_for_status()
        eventually(lambda table=table: 1 - table["seat"] in ann.look(table["id"])["moved"])
        ann.post(f"/api/tables/{table['id']}/resign").raise_for_status()
        told.append(ann.get(f"/t/{table['id']}/players").json()[1 - table["seat"]]["suggestion"])
    assert told == [None, None, {"opponent": "rating1400", "stronger": False}]
    assert "Rating 1500 bot" in ann.get("/account/games").text


def test_a_rated_computer_needs_the_usual_pitch_and_a_level_has_three_names(server):
    ann = Guest(server)
    assert "only for width=8" in opening(ann, opponent="rating1500", options={"width": 6}).text
    assert "how people play cards" in opening(ann, "cards", opponent="rating1500").text
    for name in (2, "2", "level2"):
        table = opening(ann, opponent=name).raise_for_status().json()
        assert table["seats"][1 - table["seat"]]["computer"] == "level2"
