"""The practice desk's requests, and that the diagrams show what their captions say."""

import pytest

from paperpitch.i18n.message import ExplainedError
from paperpitch.web.extras.paperball import DIAGRAMS, desk, flick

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
