"""The physical claims of rules 4 to 8. The ball's pose comes first, and body 1 is flicked."""

import math

import numpy as np
import pytest
from pytest import approx  # noqa: PT013

from paperpitch.game.paperball.physics import constants as c
from paperpitch.game.paperball.physics.shots import Stroke, simulate

FAR_BALL = (57.0, 97.0, 0.0)
both_materials = pytest.mark.parametrize("corks", [False, True], ids=["paper", "cork"])


def flick(poses, angle, power, touch=0.0, **settings):
    return simulate(poses, Stroke(1, float(angle), float(power), touch), film=True, **settings)


def track(shot, body):
    """Times, and x, y and angle at each."""
    poses = shot.frames["poses"][:, body]
    return shot.frames["time"], poses["x"], poses["y"], poses["angle"]


def headings(shot, body):
    """The bearing of each stretch of a body's path."""
    _, x, y, _ = track(shot, body)
    east, north = np.diff(x), np.diff(y)
    return np.degrees(np.arctan2(east, north))[np.hypot(east, north) > 0.01]


def turn(shot, body):
    angles = track(shot, body)[3]
    return angles[-1] - angles[0]


def run(shot, body):
    _, x, y, _ = track(shot, body)
    return np.hypot(np.diff(x), np.diff(y)).sum()


@both_materials
def test_a_centred_flick_goes_straight_with_no_spin(corks):
    shot = flick([FAR_BALL, (10, 10, 20)], 30, 30, corks=corks)
    glide = 0.3 * (c.CORK if corks else c.PAPER).glide
    assert shot.rest[1] == approx((10 + glide / 2, 10 + glide * math.sqrt(3) / 2, 20), abs=0.01)
    assert turn(shot, 1) == 0


@both_materials
def test_an_off_centre_flick_spins_and_shares_the_same_energy(corks):
    centred, half, edge = (
        flick([FAR_BALL, (10, 5, 0)], 0, 40, t, corks=corks) for t in (0.0, 0.5, 1.0)
    )
    # At the edge, the share of the energy left for sliding is k² / (k² + r²).
    assert run(edge, 1) / run(centred, 1) == approx(1 / 3 if corks else 2 / 5, abs=1e-3)
    assert run(edge, 1) < run(half, 1) < run(centred, 1)
    assert turn(edge, 1) < turn(half, 1) < -270


@both_materials
@pytest.mark.parametrize("touch", [-1.0, -0.3, 0.6])
def test_a_spinning_piece_never_curves(corks, touch):
    shot = flick([FAR_BALL, (10, 10, 0)], 25, 35, touch, corks=corks)
    assert headings(shot, 1) == approx(25, abs=1e-6)
    assert np.sign(turn(shot, 1)) == -np.sign(touch)


def set_play(touch, lump=0.0, corks=False):
    stroke = Stroke(1, 0.0, 70.0, touch, from_the_ball=True)
    return simulate([(30, 15, lump), (5, 5, 0)], stroke, corks=corks, film=True)


def test_a_ball_curves_only_if_it_spins():
    straight, spinning = set_play(0.0), set_play(0.4)
    assert turn(straight, 0) == 0
    assert headings(straight, 0) == approx(0, abs=1e-9)
    assert turn(spinning, 0) > 360
    assert headings(spinning, 0)[-1] - headings(spinning, 0)[1] < -8


def test_opposite_touches_send_the_ball_to_opposite_sides():
    left, right = set_play(-0.4), set_play(0.4)
    assert headings(left, 0)[0] > 4
    assert left.rest[0][0] - 30 > 10
    assert right.rest[0][0] - 30 == approx(30 - left.rest[0][0], abs=0.011)
    assert turn(left, 0) == approx(-turn(right, 0))


@both_materials
@pytest.mark.parametrize(("lump", "share"), [(90, -1), (270, 1), (30, -0.5), (0, 0), (180, 0)])
def test_a_lump_to_one_side_turns_the_ball_the_other_way(corks, lump, share):
    heading = headings(set_play(0.0, lump, corks), 0)[0]
    assert heading == approx(share * 2.5, abs=1e-6)


def test_the_lump_turns_with_the_ball():
    shot = set_play(0.4, lump=40.0)
    assert shot.rest[0][2] == approx((40 + turn(shot, 0)) % 360, abs=0.051)


def test_corks_glide_at_least_twice_as_far():
    paper, cork = (run(flick([FAR_BALL, (10, 5, 0)], 0, 45, corks=k), 1) for k in (False, True))
    assert cork >= 2 * paper > 80


