"""Searching from a batch: forks, plain states, and mirrors."""

import random

import numpy as np
import pytest

import paperpitch
from paperpitch import InvalidOptions
from paperpitch.envs import Batch
from tests.envs.test_batch import every_game, short_options

SMALL = {"longline": {"width": 8, "height": 10, "gate": 4}, "paperball": {"flicks": 20}}


def played(arrays, state, seats, actions):
    after = state
    for seat, action in zip(
        np.atleast_1d(seats), actions if arrays.together else [actions], strict=True
    ):
        if seat in state.to_move:
            after = after.play(arrays.move(state, seat, action), seat)
    return after


def check_shown(batch, step, states):
    arrays = batch.encoding
    for row, state in enumerate(states):
        plain = batch.state(row)
        assert (plain.key, plain.outcome, plain.turns) == (state.key, state.outcome, state.turns)
        assert step.done[row] == bool(state.outcome)
        for seat in np.atleast_1d(step.seats[row]):
            place = (row, seat) if arrays.together else row
            assert np.array_equal(step.observations[place], arrays.observe(state, seat))
            assert np.array_equal(step.masks[place], arrays.mask(state, seat))


@every_game
def test_forks_of_forks_agree_with_the_plain_rules_and_leave_their_parents_alone(game):
    rng, dice, ended = random.Random(0), np.random.default_rng(0), 0
    for seed in range(10):
        options = short_options(game, rng) | SMALL.get(game, {})
        states = [paperpitch.new(game, **options)] * 4
        batch = Batch.from_states(states, seed=seed)
        for number in range(60):
            rows = dice.integers(4, size=4) if number % 5 == 0 else dice.permutation(4)
            fork, before = batch.take(rows), batch.observe()
            actions = fork.random_actions()
            step = fork.step(actions, reset=False)
            parents = [states[row] for row in rows]
            assert np.array_equal(batch.observe().observations, before.observations)
            states = [
                played(batch.encoding, state, before.seats[row], action)
                for state, row, action in zip(parents, rows, actions, strict=True)
            ]
            for parent, state, reward in zip(parents, states, step.rewards.tolist(), strict=True):
                winner = None if parent.outcome or not state.outcome else state.outcome.winner
                assert reward == {0: [1, -1], 1: [-1, 1], None: [0, 0]}[winner]
            check_shown(fork, step, states)
            batch = Batch.from_states(states, seed=number) if number % 7 == 0 else fork
            if all(step.done):
                break
        ended += step.done.sum()
    assert ended > 4


@every_game
def test_rows_are_written_back_and_a_game_that_is_over_keeps_its_rewards_until_reset(game):
    batch = Batch(game, 6, seed=1, **SMALL.get(game, {}))
    fork, first = batch.take([0, -1]), batch.observe()
    rewards = np.zeros((2, 2))
    while not fork.observe().done.all():
        rewards += fork.step(fork.random_actions(), reset=False).rewards
    batch.put(np.arange(6) % 4 == 1, fork)
    now = batch.observe()
    assert now.done.tolist() == [False, True, False, False, False, True]
    assert np.array_equal(now.rewards[now.done], rewards)
    assert np.array_equal(now.observations[~now.done], first.observations[~now.done])
    assert [batch.state(row).key for row in (1, 5)] == [fork.state(row).key for row in (0, 1)]
    actions = batch.random_actions()
    actions[now.done] = 10**6
    step = batch.step(actions)
    assert step.done[now.done].all()
    assert not step.rewards[now.done].any()
    assert (batch.state(1).turns, batch.state(1).outcome) == (0, None)


def test_what_does_not_fit_a_batch_is_refused():
    batch, start = Batch("bounce", 3), paperpitch.new("bounce")
    for rows in ([3], [-4], [0.5], [[0]], 0, [True, False]):
        with pytest.raises(IndexError):
            batch.take(rows)
    for empty in (lambda: batch.take([]), lambda: Batch.from_states([])):
        with pytest.raises(InvalidOptions, match="not 0"):
            empty()
    with pytest.raises(ValueError, match="2 rows were named, but there are 3"):
        batch.put([0, 1], batch)
    with pytest.raises(ValueError, match="width=8 height=10, not bounce width=6"):
        batch.put([0], Batch("bounce", 1, width=6))
    with pytest.raises(ValueError, match="not cards"):
        Batch.from_states([start, paperpitch.new("cards")])
    with pytest.raises(ValueError, match="no secret"):
        Batch.from_states([paperpitch.new("cards").play("rock", 0)])
    with pytest.raises(TypeError):
        batch.put([0], [start])


@pytest.mark.parametrize(
    ("game", "options"),
    [("bounce", {}), ("longline", {}), ("longline", {"spans": 4, "width": 8, "height": 10})],
)
def test_mirrored_actions_play_the_mirrored_game(game, options):
    one, other = Batch(game, 8, seed=1, **options), Batch(game, 8, **options)
    arrays = one.encoding
    for _ in range(120):
        actions = one.random_actions()
        step, mirrored = one.step(actions), other.step(arrays.mirror_actions(actions))
        assert np.array_equal(arrays.mirror_observations(step.observations), mirrored.observations)
        assert np.array_equal(arrays.mirror_masks(step.masks), mirrored.masks)


def test_a_mirrored_card_soccer_position_plays_on_alike():
    """The line-up is not its own mirror image, so each step starts from a mirrored position."""
    batch, checked = Batch("cards", 16, seed=1), 0
    arrays = batch.encoding
    for _ in range(150):
        other, actions = batch.take(slice(None)), batch.random_actions()
        for name in ("spaces", "ball"):
            spaces = other._games[name]
            spaces[:] = np.where(spaces < 0, spaces, spaces + 5 - 2 * (spaces % 6))
        before = batch.observe()
        assert np.array_equal(arrays.mirror_masks(before.masks), other.observe().masks)
        tossing, score = batch._games["ball"] < 0, batch._games["score"].copy()
        step, mirrored = batch.step(actions), other.step(arrays.mirror_actions(actions))
        same = ~tossing & ~step.done & (batch._games["score"] == score).all(axis=1)
        seen = arrays.mirror_observations(step.observations)
        assert np.array_equal(seen[same], mirrored.observations[same])
        checked += same.sum()
    assert checked > 1000


def test_a_mirrored_flick_leads_to_the_mirrored_position():
    batch, close = Batch("paperball", 40, seed=1), []
    arrays = batch.encoding
    for _ in range(2):
        batch.step(batch.random_actions())
    for _ in range(25):
        other, actions, before = batch.take(slice(None)), batch.random_actions(), batch.observe()
        poses = other._games["poses"]
        poses["x"], poses["angle"] = 60 - poses["x"], -poses["angle"] % 360
        seen = arrays.mirror_observations(before.observations)
        assert np.allclose(seen, other.observe().observations, atol=1e-5)
        step = batch.step(actions)
        mirrored = other.step(arrays.mirror_actions(actions, before.observations))
        apart = abs(arrays.mirror_observations(step.observations) - mirrored.observations)
        close += (apart.max(axis=1) < 0.01).tolist()
    assert np.mean(close) > 0.9
    with pytest.raises(ValueError, match="needs their observations"):
        arrays.mirror_actions(actions)
