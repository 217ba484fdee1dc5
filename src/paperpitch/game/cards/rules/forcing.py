"""Goals that no reply can stop, proven from the rules alone, within two turns."""

from paperpitch.game.cards.rules.board import NET_ROWS, Board
from paperpitch.game.cards.rules.orders import ORDERS, REACH, legal_orders
from paperpitch.game.cards.rules.turn import Turn, resolve

_NEVER = 3
"""More turns than are looked at."""


def goal_orders(board: Board) -> list[str]:
    """The orders with which the side that has the ball forces a goal soonest, if it can."""
    if board.holder is None:
        return []
    if shots := _sure_shots(board):
        return shots
    # The next turn must start with the shot, and not with putting a player back.
    if board.on_timeout(board.side) is not None:
        return []
    orders = legal_orders(board, board.side)
    return [order for order in orders if best_defence(board, order)[1] < _NEVER]


def best_defence(board: Board, order: str) -> tuple[str, int]:
    """The reply that holds out longest against the holder's side, and the turns to the goal."""
    seat, best = board.side, ("", 0)
    for reply in legal_orders(board, 1 - seat):
        turn = _flipped(board, order, reply)
        kept = turn.scorer is None and turn.board.side == seat and board.on_timeout(seat) is None
        turns = 1 if turn.scorer == seat else 2 if kept and _sure_shots(turn.board) else _NEVER
        if turns > best[1]:
            best = reply, turns
        if turns == _NEVER:
            break
    return best


def _sure_shots(board: Board) -> list[str]:
    seat = board.side
    if board.holder is None or board.ball is None:
        return []
    if abs(NET_ROWS[1 - seat] - board.ball[1]) > REACH["pass"]:
        return []
    shots = (order for order in legal_orders(board, seat) if order in ORDERS)
    replies = legal_orders(board, 1 - seat)
    return [
        shot
        for shot in shots
        if ORDERS[shot].is_pass
        and all(_flipped(board, shot, reply).scorer == seat for reply in replies)
    ]


def _flipped(board: Board, order: str, reply: str) -> Turn:
    return resolve(board, (reply, order) if board.side else (order, reply))
