"""Legal moves picked by chance, with no physics."""

import math
import random
from typing import TYPE_CHECKING

from paperpitch.game.paperball.physics.constants import LENGTH, PIECE_RADIUS, WIDTH
from paperpitch.game.paperball.rules.layout import CIRCLE, FORMATIONS
from paperpitch.game.paperball.rules.moves import Arrangement, Flick, Formation, Swing
from paperpitch.game.paperball.rules.referee import Phase

if TYPE_CHECKING:
    from paperpitch.game.paperball.rules.state import PaperballState

_SWING_SHARE = 0.1
_CORNERS = ((-1.0, -1.0), (-1.0, 1.0), (1.0, -1.0), (1.0, 1.0))
# More than a square reaches at any angle, and far enough in from a line to miss the posts.
_ROOM = 1.75 * PIECE_RADIUS


def random_move(
    state: "PaperballState", rng: random.Random, seat: int
) -> Formation | Flick | Swing | Arrangement:
    if state.phase == Phase.FORMATION:
        return Formation(rng.choice(list(FORMATIONS[state.team_size])))
    piece, power = rng.randrange(state.team_size), rng.randint(1, 100)
    if state.phase == Phase.ARRANGE:
        return _arrangement(state, rng, piece)
    if state.phase == Phase.PLAY and not state.corks and rng.random() < _SWING_SHARE:
        pin, hit = rng.sample(_CORNERS, 2)
        along = state.pieces(seat)[piece][2] + math.degrees(
            math.atan2(hit[0] - pin[0], hit[1] - pin[1])
        )
        across = round(along) + rng.choice((-1, 1)) * rng.randint(30, 150)
        return Swing(piece, pin, hit, across % 360, power)
    return Flick(piece, rng.randrange(3600) / 10, power, rng.randint(-20, 20) / 20)


def _arrangement(state: "PaperballState", rng: random.Random, piece: int) -> Arrangement:
    place = tuple(round(rng.uniform(_ROOM, side - _ROOM), 1) for side in (WIDTH, LENGTH))
    ball, *pieces = (math.dist(place, pose[:2]) for pose in state.poses)
    free = ball > CIRCLE + _ROOM and min(pieces) > 2 * _ROOM
    return Arrangement({piece: (place[0], place[1])} if free else {})
