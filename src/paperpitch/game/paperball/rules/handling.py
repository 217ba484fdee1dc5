"""Moves that need the physics: each is carried out here, and comes back as a result."""

from typing import TYPE_CHECKING

from paperpitch.game.paperball.physics import shots
from paperpitch.game.paperball.physics.constants import BALL, BALL_RADIUS, VERSION
from paperpitch.game.paperball.physics.shots import Shot, Stroke
from paperpitch.game.paperball.rules import referee, results
from paperpitch.game.paperball.rules.layout import CIRCLE, Pose, bodies_of
from paperpitch.game.paperball.rules.moves import Arrangement, Flick, Swing
from paperpitch.game.paperball.rules.referee import Boundary, Phase
from paperpitch.game.paperball.rules.results import Result
from paperpitch.i18n.message import Message
from paperpitch.rules.errors import IllegalMove

if TYPE_CHECKING:
    from paperpitch.game.paperball.rules.state import PaperballState


def shot_of(state: "PaperballState", seat: int, move: Flick | Swing, film: bool) -> Shot | None:
    """Rules 4 to 8. There is no shot if a swing has no leverage."""
    body, power = bodies_of(seat, state.team_size)[move.piece], float(move.power)
    if isinstance(move, Swing):
        stroke = Stroke(body, move.angle, power, 0.0, True, *move.pin, *move.hit)
    else:
        set_play = referee.is_set_play(state.phase)
        stroke = Stroke(body, move.angle, power, move.touch, from_the_ball=set_play)
    return shots.simulate(
        state.poses,
        stroke,
        corks=state.corks,
        open_ends=bool(state.options["corners"]),
        open_sides=bool(state.options["throw_ins"]),
        film=film,
    )


def flicked(state: "PaperballState", seat: int, move: Flick | Swing) -> Result:
    shot = shot_of(state, seat, move, film=False)
    if shot is None:
        raise IllegalMove(Message("that swing has no leverage: flick across the pin, not at it"))
    touch = referee.last_touch(shot.touching, state.team_size, seat)
    rest = results.changes(state.poses, shot.rest)
    result = Result(VERSION, round(shot.seconds * 1000), touch, Boundary.NONE, rest)
    if shot.crossing is None:
        return result
    _, x, y = shot.crossing
    line = referee.line_crossed(x, y)
    phase, taker, _ = referee.award(line, touch, seat)
    if phase == Phase.KICKOFF:
        restart = state.line_up(state.turns + 1)
    else:
        restart = _set_play(state, (state.ball_for(phase, x, y), *shot.rest[1:]), taker)
    return result._replace(line=line, placed=results.changes(shot.rest, restart))


def _set_play(state: "PaperballState", poses: tuple[Pose, ...], taker: int) -> tuple[Pose, ...]:
    """Rule 10: opponents go back to the circle, and team-mates get off the spot."""
    poses = shots.cleared(poses, bodies_of(1 - taker, state.team_size), CIRCLE, state.corks)
    return shots.cleared(poses, bodies_of(taker, state.team_size), BALL_RADIUS, state.corks)


def arranged(state: "PaperballState", seat: int, move: Arrangement) -> Result:
    """Rule 11. All are put down before any is checked, so two pieces can change places."""
    bodies, poses = bodies_of(seat, state.team_size), list(state.poses)
    for piece, (x, y) in move.places.items():
        poses[bodies[piece]] = results.on_grid((x, y, poses[bodies[piece]][2]))
    for piece in move.places:
        found = shots.obstacle(poses, bodies[piece], CIRCLE, state.corks)
        if found == BALL:
            raise IllegalMove(Message("piece {piece} must be outside the circle", piece=piece))
        if found == "wall":
            raise IllegalMove(Message("all of piece {piece} must be on the pitch", piece=piece))
        if found == "post":
            raise IllegalMove(Message("piece {piece} must be clear of the posts", piece=piece))
        if found is not None:
            raise IllegalMove(Message("piece {piece} must be clear of other pieces", piece=piece))
    return Result(VERSION, placed=results.changes(state.poses, poses))
