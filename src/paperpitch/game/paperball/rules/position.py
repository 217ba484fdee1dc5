"""A Paperball position in a line of text."""

from collections.abc import Sequence
from dataclasses import replace

from paperpitch.game.paperball.physics.constants import BALL
from paperpitch.game.paperball.rules import referee, results, spacing
from paperpitch.game.paperball.rules.layout import FORMATIONS, Pose, bodies_of
from paperpitch.game.paperball.rules.referee import Phase
from paperpitch.game.paperball.rules.state import PaperballState
from paperpitch.i18n.message import Message
from paperpitch.rules import position_text
from paperpitch.rules.errors import BadPosition
from paperpitch.rules.options import Options

_PHASES = {phase.word: phase for phase in Phase}
_NEEDS = {
    Phase.ARRANGE: "corners",
    Phase.CORNER: "corners",
    Phase.GOAL_KICK: "corners",
    Phase.THROW_IN: "throw_ins",
}
"""The option without which a phase never comes."""


def from_fields(options: Options, fields: Sequence[str]) -> PaperballState:
    start = PaperballState.start(options)
    if list(fields) == [Phase.FORMATION.word]:
        return start
    position_text.check_count(fields, 6)
    formations, poses, score, flicks, word, acting = fields
    phase, seat = _PHASES.get(word), position_text.number("seat", acting, 1)
    if phase is None or phase == Phase.FORMATION or not options.get(_NEEDS.get(phase, ""), True):
        raise position_text.malformed("phase", word)
    names = tuple(position_text.items_of(formations))
    if len(names) != 2 or not set(names) <= FORMATIONS[start.team_size].keys():
        raise position_text.malformed("formations", formations)
    state = PaperballState(
        options,
        phase,
        (seat,),
        _poses(poses, 1 + 2 * start.team_size),
        names,
        position_text.score_of(score, start.target),
        position_text.number("flicks", flicks, start.flick_limit),
    )
    outcome = state.ending()
    if bool(outcome) != (phase == Phase.OVER):
        raise BadPosition(Message("the score and the turns do not fit the phase"))
    spacing.check_pieces(state.poses, state.corks)
    if outcome:
        return replace(state, to_move=(), outcome=outcome)
    spacing.check_ball(state.poses, state.corks, options)
    if phase != Phase.PLAY:
        _check_set_play(state, taker=1 - seat if phase == Phase.ARRANGE else seat)
    return state


def _poses(field: str, bodies: int) -> tuple[Pose, ...]:
    numbers = position_text.numbers("bodies", field, 3 * bodies, -2000, 12_000)
    places = (numbers[first : first + 3] for first in range(0, len(numbers), 3))
    return tuple(results.on_grid(results.pose_at(*each)) for each in places)


def _check_set_play(state: PaperballState, taker: int) -> None:
    x, y, _ = state.poses[BALL]
    phase = Phase.CORNER if state.phase == Phase.ARRANGE else state.phase
    if referee.restart_spot(phase, x, y) != (x, y):
        raise BadPosition(Message("the ball is not where that set play is taken"))
    spacing.check_circle(state.poses, bodies_of(1 - taker, state.team_size), state.corks)
