import random

import pytest

import paperpitch
from paperpitch import InvalidOptions, registry
from paperpitch.server.tables import ending, moving, offers, seating
from paperpitch.server.tables.events import Moved, Offered
from paperpitch.server.tables.terms import Terms
from paperpitch.server.tables.view import Update, event_view, revealed_moves, table_view
from tests.playthroughs import playthrough
from tests.server.tables.sitting import after, opened, played, refusal, then


def test_the_toss_falls_both_ways():
    waiting = opened(other=None)
    tosses = {
        tuple(seating.sit(waiting, "ben", (), random.Random(seed)).seats) for seed in range(20)
    }
    assert tosses == {("ann", "ben"), ("ben", "ann")}
    assert {
        tuple(seating.open_table(waiting.game, {}, "ann", "ben", random.Random(seed)).seats)
        for seed in range(20)
    } == tosses


def test_nobody_moves_before_the_toss_and_the_host_cannot_be_their_own_guest():
    waiting = opened(other=None)
    assert (waiting.status, waiting.to_move) == ("waiting", ())
    assert seating.sit(waiting, "ann", (), random.Random()) is None
    assert refusal(seating.acting_seat, waiting, "ann", None) == "not-started"


def test_one_who_holds_both_seats_names_one_and_sees_through_the_mover():
    table = opened(other="ann")
    assert refusal(seating.acting_seat, table, "ann", None) == "name-a-seat"
    assert table_view(table, "ann")["seat"] == 0
    assert table_view(played(table, "0"), "ann")["seat"] == 1


def test_each_seat_numbers_its_own_moves():
    assert played(opened(), "5", "0", "2", "1").next_numbers == (3, 1)


def test_the_last_move_may_be_repeated_after_it_has_ended_the_game():
    table = played(opened(width=4, height=4), "0", "0", "0")
    assert table.outcome == (0, "goal")
    assert moving.repeated(table, 0, "0", 1)
    assert refusal(moving.repeated, table, 1, "0", 1) == "game-over"


def test_resigning_twice_is_once_and_the_winner_cannot_resign_afterwards():
    table = then(opened(), ending.resign(opened(), 1, after(0)))
    assert (table.outcome, table.to_move) == ((0, "resigned"), ())
    assert ending.resign(table, 1, after(0)) is None
    assert refusal(ending.resign, table, 0, after(0)) == "game-over"


def test_a_rematch_needs_both_people_and_swaps_the_seats():
    assert refusal(offers.check_rematch, opened()) == "not-over"
    table = then(opened(width=6), ending.resign(opened(), 1, after(0)))
    assert not offers.agreed(table, 0, "rematch")
    assert offers.agreed(then(table, Offered(1, "rematch")), 0, "rematch")
    again = ending.rematch(table, "ann", random.Random())
    assert (tuple(again.seats), again.options["width"]) == (table.seats[::-1], 6)


def test_a_rematch_keeps_the_terms():
    terms = Terms("3+2", rated=True, stake=50, listed=True)
    assert ending.rematch(opened(terms=terms), "ann", random.Random()).terms == terms


def test_a_table_is_due_as_soon_as_a_computer_is_to_move():
    table = opened(other="greedy")
    assert table.due_at > 100.0
    assert played(table, "0").due_at == 100.0


@pytest.mark.parametrize("game", paperpitch.games())
def test_a_stake_fixes_the_options_that_the_game_names(game):
    fixed = registry.rules(game).staked_options
    assert opened(game, terms=Terms(stake=1)).state.options.items() >= fixed.items()


def test_a_staked_paperball_table_is_first_to_five_whatever_is_asked():
    staked, free = (opened("paperball", terms=Terms(stake=n), ending="timed") for n in (1, 0))
    assert (staked.state.options["ending"], free.state.options["ending"]) == ("first-to-5", "timed")


@pytest.mark.parametrize("terms", [Terms("none", rated=True), Terms("none", stake=5)])
def test_nothing_is_played_for_without_a_clock(terms):
    with pytest.raises(InvalidOptions, match="needs a clock"):
        opened(terms=terms)


@pytest.mark.parametrize("game", [g for g in paperpitch.games() if paperpitch.new(g).secret])
def test_the_clocks_tell_nothing_of_a_secret(game):
    table = opened(game, terms=Terms("5+3"))
    secrets = {table.state.random_move(random.Random(seed), 0) for seed in range(20)}
    frames = [
        event_view(Update(Moved(0, s), played(table, s, at=after(7))), "ben") for s in secrets
    ]
    assert len(secrets) > 1
    assert all(frame == frames[0] for frame in frames)


@pytest.mark.parametrize("game", paperpitch.games())
def test_drawn_options_are_the_tables_alone(game):
    drawn = {option.name for option in registry.rules(game).options if getattr(option, "drawn", 0)}
    first, second = (opened(game, toss=seed).state.options for seed in (1, 2))
    assert {name for name in first if first[name] != second[name]} == drawn
    for name in drawn:
        with pytest.raises(InvalidOptions, match=f"draws {name} itself"):
            opened(game, **{name: first[name]})


@pytest.mark.parametrize("game", paperpitch.games())
def test_a_table_follows_any_game_and_reveals_a_secret_only_with_its_pair(game):
    table = opened(game)
    moves = []
    for _, move, state in playthrough(game, 1, table.state):
        table = then(table, moving.moved(move.seat, move.text, state), after(100))
        moves.append(move)
        assert (table.state, table.outcome) == (state, state.outcome)
        assert list(revealed_moves(table)) == moves[: len(moves) - len(state.sealed)]
        assert state.sealed or table.clocks.watched_at == 200.0 + state.watch_seconds
    assert table.status == "over"
