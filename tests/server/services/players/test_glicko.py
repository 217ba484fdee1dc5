import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paperpitch.server.services.players import glicko
from paperpitch.server.services.players.glicko import Rating

ratings = st.builds(Rating, st.floats(0, 3500), st.floats(30, 350), st.floats(0.03, 0.1))


def test_the_worked_example_in_glickmans_paper():
    games = [(Rating(1400, 30), 1), (Rating(1550, 100), 0), (Rating(1700, 300), 0)]
    after = glicko.updated(Rating(1500, 200, 0.06), games)
    # The paper rounds at every step, and cuts the volatility's digits off.
    assert after.rating == pytest.approx(1464.06, abs=0.01)
    assert after.deviation == pytest.approx(151.52, abs=0.01)
    assert 0.05999 <= after.volatility < 0.06


def test_a_period_without_games_only_widens_the_deviation():
    after = glicko.rested(Rating(1500, 200, 0.06), 1)
    assert after == pytest.approx((1500, 173.7178 * math.hypot(200 / 173.7178, 0.06), 0.06))
    assert glicko.rested(after, 10**6).deviation == 350


def test_a_long_break_makes_a_rating_provisional_again():
    settled = Rating(1800, 60)
    periods = glicko.periods_until_provisional(settled)
    assert not glicko.rested(settled, periods - 0.01).provisional
    assert glicko.rested(settled, periods + 0.01).provisional


def test_a_newcomer_settles_after_about_a_dozen_even_games():
    player, games = Rating(), 0
    while player.provisional:
        player, games = glicko.updated(player, [(Rating(1500, 80), games % 2)]), games + 1
    assert 10 <= games <= 14


@given(ratings, ratings)
def test_a_better_result_gives_a_higher_rating(player, opponent):
    lost, drawn, won = (glicko.updated(player, [(opponent, score)]) for score in (0, 0.5, 1))
    assert lost.rating < drawn.rating < won.rating
    assert lost.rating <= player.rating <= won.rating
