"""The compiled rules of Card Soccer, held against the plain ones."""

import random
from collections import Counter
from itertools import product

import numpy as np

import paperpitch
from paperpitch.game.cards.kernel import MOST_MOVES, MOVES, NONE, encoded, legal_moves, step
from tests.game.cards.positions import position
from tests.playthroughs import cases, random_start


def listed(compiled, seat):
    moves = np.empty(MOST_MOVES, np.int8)
    return [MOVES[move] for move in moves[: legal_moves(compiled, seat, moves)]]


def both_stepped(state, compiled, pair):
    """Plays a pair of moves by both rules, checks that they agree, and returns the plain state."""
    after = state
    for seat in state.to_move:
        after = after.play(pair[seat], seat)
    scorer = step(compiled, *(np.int8(MOVES.index(move)) for move in pair))
    assert compiled.tobytes() == encoded(after).tobytes(), (state, pair)
    assert scorer == next((seat for seat in (0, 1) if after.score[seat] > state.score[seat]), NONE)
    return after


def test_the_generated_cases_lead_to_the_same_positions():
    for case in cases("cards"):
        state = paperpitch.new("cards", **case["options"])
        compiled, waiting = encoded(state), {}
        for seat, move, choices in case["moves"]:
            assert len(listed(compiled, seat)) == choices
            waiting[seat] = move
            if len(waiting) == len(state.to_move):
                pair = [waiting.pop(side, "stay") for side in (0, 1)]
                state = both_stepped(state, compiled, pair)


def test_games_that_crowd_round_the_ball_have_the_same_moves_and_positions():
    rng, seen = random.Random(0), Counter()
    greedy = paperpitch.bot("cards", "greedy", seed=0)
    for _ in range(60):
        state = random_start("cards", rng)
        compiled = encoded(state)
        while state.to_move:
            pair = []
            for seat in (0, 1):
                moves = state.legal_moves(seat) or ["stay"]
                assert listed(compiled, seat) == moves
                chases = seat in state.to_move and rng.random() < 0.4
                pair.append(greedy.choose(state, seat) if chases else rng.choice(moves))
            state = both_stepped(state, compiled, pair)
            seen.update(event.kind for event in state.events)
            seen["forced pass"] += state.board.must_pass
    rare = ("goal", "save", "catch", "pick-up", "ball-war", "place", "forced pass")
    assert min(seen[kind] for kind in rare) >= 3


def test_every_pair_of_orders_agrees_in_a_scrum():
    state = position(
        black={1: (2, 6), 2: (2, 6), 3: (5, 6), 4: (2, 3)},
        white={1: (2, 6), 2: (3, 6), 3: (2, 2), 4: None},
        holder=(0, 2),
    )
    for pair in product(state.legal_moves(0), state.legal_moves(1)):
        both_stepped(state, encoded(state), pair)


def test_five_ties_give_seat_0_the_ball():
    state = paperpitch.new("cards")
    compiled = encoded(state)
    for _ in range(5):
        state = both_stepped(state, compiled, ("paper", "paper"))
    assert (compiled["side"], compiled["holder"]) == (0, 1)


def test_there_is_room_for_the_moves_of_the_freest_position():
    state = position(black={1: (2, 4), 2: (2, 5), 3: (3, 4), 4: (3, 5)})
    assert len(state.legal_moves(0)) == MOST_MOVES
