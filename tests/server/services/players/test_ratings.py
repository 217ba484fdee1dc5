import re

import pytest

from paperpitch.server.services.players import glicko
from paperpitch.server.services.players.glicko import Rating
from paperpitch.server.services.players.profiles import GAMES_A_PAGE
from tests.server.services.players.people import account, beat, exported, opening, refusal, seated
from tests.serving import Guest


def rating_of(guest, game="bounce"):
    return Rating(**exported(guest)["ratings"][game])


def tables_in(page):
    return re.findall(r'href="/t/(\w+)"', page.text)


def test_a_rated_game_moves_both_ratings_in_that_game_alone(any_server):
    ann, bob = account(any_server), account(any_server)
    beat(bob, ann, "cards")
    ann.post(f"/api/tables/{seated(ann, bob, rated=True)}/abort").raise_for_status()
    assert exported(ann)["ratings"] == {}
    table = beat(ann, bob, rated=True)
    won, lost = (glicko.updated(Rating(), [(Rating(), score)]) for score in (1, 0))
    assert (rating_of(ann), rating_of(bob)) == (pytest.approx(won, 1e-4), pytest.approx(lost, 1e-4))
    drawn = seated(ann, bob, rated=True)
    for player in (ann, bob):
        player.post(f"/api/tables/{drawn}/draw").raise_for_status()
    assert rating_of(ann) == pytest.approx(glicko.updated(won, [(lost, 0.5)]), 1e-4)
    assert list(exported(ann)["ratings"]) == ["bounce"]
    assert exported(ann)["results"] == {"bounce": {"win": 1, "draw": 1}, "cards": {"loss": 1}}
    seat = ann.get(f"/t/{table}/players").json()[ann.look(table)["seat"]]
    assert (seat["name"], seat["rating"], seat["change"]) == (ann.name, 1500, 162)


@pytest.mark.parametrize("terms", [{"rated": True}, {"stake": 10}])
def test_only_two_accounts_play_for_something(server, terms):
    ann, guest = account(server), Guest(server)
    table = opening(ann, **terms).json()["id"]
    assert refusal(opening(guest, **terms)) == refusal(guest.sit(table)) == (403, "needs-account")
    assert ann.look(table)["status"] == "waiting"
    for opponent in ("screen", "random"):
        assert opening(ann, opponent=opponent, **terms).is_client_error


def test_the_leaderboard_ranks_settled_ratings_above_provisional_ones(any_server):
    ann, bob, lucky = (account(any_server) for _ in range(3))
    for winner, loser in [(ann, bob), (bob, ann)] * 10 + [(ann, bob)] * 2:
        beat(winner, loser, "longline", rated=True)
    beat(lucky, ann, "longline", rated=True)
    assert rating_of(lucky, "longline").rating > rating_of(ann, "longline").rating
    page = Guest(any_server).get("/leaderboard?game=longline").text
    assert page.index(ann.name) < page.index(bob.name) < page.index(lucky.name)
    assert f"{round(rating_of(lucky, 'longline').rating)}?" in page
    assert lucky.name not in Guest(any_server).get("/leaderboard?game=cards").text


def test_a_history_is_paged_and_shows_strangers_only_listed_games(any_server):
    ann, bob = account(any_server), Guest(any_server)
    tables = [beat(ann, bob, listed=number % 4 == 0) for number in range(GAMES_A_PAGE + 2)]
    for path in ("/account/games", f"/players/{ann.name}"):
        first = ann.get(path)
        second = ann.get(path + re.search(r'href="(\?before=\w+)"', first.text)[1])
        assert tables_in(first) + tables_in(second) == tables[::-1]
        assert "?before=" not in second.text
    assert tables_in(bob.get(f"/players/{ann.name}")) == tables[::4][::-1]


@pytest.mark.parametrize(
    "path",
    [
        "/players/",
        "/players/%00",
        "/players/nobody",
        "/leaderboard?game=%00",
        "/account/games?before=%00",
    ],
)
def test_a_bad_address_is_explained(any_server, path):
    assert Guest(any_server).get(path).is_client_error
