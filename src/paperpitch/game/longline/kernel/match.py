"""Whole matches: starting, playing a move, goals and dead balls."""

from paperpitch.game.longline.kernel.moves import count_kicks, move_length, pass_turn
from paperpitch.game.longline.kernel.record import (
    DEAD_BALL,
    GOAL,
    NET,
    NOBODY,
    OWN_GOAL,
    PLAYING,
    Record,
)
from paperpitch.game.longline.kernel.sheet import defender, draw, fresh_sheet
from paperpitch.game.longline.rules.state import DEAD_BALLS
from paperpitch.jit import compiled


@compiled
def reset(game: Record) -> None:
    """Start a new match with the same options."""
    game.score[0] = game.score[1] = game.dead_balls = 0
    game.ending, game.winner = PLAYING, NOBODY
    fresh_sheet(game)
    _restart(game, 0)


@compiled
def play(game: Record, move: int) -> None:
    """Play one of the moves that `moves.list_moves` gives."""
    new = draw(game, move, move_length(game))
    if game.terrain[game.ball] == NET:
        _goal(game, defender(game.ball))
    else:
        pass_turn(game, new)
    if game.ending == PLAYING and game.kicking and count_kicks(game) == 0:
        _dead_ball(game)


@compiled
def _goal(game: Record, against: int) -> None:
    """Rule 9."""
    scorer = 1 - against
    game.score[scorer] += 1
    if game.score[scorer] == game.goals:
        game.ending = GOAL if game.mover == scorer else OWN_GOAL
        game.winner = scorer
        return
    if not game.same_sheet:
        fresh_sheet(game)
    _restart(game, against)


@compiled
def _dead_ball(game: Record) -> None:
    """Rule 8."""
    game.dead_balls += 1
    if game.dead_balls < DEAD_BALLS:
        fresh_sheet(game)
        _restart(game, 1 - game.mover)
        return
    game.ending = DEAD_BALL
    if game.score[0] != game.score[1]:
        game.winner = game.score[1] > game.score[0]


@compiled
def _restart(game: Record, seat: int) -> None:
    """As if the other seat had drawn a line to the centre, so a stuck `seat` concedes a penalty."""
    game.ball, game.mover, game.kicking = game.centre, 1 - seat, False
    pass_turn(game, 0)
