import itertools
import math
import random
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

import paperpitch
from paperpitch import IllegalMove, Move, records
from paperpitch.game.paperball.physics import shots
from paperpitch.game.paperball.rules import layout, referee
from tests.game.paperball.positions import lined_up, position

NORTH = "flick:0:0:40:0"
OLD_GAMES = Path(__file__).with_name("version-1.pgn")


def phase(state):
    return state.view()["phase"], state.to_move


def shot_at_the_north_end(x, **settings):
    return position((x, 90), [(x, 84)], **settings).play(NORTH)


def corner_for_blue(**settings):
    """Blue knocks a red piece on to the ball."""
    return position((48, 92), [(48, 78)], [(48, 86)], **settings).play("flick:0:0:70:0")


@pytest.mark.parametrize(
    ("size", "names"), [(5, "2-2 3-1 1-3"), (4, "1-2 2-1 3-0"), (3, "1-1 2-0 0-2")]
)
def test_every_formation_has_its_defenders_and_forwards_and_fits_the_kick_off(size, names):
    start = paperpitch.new("paperball", team_size=size)
    assert start.legal_moves(1) == [f"formation:{name}" for name in names.split()]
    for name in names.split():
        state = start.play(f"formation:{name}", 1).play(f"formation:{name}")
        keeper, *others = state.pieces(0)
        defenders = sum(y < 28 for _, y, _ in others)
        assert (keeper[:2], f"{defenders}-{size - 1 - defenders}") == ((30, 7), name)
        assert state.pieces(1) == tuple((60 - x, 100 - y, 0) for x, y, _ in state.pieces(0))
        assert phase(state) == ("kickoff", (0,))
        for body in range(1, len(state.poses)):
            assert shots.obstacle(state.poses, body, layout.CIRCLE, False) is None


def test_a_pending_formation_is_shown_to_its_owner_alone():
    start = paperpitch.new("paperball")
    one, other = (start.play(move, 1) for move in ("formation:3-1", "formation:1-3"))
    assert one.view(1)["formations"] == [None, "3-1"]
    assert (one.view(0), one.stored_result, one.watch_seconds) == (other.view(0), None, 0)
    assert one.play("formation:2-2").view()["formations"] == ["2-2", "3-1"]


def test_turns_alternate_hit_or_miss():
    state = position((50, 50), [(20, 20)]).play("flick:0:90:10:0")
    assert (phase(state), state.turns, state.poses[0]) == (("play", (1,)), 2, (50, 50, 0))


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        ("flick:3:0:50:0", "pieces are 0 to 2"),
        ("flick:0:360.001:50:0", "angle is 0 to 360"),
        ("flick:0:-1:50:0", "angle is 0 to 360"),
        ("flick:0:1.2345:50:0", "three decimals"),
        ("flick:0:nan:50:0", "angle"),
        ("flick:0:1e1:50:0", "angle"),
        ("flick:0:0:0:0", "power is a whole number"),
        ("flick:0:0:101:0", "power"),
        ("flick:0:0:50.5:0", "power"),
        ("flick:0:0:50:1.001", "touch is -1 to 1"),
        ("flick:0:0:50", "the form is flick:PIECE:ANGLE:POWER:TOUCH"),
        ("swing:0:-1,-1:1,1.5:90:50", "each from -1 to 1"),
        ("swing:0:-1,-1:1,1:45:50", "no leverage"),
        ("swing:0:1,1:1,1:90:50", "no leverage"),
        ("arrange", "only before a corner"),
        ("formation:1-1", "have been picked"),
        ("kick", "a move starts with"),
    ],
)
def test_a_bad_move_is_refused_with_its_cause(move, cause):
    with pytest.raises(IllegalMove, match=cause):
        position((50, 50), [(20, 20)]).play(move)


def test_the_ends_of_each_range_are_legal():
    state = position((50, 50), [(20, 20)])
    assert state.play("flick:0:360:100:-1") == state.play("flick:0:0.000:100:-1.0")
    assert state.play("flick:0:359.999:1:1").turns == 2


