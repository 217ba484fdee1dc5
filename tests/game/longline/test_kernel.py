import random

import numpy as np
import pytest

import paperpitch
from paperpitch.game.longline.kernel import match, record
from paperpitch.game.longline.kernel.convert import game_of, move_of, text_of
from paperpitch.game.longline.kernel.moves import list_moves, move_length
from paperpitch.game.longline.kernel.sheet import draw, erase
from tests.playthroughs import cases, playthrough

REASONS = {record.GOAL: "goal", record.OWN_GOAL: "own-goal", record.DEAD_BALL: "dead-ball"}


def moves_of(game):
    moves, ends = np.empty((2, record.MOST_MOVES), np.int64)
    return [int(move) for move in moves[: list_moves(game, moves, ends)]]


def assert_agrees(game, state):
    assert (tuple(game["score"]), game["dead_balls"]) == (state.score, state.dead_balls)
    if state.outcome:
        winner = None if game["winner"] == record.NOBODY else game["winner"]
        assert (winner, REASONS[game["ending"]]) == state.outcome
        return
    assert (game["ending"], game["ball"]) == (record.PLAYING, state.ball)
    assert (game["mover"],) == state.to_move
    assert [text_of(state, move) for move in moves_of(game)] == state.legal_moves()


def test_the_generated_cases_agree_move_by_move():
    for case in cases("longline"):
        state = paperpitch.new("longline", **case["options"])
        game = game_of(state)
        for _, text, choices in case["moves"]:
            moves = moves_of(game)
            assert len(moves) == choices
            assert move_of(state, text) in moves
            match.play(game, move_of(state, text))
            state = state.play(text)
        assert_agrees(game, state)


def test_random_games_agree_with_the_plain_rules_over_the_options():
    endings = set()
    for seed in range(40):
        steps = list(playthrough("longline", seed))
        game = game_of(steps[0][0])
        for before, move, after in steps:
            match.play(game, move_of(before, move.text))
            assert_agrees(game, after)
        endings.add(after.outcome.reason)
    assert endings == set(REASONS.values())


@pytest.mark.parametrize("spans", [3, 4])
def test_the_largest_pitch_agrees_at_both_gates(spans):
    for direction in "04":
        state = paperpitch.new("longline", width=60, height=60, gate=58, spans=spans)
        game = game_of(state)
        while state.to_move:
            text = max(state.legal_moves(), key=lambda line: line.count(direction))
            match.play(game, move_of(state, text))
            state = state.play(text)
            assert_agrees(game, state)


def test_a_position_taken_up_midway_is_the_one_played_to_and_a_move_can_be_erased():
    rng = random.Random(0)
    for seed in range(10):
        for state, move, _ in playthrough("longline", seed):
            if rng.random() < 0.3:
                game, untouched = game_of(state), game_of(state)
                assert_agrees(game, state)
                packed = move_of(state, move.text)
                erase(game, state.ball, packed, draw(game, packed, move_length(game)))
                assert game.tobytes() == untouched.tobytes()


def test_games_in_a_batch_are_played_and_reset_apart():
    start = paperpitch.new("longline", width=8, height=8)
    batch = np.full(2, game_of(start))
    for text in ("000", "00"):
        match.play(batch[0], record.packed(text))
    assert batch["winner"].tolist() == [0, record.NOBODY]
    match.reset(batch[0])
    assert_agrees(batch[0], start)
