"""Arrays say what docs/environments.md says, from either side."""

import random
from dataclasses import replace

import numpy as np
import pytest

import paperpitch
from paperpitch.envs import encoding
from tests.game.bounce.positions import after
from tests.game.cards.positions import WHITE
from tests.game.cards.positions import position as cards_position
from tests.game.paperball.positions import lined_up, position
from tests.playthroughs import playthrough


def marked(observation, channel):
    return [tuple(place) for place in np.argwhere(observation[..., channel]).tolist()]


@pytest.mark.parametrize("game", paperpitch.games())
def test_moves_come_back_from_their_actions_and_observations_keep_their_bounds(game):
    for seed in range(4):
        steps = list(playthrough(game, seed))[:80]
        arrays = encoding(game, **steps[0][0].options)
        for state, (seat, move, _), following in steps:
            back = arrays.move(state, seat, arrays.action(state, seat, move))
            assert state.play(back, seat) == following
            seen = arrays.observe(following, 1 - seat)
            assert (arrays.low <= seen).all()
            assert (seen <= arrays.high).all()
            if following.sealed:
                assert np.array_equal(seen, arrays.observe(state, 1 - seat))


@pytest.mark.parametrize("game", ["bounce", "longline", "cards"])
def test_the_same_actions_from_the_other_seat_show_the_same_observations(game):
    arrays, rng = encoding(game), random.Random(1)
    if game == "cards":
        one = arrays.start.play("paper", 0).play("rock", 1)
        other = arrays.start.play("rock", 0).play("paper", 1)
    else:
        one, other = arrays.start, replace(arrays.start, to_move=(1,))
    while one.to_move:
        seat = one.to_move[0]
        assert np.array_equal(arrays.observe(one, seat), arrays.observe(other, 1 - seat))
        assert np.array_equal(arrays.mask(one, seat), arrays.mask(other, 1 - seat))
        action = rng.choice(np.flatnonzero(arrays.mask(one, seat)))
        one = one.play(arrays.move(one, seat, action), seat)
        other = other.play(arrays.move(other, 1 - seat, action), 1 - seat)
    assert other.score == one.score[::-1]


def test_paper_soccer_shows_free_segments_the_ball_bounces_and_nets():
    arrays, state = encoding("bounce"), after("1")
    seen = arrays.observe(state, 0)
    assert seen[6, 4].tolist() == [1, 0, 1, 1, 0, 1, 0, 0]
    assert seen[4, 4].tolist() == [1, 1, 1, 1, 0, 0, 0, 0]
    assert (marked(seen, 4), marked(arrays.observe(state, 1), 4)) == ([(7, 5)], [(5, 3)])
    assert marked(seen, 6) == [(0, 3), (0, 4), (0, 5)]
    assert marked(seen, 7) == [(12, 3), (12, 4), (12, 5)]
    assert not seen[[0, 12], :, 5].any()
    assert (arrays.move(state, 1, 0), arrays.mask(state, 1).argmin()) == ("4", 1)


def test_long_line_shows_its_sheet_and_pads_a_scoring_line():
    arrays = encoding("longline", width=8, height=8)
    state = arrays.start.play("443")
    seen = arrays.observe(state, 0)
    assert marked(seen, 0) == [(2, 5), (3, 4), (4, 4), (5, 4)]
    assert [marked(seen, channel) for channel in (1, 2, 3)] == [[(2, 4)], [], [(2, 5)]]
    assert marked(seen, 5) == [(0, 3), (0, 4), (0, 5)]
    assert state.play("644").outcome.winner == 1
    assert (arrays.action(state, 1, "54"), arrays.move(state, 1, 0o100)) == (0o100, "54")
    assert not arrays.mask(state, 1)[0o101]
    assert arrays.move(state, 1, 512) == "p4"


def test_card_soccer_shows_each_player_and_who_holds_the_ball():
    arrays, state = encoding("cards"), cards_position(black={2: None}, holder=(WHITE, 4))
    seen = arrays.observe(state, WHITE)
    assert marked(seen, 4) == marked(seen, 10) == [(3, 4)]
    assert (marked(seen, 5), marked(seen, 7)) == ([(9, 3)], [])
    assert seen[0, 0, 11:].tolist() == [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 100]
    assert [arrays.move(state, seat, 81) for seat in (0, 1)] == ["place:0", "place:5"]


def test_paperball_looks_and_is_played_alike_from_both_ends():
    state = lined_up()
    arrays = encoding("paperball", **state.options)
    blue, red = arrays.observe(state, 0), arrays.observe(state, 1)
    assert blue[4:] == pytest.approx(red[4:])
    assert blue[2:4] == pytest.approx(-red[2:4])
    assert blue[4:8] == pytest.approx([0, -0.86, 0, 1])
    swing = [-1, 1, 0, 1, 0.5, 1, -1, -1, 1, 1]
    assert arrays.move(state, 0, swing) == "flick:0:90:100:0.5"
    state = state.play("flick:0:0:1:0")
    assert arrays.move(state, 1, swing) == "swing:0:1,1:-1,-1:270:100"
    assert arrays.move(state, 1, [0, 0, 0, 0, 0, 1, 0, 0, 0, 0]).startswith("flick:")


def test_a_defender_whose_place_is_taken_stays_where_he_is():
    state = position((48, 92), [(48, 78)], [(48, 86)]).play("flick:0:0:70:0")
    arrays = encoding("paperball", **state.options)
    assert arrays.move(state, 1, [0.5, 0] * 5) == "arrange:0@15,50"


@pytest.mark.parametrize("game", paperpitch.games())
def test_a_batchs_own_seats_and_actions_can_be_given_to_the_encoding(game):
    steps = list(playthrough(game, 0))[:10]
    arrays = encoding(game, **steps[0][0].options)
    for state, (seat, move, _), _ in steps:
        small, action = np.int8(seat), arrays.action(state, seat, move)
        assert np.array_equal(arrays.action(state, small, move), action)
        assert arrays.move(state, small, np.asarray(action)) == arrays.move(state, seat, action)
        assert np.array_equal(arrays.mask(state, small), arrays.mask(state, seat))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda arrays: arrays.observe(after("", width=4), 1), "not bounce width=4 height=10"),
        (lambda arrays: arrays.mask(paperpitch.new("cards"), 0), "not cards goals=1"),
        (lambda arrays: arrays.observe(after(""), 2), "the seats are 0 and 1"),
        (lambda arrays: arrays.action(after("2"), 1, "6"), "already drawn"),
        (lambda arrays: arrays.action(after("2 0"), 0, "53"), "one step"),
    ],
)
def test_an_encoding_refuses_what_it_is_not_for(call, cause):
    with pytest.raises(ValueError, match=cause):
        call(encoding("bounce"))
