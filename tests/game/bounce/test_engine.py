import itertools
import random

import pytest

import paperpitch
from paperpitch.bots.contract import Budget
from paperpitch.game.bounce.bots import engine as engine_module
from paperpitch.game.bounce.bots.engine import Engine, Style
from paperpitch.game.bounce.bots.net import shipped_weights
from paperpitch.game.bounce.bots.solver import prove
from paperpitch.game.bounce.bots.tree import share_used
from tests.game.bounce.positions import after, exhaustive_winner, wandering


def engine(nodes=None, seconds=None, **style):
    return Engine(Budget(seconds, nodes), shipped_weights(), seed=1, style=Style(**style))


@pytest.mark.parametrize("level", ["greedy", 1, 2, 3, 4, 5])
def test_every_level_takes_a_goal_however_long_the_way(level):
    state = after("2 0 53 4 7 4 16141 4 720 0 5257 445 2212 35 4 57 41 65 67 2 506 0 71 4 7271 4")
    state = state.play("7271").play("4").play("721").play("6")
    turn = paperpitch.bot("bounce", level, nodes=5, seed=1).choose(state)
    assert state.play(turn).outcome == (0, "goal")


def test_greedy_advances_and_keeps_out_of_corners_and_its_own_net():
    greedy = paperpitch.bot("bounce", "greedy", seed=1)
    assert greedy.choose(after("")) in "701"
    assert greedy.choose(after("0")) in "35"
    for state in (after("0 0 0 0 0"), after("0 1 1 1")):
        assert state.play(greedy.choose(state)).outcome is None


@pytest.mark.parametrize(("width", "height"), [(4, 4), (8, 10), (40, 40)])
def test_any_position_gets_the_rest_of_a_legal_turn(width, height):
    bot = paperpitch.bot("bounce", 5, nodes=30, seed=1)
    for seed in range(3):
        for state in itertools.islice(wandering(seed, width=width, height=height), 250):
            assert not state.play(bot.choose(state)).mid_turn


def test_proofs_agree_with_an_exhaustive_search_on_4_by_4():
    """With a first width of 1, nearly every move list starts out capped. A small budget may give
    no proof, but never a false one."""
    known, winners, hasty = {}, set(), []
    provers = [engine(nodes=100_000, first_width=width) for width in (1, 48)]
    for state in (s for seed in range(25) for s in wandering(seed, width=4, height=4)):
        winner, mover = exhaustive_winner(state, known), state.mover()
        for verdict in (prover.think(state) for prover in provers):
            assert abs(verdict.value) > 1
            assert (verdict.value > 0) == (winner == mover)
            assert exhaustive_winner(state.play(verdict.lines[0].turn), known) == winner
        hasty.append(prove(state, Budget(nodes=20)))
        assert hasty[-1] is None or hasty[-1].winner == winner
        winners.add(winner == mover)
    assert winners == {True, False}
    assert 0 < hasty.count(None) < len(hasty)


def test_a_proven_win_is_won_in_time_against_any_play():
    proven = 0
    for seed in range(6):
        for state in list(wandering(seed))[40::15]:
            proof = prove(state, Budget(nodes=3000))
            if proof is None or proof.within < 3:
                continue
            proven += 1
            players = {proof.winner: paperpitch.bot("bounce", 5, nodes=20_000, seed=seed)}
            other = paperpitch.bot("bounce", 3, seed=seed)
            while state.to_move:
                state = state.play(players.get(state.mover(), other).choose(state))
            assert state.outcome.winner == proof.winner
    assert proven > 3


def test_the_tree_is_reused_after_both_have_moved():
    searcher, state = engine(nodes=20_000), after("0 1")
    for _ in range(2):
        state = state.play(searcher.think(state).lines[0].turn)
    searcher.budget = Budget(nodes=1)
    assert searcher.think(state).lines[0].visits > 20


def test_step_orders_that_reach_one_position_share_its_node():
    searcher = engine(nodes=2000)
    one, other = after("2 0 50"), after("1 4 60")
    assert one.drawn == other.drawn
    visits = searcher.think(one).lines[0].visits
    searcher.budget = Budget(nodes=1)
    assert searcher.think(other).lines[0].visits >= visits > 5


def test_a_full_tree_stops_the_search_and_still_answers():
    searcher = Engine(Budget(nodes=10**9), shipped_weights(), seed=1, edges=1)
    state = after("0")
    for _ in range(3):
        state = state.play(searcher.think(state).lines[0].turn)
        assert 0.5 < share_used(searcher.tree) <= 1
    assert state.turns == 4


def test_the_search_stops_at_its_deadline(monkeypatch):
    searcher = engine(seconds=0.05)
    # A clock by which each position takes 5 microseconds.
    monkeypatch.setattr(engine_module, "perf_counter", lambda: searcher.tree.status["work"] * 5e-6)
    searcher.think(after("2 0 53 4 7 4 16141 4 720 0 5257 445 2212 35 4 57 41 65 67 2"))
    assert 10_000 <= searcher.tree.status["work"] <= 10_500


def test_level_1_overlooks_only_a_goal_that_takes_several_steps():
    overlooked = 0
    for seed in range(30):
        level_1, greedy = (paperpitch.bot("bounce", level, seed=seed) for level in (1, "greedy"))
        states = [after(str(seed % 8))]
        while states[-1].to_move:
            states.append(states[-1].play((level_1, greedy)[len(states) % 2].choose(states[-1])))
        if states[-1].outcome == (1, "goal"):
            careful = states[-3].play(engine(nodes=1).think(states[-3]).lines[0].turn)
            if careful.to_move and careful.play(greedy.choose(careful)).outcome is None:
                overlooked += 1
                assert len(states[-1].path.split()[-1]) > 1
    assert overlooked


def test_the_analyst_proves_a_missed_goal_and_a_blunder():
    analyst = paperpitch.registry.bots("bounce").make_analyst(Budget(nodes=3000), random.Random(1))
    missed = analyst.assess(after("0 0 0 0"), 0, "2")
    assert (missed.chance, missed.proven) == (1, True)
    assert after("0 0 0 0").play(missed.best).outcome == (0, "goal")
    assert missed.played_chance < 1
    blunder = analyst.assess(after("0 0 0"), 1, "0")
    assert (blunder.played_chance, blunder.played_proven, blunder.proven) == (0, True, False)
    assert 0 < blunder.chance < 1
