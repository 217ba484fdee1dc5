"""The compiled rules against the plain ones."""

import itertools
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

import paperpitch
from paperpitch.game.paperball.bots.arranging import places_in
from paperpitch.game.paperball.kernel import (
    move_of,
    play_arrangement,
    play_flicks,
    position_of,
    record_of,
)
from paperpitch.game.paperball.physics.desk import NO_FRAMES, new_desk
from paperpitch.game.paperball.rules.moves import Arrangement, Flick, Swing, parse
from tests.game.paperball.positions import lined_up, position


def test_both_rules_agree_on_games_over_all_24_combinations():
    desk, seen = new_desk(), Counter()
    both = (True, False)
    combinations = itertools.product((3, 4, 5), ("paper", "cork"), both, both)
    for seed, (size, pieces, corners, throw_ins) in enumerate(combinations):
        ending = "timed" if pieces == "paper" else "first-to-3"
        options = {"pieces": pieces, "corners": corners, "throw_ins": throw_ins, "seed": seed}
        state = lined_up(team_size=size, ending=ending, flicks=40, **options)
        state = replace(state, score=(2, 2))
        compiled, bot = position_of(state), paperpitch.bot("paperball", 1, seed=seed)
        while state.to_move and state.turns < 60:
            seat, text = state.to_move[0], bot.choose(state)
            move, state = parse(text, size), state.play(text)
            if isinstance(move, Arrangement):
                assert play_arrangement(compiled[0], places_in(position_of(state), seat), desk)
            else:
                assert move_of(record_of(move)[0]) == move
                assert play_flicks(compiled, record_of(move), desk, NO_FRAMES).all()
            assert compiled == position_of(state)
            seen.update([state.phase.word, type(move), state.outcome and state.outcome.reason])
    phases = ["kickoff", "arrange", "corner", "goal-kick", "throw-in"]
    assert {*phases, "goal", "flick-limit", Swing} <= set(seen)


@pytest.mark.parametrize(
    "move",
    [
        Flick(3, 0, 50, 0),
        Flick(-1, 0, 50, 0),
        Flick(0, np.nan, 50, 0),
        Flick(0, 0, 0, 0),
        Flick(0, 0, 50, 1.5),
        Swing(0, (-1, -1), (1, 1), 45, 50),
        Swing(0, (-1, np.nan), (1, 1), 135, 50),
    ],
)
def test_an_illegal_flick_changes_nothing(move):
    state = position((50, 50), [(20, 20)])
    compiled = position_of(state)
    assert not play_flicks(compiled, record_of(move), new_desk(), NO_FRAMES).any()
    assert compiled == position_of(state)


@pytest.mark.parametrize("place", [(45, 85), (2, 80), (3, 36), (np.nan, 50)])
def test_an_illegal_arrangement_changes_nothing(place):
    state = position((48, 92), [(48, 78)], [(48, 86)]).play("flick:0:0:70:0")
    compiled = position_of(state)
    places = places_in(compiled, 1)
    places[1] = place
    assert not play_arrangement(compiled[0], places, new_desk())
    assert compiled == position_of(state)
