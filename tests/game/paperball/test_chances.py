import pytest

import paperpitch
from paperpitch.game.paperball.bots.chances import race_chance, winning_chance
from tests.game.paperball.positions import position


def chance(worth=0.0, seat=0, **given):
    return race_chance(position((30, 50), **given), seat, worth)


@pytest.mark.parametrize("ending", ["first-to-3", "first-to-5", "timed"])
@pytest.mark.parametrize("worth", [-1, -0.3, 0, 0.6, 1])
def test_the_two_seats_chances_add_up_to_one(ending, worth):
    given = {"score": (2, 1), "turns": 70, "ending": ending}
    assert chance(worth, 0, **given) + chance(-worth, 1, **given) == pytest.approx(1)


def test_a_lead_is_safer_the_less_time_is_left():
    chances = [chance(score=(1, 0), turns=turns, ending="timed") for turns in (10, 60, 110, 119)]
    assert chances == sorted(set(chances))
    assert chances[0] > 0.6
    assert chances[-1] == 1


def test_a_lead_is_less_safe_where_goals_come_faster():
    given = {"turns": 60, "ending": "timed"}
    slow = chance(score=(1, 0), **given)
    assert slow > chance(score=(5, 4), **given) + 0.05
    assert slow > chance(score=(1, 0), pieces="cork", **given)


def test_a_sure_first_goal_leaves_a_race_of_two_against_three():
    assert chance(1.0) == pytest.approx(11 / 16, abs=0.02)
    assert chance(1.0, score=(2, 2)) == pytest.approx(1)


@pytest.mark.parametrize(("worth", "edge"), [(-1, -1), (0, -0.08), (0.5, 0.31), (1, 1)])
def test_a_searchs_worth_is_discounted_unless_the_goal_is_sure(worth, edge):
    assert winning_chance(position((30, 50)), 0, worth) == pytest.approx(chance(edge))


@pytest.mark.parametrize("throw_ins", [False, True])
def test_no_chance_is_shown_with_throw_ins(throw_ins):
    evaluation = paperpitch.evaluate(position((30, 50), throw_ins=throw_ins), nodes=100, seed=0)
    assert (evaluation.chance is None) == throw_ins
