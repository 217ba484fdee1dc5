"""The battery that every registered game must pass."""

import contextlib
import json
import pickle
import random
import re
import subprocess
import sys
from functools import cache
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

import paperpitch
from paperpitch import IllegalMove, InvalidOptions, registry
from paperpitch.rules.options import value_from_text, value_to_text
from tests.playthroughs import cases, playthrough

every_game = pytest.mark.parametrize("game", paperpitch.games())
discrete_games = pytest.mark.parametrize(
    "game", [name for name in paperpitch.games() if registry.rules(name).discrete]
)


@cache
def random_games(game):
    return [list(playthrough(game, seed)) for seed in range(6)]


def steps(game, most=150):
    every = [step for played in random_games(game) for step in played]
    return every[:: len(every) // most + 1]


@every_game
def test_a_game_starts_level_with_seat_0_to_move(game):
    state = paperpitch.new(game)
    assert (state.game, state.score, state.outcome, state.turns) == (game, (0, 0), None, 0)
    assert 0 in state.to_move


@every_game
def test_random_games_end_for_a_declared_reason_and_take_no_more_moves(game):
    for played in random_games(game):
        _, move, end = played[-1]
        assert end.outcome.reason in registry.rules(game).reasons
        assert end.outcome.winner in (0, 1, None)
        assert end.legal_moves() == []
        with pytest.raises(IllegalMove, match="over"):
            end.play(move.text, move.seat)


@every_game
def test_states_are_immutable_values(game):
    for before, move, after in steps(game):
        copy = pickle.loads(pickle.dumps(before))
        assert before.play(move.text, move.seat) == after != before
        assert (copy, hash(copy)) == (before, hash(before))
        with pytest.raises((AttributeError, TypeError)):
            before.turns = 7


@every_game
def test_a_stored_move_restores_the_same_state(game):
    for before, move, after in steps(game):
        assert before.restore(move) == after
        assert re.fullmatch(r"[\w.,:@+-]+", move.text, re.ASCII)
        assert move.result is None or re.fullmatch(r"[\w.,:;+/-]+", move.result, re.ASCII)
        assert after.turns - before.turns in (0, 1)
        assert after.watch_seconds >= 0


@every_game
def test_views_survive_json(game):
    for _, _, state in steps(game):
        for seat in (0, 1, None):
            assert json.loads(json.dumps(state.view(seat), allow_nan=False)) == state.view(seat)


@every_game
def test_a_game_has_one_view_just_if_it_says_so(game):
    alike = all(state.view(0) == state.view(1) == state.view() for _, _, state in steps(game))
    assert alike == registry.rules(game).one_view


@every_game
def test_a_state_prints_and_draws_itself(game):
    for _, _, state in steps(game, most=15):
        assert "\n" in str(state)
        assert ElementTree.fromstring(state._repr_svg_()).tag.endswith("svg")


@every_game
def test_a_seat_that_is_not_to_move_is_refused(game):
    for state, move, _ in steps(game):
        for seat in {0, 1, 2, -1} - set(state.to_move):
            with pytest.raises(IllegalMove):
                state.play(move.text, seat)


@every_game
def test_moves_are_secret_exactly_when_both_choose_and_leave_no_trace(game):
    rng = random.Random(0)
    for state, move, after in steps(game):
        if len(state.to_move) < 2:
            assert after.sealed == ()
            continue
        other = 1 - move.seat
        twin = state.play(state.random_move(rng, move.seat), move.seat)
        assert state.secret
        assert after.sealed == (move.seat,)
        assert after.seen_by(other) == state
        for show in (str, repr, lambda s: s._repr_svg_(), lambda s: s.view(None)):
            assert show(after) == show(twin)
        assert after.view(other) == twin.view(other)


@every_game
@given(data=st.data())
def test_a_mangled_move_is_played_or_refused_with_a_reason(game, data):
    state, move, _ = data.draw(st.sampled_from(steps(game)))
    cut = data.draw(st.integers(0, len(move.text)))
    noise = data.draw(st.text(max_size=4) | st.sampled_from(["nan", "-1", ":", "٣", "9" * 5000]))
    try:
        after = state.play(move.text[:cut] + noise + move.text[cut + 1 :], move.seat)
    except IllegalMove as refusal:
        told = str(refusal)
    else:
        told = after.game
    assert 0 < len(told) < 300


@every_game
def test_options_are_checked_and_survive_being_written_as_text(game):
    defaults = paperpitch.new(game).options
    assert {k: value_from_text(value_to_text(v)) for k, v in defaults.items()} == defaults
    with pytest.raises(InvalidOptions, match="no option 'colour'"):
        paperpitch.new(game, colour="green")
    for name in defaults:
        for bad in (None, -1, 2.5, "many", [], 10**30):
            with pytest.raises(InvalidOptions, match=name):
                paperpitch.new(game, **{name: bad})


@every_game
def test_presets_and_stakes_name_valid_options(game):
    rules = registry.rules(game)
    for options in (rules.staked_options, *(preset.options for preset in rules.presets)):
        assert options.items() <= rules.new(options).options.items()


@discrete_games
def test_listed_moves_are_distinct_and_playable(game):
    for state, move, _ in steps(game, most=40):
        listed = state.legal_moves(move.seat)
        playable = set()
        for text in listed:
            with contextlib.suppress(IllegalMove):
                state.play(text, move.seat)
                playable.add(text)
        assert sorted(playable) == sorted(listed)
        assert move.text in listed


@pytest.mark.parametrize("game", [g for g in registry.built_in() if registry.rules(g).discrete])
def test_the_generated_cases_agree(game):
    for case in cases(game):
        state = paperpitch.new(game, **case["options"])
        for seat, move, choices in case["moves"]:
            assert len(state.legal_moves(seat)) == choices
            state = state.play(move, seat)
        assert list(state.to_move) == case["to_move"]
        assert tuple(state.outcome or (None, None)) == (case["winner"], case["reason"])


@every_game
def test_starting_a_game_imports_nothing_heavy(game):
    program = (
        f"import sys, paperpitch; paperpitch.new({game!r}).view();"
        f"paperpitch.registry.bots({game!r});"
        "print(sorted({'numba', 'fastapi', 'babel', 'torch'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "[]"