@pytest.mark.parametrize("cut", [-60, -20, 10, 45])
@pytest.mark.parametrize("touch", [0.0, 0.8])
def test_a_cork_sends_the_ball_along_the_line_of_centres(cut, touch):
    aside = (c.BALL_RADIUS + c.PIECE_RADIUS) * math.sin(math.radians(cut))
    shot = flick([(30 + aside, 40, cut), (30, 25, 0)], 0, 40, touch, corks=True)
    assert headings(shot, 0)[0] == approx(cut, abs=2.5)


def test_paper_grips_the_ball_and_drags_it_off_the_line_of_its_face():
    shot = flick([(32, 40, 30), (30, 25, 30)], 0, 50)
    assert 5 < headings(shot, 0)[0] < 24


def swing(poses, pin, hit, angle, power=80.0):
    return simulate(poses, Stroke(1, angle, power, 0.0, True, *pin, *hit), film=True)


@pytest.mark.parametrize("others", [[], [(24.0, 45.0, 10.0)]])
def test_a_pin_stays_put_while_its_square_turns_and_strikes(others):
    shot = swing([(34, 45, 0), (30, 50, 0), *others], (-1.0, -1.0), (1.0, 1.0), 135.0)
    _, x, y, angle = track(shot, 1)
    pin = x + 1j * y + (-2.5 - 2.5j) * np.exp(-1j * np.radians(angle))
    assert pin == approx(27.5 + 47.5j, abs=1e-9)
    assert turn(shot, 1) > 45
    assert run(shot, 0) > 5


def test_a_swing_through_its_pin_has_no_leverage():
    poses = [FAR_BALL, (30, 50, 30)]
    assert swing(poses, (-1.0, -1.0), (1.0, 1.0), 75.0) is None
    assert swing(poses, (0.5, 0.5), (0.5, 0.5), 10.0) is None
    assert turn(swing(poses, (-1.0, -1.0), (1.0, 1.0), 345.0), 1) < -360


@both_materials
@pytest.mark.parametrize(
    ("start", "angle"), [((10, 50), 270), ((50, 50), 90), ((30, 90), 0), ((10, 10), 180)]
)
def test_pieces_rebound_from_the_sides_the_ends_and_the_goal_mouths(corks, start, angle):
    shot = flick([(45, 30, 0), (*start, 0)], angle, 25, corks=corks, open_sides=True)
    assert [hit.second for hit in shot.hits] == ["wall"]
    assert abs(headings(shot, 1)[-1] - headings(shot, 1)[0]) == approx(180)
    assert turn(shot, 1) == approx(0, abs=1e-6)


def test_the_ball_rebounds_from_a_side_unless_it_can_leave_there():
    poses = [(45, 50, 90), (38, 50, 0)]
    walled, open_ = (flick(poses, 90, 30, open_sides=open_) for open_ in (False, True))
    assert (walled.crossing, walled.hits[1].second) == (None, "wall")
    assert open_.crossing[1:] == approx((61.5, 50), abs=0.02)


def test_hits_and_the_crossing_are_reported_in_order():
    shot = flick([(30, 80, 0), (30, 60, 0), (30, 70, 0)], 0, 100, corks=True)
    assert [hit[2:] for hit in shot.hits[:2]] == [(1, 2), (0, 2)]
    assert shot.hits[0].time < shot.hits[1].time < shot.crossing.time < shot.seconds
    assert shot.touching == 1 << 2


@both_materials
def test_a_mirrored_position_gives_the_mirrored_result(corks):
    rng = np.random.default_rng(4)
    for _ in range(100):
        places = [(30, 50), (30, 38), (22, 60), (40, 64), (44, 40)] + rng.uniform(-1.5, 1.5, (5, 2))  # noqa: RUF005
        poses = [(*place.round(2), rng.integers(360)) for place in places]
        angle, power, touch = rng.uniform(-25, 25), rng.integers(30, 101), rng.uniform(-1, 1)
        shot = flick(poses, angle, power, touch, corks=corks)
        mirrored = flick([(60 - x, y, -a) for x, y, a in poses], -angle, power, -touch, corks=corks)
        for (x, y, a), (mx, my, ma) in zip(shot.rest, mirrored.rest, strict=True):
            assert (60 - mx, my) == approx((x, y), abs=0.02)
            assert (a + ma + 180) % 360 == approx(180, abs=0.2)


def test_side_touch_bends_in_a_shot_that_would_go_wide_of_the_far_post():
    poses = [(24, 70, 210), (21.5, 65.67, 30)]
    straight, touched = (flick(poses, 30, 80, touch).crossing for touch in (0.0, 0.3))
    assert straight.x > c.EAST_POST + c.BALL_RADIUS
    assert c.WEST_POST < touched.x < c.EAST_POST
    assert touched.y > c.LENGTH
