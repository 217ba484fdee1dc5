"""A flick simulated for a bot writer: where everything went, and the position that it led to."""

from typing import TYPE_CHECKING, NamedTuple

from paperpitch.game.paperball.rules.moves import Flick, Swing, parse
from paperpitch.game.paperball.rules.state import PaperballState
from paperpitch.i18n.message import Message, quoted
from paperpitch.rules.contract import State, check_state
from paperpitch.rules.errors import IllegalMove, InvalidOptions

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Flight(NamedTuple):
    """Bodies are numbered with the ball as 0, then seat 0's pieces, then seat 1's."""

    after: State
    times: "NDArray[np.float64]"
    """Seconds, for each frame."""
    poses: "NDArray[np.float64]"
    """By frame and body: x, y and angle. The last frame is before any restart is set up."""
    hits: tuple[tuple[float, float, int, int | str], ...]
    """The time, the speed, a body, and what it hit: a body, "post" or "wall"."""


def simulate(state: State, flick: str) -> Flight:
    """Play a flick or a swing, and keep the paths of the ball and the pieces."""
    check_state(state)
    if not isinstance(state, PaperballState):
        raise InvalidOptions(Message("only Paperball has flicks"))
    from numpy.lib.recfunctions import structured_to_unstructured

    from paperpitch.game.paperball.rules.handling import shot_of

    after = state.play(flick, state.to_move[0] if state.to_move else None)
    move = parse(flick, state.team_size)
    if not isinstance(move, Flick | Swing):
        raise IllegalMove(Message("{move} is not a flick or a swing", move=quoted(flick)))
    shot = shot_of(state, state.mover(), move, film=True)
    assert shot
    poses = structured_to_unstructured(shot.frames["poses"][:, : len(state.poses)], copy=True)
    return Flight(after, shot.frames["time"].copy(), poses, shot.hits)
