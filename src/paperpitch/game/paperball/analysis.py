"""How Paperball is analysed. Its puzzles are goals that survive the shake of a human hand."""

import math
import random
from collections.abc import Hashable
from typing import Literal, cast

from paperpitch.analysis.contract import Answer, GameAnalysis, Solution, difficulty_of
from paperpitch.analysis.position import Position
from paperpitch.bots.contract import Budget, Level
from paperpitch.game.paperball.bots.levels import HUMAN_HAND
from paperpitch.game.paperball.physics.constants import BALL, LENGTH
from paperpitch.game.paperball.rules.moves import Flick, parse
from paperpitch.game.paperball.rules.referee import Phase
from paperpitch.game.paperball.rules.state import PaperballState
from paperpitch.i18n.message import Message
from paperpitch.rules.contract import Move, State

LEAST_SHARE = 0.5
"""Of the shaken tries that must score."""

_SHAKES = 100
_MINING_NODES = 1000
_MOST_FLICKS = 12
"""Of a game that is mined."""
_GRADE_EFFORTS = (0, 1.5, 3.5, 5.5, 7.5, 14)
_THEMES = {
    "straight": Message("A straight shot"),
    "rebound": Message("Off a wall or a post"),
    "cannon": Message("Through the crowd"),
}


def scoring_share(state: State, flick: Flick, rng: random.Random) -> float:
    tries = (str(HUMAN_HAND.shaken(flick, rng)) for _ in range(_SHAKES))
    return sum(_scores(state, state.play(move)) for move in tries) / _SHAKES


def _scores(before: State, after: State) -> bool:
    return after.score[before.mover()] > before.score[before.mover()]


class Shots:
    task: Literal["score"] = "score"
    level: Level = 2
    themes = _THEMES

    def worth_searching(self, game: list[State]) -> list[int]:
        if game[-1].turns <= _MOST_FLICKS:
            return []
        return [index for index, state in enumerate(game[:-1]) if _in_range(state)]

    def shown_as(self, game: Position) -> Position:
        return game.without_moves()

    def likeness(self, state: State) -> Hashable:
        return cast(PaperballState, state).poses

    def puzzle_at(self, state: State) -> Solution | None:
        from paperpitch.game.paperball.bots.player import search_from
        from paperpitch.game.paperball.kernel import move_of

        position = cast(PaperballState, state)
        search = search_from(position, HUMAN_HAND, Budget(nodes=_MINING_NODES), random.Random(0))
        return _shot(position, str(move_of(search.best_flick()[0])))

    def missed(self, state: State, played: Move, best: str, missed_win: bool) -> Solution | None:
        if not _in_open_play(state) or _scores(state, state.restore(played)):
            return None
        return _shot(cast(PaperballState, state), best)

    def answer(self, start: State, state: State) -> Answer:
        scored = _scores(start, state) and state.turns == start.turns + 1
        return Answer("solved" if scored else "wrong")


def _in_open_play(state: State) -> bool:
    return cast(PaperballState, state).phase == Phase.PLAY


def _in_range(state: State) -> bool:
    """The ball is in play, in the half that the mover attacks."""
    _, y, _ = cast(PaperballState, state).poses[BALL]
    return _in_open_play(state) and (y > LENGTH / 2) == (state.mover() == 0)


def _shot(state: PaperballState, text: str) -> Solution | None:
    """A shot is harder the less shake it forgives, and the more it hits on the way."""
    flick = parse(text, state.team_size)
    if not isinstance(flick, Flick) or not _scores(state, after := state.play(text)):
        return None
    share = scoring_share(state, flick, random.Random(0))
    if share < LEAST_SHARE:
        return None
    move = Move(state.mover(), text, after.stored_result)
    film = state.animation(move)
    assert film is not None
    hits = [hit for hit in film["hits"] if hit["time"] < film["crossing"]]
    effort = -8 * math.log2(share) + 2 * (len(hits) - 1)
    return Solution((move,), difficulty_of(effort, _GRADE_EFFORTS), _theme(state, flick))


def _theme(state: PaperballState, flick: Flick) -> str:
    """It goes by what the ball meets on its way in."""
    from paperpitch.game.paperball.rules.handling import shot_of

    shot = shot_of(state, state.mover(), flick, film=True)
    assert shot is not None
    assert shot.crossing is not None
    met = {hit.second for hit in shot.hits if hit.first == BALL and hit.time < shot.crossing.time}
    if met & {"wall", "post"}:
        return "rebound"
    return "cannon" if len(met) > 1 else "straight"


ANALYSIS = GameAnalysis(nodes=3000, setter=Shots())
