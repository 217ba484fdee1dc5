"""Card Soccer's matrix solver, players and analyst."""

import random
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import paperpitch
from benchmarks.cards_habits import Predictable, learner_against
from paperpitch.bots.contract import Budget
from paperpitch.game.cards.bots import make_analyst
from paperpitch.game.cards.bots.matrix import solve
from paperpitch.game.cards.bots.search import search
from paperpitch.game.cards.rules.board import COLUMNS, ROWS
from tests.game.cards.positions import BLACK, WHITE, position, turn

SMALL = Budget(nodes=5000)
OPEN_NET = position(black={1: (0, 6)})
# Black is in range but faces the goalie, and White has to guess which way he will dodge.
DUEL = position(black={1: (3, 6)})


def solved(payoffs):
    mixes = np.zeros((2, 40), np.float32)
    rows, columns = np.shape(payoffs)
    value = solve(np.array(payoffs, np.float32), rows, columns, mixes)
    return value, mixes[0, :rows], mixes[1, :columns]


def assess(state, seat, played):
    return make_analyst(SMALL, random.Random(0)).assess(state, seat, played)


def test_a_lopsided_matching_game_has_its_textbook_solution():
    value, rows, columns = solved([[1, -0.5], [-0.5, 0.5]])
    assert [value, *rows, *columns] == pytest.approx([0.1, 0.4, 0.6, 0.4, 0.6], abs=1e-6)


@given(st.integers(1, 40), st.integers(1, 40), st.integers(0, 99), st.sampled_from([0, 1, 6]))
def test_neither_player_can_gain_on_a_solved_matrix_even_with_ties(rows, columns, seed, decimals):
    payoffs = np.random.default_rng(seed).uniform(-1, 1, (rows, columns)).round(decimals)
    value, row_mix, column_mix = solved(payoffs)
    assert (row_mix.sum(), column_mix.sum()) == pytest.approx((1, 1), abs=1e-5)
    guaranteed = (row_mix @ payoffs).min(), (payoffs @ column_mix).max()
    assert guaranteed == pytest.approx((value, value), abs=1e-5)


@pytest.mark.parametrize("level", ["greedy", 1, 2, 3, 4, 5])
def test_an_open_net_is_shot_at(level):
    assert paperpitch.bot("cards", level, nodes=2000, seed=1).choose(OPEN_NET, BLACK) == "pass:up:1"


def test_greedy_tackles_a_holder_within_reach_and_covers_a_shot():
    greedy = paperpitch.bot("cards", "greedy", seed=1)
    assert greedy.choose(position(white={1: (2, 5)}), WHITE) == "run:up:1"
    far_away = dict.fromkeys(range(1, 5), (0, 1))
    assert greedy.choose(position(black={1: (2, 6)}, white=far_away), WHITE) == "run:right:0"


def test_level_5_draws_its_orders_from_the_sound_mix():
    solution = search(DUEL, BLACK, Budget(nodes=1500))
    player = paperpitch.bot("cards", 5, nodes=1500, seed=1)
    drawn = Counter(player.choose(DUEL, BLACK) for _ in range(400))
    assert solution.mix.max() < 0.8
    assert [drawn[move] / 400 for move in solution.moves] == pytest.approx(solution.mix, abs=0.08)


def test_a_defence_leans_towards_stopping_the_obvious_attack():
    state = position(white={4: (0, 6), 3: (2, 8), 1: (5, 2)})
    sound = search(state, WHITE, Budget(nodes=1500))
    leaning = paperpitch.bot("cards", 5, nodes=1500, seed=1).mix(state, WHITE)
    against_a_dash = sound.payoffs[:, sound.replies.index("longrun:up:1")]
    assert list(leaning.values()) @ against_a_dash > sound.mix @ against_a_dash + 0.05


def test_every_level_tosses_each_sign():
    for level in ("greedy", 1, 5):
        player, start = paperpitch.bot("cards", level, seed=1), paperpitch.new("cards")
        assert {player.choose(start, WHITE) for _ in range(30)} == {"rock", "paper", "scissors"}


@pytest.mark.parametrize("nodes", [1, 45, 900, 30_000])
def test_a_node_budget_is_spent_and_never_exceeded(nodes):
    player = paperpitch.bot("cards", 5, nodes=nodes, seed=1)
    player.choose(position(), BLACK)
    assert nodes / 2 < player.nodes <= nodes


def test_the_same_position_is_worth_the_same_to_either_seat():
    teams = [
        {
            player: (COLUMNS - 1 - column, ROWS - 1 - row)
            for player, (column, row) in enumerate(team)
        }
        for team in DUEL.board.teams
    ]
    turned = position(black=teams[WHITE], white=teams[BLACK], holder=(WHITE, 1))
    one_turn = Budget(nodes=1)
    own, other = search(DUEL, BLACK, one_turn), search(turned, WHITE, one_turn)
    assert (own.moves, own.replies) == (other.moves, other.replies)
    assert own.payoffs == pytest.approx(other.payoffs, abs=1e-5)


def test_on_the_last_turn_a_side_that_is_behind_shoots():
    last = replace(position(black={1: (3, 6)}, goals=3), score=(0, 1), resolved=199)
    solution = search(last, BLACK, SMALL)
    assert solution.moves[solution.payoffs.max(axis=1).argmax()] == "pass:up:1"
    assert assess(last, WHITE, "stay").chance > 0.99


def test_an_unlucky_guess_from_the_sound_mix_is_no_mistake():
    mix = assess(DUEL, BLACK, "stay").mix
    assert len(mix) > 1
    for order in mix:
        judged = assess(DUEL, BLACK, order)
        assert (judged.played_chance, judged.mix, judged.proven) == (judged.chance, mix, False)


def test_giving_the_ball_away_is_a_mistake():
    judged = assess(DUEL, BLACK, "longpass:up:1")
    assert judged.played_chance < judged.chance - 0.1


def test_only_a_shot_that_cannot_be_stopped_and_wins_the_match_is_a_proof():
    shot, dawdle = assess(OPEN_NET, BLACK, "pass:up:1"), assess(OPEN_NET, BLACK, "stay")
    assert (shot.best, shot.played_chance, shot.played_proven) == ("pass:up:1", 1, True)
    assert (dawdle.proven, dawdle.played_proven) == (True, False)
    assert dawdle.played_chance < 1
    helpless = assess(OPEN_NET, WHITE, "stay")
    assert (helpless.chance, helpless.proven) == (0, True)
    early = assess(position(black={1: (0, 6)}, goals=3), BLACK, "pass:up:1")
    assert not early.proven
    assert 0.5 < early.chance < 0.9


def test_the_toss_is_even_until_a_fifth_tie_would_give_black_the_ball():
    state = paperpitch.new("cards")
    assert assess(state, BLACK, "rock").chance == pytest.approx(0.5, abs=0.002)
    for _ in range(4):
        state = turn(state, "rock", "rock")
    assert assess(state, BLACK, "rock").chance > 0.52 > 0.48 > assess(state, WHITE, "rock").chance


def test_placing_is_no_guess_and_has_no_mix():
    state = turn(turn(position(white={1: (2, 5)}), white="run:up:1"))
    judged = assess(state, BLACK, "place:0")
    assert (judged.mix, judged.best[:6]) == (None, "place:")


def test_a_bot_that_always_gives_its_likeliest_order_is_found_out():
    assert learner_against(Predictable, games=30, nodes=1500, seed=1).score > 0.75
