import random

import pytest

import paperpitch
from paperpitch.server.tables import ending, moving, offers
from paperpitch.server.tables.refusal import Refused
from paperpitch.server.tables.terms import Terms
from paperpitch.server.tables.view import record_of
from tests.server.tables.sitting import AT_ONCE, after, at_random, opened, played, refusal, then


def draw(table, seat):
    return then(table, offers.draw(table, seat, AT_ONCE))


def takeback(table, *seats, at=AT_ONCE):
    for seat in seats:
        table = then(table, offers.takeback(table, seat, None, at), at)
    return table


def test_a_draw_needs_both_and_asking_twice_is_not_both():
    table = draw(opened(), 0)
    assert offers.draw(table, 0, AT_ONCE) is None
    table = draw(table, 1)
    assert (table.outcome, table.offers) == ((None, "agreed"), {})
    assert offers.draw(table, 1, AT_ONCE) is None


def test_a_draw_offer_outlasts_its_makers_move_and_not_the_others():
    table = played(draw(opened(), 0), "0")
    assert table.offers == {"draw": 0}
    assert played(table, "2").offers == {}


def test_a_declined_offer_cannot_be_made_again_until_a_move():
    table = draw(opened(), 0)
    table = then(table, offers.decline(table, 1, "draw"))
    assert offers.decline(table, 1, "draw") is None
    assert refusal(offers.draw, table, 0, AT_ONCE) == "asked-already"
    assert draw(played(table, "0"), 0).offers == {"draw": 0}


def test_the_computer_takes_no_draw_and_grants_every_takeback():
    table = played(opened(other="greedy"), "0", "2")
    assert refusal(offers.draw, table, 0, AT_ONCE) == "not-allowed"
    assert takeback(table, 0).state == opened().state


@pytest.mark.parametrize(
    ("moves", "asker", "standing"),
    [("5021", 0, "50"), ("502", 0, "50"), ("5021", 1, "5"), ("50210", 0, "50")],
)
def test_a_takeback_returns_to_the_start_of_the_askers_last_turn(moves, asker, standing):
    table = takeback(played(opened(), *moves), asker, 1 - asker)
    assert table.state == played(opened(), *standing).state
    assert (len(table.steps), table.to_move) == (len(standing), (asker,))


def test_two_on_one_screen_take_back_the_last_turn():
    assert len(takeback(played(opened(other="ann"), "0", "2"), 0).steps) == 1


def test_a_takeback_advances_both_numbers_and_old_moves_are_still_answered_as_before():
    table = takeback(played(opened(), "0"), 0, 1)
    assert table.next_numbers == (2, 1)
    assert moving.repeated(table, 0, "0", 0)
    assert refusal(moving.repeated, table, 0, "1", 1) == "wrong-number"
    assert refusal(moving.repeated, played(table, "1"), 1, "2", 0) == "wrong-number"


def test_a_repeated_request_takes_back_no_second_turn():
    table = takeback(played(opened(other="greedy"), "0", "2", "0", "2"), 0)
    assert offers.takeback(table, 0, 2, AT_ONCE) is None
    assert refusal(offers.takeback, table, 0, 0, AT_ONCE) == "wrong-number"


def test_a_request_to_take_back_lapses_with_any_move():
    assert played(takeback(played(opened(), "0"), 0), "2").offers == {}


def test_a_takeback_starts_a_moves_time_afresh_and_gives_none_of_a_games_time_back():
    assert takeback(played(opened(), "0"), 0, 1, at=after(90)).clocks.left == (120, 120)
    blitz = played(opened(terms=Terms("1+0")), "0", at=after(10))
    assert takeback(blitz, 0, 1, at=after(15)).clocks.left == (50, 55)


@pytest.mark.parametrize("terms", [Terms(rated=True), Terms(stake=1), Terms(event="cup")])
def test_nothing_is_taken_back_when_something_is_at_stake(terms):
    table = played(opened(terms=terms), "0")
    assert refusal(offers.takeback, table, 0, None, AT_ONCE) == "not-allowed"


def test_there_must_be_a_move_to_take_back():
    assert refusal(offers.takeback, played(opened(), "0"), 1, None, AT_ONCE) == "no-move"


@pytest.mark.parametrize("game", paperpitch.games())
def test_no_takeback_crosses_a_secret_or_rewinds_a_number(game):
    rng = random.Random(1)
    table, taken = opened(game), 0
    for _ in range(2000):
        seat = rng.choice(table.to_move)
        table = played(table, table.state.random_move(rng, seat), seat=seat)
        if table.outcome:
            table = opened(game)
        asker = table.steps[-1][-1].move.seat if table.steps else 0
        try:
            back = takeback(table, asker, 1 - asker)
        except Refused as refused:
            assert refused.code in ("too-late", "no-move")  # noqa: PT017
            continue
        assert not table.sealed
        assert all(len(step) == 1 for step in table.steps[len(back.steps) :])
        assert back.next_numbers == tuple(number + 1 for number in table.next_numbers)
        assert (back.to_move, record_of(back, {}).final) == ((asker,), back.state)
        if (taken := taken + 1) == 4:
            break
        table = rng.choice([table, table, back])
    assert taken == 4


def test_a_game_is_aborted_only_by_its_players_and_before_its_first_move():
    assert then(opened(), ending.abort(opened(), "ben", AT_ONCE)).outcome == (None, "aborted")
    assert ending.abort(opened(other=None), "ann", AT_ONCE)
    for table in (opened(), opened(other=None)):
        assert refusal(ending.abort, table, "eve", AT_ONCE) == "not-seated"
    moved = played(opened(), "0")
    for begun in (moved, takeback(moved, 0, 1), at_random(opened("cards"))):
        assert refusal(ending.abort, begun, "ben", AT_ONCE) == "too-late"


def test_a_tournament_game_is_neither_aborted_nor_played_again():
    table = opened(terms=Terms(event="cup"))
    assert refusal(ending.abort, table, "ann", AT_ONCE) == "not-allowed"
    assert refusal(offers.check_rematch, draw(draw(table, 0), 1)) == "not-allowed"