def test_only_paper_swings_and_never_at_a_set_play():
    swing = "swing:0:-1,-1:1,1:135:50"
    assert position((50, 50), [(20, 20)]).play(swing).pieces(0)[0] != (20, 20, 0)
    with pytest.raises(IllegalMove, match="only paper"):
        position((50, 50), [(20, 20)], pieces="cork").play(swing)
    with pytest.raises(IllegalMove, match="set play"):
        lined_up().play(swing)


@pytest.mark.parametrize("mover", [0, 1])
def test_a_goal_counts_against_its_defender_who_kicks_off_from_a_fresh_line_up(mover):
    teams = [[(30, 84)], []][:: -1 if mover else 1]
    state = position((30, 90), *teams, mover=mover).play(NORTH)
    assert (state.score, phase(state)) == ((1, 0), ("kickoff", (1,)))
    assert state.poses[0][:2] == (30, 50)
    assert state.poses[1:] == lined_up(team_size=3).poses[1:]
    assert state.view()["call"] == {"kind": "goal", "seat": 0, "touch": mover}


@pytest.mark.parametrize(("x", "spot"), [(45.0, 45), (57.0, 53)])
def test_a_miss_is_a_goal_kick_level_with_where_it_left(x, spot):
    state = shot_at_the_north_end(x)
    assert (phase(state), state.poses[0][:2]) == (("goal-kick", (1,)), (spot, 88))
    assert shots.obstacle(state.poses, 1, layout.CIRCLE, False) is None
    assert math.dist(state.poses[1][:2], state.poses[0][:2]) < 17


def test_a_defenders_last_touch_gives_a_corner_to_the_side_that_has_just_flicked():
    state = corner_for_blue()
    assert (phase(state), state.poses[0][:2]) == (("arrange", (1,)), (53, 93))
    assert state.view()["call"] == {"kind": "corner", "seat": 0, "touch": 1}
    assert math.dist(state.pieces(1)[0][:2], (53, 93)) >= 14.5
    with pytest.raises(IllegalMove, match="arranges before a corner"):
        state.play(NORTH)
    left = state.play("arrange")
    assert (phase(left), left.poses, left.turns) == (("corner", (0,)), state.poses, state.turns)


def test_a_piece_that_stood_still_has_touched_the_ball_but_a_post_has_not():
    off_a_defender = position((40, 72), [(40, 63)], [(36.5, 87, 20)]).play("flick:0:0:70:0")
    assert off_a_defender.view()["call"] == {"kind": "corner", "seat": 0, "touch": 1}
    off_a_post = shot_at_the_north_end(40.9)
    assert off_a_post.view()["call"] == {"kind": "goal-kick", "seat": 1, "touch": 0}


@pytest.mark.parametrize("mover", [0, 1])
def test_of_two_touches_at_the_same_instant_the_flickers_is_last(mover):
    """The ball rests against an opponent, and is hit into that piece at a slant."""
    teams = [[(47.7, 84)], [(52.52, 92)]][:: -1 if mover else 1]
    state = position((48.5, 92), *teams, mover=mover, pieces="cork").play("flick:0:0:10:0")
    assert state.last.touch == mover
    assert state.pieces(1 - mover)[0][0] > 52.6


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        ("arrange:1@45,85", "outside the circle"),
        ("arrange:1@2,80", "on the pitch"),
        ("arrange:1@-50,900", "on the pitch"),
        ("arrange:1@21,97.2", "clear of the posts"),
        ("arrange:1@20,80:2@24,84", "clear of other pieces"),
        ("arrange:1@3,36", "clear of other pieces"),
        ("arrange:1@20,80:1@30,80", "placed twice"),
        ("arrange:1@20", "the form is arrange"),
    ],
)
def test_an_arrangement_must_fit(move, cause):
    with pytest.raises(IllegalMove, match=cause):
        corner_for_blue().play(move)


