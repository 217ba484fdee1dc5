import math
import random

import pytest

from paperpitch.arena.statistics import Pairs, Sprt, elo, expected_score


def pairs(*counted):
    result = Pairs()
    for count, points in counted:
        for _ in range(count):
            result.add(*points)
    return result


def test_elo_is_the_usual_logistic_scale():
    assert elo(10 / 11) == pytest.approx(400)
    assert expected_score(elo(0.3)) == pytest.approx(0.3)
    assert (elo(0), elo(0.5), elo(1)) == (-math.inf, 0, math.inf)


def test_a_long_match_has_the_normal_interval_of_its_pairs():
    low, high = pairs((3600, (1, 1)), (4800, (1, 0)), (1600, (0, 0))).interval()
    half = 1.96 * math.sqrt(0.6 * 0.4 / 20_000)
    assert (low, high) == pytest.approx((0.6 - half, 0.6 + half), abs=1e-4)


def test_openings_that_decide_the_game_narrow_the_interval_but_never_to_nothing():
    low, high = pairs((50, (1, 0))).interval()
    assert low == pytest.approx(0.5 * math.exp(-3.841459 / 100))
    assert high == pytest.approx(1 - low)
    assert pairs((25, (1, 1)), (25, (0, 0))).interval()[0] < 0.4 < low


def test_a_clean_sweep_is_not_certainty():
    assert pairs((10, (1, 1))).interval() == pytest.approx((math.exp(-3.841459 / 20), 1))
    assert pairs((10, (0, 0))).interval() == pytest.approx((0, 1 - math.exp(-3.841459 / 20)))


def test_a_lone_game_counts_as_one_game():
    result = pairs((1, (1, 0.5)), (1, (0,)))
    assert (result.games, result.score) == (3, 0.5)


def simulated_pair(rng, score):
    """Seat 0 has an edge, so the games of a pair are not alike."""
    return [float(rng.random() < score + edge) for edge in (0.2, -0.2)]


def test_the_interval_covers_the_true_score_19_times_in_20():
    rng = random.Random(0)
    covered = 0
    for _ in range(300):
        low, high = pairs(*((1, simulated_pair(rng, 0.65)) for _ in range(50))).interval()
        covered += low < 0.65 < high
    assert 0.92 <= covered / 300 <= 0.98


@pytest.mark.parametrize(("true_elo", "right"), [(0, "H0"), (100, "H1")])
def test_the_sequential_test_errs_about_once_in_20(true_elo, right):
    rng, test = random.Random(1), Sprt(0, 100)
    verdicts = []
    for _ in range(100):
        so_far, verdict = Pairs(), None
        while not verdict:
            so_far.add(*simulated_pair(rng, expected_score(true_elo)))
            verdict = test.verdict(so_far)
        verdicts.append(verdict)
    assert verdicts.count(right) >= 90
