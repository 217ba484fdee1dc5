import math
import random

import pytest

import paperpitch
from paperpitch import registry
from paperpitch.bots.contract import Budget
from paperpitch.game.paperball.bots.levels import SKILLS, Hand
from paperpitch.game.paperball.bots.player import search_from
from paperpitch.game.paperball.kernel import move_of
from paperpitch.game.paperball.rules.moves import Swing, parse
from tests.game.paperball.positions import lined_up, position

OPEN_GOAL = {"ball": (34, 80), "blue": [(30, 7), (36, 68)]}


def choices(state, level, count, **budget):
    return [
        paperpitch.bot("paperball", level, seed=n, **budget).choose(state) for n in range(count)
    ]


def planned(state, hand, nodes, seed):
    search = search_from(state, hand, Budget(nodes=nodes), random.Random(seed))
    return move_of(search.best_flick()[0])


@pytest.mark.parametrize("pieces", ["paper", "cork"])
def test_level_4_takes_an_open_goal(pieces):
    state = position(**OPEN_GOAL, pieces=pieces)
    assert sum(state.play(move).score[0] for move in choices(state, 4, 6, nodes=1500)) >= 5


def test_greedy_scores_a_straight_shot_more_often_than_not():
    state = position((30, 85), [(30, 7), (30, 78)])
    assert sum(state.play(move).score[0] for move in choices(state, "greedy", 20)) > 12


def test_a_bot_that_cannot_score_stops_the_opponents_shot():
    state = position((30, 18), [(12, 8), (48, 9)], [(30, 93), (30, 26)])
    conceded = 0
    for move in choices(state, 4, 6, nodes=2000):
        after = state.play(move)
        conceded += after.play(choices(after, 3, 1, nodes=500)[0]).score[1]
    assert conceded <= 2


def test_a_ball_beside_a_square_is_swung_at():
    state = position((30, 88), [(30, 7), (24.5, 88)])
    moves = [planned(state, SKILLS[4].hand, 1500, seed) for seed in range(4)]
    assert sum(isinstance(move, Swing) and state.play(str(move)).score[0] for move in moves) >= 2


def test_a_shaky_hand_plans_a_flick_that_forgives_it():
    state, shaky, rng = position(**OPEN_GOAL), Hand(aim=4, power=8), random.Random(0)

    def goals(hand):
        plans = [planned(state, hand, 1500, seed) for seed in range(6)]
        return sum(state.play(str(shaky.shaken(p, rng))).score[0] for p in plans for _ in range(25))

    assert goals(shaky) > goals(Hand(aim=0, power=0)) + 15


def test_hands_steady_as_the_levels_rise_and_aim_no_finer_than_the_controls():
    hands = [skill.hand for skill in SKILLS.values()]
    assert hands == sorted(set(hands), reverse=True)
    for level in ("greedy", 1, 3, 5):
        for text in choices(lined_up(), level, 5, nodes=100):
            move = parse(text, 5)
            assert (round(move.angle, 1), round(move.touch * 20) / 20) == (move.angle, move.touch)


def test_a_defence_is_arranged_in_front_of_the_goal():
    state = position((48, 92), [(48, 78)], [(48, 86)]).play("flick:0:0:70:0")
    for move in choices(state, 3, 3):
        assert min(math.dist(pose[:2], (30, 100)) for pose in state.play(move).pieces(1)) < 14


@pytest.mark.parametrize("pieces", ["paper", "cork"])
@pytest.mark.parametrize("ball", [(58.5, 50), (58.5, 98.5)], ids=["side", "corner"])
def test_bots_work_a_jammed_ball_free(pieces, ball):
    x, y = ball
    blue, red = [(30, 7), (x - 4.1, y - 1)], [(30, 93), (x - 1, y - 6.2)]
    for seed in range(3):
        state = position(ball, blue, red, pieces=pieces, corners=False)
        bot = paperpitch.bot("paperball", 2, seed=seed)
        while state.poses[0][0] > 52:
            assert state.turns < 30
            state = state.play(bot.choose(state))


def test_the_analyst_tells_a_goal_from_a_waste():
    state = position(**OPEN_GOAL, score=(2, 2))
    analyst = registry.bots("paperball").make_analyst(Budget(nodes=1500), random.Random(0))
    waste = analyst.assess(state, 0, "flick:1:180:30:0")
    assert waste.chance > 0.9 > 0.7 > waste.played_chance
    assert state.play(waste.best).outcome == (0, "goal")
    assert analyst.assess(state, 0, waste.best).played_chance > 0.9
