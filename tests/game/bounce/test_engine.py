import itertools
import random

import pytest

import paperpitch
from paperpitch.bots.contract import Budget
from paperpitch.game.bounce.bots import engine as engine_module
from paperpitch.game.bounce.bots.engine import Engine, Style
from paperpitch.game.bounce.bots.solver import prove
from paperpitch.game.bounce.bots.tree import share_used
from paperpitch.game.bounce.bots.weights import NoNet
from tests.game.bounce.positions import after, exhaustive_winner, wandering


def engine(nodes=None, seconds=None, threads=1, **style):
    return Engine(Budget(seconds, nodes, threads), seed=1, style=Style(**style))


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
    provers += [engine(nodes=400_000, threads=3), engine(nodes=100_000, thrift=0, diligence=0)]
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
    searcher = Engine(Budget(nodes=10**9), seed=1, edges=1)
    state = after("0")
    for _ in range(3):
        state = state.play(searcher.think(state).lines[0].turn)
        assert 0.5 < share_used(searcher.tree) <= 1
    assert state.turns == 4


def test_the_search_stops_at_its_deadline(monkeypatch):
    searcher = engine(seconds=0.05)
    # A clock by which each position takes 5 microseconds.
    monkeypatch.setattr(
        engine_module, "perf_counter", lambda: searcher.tree.worker["work"] * 5e-6 + 1e-9
    )
    searcher.think(after("2 0 53 4 7 4 16141 4 720 0 5257 445 2212 35 4 57 41 65 67 2"))
    assert 10_000 <= searcher.tree.worker["work"] <= 10_500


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


def late_positions(count):
    """On the usual pitch, where positions that differ only in what is cut off share a node."""
    for seed in range(count):
        state, player = after(str(seed % 8)), engine(nodes=60)
        while abs((verdict := player.think(state)).value) <= 1:
            state = state.play(verdict.lines[0].turn)
        yield state


def test_proofs_on_the_usual_pitch_agree_with_a_search_that_merges_and_skips_nothing():
    agreed = 0
    for state in late_positions(40):
        plain = Engine(Budget(nodes=30_000), seed=1, nets=NoNet()).think(state).value
        for searcher in (engine(nodes=30_000), engine(nodes=30_000, threads=2)):
            verdict = searcher.think(state)
            if abs(plain) > 1 and abs(verdict.value) > 1:
                assert (verdict.value > 0) == (plain > 0)
                agreed += 1
    assert agreed > 50


def test_threads_share_one_tree_and_its_nodes_and_leave_it_sound():
    searcher, state = engine(nodes=60_000, threads=4), after("0 1")
    for _ in range(4):
        state = state.play(searcher.think(state).lines[0].turn)
        tree = searcher.tree
        nodes = tree.nodes[1 : tree.status["nodes"]]
        assert not nodes["lock"].any()
        for node in nodes[::50]:
            assert not tree.edges[node["first"] : node["first"] + node["count"]]["pending"].any()
    assert 15_000 <= tree.worker["work"] < 20_000
    assert searcher.evaluations > 4 * tree.worker["evaluations"]


def test_threads_that_fill_the_tree_stop_and_still_answer():
    searcher = Engine(Budget(nodes=10**9, threads=4), seed=1, edges=1)
    state = after("0")
    for _ in range(20):
        state = state.play(searcher.think(state).lines[0].turn)
    assert (state.turns, state.mid_turn) == (21, False)


def test_one_bot_plays_pitches_of_several_sizes_in_turn():
    player = paperpitch.bot("bounce", 5, nodes=200, seed=1)
    states = [after("0", width=width, height=10) for width in (8, 6, 8, 12)]
    for _ in range(4):
        states = [state.play(player.choose(state)) for state in states]
    assert [state.turns for state in states] == [5] * 4


@pytest.mark.parametrize(("width", "height"), [(6, 8), (10, 14)])
def test_on_other_pitches_the_net_beats_counting_distance(width, height):
    wins = 0
    for seed in range(16):
        state = after(str(seed // 2), width=width, height=height)
        players = [Engine(Budget(nodes=200), seed, nets) for nets in (None, NoNet())]
        while state.outcome is None:
            state = state.play(players[state.mover() ^ seed % 2].think(state).lines[0].turn)
        wins += state.outcome.winner == seed % 2
    assert wins >= 12


def test_a_worker_is_cheap_to_pass_to_compiled_code():
    """NumPy writes this text at every call."""
    assert len(memoryview(engine(nodes=1).tree.worker).format) < 2000
