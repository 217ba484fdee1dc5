"""Gymnasium's vector environment, users' own opponents, and starting from a position."""

import gymnasium
import numpy as np
import pyspiel
import pytest

import paperpitch
import paperpitch.envs.openspiel
from paperpitch import IllegalMove, InvalidOptions
from paperpitch.envs.gymnasium import AgainstBot, BatchEnv
from tests.envs.test_batch import every_game
from tests.envs.test_forks import SMALL


def legal(envs, info, rng):
    if not info["action_mask"].size:
        return rng.uniform(-1, 1, envs.action_space.shape).astype(np.float32)
    return (rng.random(info["action_mask"].shape) + info["action_mask"]).argmax(axis=1)


def episodes(game, seed, steps=150, **settings):
    options = SMALL.get(game, {}) | {
        "paperball": {"ending": "timed", "flicks": 60},
        "cards": {"turn_limit": 20},
    }.get(game, {})
    envs = gymnasium.make_vec(f"paperpitch/{game}-batch-v0", 5, **options, **settings)
    envs, rng = gymnasium.wrappers.vector.RecordEpisodeStatistics(envs), np.random.default_rng(seed)
    observations, info = envs.reset(seed=seed)
    returns, ended = [], np.zeros(5, bool)
    for _ in range(steps):
        assert envs.observation_space.contains(observations)
        observations, rewards, terminated, truncated, info = envs.step(legal(envs, info, rng))
        assert not (truncated | (ended & terminated)).any()
        assert not rewards[~terminated].any()
        returns += rewards[ended := terminated].tolist()
    return returns, observations.tobytes()


@every_game
def test_a_seed_repeats_its_episodes_and_a_better_opponent_wins_more(game):
    returns, last_seen = episodes(game, 1)
    assert len(returns) > 5
    assert (returns, last_seen) == episodes(game, 1) != episodes(game, 2)
    against_a_level, _ = episodes(game, 1, 60, opponent="level3", nodes=150)
    assert np.mean(against_a_level) < min(np.mean(returns), -0.5)


def test_it_shows_what_single_environments_show():
    def opponent(state, seat):
        return state.legal_moves(seat)[-1]

    envs = BatchEnv("bounce", 2, opponent=opponent, seat=1, width=4, height=4)
    singles = [AgainstBot("bounce", opponent=opponent, seat=1, width=4, height=4) for _ in range(2)]
    (observations, info), rng = envs.reset(seed=0), np.random.default_rng(0)
    shown, ended = [(*one.reset(), 0, False) for one in singles], 0
    for _ in range(200):
        assert np.array_equal(observations, [one[0] for one in shown])
        assert np.array_equal(info["action_mask"], [one[1]["action_mask"] for one in shown])
        actions = legal(envs, info, rng)
        observations, rewards, terminated, _, info = envs.step(actions)
        for row, single in enumerate(singles):
            if shown[row][3]:
                shown[row] = (*single.reset(), 0, False)
            else:
                seen, reward, over, _, told = single.step(actions[row])
                shown[row] = seen, told, reward, over
            assert (rewards[row], terminated[row]) == shown[row][2:]
        ended += terminated.sum()
    assert ended > 20


def test_a_masked_action_loses_and_one_outside_the_space_is_an_error():
    envs, state = BatchEnv("bounce", 2, seat=1), paperpitch.new("bounce").play("0")
    _, info = envs.reset(options={"state": state})
    assert info["action_mask"][0].tolist() == [False] + [True] * 7
    for actions in ([0], [0, 8], [0.0, 1.0]):
        with pytest.raises(IllegalMove, match="not in MultiDiscrete"):
            envs.step(actions)
    _, rewards, terminated, _, _ = envs.step([0, 1])
    assert (rewards.tolist(), terminated.tolist()) == ([-1, 0], [True, False])
    _, rewards, terminated, _, info = envs.step([0, info["action_mask"][1].argmax() + 1])
    assert (rewards[0], terminated[0], info["action_mask"][0].sum()) == (0, False, 7)


def test_a_game_that_the_opponent_ends_before_the_first_action_is_told_in_the_first_step():
    state = paperpitch.Record("bounce", moves=["0"] * 4).final.play("0")
    envs = BatchEnv("bounce", 1, seat=0, opponent=lambda *_: "0")
    envs.reset(options={"state": state})
    assert [part.tolist() for part in envs.step([0])[1:3]] == [[1], [True]]


def test_an_own_opponent_is_never_shown_a_secret():
    class Copycat(paperpitch.Bot):
        def choose(self, state, seat=None):
            assert state.to_move == (0, 1)
            return "rock"

    env = AgainstBot("cards", opponent=Copycat(), seat=0)
    env.reset(seed=0)
    env.step(88)
    assert [move.text for move in env.record().moves] == ["paper", "rock"]
    with pytest.raises(TypeError, match=r"Copycat\(\)"):
        AgainstBot("cards", opponent=Copycat)
    with pytest.raises(InvalidOptions, match="plays bounce, not cards"):
        AgainstBot("cards", opponent=paperpitch.bot("bounce", "greedy"))


def test_openspiel_starts_from_a_positions_text():
    game, state = pyspiel.load_game("paperpitch_bounce_v0"), paperpitch.new("bounce").play("2")
    start = game.new_initial_state(state.to_text())
    assert (start.current_player(), len(start.legal_actions())) == (1, 7)
    _, again = pyspiel.deserialize_game_and_state(
        pyspiel.serialize_game_and_state(game, start.child(0))
    )
    assert again.position.key == start.clone().child(0).position.key == state.play("4").key
    with pytest.raises(ValueError, match="not bounce width=6"):
        game.new_initial_state(paperpitch.new("bounce", width=6).to_text())
