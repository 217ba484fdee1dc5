"""The moves of Card Soccer: how they are written, where they lead, and which are legal."""

from itertools import product
from typing import NamedTuple

from paperpitch.game.cards.rules.board import (
    COLUMNS,
    GOALIE,
    NET_ROWS,
    ROWS,
    TEAM_SIZE,
    Board,
    Space,
)
from paperpitch.i18n.message import Message

REACH = {"run": 1, "longrun": 2, "pass": 3, "longpass": 4}
"""How many spaces each action goes."""
DIRECTIONS = {"up": (0, 1), "right": (1, 0), "down": (0, -1), "left": (-1, 0)}
"""As seat 0 sees them; seat 1 sits across the board."""

STAY = "stay"
SIGNS = ("rock", "paper", "scissors")
"""Each beats the one before it."""
MOST_TIES = 5
PLACES = tuple(f"place:{column}" for column in range(COLUMNS))


class Order(NamedTuple):
    """Any order but Stay."""

    action: str
    direction: str
    player: int

    @property
    def is_pass(self) -> bool:
        return self.action in ("pass", "longpass")


ORDERS = {
    f"{action}:{direction}:{player}": Order(action, direction, player)
    for action, direction, player in product(REACH, DIRECTIONS, range(TEAM_SIZE))
}


def target(board: Board, seat: int, order: Order) -> Space:
    """Where the run or the pass ends. Rule 5: a pass that would go past a net row stops in it."""
    start = board.teams[seat][order.player]
    assert start is not None
    reach = REACH[order.action] * (-1 if seat else 1)
    across, along = DIRECTIONS[order.direction]
    row = start[1] + along * reach
    return start[0] + across * reach, min(max(row, 0), ROWS - 1) if order.is_pass else row


def legal_orders(board: Board, seat: int) -> list[str]:
    return [text for text in (STAY, *ORDERS) if refusal(board, seat, text) is None]


def refusal(board: Board, seat: int, text: str) -> Message | None:
    """Why a well-formed order is illegal, if it is. No reason has a field, so views carry ids."""
    order = ORDERS.get(text)
    goalie_passes = order is not None and order.is_pass and order.player == GOALIE
    if board.must_pass and board.side == seat and not goalie_passes:
        return Message("the goalie must pass now")
    if order is None:
        return None
    if board.teams[seat][order.player] is None:
        return Message("that player is on timeout")
    return (_pass_refusal if order.is_pass else _run_refusal)(board, seat, order)


def _run_refusal(board: Board, seat: int, order: Order) -> Message | None:
    """Rules 4 and 11."""
    column, row = target(board, seat, order)
    if order.player == GOALIE:
        if board.holds(seat, GOALIE):
            return Message("a goalie with the ball does not run")
        if order.action != "run" or row != NET_ROWS[seat]:
            return Message("the goalie only runs one space left or right")
    elif row in NET_ROWS:
        return Message("only a goalie stands in a net")
    if not (0 <= column < COLUMNS and 0 <= row < ROWS):
        return Message("that run would end off the board")
    return None


def _pass_refusal(board: Board, seat: int, order: Order) -> Message | None:
    """Rules 5 and 11."""
    if not board.holds(seat, order.player):
        return Message("only the player with the ball can pass")
    if order.player == GOALIE and order.direction != "up":
        return Message("the goalie only passes up")
    if not 0 <= target(board, seat, order)[0] < COLUMNS:
        return Message("that pass would go over the side")
    return None
