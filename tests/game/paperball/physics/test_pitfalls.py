"""What has gone wrong in other games' physics."""

import hashlib
import math
import random

import numpy as np
import pytest

from paperpitch.game.paperball.physics import constants as c
from paperpitch.game.paperball.physics.bodies import set_out
from paperpitch.game.paperball.physics.contacts import gap_between
from paperpitch.game.paperball.physics.desk import NO_FRAMES, POSE, new_desk
from paperpitch.game.paperball.physics.impacts import collide, deflect_by_lump
from paperpitch.game.paperball.physics.shots import Stroke, simulate, strike
from paperpitch.game.paperball.physics.trig import sin_cos
from paperpitch.jit import compiled
from scripts import soak_paperball

both_materials = pytest.mark.parametrize("corks", [False, True], ids=["paper", "cork"])
CROWD = [(30, 50, 70), (30, 41, 10), (23, 57, 30), (37, 58, 0), (30, 64, 45), (38, 47, 80)]


def crowd_strokes(count, corks):
    """Made by Python's own generator, whose `random()` never changes."""
    rng = random.Random(1)
    for _ in range(count):
        angle, power = (int(rng.random() * 80) - 40) % 360, 30 + int(rng.random() * 71)
        touch = int(rng.random() * 21) / 10 - 1
        if not corks and rng.random() < 0.2:
            yield Stroke(1, float(angle), float(power), 0.0, True, -1.0, 1.0, 1.0, 1.0)
        else:
            yield Stroke(1, float(angle), float(power), touch)


@both_materials
@pytest.mark.parametrize("target", ["ball", "piece", "post"])
def test_nothing_tunnels_at_full_power_even_on_a_graze(corks, target):
    x, y, reach = {"ball": (21, 80, 4), "piece": (21, 80, 5), "post": (21, 100, 1.4)}[target]
    for aside in np.linspace(-reach + 0.01, reach - 0.01, 41):
        there, away = (x, y, 0), (55, 5, 0)
        poses = [
            there if target == "ball" else away,
            (x + aside, 70, 0),
            there if target == "piece" else (45, 5, 0),
        ]
        shot = simulate(poses, Stroke(1, 0.0, 100.0), corks=corks)
        assert shot.hits[0][2:] == {"ball": (0, 1), "piece": (1, 2), "post": (1, "post")}[target]


@both_materials
def test_the_fastest_ball_rebounds_from_a_post_and_from_both_walls_of_a_corner(corks):
    for y in np.linspace(90, 97, 15):
        stroke = Stroke(1, 0.0, 100.0, from_the_ball=True)
        assert simulate([(21, y, 0), (5, 5, 0)], stroke, corks=corks).hits[1][2:] == (0, "post")
        stroke = Stroke(1, 315.0, 100.0, from_the_ball=True)
        shot = simulate([(100 - y, y, 315), (5, 5, 0)], stroke, corks=corks, open_ends=False)
        assert shot.crossing is None
        assert shot.rest[0][0] >= c.BALL_RADIUS
        assert shot.rest[0][1] <= c.LENGTH - c.BALL_RADIUS


@both_materials
@pytest.mark.parametrize("turned", [0, 20, 45])
def test_a_piece_never_presses_the_ball_through_a_wall_or_a_post(corks, turned):
    for touch in (0.0, 0.5):
        shot = simulate(
            [(1.5, 50, 90), (8, 50, turned)], Stroke(1, 270.0, 100.0, touch), corks=corks, film=True
        )
        assert shot.frames["poses"]["x"][:, 0].min() > c.BALL_RADIUS - 0.05
        shot = simulate(
            [(21, 97.9, 0), (21, 91, turned)], Stroke(1, 0.0, 100.0, touch), corks=corks, film=True
        )
        ball = shot.frames["poses"][:, 0][shot.frames["time"] <= (shot.crossing or [9])[0]]
        assert (
            np.hypot(ball["x"] - 21, ball["y"] - 100).min() > c.BALL_RADIUS + c.POST_RADIUS - 0.05
        )


def test_a_ball_that_is_out_cannot_reach_the_goal_from_behind():
    """It starts astride the line beside the goal, and is hit along it and slightly outward."""
    for angle in range(60, 91, 3):
        shot = simulate([(14, 100.9, 0), (9, 97.4, 0)], Stroke(1, float(angle), 100.0), corks=True)
        assert shot.crossing is None or shot.crossing.x < c.WEST_POST


def test_a_ball_astride_the_line_is_live():
    def end(power):
        return simulate([(30, 96, 0), (5, 5, 0)], Stroke(1, 0.0, power, from_the_ball=True))

    assert 100 < end(5.0).rest[0][1] < 101.5
    assert end(5.0).crossing is None
    assert end(7.0).crossing.y == pytest.approx(101.5, abs=0.02)


