"""A Card Soccer player that looks one turn ahead, and expects the other side to stay still."""

import random

from paperpitch.bots.contract import Bot
from paperpitch.game.cards.rules.board import GOALIE, NET_ROWS, Board
from paperpitch.game.cards.rules.orders import REACH, STAY
from paperpitch.game.cards.rules.state import CardsState

Merit = tuple[int, ...]
_SCORED, _HELD, _CHASING = 2, 1, 0


class GreedyBot(Bot[CardsState]):
    """Shoots at an open net, runs the ball into range, covers a shot, and chases the ball."""

    game = "cards"

    def __init__(self, rng: random.Random) -> None:
        self._rng = rng

    def _choose(self, state: CardsState, seat: int) -> str:
        moves = state.legal_moves(seat)
        if state.phase == "toss":
            return self._rng.choice(moves)
        if state.secret:
            # A goalie who must pass may not stay, and is expected to make the first pass listed.
            others = state.legal_moves(1 - seat)
            state = state.play(STAY if STAY in others else others[0], 1 - seat)

        def merit(move: str) -> tuple[Merit, float]:
            after = state.play(move, seat)
            scored = after.score[seat] - state.score[seat]
            return (_SCORED,) if scored else _standing(after.board, seat), self._rng.random()

        self.nodes += len(moves)
        return max(moves, key=merit)


def _standing(board: Board, seat: int) -> Merit:
    assert board.ball is not None
    column, row = board.ball
    defenders = 1 - board.side
    goalie = board.teams[defenders][GOALIE]
    assert goalie is not None
    out_of_range = max(abs(NET_ROWS[defenders] - row) - REACH["pass"], 0)
    opening = 0 if out_of_range else abs(goalie[0] - column)
    if board.side == seat and board.holder is not None:
        return _HELD, -out_of_range, opening
    chasers = filter(None, board.teams[seat][GOALIE + 1 :])
    distance = min(abs(space[0] - column) + abs(space[1] - row) for space in chasers)
    return _CHASING, -(defenders == seat and opening > 0), -distance
