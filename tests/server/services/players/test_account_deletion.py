"""What a deletion says beforehand, and what it or a ban does to running games."""

from tests.server.services.players.people import (
    PASSWORD,
    account,
    beat,
    bot_token,
    exported,
    fresh,
    host,
    seated,
)
from tests.serving import eventually


def begun(first, second, moves, **terms):
    """A table at which `first` holds seat 0, after that many moves."""
    while first.look(table := seated(first, second, **terms))["seat"] != 0:
        first.post(f"/api/tables/{table}/abort").raise_for_status()
    second.look(table)
    for mover in (first, second)[:moves]:
        mover.move(table, "2").raise_for_status()
    return table


def test_deletion_says_what_it_will_take_and_takes_nothing_yet(server):
    ann, bob = account(server), account(server)
    bot_token(ann, bot := fresh("Robot"))
    beat(ann, bob, rated=True)
    running = begun(bob, ann, 2, stake=30), begun(bob, ann, 1)
    assert ann.get("/account/delete").raise_for_status().json() == {
        "erased": [
            f"Name: {ann.name}",
            "Games: 3",
            "Ratings: 1",
            "Play chips: 1000",
            f"Bots, with their games and ratings: {bot}",
        ],
        "warnings": [
            "Running games that are resigned: 1",
            "Running games that are called off: 1",
        ],
    }
    assert ann.get("/account/bots/delete", params={"name": bot}).json()["erased"] == [
        f"Name: {bot}"
    ]
    assert bob.get("/account/bots/delete", params={"name": bot}).status_code == 404
    assert [bob.look(table)["status"] for table in running] == ["playing", "playing"]


def test_a_deleted_player_does_not_lose_a_game_in_which_they_never_moved(server):
    ann, bob = account(server), account(server)
    table = begun(bob, ann, 1, rated=True, stake=100)
    ann.post("/account/delete", json={"password": PASSWORD}).raise_for_status()
    assert bob.look(table)["outcome"]["reason"] == "aborted"
    kept = exported(bob)
    assert (kept["chips"], kept["ratings"]) == (1000, {})


def test_a_ban_calls_off_only_the_games_in_which_the_player_never_moved(server):
    ann, bob = account(server), account(server)
    unmoved, moved = begun(bob, ann, 1, stake=100), begun(bob, ann, 2)
    host(server, "ban", ann.name)

    assert eventually(lambda: bob.look(unmoved)["outcome"])["reason"] == "aborted"
    assert exported(bob)["chips"] == 1000
    assert bob.look(moved)["status"] == "playing"
