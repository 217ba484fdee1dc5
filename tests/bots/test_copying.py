"""A bot that is sent to another process, or copied, is the same player."""

import copy
import pickle

import pytest

import paperpitch
from paperpitch.bots.contract import LEVELS

COPIES = {
    "pickle": lambda player: pickle.loads(pickle.dumps(player)),
    "newest pickle": lambda player: pickle.loads(pickle.dumps(player, pickle.HIGHEST_PROTOCOL)),
    "deepcopy": copy.deepcopy,
}


def played(player, state, turns):
    moves = []
    while len(moves) < turns and state.outcome is None:
        seat = state.to_move[0]
        moves.append(player.choose(state, seat))
        state = state.play(moves[-1], seat)
    return moves, player.nodes, state


@pytest.mark.parametrize("game", paperpitch.games())
@pytest.mark.parametrize("level", LEVELS)
def test_a_copy_plays_and_counts_as_the_original_does_when_new_and_in_mid_game(game, level):
    nodes = 30 if game == "paperball" else 600
    player, state = paperpitch.bot(game, level, nodes=nodes, seed=3), paperpitch.new(game)
    for _ in range(2):
        copies = {name: make(player) for name, make in COPIES.items()}
        expected = played(player, state, 4)
        for name, twin in copies.items():
            assert played(twin, state, 4) == expected, name
        state = expected[-1]


def test_a_pickled_bot_leaves_out_the_room_that_its_tree_has_not_used():
    assert len(pickle.dumps(paperpitch.bot("bounce", 5))) < 2_000_000
