"""The rules of Card Soccer, compiled. Tests compare them with the plain ones in `rules/`.

A position is a record of `POSITION`, changed in place. It holds no secret: `step` takes both
seats' moves at once, and a seat with nothing to decide plays `STAY`. A move is an index into
`MOVES`, and a space is `row * COLUMNS + column`.
"""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from paperpitch.game.cards.rules import orders
from paperpitch.game.cards.rules.board import (
    CENTRE,
    COLUMNS,
    GOALIE,
    LINE_UP,
    NET_ROWS,
    RETURN_ROWS,
    ROWS,
    TEAM_SIZE,
    Board,
    Space,
)
from paperpitch.game.cards.rules.orders import DIRECTIONS, MOST_TIES, ORDERS, PLACES, REACH, SIGNS
from paperpitch.game.cards.rules.state import CardsState
from paperpitch.jit import compiled
from paperpitch.rules.options import Options

MOVES = (orders.STAY, *ORDERS, *PLACES, *SIGNS)
STAY = 0
FIRST_PLACE = MOVES.index(PLACES[0])
FIRST_SIGN = MOVES.index(SIGNS[0])
MOST_MOVES = 40
"""Stay, two runs of the goalie, eight of each other player, and five passes."""

NONE = -1
"""No seat, no player or no space."""

POSITION = np.dtype(
    [
        ("turns_left", np.int16),
        ("spaces", np.int8, (2, TEAM_SIZE)),  # NONE while on timeout
        ("ball", np.int8),  # NONE until the toss is decided
        ("side", np.int8),  # the seat that holds the ball, or held it last
        ("holder", np.int8),
        ("must_pass", np.bool_),
        ("placing", np.int8),
        ("ties", np.int8),
        ("score", np.int8, (2,)),
        ("goals", np.int8),
        ("over", np.bool_),
    ],
    align=True,
)
Position = Any
"""One record of `POSITION`, whose fields Numba reads as attributes."""


def _number(space: Space | None) -> int:
    return NONE if space is None else space[1] * COLUMNS + space[0]


def _by_order(values: list[int]) -> NDArray[np.int8]:
    return np.array([0, *values], np.int8)


_LINE_UP = np.array([[_number(space) for space in team] for team in LINE_UP], np.int8)
_PLAYER = _by_order([order.player for order in ORDERS.values()])
_REACH = _by_order([REACH[order.action] for order in ORDERS.values()])
_ACROSS = _REACH * _by_order([DIRECTIONS[order.direction][0] for order in ORDERS.values()])
_ALONG = _REACH * _by_order([DIRECTIONS[order.direction][1] for order in ORDERS.values()])
_RUN, _PASS, _LONG_PASS = REACH["run"], REACH["pass"], REACH["longpass"]


def encoded(state: CardsState) -> Position:
    """A plain state as a position, without its pending secret."""
    board = state.board
    positions = np.zeros(1, POSITION)
    positions[0] = (
        int(state.options["turn_limit"]) - state.resolved,
        [[_number(space) for space in team] for team in board.teams],
        _number(board.ball),
        board.side,
        NONE if board.holder is None else board.holder,
        board.must_pass,
        NONE if state.placing is None else state.placing,
        state.ties,
        state.score,
        state.options["goals"],
        state.outcome is not None,
    )
    return positions[0]


