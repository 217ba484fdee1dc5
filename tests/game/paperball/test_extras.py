"""The practice desk's requests, and that the diagrams show what their captions say."""

import math

import pytest

from paperpitch.game.paperball.extras import DIAGRAMS, desk, flick
from paperpitch.i18n.message import ExplainedError

POSES = [[30, 50, 0], *([10 + 8 * n, 20, 0] for n in range(6))]


def ends(name):
    return [take.state().play(take.move).view() for take in DIAGRAMS[name]]


def test_the_diagrams_do_as_their_captions_say():
    assert [view["call"]["kind"] for view in ends("curve")] == ["goal-kick", "goal"]
    assert ends("corner")[0]["call"] == {"kind": "corner", "seat": 0, "touch": 1}
    lump_left, lump_right = (view["ball"][0] for view in ends("lump"))
    assert lump_left > 31 > 29 > lump_right
    assert ends("swing")[0]["ball"][1] > DIAGRAMS["swing"][0].ball[1] + 15


def test_pieces_that_overlap_are_moved_apart():
    pieces = desk({"poses": [*POSES[:2], [11, 20, 0], *POSES[3:]]})["pieces"][0]
    assert max(abs(a - b) for a, b in zip(pieces[0][:2], pieces[1][:2], strict=True)) >= 5


@pytest.mark.parametrize("pieces", ["paper", "cork"])
@pytest.mark.parametrize("ball", [(1.6, 50), (58.4, 98.4), (21, 3), (39.5, 97), (30, 1.6)])
def test_a_set_play_by_a_wall_is_taken_from_inside_the_pitch(pieces, ball):
    given = {"options": {"pieces": pieces}, "set_play": True, "poses": [[*ball, 0], *POSES[1:]]}
    shown = desk(given)
    poses = [shown["ball"], *shown["pieces"][0], *shown["pieces"][1]]
    assert desk(given | {"poses": poses}) == shown
    assert min(math.dist(shown["ball"][:2], pose[:2]) for pose in shown["pieces"][1]) >= 12
    for angle in range(0, 360, 30):
        film = flick(given | {"move": f"flick:1:{angle}:30:0"})["animation"]
        taker, rolled = (
            next(track["keys"] for track in film["tracks"] if track["body"] == body)
            for body in (film["body"], 0)
        )
        _, x, y, _ = taker[0]
        assert 2.5 <= x <= 57.5
        assert 2.5 <= y <= 97.5
        assert math.dist(rolled[0][1:3], shown["ball"][:2]) < 0.1
        assert film["hits"][0]["kind"] == "ball"


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"poses": POSES[:3]}, "poses"),
        ({"poses": [[float("nan"), 0, 0], *POSES[1:]]}, "poses"),
        ({"poses": [[1e300, 0, 0], *POSES[1:]]}, "on the pitch"),
        ({"options": {"pieces": "lead"}}, "pieces must be"),
        ({"options": 7}, "options"),
        ({"move": "flick:0:0:500:0"}, "power"),
        ({"move": "arrange"}, "before a corner"),
    ],
)
def test_a_bad_request_is_refused_with_its_cause(given, cause):
    with pytest.raises(ExplainedError, match=cause):
        flick({"move": "flick:0:0:50:0"} | given)
