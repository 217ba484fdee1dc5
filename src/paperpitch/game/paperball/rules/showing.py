"""A Paperball position as a view and as text."""

from typing import TYPE_CHECKING

from paperpitch.game.paperball.physics import constants as c
from paperpitch.game.paperball.rules import layout, referee
from paperpitch.game.paperball.rules.referee import NOBODY, Boundary, Phase
from paperpitch.rules.contract import SEATS, View

if TYPE_CHECKING:
    from paperpitch.game.paperball.rules.state import PaperballState

# A character is two units wide and four tall, which looks in proportion in a terminal.
_COLUMNS, _ROWS = 31, 26
_LETTERS = ("01234", "abcde")


def view(state: "PaperballState", seat: int | None) -> View:
    timed = state.options["ending"] == "timed"
    forming = state.phase == Phase.FORMATION
    return {
        "phase": state.phase.word,
        "ball": list(state.poses[c.BALL]),
        "pieces": [[list(pose) for pose in state.pieces(side)] for side in SEATS],
        "material": state.options["pieces"],
        "corners": state.options["corners"],
        "throw_ins": state.options["throw_ins"],
        "flicks": state.turns,
        "flick_limit": state.flick_limit,
        "target": None if timed else state.target,
        "formations": [
            state.formations[side] if side == seat or not forming else None for side in SEATS
        ],
        "line_ups": _line_ups(state.team_size) if forming else None,
        "call": _call(state),
        "pitch": {
            "size": [c.WIDTH, c.LENGTH],
            "posts": [c.WEST_POST, c.EAST_POST],
            "radii": {"ball": c.BALL_RADIUS, "piece": c.PIECE_RADIUS, "post": c.POST_RADIUS},
            "spot": layout.RESTART_INSET,
            "kick_line": layout.GOAL_KICK_LINE,
            "circle": layout.CIRCLE,
        },
    }


def _line_ups(size: int) -> list[View]:
    """The formations on offer, each with both teams standing in it."""
    return [
        {"name": name, "pieces": [list(map(list, layout.team(size, name, s))) for s in SEATS]}
        for name in layout.FORMATIONS[size]
    ]


def _call(state: "PaperballState") -> View | None:
    """Why play stopped, if the last flick put the ball out."""
    if state.last is None or state.last.line == Boundary.NONE:
        return None
    touch = state.last.touch
    if touch == NOBODY and state.last.line not in (Boundary.SOUTH_GOAL, Boundary.NORTH_GOAL):
        return None
    phase, taker, scorer = referee.award(state.last.line, touch, touch)
    return {
        "kind": "goal" if phase == Phase.KICKOFF else phase.word,
        "seat": taker if scorer == NOBODY else scorer,
        "touch": None if touch == NOBODY else touch,
    }


def as_text(state: "PaperballState") -> str:
    """North at the top. Seat 0's pieces are 0 to 4, seat 1's are a to e, and the ball is *."""
    rows = [[" "] * _COLUMNS for _ in range(_ROWS)]
    marks = "*" + "".join(letters[: state.team_size] for letters in _LETTERS)
    for mark, (x, y, _) in reversed(list(zip(marks, state.poses, strict=False))):
        column = min(max(round(x / c.WIDTH * (_COLUMNS - 1)), 0), _COLUMNS - 1)
        row = min(max(round((1 - y / c.LENGTH) * (_ROWS - 1)), 0), _ROWS - 1)
        rows[row][column] = mark
    beside = "-" * round(c.WEST_POST / c.WIDTH * (_COLUMNS - 1))
    end = f"+{beside}o{' ' * (_COLUMNS - 2 * len(beside) - 2)}o{beside}+"
    status = "{}:{}, flick {}, {}".format(*state.score, state.turns, state.phase.word)
    return "\n".join([end, *(f"|{''.join(row)}|" for row in rows), end, status])
