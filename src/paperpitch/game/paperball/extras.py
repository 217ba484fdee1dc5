"""Paperball's practice desk, the rule page's moving diagrams, and the front page's picture."""

from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

from pydantic import BaseModel, Field, ValidationError

from paperpitch.extras import Extras
from paperpitch.game.paperball.physics.constants import (
    BALL_RADIUS,
    EAST_POST,
    LENGTH,
    POST_RADIUS,
    WEST_POST,
    WIDTH,
)
from paperpitch.game.paperball.rules import GAME
from paperpitch.game.paperball.rules.layout import CIRCLE, RESTART_INSET, Pose, bodies_of
from paperpitch.game.paperball.rules.referee import Phase, restart_spot
from paperpitch.game.paperball.rules.results import on_grid
from paperpitch.game.paperball.rules.state import PaperballState
from paperpitch.i18n.message import ExplainedError, Message
from paperpitch.rules.contract import Move, View

_PRACTICE: tuple[Pose, ...] = (
    (38, 66, 90),
    *((30, 7, 0), (41, 56, 345), (18, 52, 30)),
    *((30, 93, 0), (20, 78, 0), (46, 84, 20)),
)
_COVER: tuple[Pose, ...] = (
    (35, 68, 60),
    *((30, 7, 0), (20, 24, 12), (43, 33, 340), (14, 58, 25), (38, 59, 342)),
    *((31, 93, 8), (42, 82, 20), (21, 77, 335), (50, 62, 40), (25, 44, 15)),
)


def _position(poses: tuple[Pose, ...], set_play: bool = False, **options: object) -> PaperballState:
    """Blue is to flick, with everything where `poses` has it."""
    state = GAME.new({**options, "team_size": len(poses) // 2})
    for seat in state.to_move:
        state = state.play(state.legal_moves(seat)[0], seat)
    assert isinstance(state, PaperballState)
    phase = Phase.KICKOFF if set_play else Phase.PLAY
    return replace(state, phase=phase, poses=tuple(map(on_grid, poses)), last=None)


class _Request(BaseModel, allow_inf_nan=False):
    options: dict[str, object] = {}
    set_play: bool = False
    poses: tuple[Pose, ...] | None = Field(
        None, min_length=len(_PRACTICE), max_length=len(_PRACTICE)
    )
    move: str = ""


def _set_play_spot(x: float, y: float, lump: float) -> Pose:
    """Rule 10. No set play of a game is taken beside a post, where the taker needs more room."""
    x, y = restart_spot(Phase.THROW_IN, x, y)
    if min(abs(x - WEST_POST), abs(x - EAST_POST)) < RESTART_INSET / 2:
        inset = RESTART_INSET + POST_RADIUS
        y = min(max(y, inset), LENGTH - inset)
    return x, y, lump


def _requested(given: dict[str, Any]) -> tuple[PaperballState, str]:
    """Pieces that overlap, as corks may once they are squares, are moved to free places."""
    from paperpitch.game.paperball.physics import shots

    try:
        request = _Request.model_validate(given)
    except ValidationError as error:
        field = str(error.errors()[0]["loc"][0])
        raise ExplainedError(Message("the desk's {field} cannot be read", field=field)) from error
    poses = tuple((x, y, angle % 360) for x, y, angle in request.poses or _PRACTICE)
    if any(max(-x, x - WIDTH, -y, y - LENGTH) > BALL_RADIUS for x, y, _ in poses):
        raise ExplainedError(Message("everything must be on the pitch"))
    start = GAME.new(request.options)
    corks = start.options["pieces"] == "cork"
    if request.set_play:
        poses = (_set_play_spot(*poses[0]), *poses[1:])
        poses = shots.cleared(poses, bodies_of(1, len(poses) // 2), CIRCLE, corks)
    poses = shots.cleared(poses, range(1, len(poses)), BALL_RADIUS, corks)
    return _position(poses, request.set_play, **start.options), request.move


def desk(given: dict[str, Any]) -> View:
    return _requested(given)[0].view()


def flick(given: dict[str, Any]) -> View:
    state, move = _requested(given)
    return {"view": state.play(move).view(), "animation": state.animation(Move(0, move))}


class Take(NamedTuple):
    """One flick of a diagram, by Blue's piece 1."""

    ball: Pose
    piece: Pose
    move: str
    defender: Pose = (40, 4, 0)
    pieces: str = "paper"
    set_play: bool = False

    def state(self) -> PaperballState:
        """The other pieces stand at the south end, which no diagram shows."""
        poses = (
            self.ball,
            (6, 4, 0),
            self.piece,
            (14, 4, 0),
            self.defender,
            (47, 4, 0),
            (54, 4, 0),
        )
        return _position(poses, self.set_play, pieces=self.pieces)


DIAGRAMS = {
    "touch": [Take((30, 30, 0), (x, 60, 0), f"flick:1:0:36:{t}") for x, t in ((22, 0), (38, 0.7))],
    "curve": [Take((24, 70, 210), (21.5, 65.67, 30), f"flick:1:30:50:{t}") for t in (0, 0.35)],
    "corks": [Take((27, 76, 0), (24, 60, 0), "flick:1:4:22:0", pieces="cork")],
    "lump": [Take((30, 66, a), (30, 59, 0), "flick:1:0:38:0") for a in (270, 90)],
    "swing": [Take((34, 68, 0), (28, 66, 0), "swing:1:1,-1:-1,1:225:60")],
    "wall": [Take((46, 70, 45), (40, 64, 45), "flick:1:45:70:0")],
    "corner": [Take((40, 72, 0), (40, 63, 0), "flick:1:0:70:0", defender=(36.5, 87, 20))],
    "set-play": [Take((53, 93, 0), (40, 70, 0), "flick:1:250:35:0", (36, 95, 0), set_play=True)],
}
_WINDOW = 50
# Where each diagram's square window starts, from the pitch's west side.
_WINDOW_LEFTS = {"wall": 14, "corner": 14, "set-play": 14}


@cache
def _diagrams() -> View:
    return {
        name: {
            "box": [_WINDOW_LEFTS.get(name, 5), -6.5, _WINDOW, _WINDOW],
            "takes": [
                {
                    "view": take.state().view(),
                    "animation": take.state().animation(Move(0, take.move)),
                }
                for take in takes
            ],
        }
        for name, takes in DIAGRAMS.items()
    }


def diagrams(_: dict[str, Any]) -> View:
    return _diagrams()


EXTRAS = Extras(
    cover=lambda: _position(_COVER)._repr_svg_(),
    pages={"practice": Message("Practice desk")},
    computations={"desk": desk, "flick": flick, "diagrams": diagrams},
)
