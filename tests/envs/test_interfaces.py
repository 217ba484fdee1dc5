"""Each library's own conformance tests, and what they leave out."""

import copy
import json
import pickle
import re
import runpy
import sys
from pathlib import Path

import gymnasium
import numpy as np
import pettingzoo
import pyspiel
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo import test as zoo

import paperpitch
import paperpitch.envs.gymnasium
import paperpitch.envs.openspiel
import paperpitch.envs.pettingzoo
from paperpitch import IllegalMove, InvalidOptions
from tests import needs

EXAMPLES = Path(__file__).parents[2] / "examples"
every_game = pytest.mark.parametrize("game", paperpitch.games())


def turn_based(game, **settings):
    return pettingzoo.make("aec", f"paperpitch/{game}-v0", **settings)


def parallel(**settings):
    return pettingzoo.make("parallel", "paperpitch/cards-v0", **settings)


def against(game, **settings):
    return gymnasium.make(f"paperpitch/{game}-v0", **settings)


@every_game
@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")
def test_pettingzoos_api_and_seed_tests(game):
    zoo.api_test(turn_based(game), num_cycles=400)
    zoo.seed_test(lambda: turn_based(game), num_cycles=40)


def test_pettingzoos_parallel_tests():
    zoo.parallel_api_test(parallel(), num_cycles=500)
    zoo.parallel_seed_test(parallel)


def test_pettingzoos_render_test():
    zoo.render_test(lambda render_mode: turn_based("cards", render_mode=render_mode))


@every_game
@pytest.mark.filterwarnings("error")
def test_gymnasiums_check(game):
    check_env(against(game).unwrapped)


@pytest.mark.parametrize(
    "name",
    [
        "paperpitch_bounce_v0",
        "paperpitch_longline_v0(width=8,height=12,goals=2,restart=same,post_bounce=False)",
        "paperpitch_longline_v0(spans=4)",
        "paperpitch_cards_v0(turn_limit=30)",
        "turn_based_simultaneous_game(game=paperpitch_cards_v0(turn_limit=20))",
    ],
)
def test_openspiels_random_simulation(name):
    pyspiel.random_sim_test(pyspiel.load_game(name), num_sims=2, serialize=True, verbose=False)


def test_an_openspiel_state_can_be_pickled_and_keeps_its_options():
    state = pyspiel.load_game("paperpitch_longline_v0", {"width": 8}).new_initial_state()
    state.apply_action(0o012)
    copy = pickle.loads(pickle.dumps(state))
    assert copy.position == paperpitch.new("longline", width=8).play("012")
    assert copy.legal_actions() == state.legal_actions()


@every_game
def test_a_seeded_game_against_a_level_repeats_and_rewards_its_winner(game):
    options = {"ending": "timed", "flicks": 20} if game == "paperball" else {}
    env, records = against(game, opponent=1, seat=1, **options), []
    for _ in range(2):
        env.reset(seed=5)
        env.action_space.seed(5)
        over = False
        while not over:
            mask = env.unwrapped.action_masks().astype(np.int8)
            _, reward, over, _, info = env.step(
                env.action_space.sample(mask if mask.size else None)
            )
        records.append(env.unwrapped.record())
    assert records[0] == records[1]
    assert not info.pop("action_mask").any()
    assert (info, reward) == ({"seat": 1}, {0: -1, 1: 1, None: 0}[records[0].outcome.winner])
    with pytest.raises(IllegalMove, match="over"):
        env.step(env.action_space.sample())


def test_a_masked_action_loses_and_one_outside_the_space_is_an_error():
    env = turn_based("bounce")
    env.reset()
    env.step(0)
    for action in (8, -1, 0.5, None):
        with pytest.raises(IllegalMove, match="from 0 to 7"):
            env.step(action)
    env.step(0)
    assert env.rewards == {"player_0": 1, "player_1": -1}
    assert env.infos["player_1"] == {"illegal": "4: that segment is already drawn"}
    assert env.unwrapped.record().outcome == (0, "declared")


@pytest.mark.parametrize(
    ("actions", "rewards"), [((0, 87), [-1, 1]), ((87, 0), [1, -1]), ((0, 0), [0, 0])]
)
def test_either_of_two_secret_actions_may_be_the_illegal_one(actions, rewards):
    env = parallel()
    env.reset()
    _, given, over, _, _ = env.step(dict(zip(env.agents, actions, strict=True)))
    assert (list(given.values()), all(over.values()), env.agents) == (rewards, True, [])
    assert env.record().moves == ()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: against("bounce", opponent=9), "level must be"),
        (lambda: against("bounce", seat=2), "the seats are"),
        (lambda: turn_based("bounce", width=7), "width must be"),
        (lambda: turn_based("bounce", render_mode="svg"), "render_mode must be"),
        (lambda: paperpitch.envs.pettingzoo.parallel_env("bounce"), "played in turns"),
        (lambda: pyspiel.load_game("paperpitch_bounce_v0(width=7)"), "width must be"),
    ],
)
def test_bad_settings_are_refused(make, cause):
    with pytest.raises(InvalidOptions, match=cause):
        make()


