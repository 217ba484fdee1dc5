import random

import pytest

import paperpitch
from paperpitch import InvalidOptions, registry
from paperpitch.tables import ending, moving, seating
from paperpitch.tables.events import Event, RematchOffered
from paperpitch.tables.refusal import Refused
from paperpitch.tables.table import Table
from paperpitch.tables.view import revealed_moves, table_view
from tests.playthroughs import playthrough


def opened(game="bounce", other="ben", toss=0, **options):
    fact = seating.open_table(registry.rules(game), options, "ann", other, random.Random(toss))
    return Table.opened("t", Event(1, 100.0, fact))


def then(table, fact, at=100.0):
    return table.after(Event(table.seq + 1, at, fact))


def played(table, *moves):
    for move in moves:
        seat = table.to_move[0]
        table = then(table, moving.moved(seat, move, table.state.play(move, seat)))
    return table


def refusal(function, *arguments):
    with pytest.raises(Refused) as caught:
        function(*arguments)
    return caught.value.code


def test_the_toss_falls_both_ways():
    waiting = opened(other=None)
    tosses = {tuple(seating.sit(waiting, "ben", random.Random(seed)).seats) for seed in range(20)}
    assert tosses == {("ann", "ben"), ("ben", "ann")}
    assert {opened(toss=seed).seats for seed in range(20)} == tosses


def test_nobody_moves_before_the_toss_and_the_host_cannot_be_their_own_guest():
    waiting = opened(other=None)
    assert (waiting.status, waiting.to_move) == ("waiting", ())
    assert seating.sit(waiting, "ann", random.Random()) is None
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
    assert moving.is_repeat(table, 0, "0", 1)
    assert refusal(moving.is_repeat, table, 1, "0", 1) == "game-over"


def test_resigning_twice_is_once_and_the_winner_cannot_resign_afterwards():
    table = then(opened(), ending.resign(opened(), 1))
    assert (table.outcome, table.to_move) == ((0, "resigned"), ())
    assert ending.resign(table, 1) is None
    assert refusal(ending.resign, table, 0) == "game-over"


def test_a_rematch_needs_both_people_and_swaps_the_seats():
    assert refusal(ending.rematch_agreed, opened(), 0) == "not-over"
    table = then(opened(width=6), ending.resign(opened(), 1))
    assert not ending.rematch_agreed(table, 0)
    assert ending.rematch_agreed(then(table, RematchOffered(1)), 0)
    again = ending.rematch(table, random.Random())
    assert (tuple(again.seats), again.options["width"]) == (table.seats[::-1], 6)


def test_a_table_is_due_only_on_a_computers_turn():
    table = next(
        t for seed in range(9) if (t := opened(other="greedy", toss=seed)).seats[0] == "ann"
    )
    assert table.due_at is None
    assert played(table, "0").due_at == 100.0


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
        table = then(table, moving.moved(move.seat, move.text, state), at=200.0)
        moves.append(move)
        assert (table.state, table.outcome) == (state, state.outcome)
        assert list(revealed_moves(table)) == moves[: len(moves) - len(state.sealed)]
        assert state.sealed or table.watched_at == 200.0 + state.watch_seconds
    assert table.status == "over"