@both_materials
def test_every_flick_ends_by_friction_and_spends_no_more_energy_than_it_had(corks):
    material = c.CORK if corks else c.PAPER
    drags = np.array([m.mass * m.braking for m in (c.CRUMPLED, *[material] * 5)])
    for stroke in crowd_strokes(200, corks):
        shot = simulate(CROWD, stroke, corks=corks, open_ends=False, film=True)
        assert shot.steps < c.MOST_STEPS / 20
        assert shot.seconds < 4
        poses = shot.frames["poses"][:, :6]
        runs = np.hypot(np.diff(poses["x"], axis=0), np.diff(poses["y"], axis=0)).sum(axis=0)
        given = stroke.power / 100 * material.mass * material.top_speed**2 / 2
        assert runs @ drags <= given * 1.001


@compiled
def energies_around_a_hit(desk, poses, corks, motion):
    set_out(desk, poses, 3, corks)
    a, b = desk.bodies[int(motion[6] > 0)], desk.bodies[2]
    a.vx, a.vy, a.spin, b.vx, b.vy, b.spin = (
        motion[0],
        motion[1],
        motion[2],
        motion[3],
        motion[4],
        motion[5],
    )
    energies = np.zeros(2)
    for moment in range(2):
        for body in (a, b):
            energies[moment] += (body.vx**2 + body.vy**2) / body.inverse_mass
            energies[moment] += body.spin**2 / body.inverse_inertia
        gap = gap_between(a, b)
        b.x, b.y = b.x - gap.x * gap.width, b.y - gap.y * gap.width
        deflect_by_lump(a, gap.x, gap.y, collide(a, b, gap))
    return energies


@both_materials
def test_no_hit_gains_energy(corks):
    rng, desk, losses = np.random.default_rng(0), new_desk(), []
    for _ in range(3000):
        turns, way = rng.uniform(0, 360, 2), rng.uniform(0, 2 * math.pi)
        poses = [(30, 50, turns[0])] * 2 + [
            (30 + 7 * math.sin(way), 50 + 7 * math.cos(way), turns[1])
        ]
        before, after = energies_around_a_hit(
            desk, np.array(poses, POSE), corks, rng.normal(0, 40, 7)
        )
        losses.append(1 - after / before)
    assert min(losses) > -1e-12
    assert np.mean(np.array(losses) > 1e-6) > 0.4


def test_a_slow_ball_bounces_too():
    shot = simulate(
        [(2.2, 50, 90), (30, 30, 0)], Stroke(1, 270.0, 1.0, from_the_ball=True), film=True
    )
    wall = next(hit for hit in shot.hits if hit[2:] == (0, "wall"))
    assert wall.speed < 12
    assert shot.rest[0][0] > shot.frames["poses"]["x"][:, 0].min() + 0.05


@compiled
def lay(desk, poses, corks):
    set_out(desk, poses, len(poses), corks)


@both_materials
def test_a_flick_depends_on_the_position_and_the_flick_alone(corks):
    """Not on what the desk was used for before, nor on whether it is filmed."""
    used = new_desk()
    used["open_ends"] = True
    for stroke in crowd_strokes(50, corks):
        lay(used, np.array(CROWD, POSE), corks)
        strike(used, stroke, NO_FRAMES)
        filmed = simulate(CROWD, stroke, corks=corks, film=True)
        assert tuple(used["bodies"][["x", "y", "angle"]][:6].tolist()) == filmed.rest
        assert used["time"] == filmed.seconds


def test_results_are_the_same_bits_on_every_machine():
    """If this fails after a change to the physics, raise VERSION and pin the new digest."""
    shots = [simulate(CROWD, s, corks=k) for k in (False, True) for s in crowd_strokes(200, k)]
    text = repr([(shot.rest, shot.seconds) for shot in shots if shot])
    assert (c.VERSION, hashlib.sha256(text.encode()).hexdigest()[:16]) == (1, "ccb7f5ded88bfefe")


def test_our_sine_and_cosine_match_the_library():
    ours = compiled(lambda degrees: sin_cos(degrees))
    for degrees in np.linspace(-5000, 5000, 997):
        radians = math.radians(degrees % 360)
        assert ours(degrees) == pytest.approx((math.sin(radians), math.cos(radians)), abs=1e-14)
    assert [ours(90.0 * n) for n in range(4)] == [(0, 1), (1, 0), (0, -1), (-1, 0)]


def test_a_short_soak_over_every_option_finds_no_fault():
    tally = soak_paperball.soak(24 * 30 * soak_paperball.FLICKS_A_GAME, seed=0, games=30)
    assert [tally[kind] for kind in ("NaN", "escape", "overlap", "no stop")] == [0, 0, 0, 0]