def test_arranged_pieces_may_stand_flush_change_places_and_include_the_keeper():
    state = corner_for_blue().play("arrange:0@30,90:1@3,66:2@3,58")
    assert [pose[:2] for pose in state.pieces(1)] == [(30, 90), (3, 66), (3, 58)]
    assert corner_for_blue().play("arrange:1@2.5,97.5:2@7.5,97.5").pieces(1)[2] == (7.5, 97.5, 0)


def test_without_corners_the_ball_rebounds_beside_the_goal_and_still_scores_in_it():
    assert phase(shot_at_the_north_end(48, corners=False)) == ("play", (1,))
    assert shot_at_the_north_end(30, corners=False).score == (1, 0)


@pytest.mark.parametrize(("y", "spot"), [(40, 40), (3, 7)])
def test_a_throw_in_goes_against_the_last_touch(y, spot):
    state = position((52, y, 90), [(46, y)], throw_ins=True).play("flick:0:90:40:0")
    assert (phase(state), state.poses[0][:2]) == (("throw-in", (1,)), (53, spot))


@pytest.mark.parametrize("pieces", ["paper", "cork"])
def test_a_set_play_brings_any_piece_to_the_ball_in_every_direction(pieces):
    crowded = position((53, 93), [(30, 7), (47, 87), (53, 85)], pieces=pieces)
    state = replace(crowded, phase=referee.Phase.CORNER)
    for angle in range(0, 360, 15):
        move = f"flick:0:{angle}:1:0"
        start = {t["body"]: t["keys"][0][1:3] for t in state.animation(Move(0, move))["tracks"]}
        behind = 53 - 4 * math.sin(math.radians(angle)), 93 - 4 * math.cos(math.radians(angle))
        assert start[1] == pytest.approx(behind, abs=0.04)
        after = state.play(move)
        for body in range(1, 7):
            assert shots.obstacle(after.poses, body, 1.5, state.corks) is None
        assert all(math.dist(after.poses[b][:2], state.poses[b][:2]) < 5 for b in (2, 3))


def test_the_lump_follows_the_seed_and_the_number_of_flicks():
    assert lined_up(seed=7).poses[0] == lined_up(seed=7).poses[0] != lined_up(seed=8).poses[0]
    assert len({shot_at_the_north_end(30, turns=n).poses[0][2] for n in range(1, 9)}) > 5
    assert len({referee.lump(2**32 - 1 - seed, 500) for seed in range(3000)}) == 360


@pytest.mark.parametrize(
    ("ending", "score", "turns", "x", "outcome"),
    [
        ("first-to-3", (2, 2), 1, 30, (0, "goal")),
        ("first-to-5", (2, 2), 1, 30, None),
        ("first-to-5", (4, 0), 1, 30, (0, "goal")),
        ("first-to-3", (0, 0), 119, 48, None),
        ("first-to-3", (0, 1), 499, 48, (1, "flick-limit")),
        ("first-to-3", (2, 1), 499, 30, (0, "goal")),
        ("timed", (9, 0), 118, 30, None),
        ("timed", (0, 1), 119, 30, (None, "flick-limit")),
        ("timed", (0, 0), 119, 30, (0, "flick-limit")),
    ],
)
def test_the_endings(ending, score, turns, x, outcome):
    state = shot_at_the_north_end(x, ending=ending, score=score, turns=turns)
    assert state.outcome == outcome
    assert (phase(state) == ("over", ())) == (outcome is not None)


def test_an_animation_ends_where_the_result_does():
    state = lined_up()
    after = state.play("flick:3:20:90:0.3")
    animation = state.animation(Move(0, "flick:3:20:90:0.3", after.stored_result))
    assert animation["hits"][0] | {"speed": 0} == {"time": 0, "kind": "ball", "speed": 0}
    assert animation["seconds"] == pytest.approx(after.watch_seconds, abs=0.001)
    for track in animation["tracks"]:
        assert track["keys"][-1][1:3] == pytest.approx(after.poses[track["body"]][:2], abs=0.05)
        assert all(a[0] <= b[0] for a, b in itertools.pairwise(track["keys"]))


