"""Paperball's lesson."""

from paperpitch.analysis.lessons import Attempt, Exercise, Lesson, advances, scores
from paperpitch.game.paperball.physics.constants import VERSION
from paperpitch.game.paperball.rules.layout import Pose
from paperpitch.game.paperball.rules.moves import Flick, parse
from paperpitch.game.paperball.rules.results import Result
from paperpitch.i18n.message import Message

_TEAM_SIZE = 3
_KEEPER: Pose = (30, 7, 0)
_DRAWN_WIDE: tuple[Pose, ...] = ((10, 90, 20), (9, 62, 0), (52, 48, 340))
"""Red, with its goal left open."""


def _kick_off(ball: Pose, *attackers: Pose, red: tuple[Pose, ...] = _DRAWN_WIDE) -> str:
    """The line-up's stored result puts everything in its place."""
    placed = Result(VERSION, placed=tuple(enumerate((ball, _KEEPER, *attackers, *red))))
    return f"0>formation:1-1 1>formation:1-1={placed}"


def _in_play(ball: Pose, *attackers: Pose) -> str:
    """Each side has had a flick that moved nothing."""
    idle = f"flick:0:0:1:0={Result(VERSION)}"
    return f"{_kick_off(ball, *attackers)} {idle} {idle}"


def _hits(attempt: Attempt) -> bool:
    return bool(attempt.after["ball"] != attempt.before["ball"])


def _spins(attempt: Attempt) -> bool:
    move = parse(attempt.move, _TEAM_SIZE)
    return _hits(attempt) and (not isinstance(move, Flick) or move.touch != 0)


LESSON = Lesson(
    game="paperball",
    options={"team_size": _TEAM_SIZE},
    keys=Message("Keys: a digit picks a piece, the arrows aim, A and D spin, and Enter flicks."),
    exercises=(
        Exercise(
            title=Message("Kick off"),
            task=Message("Pull back from anywhere, like a catapult, and let go. Aim at the top."),
            setup=_kick_off(
                (30, 50, 0), (20, 35, 0), (40, 25, 0), red=((30, 93, 0), (18, 70, 0), (44, 78, 0))
            ),
            answer="flick:1:0:30:0",
            does_it=lambda attempt: advances(attempt) or scores(attempt),
            praise=Message("At a kick-off or a corner, your piece is put right behind the ball."),
            advice=Message("Pull down the screen, so that the piece flies up it."),
        ),
        Exercise(
            title=Message("Hit the ball"),
            task=Message("Pull back from piece 1 and let go. A longer pull is a harder flick."),
            setup=_in_play((30, 55, 0), (30, 43, 0), (44, 28, 0)),
            answer="flick:1:0:45:0",
            does_it=_hits,
            praise=Message("One flick is one turn, whether it hits or misses."),
            advice=Message("Pull well back from piece 1, with the dashes pointing at the ball."),
        ),
        Exercise(
            title=Message("Add some spin"),
            task=Message("Move the Touch slider a little off centre, then hit the ball again."),
            setup=_in_play((30, 52, 0), (30, 43, 0), (44, 28, 0)),
            answer="flick:1:0:50:0.25",
            does_it=_spins,
            praise=Message("A spinning square sends the ball aside, and makes it curve."),
            advice=Message(
                "Move the slider under the pitch first. Then flick piece 1 at the ball."
            ),
        ),
        Exercise(
            title=Message("Score a goal"),
            task=Message("The keeper is out. Pick the piece that is lined up with ball and goal."),
            setup=_in_play((35, 85, 342), (26, 82, 10), (37.8, 76.5, 342)),
            answer="flick:2:342:60:0",
            does_it=scores,
            praise=Message("Goal! In a game, keep a piece between the ball and your own net."),
            advice=Message("Flick piece 2 firmly, straight at the middle of the ball."),
        ),
    ),
)