@pytest.mark.parametrize(
    ("adapter", "library"),
    [("gymnasium", "gymnasium"), ("pettingzoo", "pettingzoo"), ("openspiel", "pyspiel")],
)
def test_a_missing_library_names_the_extra(adapter, library, monkeypatch):
    monkeypatch.setitem(sys.modules, library, None)
    with pytest.raises(ModuleNotFoundError, match=r"extra \[envs\]"):
        runpy.run_path(sys.modules[f"paperpitch.envs.{adapter}"].__file__)


def run_example(name, flags, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", [name, *flags.split()])
    runpy.run_path(str(EXAMPLES / name), run_name="__main__")
    return json.loads(capsys.readouterr().out.splitlines()[-1])


def test_the_ppo_example_trains_with_masks(monkeypatch, capsys):
    needs.extra("examples", "sb3_contrib")
    report = run_example("train_ppo.py", "--steps 2048 --games 64", monkeypatch, capsys)
    # Without the masks, nearly every game would be lost to an illegal step.
    assert (report["steps"], report["games"], report["wins"] > 12) == (2048, 64, True)


def test_the_alphazero_example_is_short_uses_public_names_and_plays(monkeypatch, capsys):
    needs.extra("train", "torch")
    lines = (EXAMPLES / "alphazero.py").read_text(encoding="utf-8").splitlines()
    assert len(lines) < 200
    imports = [line for line in lines if re.match(r"(from|import) paperpitch", line)]
    assert imports == ["import paperpitch", "from paperpitch.envs import Batch"]
    flags = "--minutes 0.03 --batch 16 --simulations 12 --games 6"
    report = run_example("alphazero.py", flags, monkeypatch, capsys)
    assert report["games"] == 6
    assert 0 <= report["95%"][0] <= report["wins"] / 6 <= report["95%"][1] <= 1


def test_the_mcts_example_beats_chance(monkeypatch, capsys):
    report = run_example("openspiel_mcts.py", "--games 2 --simulations 12", monkeypatch, capsys)
    assert report == {"games": 2, "wins": 2}


@pytest.mark.parametrize("copied", [copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))])
@pytest.mark.parametrize("name", ["bounce_v0(width=6)", "longline_v0", "cards_v0"])
def test_a_copy_of_an_openspiel_game_or_state_plays_on(name, copied):
    game = pyspiel.load_game(f"paperpitch_{name}")
    state, twin = game.new_initial_state(), copied(game).new_initial_state()
    for _ in range(3):
        assert twin.position == state.position
        action = state.legal_actions()[-1]
        state, twin = state.child(action), copied(twin).child(action)
    assert twin.position == state.position != game.new_initial_state().position


def test_openspiel_numbers_card_soccers_pairs_of_orders():
    state = pyspiel.load_game("paperpitch_cards_v0").new_initial_state()
    black, white = state.legal_actions(0), state.legal_actions(1)
    assert state.legal_actions() == list(range(len(black) * len(white)))
    joint = state.child(len(black) * 2 + 1)
    state.apply_actions([black[1], white[2]])
    assert joint.position == state.position


@every_game
def test_reset_starts_from_a_given_state(game):
    start = state = paperpitch.new(game)
    while state.turns < 2 or state.sealed or state.mid_turn:
        seat = state.to_move[0]
        state = state.play(paperpitch.bot(game, "random", seed=1).choose(state, seat), seat)
    seat = state.to_move[0]
    wanted = paperpitch.envs.encoding(game).observe(state, seat)
    alone, both = gymnasium.make(f"paperpitch/{game}-v0", seat=seat), turn_based(game)
    assert np.array_equal(alone.reset(options={"state": state})[0], wanted)
    both.reset(options={"state": state})
    seen = both.observe(both.agent_selection)
    assert np.array_equal(seen["observation"] if isinstance(seen, dict) else seen, wanted)
    assert both.unwrapped.record().start.key == state.key
    both.reset(options={"state": start})
    assert both.unwrapped.record().turns == 0
    with pytest.raises(InvalidOptions, match="only option of reset is state, not 'width'"):
        alone.reset(options={"width": 6})


@pytest.mark.parametrize("game", ["bounce", "longline"])
def test_a_pickled_environments_opponent_plays_as_the_originals(game):
    env = gymnasium.make(f"paperpitch/{game}-v0", opponent=3, nodes=300, seat=0).unwrapped
    env.reset(seed=1)
    twin = pickle.loads(pickle.dumps(env))
    for _ in range(12):
        action = np.flatnonzero(env.action_masks())[0]
        twin.step(action)
        if env.step(action)[2]:
            break
    assert twin.record() == env.record()