def test_a_result_that_todays_physics_would_not_give_is_kept_and_shown_as_a_glide():
    state, move = position((50, 50), [(20, 20)]), Move(0, NORTH, "7;800;-;none;1:2500,6000,3500;")
    assert state.restore(move).pieces(0)[0] == (25, 60, 350)
    (track,) = state.animation(move)["tracks"]
    assert (track["keys"][0], track["keys"][-1]) == ([0, 20, 20, 0], [0.8, 25, 60, -10])


def test_play_goes_on_from_an_old_result_in_which_todays_pieces_overlap():
    stored = "1;800;0;none;0:3000,5000,0/1:3100,5100,0/2:3100,5100,100/3:0,0,0;"
    state = position((50, 50)).restore(Move(0, NORTH, stored))
    after = replace(state, to_move=(0,)).play(NORTH)
    assert [shots.obstacle(after.poses, body, 1.5, False) for body in (1, 2)] == [None, None]


@pytest.mark.parametrize(
    "stored",
    [
        "",
        "1;800;-;none;",
        "1;800;2;none;;",
        "1;800;-;none;7:100,100,0;",
        "1;800;-;none;1:6001,100,0;",
        "1;800;-;none;1:100,100,3600;",
        "1;800;-;none;1:100,100,0/1:200,200,0;",
        "1;800;0;north-goal;0:3000,10300,0;",
        "1;800;0;side;0:6300,5000,0;0:5300,5000,0",
        "1;800;0;none;;0:5300,5000,0",
    ],
)
def test_a_damaged_result_is_refused(stored):
    with pytest.raises(IllegalMove, match="stored result"):
        position((50, 50)).restore(Move(0, NORTH, stored))


REPLAY_UNDER_OTHER_CONSTANTS = """
import sys
from paperpitch.game.paperball.physics import constants
constants.VERSION, constants.BALL_RADIUS, constants.PIECE_RADIUS = 9, 2.0, 4.0
constants.PLACES_PER_UNIT = 7
from paperpitch.game.paperball.rules import layout
layout.CIRCLE = layout.RESTART_INSET = layout.GOAL_KICK_LINE = 20.0
layout.team = lambda size, formation, seat: ((1.0, 1.0, 0.0),) * size
from paperpitch.game.paperball.rules import referee
referee.lump = lambda seed, flicks: 1.0
from paperpitch import records
for record in records.read(open(sys.argv[1], encoding="utf-8").read()):
    state = record.final
    state.view(), str(state), state._repr_svg_(), state.watch_seconds
    print(state.score, state.turns, state.poses)
print("numba" in sys.modules)
"""


def test_old_records_replay_without_the_kernel_whatever_becomes_of_constants_and_layouts():
    text = OLD_GAMES.read_text(encoding="utf-8")
    for word in ("north-goal", "south-end", ";side;", "arrange:", "swing:"):
        assert word in text
    finals = [record.final for record in records.read(text)]
    assert [(state.score, state.turns, state.poses[0]) for state in finals] == [
        ((1, 3), 42, (26.65, -3.35, 247.6)),
        ((2, 1), 40, (56.89, 24.83, 31.8)),
    ]
    command = [sys.executable, "-c", REPLAY_UNDER_OTHER_CONSTANTS, OLD_GAMES]
    expected = [f"{state.score} {state.turns} {state.poses}" for state in finals]
    assert subprocess.check_output(command, text=True).splitlines() == [*expected, "False"]


def test_random_moves_are_legal_in_every_phase():
    rng = random.Random(0)
    for state in (lined_up(), corner_for_blue(), position((50, 50), [(20, 20, 33)])):
        assert len({state.play(state.random_move(rng)) for _ in range(100)}) > 20