def decoded(position: Position, options: Options) -> CardsState:
    """It knows nothing of the turn that led there."""

    def space(number: int) -> Space | None:
        return None if number == NONE else (number % COLUMNS, number // COLUMNS)

    own = {name: position[name].tolist() for name in POSITION.names or ()}
    teams = tuple(tuple(map(space, team)) for team in own["spaces"])
    holder, placing = (None if own[name] == NONE else own[name] for name in ("holder", "placing"))
    board = Board(teams, space(own["ball"]), own["side"], holder, own["must_pass"])
    resolved = int(options["turn_limit"]) - own["turns_left"]
    state = CardsState(options, board, tuple(own["score"]), None, resolved, own["ties"], placing)
    return replace(state, outcome=state.ending()) if own["over"] else state


@compiled
def legal_moves(position: Position, seat: int, moves: NDArray[np.int8]) -> int:
    """Write the seat's moves into `moves`, and return how many there are."""
    if position.over or position.placing == 1 - seat:
        first, end = STAY, STAY + 1
    elif position.placing == seat:
        first, end = FIRST_PLACE, FIRST_PLACE + COLUMNS
    elif position.ball == NONE:
        first, end = FIRST_SIGN, FIRST_SIGN + len(SIGNS)
    else:
        count = 0
        for order in range(FIRST_PLACE):
            if _is_legal(position, seat, order):
                moves[count] = order
                count += 1
        return count
    for move in range(first, end):
        moves[move - first] = move
    return end - first


@compiled
def _is_legal(position: Position, seat: int, order: int) -> bool:
    player, is_pass = _PLAYER[order], _REACH[order] >= _PASS
    holds = position.side == seat and position.holder == player
    if position.must_pass and position.side == seat and not is_pass:
        return False
    if order == STAY:
        return True
    column, row = _aim(position, seat, order)
    if position.spaces[seat, player] == NONE or not 0 <= column < COLUMNS:
        return False
    if is_pass:
        return bool(holds and (player != GOALIE or _ALONG[order] > 0))
    if player == GOALIE:
        return bool(not holds and _REACH[order] == _RUN and row == NET_ROWS[seat])
    return 0 < row < ROWS - 1


@compiled
def _aim(position: Position, seat: int, order: int) -> tuple[int, int]:
    """The column and row that an order reaches for, on the board or not."""
    start, facing = position.spaces[seat, _PLAYER[order]], 1 - 2 * seat
    return start % COLUMNS + facing * _ACROSS[order], start // COLUMNS + facing * _ALONG[order]


@compiled
def step(position: Position, black: int, white: int) -> int:
    """Play a legal move of each seat. Returns the seat that scored, or NONE."""
    if position.ball == NONE:
        _toss(position, black, white)
    elif position.placing != NONE:
        _place(position, (white if position.placing else black) - FIRST_PLACE)
    else:
        return _turn(position, black, white)
    return NONE


@compiled
def _toss(position: Position, black: int, white: int) -> None:
    position.ties += black == white
    if black != white or position.ties == MOST_TIES:
        _kick_off(position, 1 if (black - white) % len(SIGNS) == 2 else 0)


@compiled
def _kick_off(position: Position, seat: int) -> None:
    for side in range(2):
        for player in range(TEAM_SIZE):
            position.spaces[side, player] = _LINE_UP[side, player]
    _give(position, seat, CENTRE)


@compiled
def _place(position: Position, column: int) -> None:
    seat = position.placing
    position.spaces[seat, _first_on(position, seat, NONE)] = RETURN_ROWS[seat] * COLUMNS + column
    position.placing = NONE


@compiled
def _turn(position: Position, black: int, white: int) -> int:
    due = NONE
    for seat in range(2):
        if _first_on(position, seat, NONE) != NONE:
            due = seat
    side = int(position.side)
    own, other = (white, black) if side else (black, white)
    position.must_pass = position.holder == GOALIE
    challenge = _run(position, 1 - side, other)
    scorer = NONE
    if _REACH[own] >= _PASS:
        scorer = _pass(position, side, own)
    elif _run(position, side, own) != NONE and _PLAYER[own] == position.holder:
        position.ball = challenge = position.spaces[side, position.holder]
    position.turns_left -= 1
    position.over = position.turns_left == 0
    if scorer == NONE:
        _contest(position, challenge == position.ball)
        position.placing = NONE if position.over else due
    else:
        position.score[scorer] += 1
        position.over |= position.score[scorer] == position.goals
        if not position.over:
            _kick_off(position, 1 - scorer)
    return scorer


@compiled
def _run(position: Position, seat: int, order: int) -> int:
    """Returns the space that was run onto, or NONE for Stay."""
    if order == STAY:
        return NONE
    column, row = _aim(position, seat, order)
    position.spaces[seat, _PLAYER[order]] = row * COLUMNS + column
    return row * COLUMNS + column


@compiled
def _pass(position: Position, seat: int, order: int) -> int:
    """Returns the seat if it scored."""
    column, row = _aim(position, seat, order)
    row = min(max(row, 0), ROWS - 1)
    position.ball, position.holder, position.must_pass = row * COLUMNS + column, NONE, False
    if row == NET_ROWS[seat]:
        _give(position, seat, GOALIE)
    elif row == NET_ROWS[1 - seat]:
        if _REACH[order] != _LONG_PASS and position.spaces[1 - seat, GOALIE] != position.ball:
            return seat
        _give(position, 1 - seat, GOALIE)
    return NONE


@compiled
def _contest(position: Position, ran_onto_ball: bool) -> None:
    """Ball wars, and the picking up of a loose ball."""
    side, ball, loose = position.side, position.ball, position.holder == NONE
    if not (loose or ran_onto_ball):
        return
    defender = _first_on(position, side, ball) if loose else position.holder
    challenger = _first_on(position, 1 - side, ball)
    if challenger != NONE:
        if defender != NONE:
            position.spaces[side, defender] = NONE
        _give(position, 1 - side, challenger)
    else:
        position.holder = defender


@compiled
def _give(position: Position, seat: int, player: int) -> None:
    position.side, position.holder, position.ball = seat, player, position.spaces[seat, player]


@compiled
def _first_on(position: Position, seat: int, space: int) -> int:
    for player in range(TEAM_SIZE):
        if position.spaces[seat, player] == space:
            return player
    return NONE
