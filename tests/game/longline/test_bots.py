import random
from functools import cache
from itertools import count

import pytest

import paperpitch
from paperpitch import registry
from paperpitch.bots.contract import Budget
from paperpitch.game.longline.bots import engine
from tests.game.longline.test_rules import SMALL, TRAP, after
from tests.playthroughs import playthrough

LEVELS = ["greedy", 1, 2, 3, 4, 5]


def bot(level, seed=0):
    return paperpitch.bot("longline", level, nodes=5000 if level == 5 else None, seed=seed)


def assess(state, played, nodes=20_000):
    analyst = registry.bots("longline").make_analyst(Budget(nodes=nodes), random.Random(0))
    return analyst.assess(state, state.mover(), played)


@cache
def wins_within(state, seat, moves):
    """By the plain rules, trying everything."""
    if state.outcome or not moves:
        return bool(state.outcome) and state.outcome.winner == seat
    results = (wins_within(state.play(move), seat, moves - 1) for move in state.legal_moves())
    return any(results) if state.to_move == (seat,) else all(results)


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_takes_a_goal_and_avoids_an_own_goal(level):
    for seed in range(4):
        chance = after("221 676", **SMALL)
        assert chance.play(bot(level, seed).choose(chance)).outcome == (0, "goal")
        danger = after("000", **SMALL)
        assert danger.play(bot(level, seed).choose(danger)).outcome is None


@pytest.mark.parametrize("level", [1, 3, 5])
def test_a_series_of_kicks_is_followed_to_the_goal(level):
    state, player = after("134 661", width=8, height=10), bot(level)
    while state.penalty:
        state = state.play(player.choose(state))
    assert state.outcome == (1, "goal")


def test_a_trap_is_set_when_its_penalty_scores():
    state = after("134", width=8, height=10)
    assert not state.view()["scoring"]
    verdict = assess(state, "661")
    assert (verdict.played_chance, verdict.played_proven) == (1, True)
    assert wins_within(state.play(bot(4).choose(state)), 1, 2)


def test_the_search_plays_legally_at_every_size_and_option():
    player = bot(3)
    huge = [after("", width=60, height=60, spans=spans, penalty=4) for spans in (3, 4)]
    for seed, start in enumerate([None] * 12 + huge):
        for _, (state, _, _) in zip(range(60), playthrough("longline", seed, start), strict=False):
            assert player.choose(state) in state.legal_moves()


def test_proofs_are_those_of_the_plain_rules():
    """A proof says how many moves the win takes, so trying everything that far must find it."""
    checked = set()
    for seed in range(12):
        start = after("", width=8, height=10, spans=3 + seed % 2, penalty=4 + seed % 3)
        searcher = engine.Engine(random.Random(seed), engine.Sight())
        for state, _, _ in playthrough("longline", seed, start):
            verdict = searcher.think(state, Budget(nodes=3000))
            moves = engine.judgement.MATCH - abs(verdict.value)
            if verdict.proven and moves <= 5 and len(state.legal_moves()) <= 12:
                winner = state.mover() if verdict.value > 0 else 1 - state.mover()
                position = state.play(verdict.move) if verdict.value > 0 else state
                assert wins_within(position, winner, moves - (verdict.value > 0))
                checked.add((verdict.value > 0, moves))
    assert {(True, 1), (True, 3), (False, 2), (False, 4)} <= checked


def test_a_goal_that_does_not_end_the_match_is_no_proof():
    first = assess(after("221 676", **SMALL, goals=2), "000")
    assert (first.chance, first.proven) == (pytest.approx(0.75), False)
    assert assess(after("221 676", **SMALL), "000").proven


def test_a_third_dead_ball_is_a_proven_win_for_the_leader():
    state = after(f"000 00 {TRAP} {TRAP} 766", **SMALL, penalty=13, goals=10)
    verdict = assess(state, "106")
    assert (verdict.played_chance, verdict.played_proven) == (1, True)


def test_a_move_that_ends_the_match_level_is_a_proven_draw():
    verdict = assess(after(f"{TRAP} {TRAP} 766", **SMALL, penalty=13), "106", nodes=60)
    assert (verdict.played_chance, verdict.played_proven) == (0.5, True)
    assert verdict.chance >= 0.5


def test_an_own_goal_is_a_proven_loss_and_the_opening_an_estimate():
    blunder = assess(after("000", **SMALL), "00")
    assert (blunder.played_chance, blunder.played_proven) == (0, True)
    opening = assess(after(""), "444")
    assert not opening.proven
    assert 0 < opening.played_chance < opening.chance < 1


def test_a_search_stops_at_its_deadline(monkeypatch):
    player = paperpitch.bot("longline", 5, seconds=1, seed=0)
    readings = count()
    monkeypatch.setattr(engine.time, "perf_counter", lambda: next(readings) / 10)
    player.choose(after(""))
    assert 0 < player.nodes < 25_000


def test_a_search_keeps_to_its_nodes_and_repeats_itself():
    first, second = bot(5), bot(5)
    assert first.choose(after("")) == second.choose(after(""))
    assert 5000 <= first.nodes < 5500
