"""The battery that every registered game's bots and analyst must pass."""

import json
import math
import random
from functools import cache

import pytest
from typer.testing import CliRunner

import paperpitch
from paperpitch import IllegalMove, InvalidOptions, Record, registry
from paperpitch.analysis.judging import analyst
from paperpitch.bots.contract import LEVELS, Budget
from paperpitch.cli import app
from paperpitch.records import write
from tests.playthroughs import playthrough

every_game = pytest.mark.parametrize("game", paperpitch.games())
every_level = pytest.mark.parametrize("level", LEVELS)
NODES = 60


@cache
def random_games(game):
    return [list(playthrough(game, seed)) for seed in range(4)]


def decisions(game):
    """The first, the last and a few other decisions of each game, over random options."""
    return [
        (state, move.seat)
        for steps in random_games(game)
        for state, move, _ in (steps[0], *steps[1 :: len(steps) // 4 + 1], steps[-1])
    ]


def is_whole_turn(state, seat, move):
    return not state.play(move, seat).mid_turn


def choices(game, level, positions, **budget):
    player = paperpitch.bot(game, level, seed=1, **budget)
    return [player.choose(state, seat) for state, seat in positions]


@every_game
@every_level
def test_one_bot_gives_legal_whole_turns_in_unrelated_positions_and_repeats_them(game, level):
    positions = decisions(game)
    chosen = choices(game, level, positions, nodes=NODES)
    assert all(is_whole_turn(*asked, move) for asked, move in zip(positions, chosen, strict=True))
    assert choices(game, level, positions, nodes=NODES) == chosen


@every_game
@pytest.mark.parametrize("level", [1, 2, 3, 4])
def test_the_lower_levels_repeat_with_a_seed_alone(game, level):
    positions = decisions(game)[1:3]
    assert choices(game, level, positions) == choices(game, level, positions)


@every_game
@pytest.mark.parametrize("budget", [{"nodes": 1}, {"seconds": 1e-9}], ids=["nodes", "seconds"])
def test_the_least_budget_still_gets_a_legal_turn(game, budget):
    positions = decisions(game)
    for asked, move in zip(positions, choices(game, 5, positions, **budget), strict=True):
        assert is_whole_turn(*asked, move)


@every_game
def test_a_search_counts_its_positions(game):
    player = paperpitch.bot(game, 5, nodes=NODES, seed=1)
    assert player.nodes == 0
    for state, seat in decisions(game)[:4]:
        player.choose(state, seat)
    assert type(player.nodes) is int
    assert player.nodes > 0


def has_secrets(game):
    return any(state.secret for state, _, _ in random_games(game)[0])


@pytest.mark.parametrize("game", [game for game in paperpitch.games() if has_secrets(game)])
@every_level
def test_a_choice_is_the_same_whatever_the_other_seats_pending_secret(game, level):
    rng = random.Random(0)
    both = [(state, seat) for state, seat in decisions(game) if len(state.to_move) == 2][:6]
    expected = choices(game, level, both, nodes=NODES)
    for _ in range(2):
        sealed = [(s.play(s.random_move(rng, 1 - seat), 1 - seat), seat) for s, seat in both]
        assert choices(game, level, sealed, nodes=NODES) == expected


@every_game
@pytest.mark.parametrize(
    "settings",
    [
        *({"level": level} for level in (0, 6, True, 2.0, "6", "best", None)),
        *({"seconds": seconds} for seconds in (0, -1, math.nan, math.inf, "1")),
        *({"nodes": nodes} for nodes in (0, -1, 2.5, True, 10**30)),
    ],
    ids=str,
)
def test_bad_settings_are_refused_by_name(game, settings):
    with pytest.raises(InvalidOptions, match=next(iter(settings))):
        paperpitch.bot(game, **settings)


@every_game
def test_a_bot_refuses_a_finished_game_and_another_game(game):
    player = paperpitch.bot(game, 1)
    with pytest.raises(IllegalMove, match="over"):
        player.choose(random_games(game)[0][-1][2])
    for other in set(paperpitch.games()) - {game}:
        with pytest.raises(InvalidOptions, match=other):
            player.choose(paperpitch.new(other), 0)


def assessments(game):
    judge = analyst(game, Budget(nodes=NODES))
    asked = [(state.seen_by(seat), seat) for state, seat in decisions(game)]
    moves = choices(game, "random", asked)
    return [(*where, judge.assess(*where, move)) for where, move in zip(asked, moves, strict=True)]


@every_game
def test_an_assessment_holds_legal_moves_and_true_chances_and_repeats(game):
    assessed = assessments(game)
    for state, seat, seen in assessed:
        assert is_whole_turn(state, seat, seen.best)
        assert 0 <= seen.played_chance <= 1
        assert 0 <= seen.chance <= 1
        if seen.proven and seen.played_proven:
            assert seen.played_chance <= seen.chance
        if seen.mix is not None:
            assert state.secret
            assert sum(seen.mix.values()) == pytest.approx(1, abs=0.01)
            assert all(is_whole_turn(state, seat, move) for move in seen.mix)
    assert assessments(game) == assessed


@pytest.mark.parametrize("game", [g for g in paperpitch.games() if registry.rules(g).discrete])
def test_an_open_move_that_ends_the_game_is_worth_its_result(game):
    judge = analyst(game, Budget(nodes=NODES))
    for state, move, end in (steps[-1] for steps in random_games(game)):
        if not state.secret:
            seen = judge.assess(state, move.seat, move.text)
            worth = {move.seat: 1, None: 0.5, 1 - move.seat: 0}[end.outcome.winner]
            assert (seen.played_chance, seen.played_proven) == (worth, True)


@every_game
def test_the_analyse_command_goes_through_a_game(game):
    steps = random_games(game)[0][:12]
    record = Record(game, steps[0][0].options, [move for _, move, _ in steps])
    flags = ["analyse", "-", f"--nodes={NODES}"]
    table = CliRunner().invoke(app, flags, input=write(record), catch_exceptions=False).stdout
    listed = json.loads(CliRunner().invoke(app, [*flags, "--json"], input=write(record)).stdout)
    assert [move["played"] for move in listed["moves"]] == [move.text for move in record.moves]
    assert all(
        move["played"] in table and (move["best"] or "") in table for move in listed["moves"]
    )
