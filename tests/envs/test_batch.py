"""The batched environments, held against the plain rules."""

import random
from collections import Counter

import numpy as np
import pytest

import paperpitch
from paperpitch import IllegalMove, InvalidOptions
from paperpitch.envs import Batch
from tests.playthroughs import random_start

every_game = pytest.mark.parametrize("game", paperpitch.games())
ENDINGS = {
    "bounce": {"goal", "own-goal", "blocked"},
    "longline": {"goal", "own-goal", "dead-ball"},
    "paperball": {"goal", "flick-limit"},
    "cards": {"goal", "turn-limit"},
}


def plain_start(batch, index):
    start = batch.encoding.start
    drawn = {"seed": int(batch._games["seed"][index])} if "seed" in start.options else {}
    return paperpitch.new(start.game, **{**start.options, **drawn})


def finished_games(batch, wanted, every):
    """Plays each action by the plain rules too, and holds every so many rows of arrays to them."""
    arrays, step = batch.encoding, batch.reset()
    states, rows = [plain_start(batch, index) for index in range(batch.size)], 0
    while wanted > 0:
        actions = batch.random_actions()
        before, step = step, batch.step(actions)
        movers = before.seats.reshape(batch.size, -1).tolist()
        rewards, done = step.rewards.tolist(), step.done.tolist()
        for index, (state, seats) in enumerate(zip(states, movers, strict=True)):
            rows += 1
            assert arrays.together or seats == [state.to_move[0]]
            after = state
            for seat in seats:
                row = (index, seat) if arrays.together else index
                if rows % every == 0:
                    assert np.array_equal(before.observations[row], arrays.observe(state, seat))
                    assert np.array_equal(before.masks[row], arrays.mask(state, seat))
                if seat in state.to_move:
                    after = after.play(arrays.move(state, seat, actions[row]), seat)
            winner = after.outcome and after.outcome.winner
            assert done[index] == bool(after.outcome)
            assert rewards[index] == {0: [1, -1], 1: [-1, 1], None: [0, 0]}[winner]
            states[index] = plain_start(batch, index) if after.outcome else after
            if after.outcome:
                wanted -= 1
                yield after


def short_options(game, rng):
    options = dict(random_start(game, rng).options)
    options.pop("seed", None)
    if game == "longline":
        options["goals"] = rng.choice([1, 1, 1, 2])
    return options | ({"ending": "timed"} if game == "paperball" else {})


@pytest.mark.parametrize(
    ("game", "games"), [("bounce", 2000), ("longline", 500), ("paperball", 250), ("cards", 750)]
)
def test_thousands_of_random_games_match_the_plain_rules_over_the_options(game, games):
    rng, reasons, winners = random.Random(0), Counter(), set()
    for seed in range(25):
        batch = Batch(game, 3, seed=seed, **short_options(game, rng))
        for final in finished_games(batch, games // 25, every=7):
            reasons[final.outcome.reason] += 1
            winners.add(final.outcome.winner)
    assert reasons.total() >= games
    assert winners >= ({0, 1} if game == "bounce" else {0, 1, None})
    assert set(reasons) == ({"flick-limit"} if game == "paperball" else ENDINGS[game])


@pytest.mark.parametrize(
    ("game", "options"),
    [
        *((game, {}) for game in paperpitch.games()),
        ("bounce", {"width": 40, "height": 40}),
        ("longline", {"width": 60, "height": 60, "gate": 58, "spans": 4}),
        ("paperball", {"pieces": "cork", "ending": "first-to-5", "throw_ins": True}),
    ],
)
def test_every_array_matches_in_whole_games_of_the_usual_and_largest_kinds(game, options):
    finals = list(finished_games(Batch(game, 1, seed=1, **options), 1, every=1))
    assert finals[0].outcome.reason in ENDINGS[game]


@every_game
def test_a_seed_repeats_a_batch_and_arrays_are_never_reused(game):
    def run(batch, seed):
        steps = [batch.reset(seed)]
        return steps + [batch.step(batch.random_actions()) for _ in range(30)]

    batch = Batch(game, 8)
    first, again, other = run(batch, 1), run(batch, 1), run(batch, 2)
    assert np.array_equal([s.observations for s in first], [s.observations for s in again])
    assert not np.array_equal(first[-1].observations, other[-1].observations)
    assert not np.array_equal(first[0].observations, first[-1].observations)


@pytest.mark.parametrize("game", ["bounce", "longline", "cards"])
def test_an_illegal_action_is_named_and_no_game_moves(game):
    batch = Batch(game, 3, seed=0)
    step = batch.step(batch.random_actions())
    masked = step.masks[2].argmin(-1)
    step.masks[:] = True
    before = batch._games.tobytes()
    for bad in (masked, -1, batch.encoding.actions, 2**62):
        actions = batch.random_actions()
        actions[2] = bad
        with pytest.raises(IllegalMove, match="game 2: "):
            batch.step(actions)
    for malformed in (actions[:2], actions * 1.0, "north"):
        with pytest.raises(IllegalMove, match="integers of shape"):
            batch.step(malformed)
    assert batch._games.tobytes() == before


def test_continuous_actions_are_clipped_and_must_be_finite():
    wild, tame = Batch("paperball", 2, seed=0), Batch("paperball", 2, seed=0)
    for _ in range(4):
        clipped = wild.step(np.full((2, 10), 1e300)).observations
        assert np.array_equal(clipped, tame.step(np.ones((2, 10), int)).observations)
    with pytest.raises(IllegalMove, match="game 1: "):
        wild.step([[0] * 10, [np.nan] * 10])


@pytest.mark.parametrize("size", [0, -1, 2.5, 10**9, "8"])
def test_a_senseless_size_is_refused(size):
    with pytest.raises(InvalidOptions, match="a batch holds"):
        Batch("bounce", size)


@pytest.mark.parametrize("game", paperpitch.games())
def test_threads_change_no_result(game):
    options = {"ending": "timed", "flicks": 20} if game == "paperball" else {}
    alone, shared = (Batch(game, 37, seed=1, threads=threads, **options) for threads in (1, 3))
    for _ in range(60):
        actions = alone.random_actions()
        for one, other in zip(alone.step(actions), shared.step(actions), strict=True):
            assert np.array_equal(one, other)
    with pytest.raises(paperpitch.InvalidOptions, match="threads must be from 1"):
        Batch(game, 8, threads=0)
