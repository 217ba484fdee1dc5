import numpy as np
import pytest

from paperpitch.arena.ratings import ratings
from paperpitch.arena.statistics import elo


def test_two_players_are_as_far_apart_as_their_score_says():
    (first, second), (margin, _) = ratings(np.array([[0, 74.5], [24.5, 0]]))
    assert (first - second, first + second) == pytest.approx((elo(0.75), 0))
    assert margin == pytest.approx(1.96 * 400 / np.log(10) / np.sqrt(100 * 0.75 * 0.25) / 2, 1e-3)


def test_a_field_of_clean_sweeps_has_finite_ratings_in_order():
    elos, margins = ratings(np.triu(np.full((32, 32), 100_000.0), 1))
    assert np.isfinite([elos, margins]).all()
    assert (np.diff(elos) < 0).all()


def test_the_intervals_hold_the_true_ratings_19_times_in_20():
    rng, true = np.random.default_rng(0), np.array([300, 50, -100, -250])
    chances, held = 1 / (1 + 10 ** ((true[None, :] - true[:, None]) / 400)), []
    for _ in range(300):
        wins = np.triu(rng.binomial(40, chances), 1)
        elos, margins = ratings(wins + np.tril(40 - wins.T, -1))
        held.extend(np.abs(elos - true) < margins)
    assert 0.93 < np.mean(held) < 0.98
