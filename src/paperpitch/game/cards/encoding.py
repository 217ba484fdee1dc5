"""Card Soccer as arrays. Orders are already worded from their giver's side; only places turn."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from paperpitch.envs.contract import DRAWN, GOING_ON, Array, Encoding
from paperpitch.game.cards import kernel
from paperpitch.game.cards.kernel import FIRST_PLACE, FIRST_SIGN, MOVES, NONE, Position, encoded
from paperpitch.game.cards.rules.board import CENTRE, COLUMNS, GOALIE, ROWS, TEAM_SIZE, Board
from paperpitch.game.cards.rules.orders import MOST_TIES, ORDERS, refusal
from paperpitch.game.cards.rules.state import CardsState
from paperpitch.jit import compiled
from paperpitch.jit.memory import copy_bytes

_BALL = 2 * TEAM_SIZE
# These fill the whole board.
_OWN_SIDE, _HOLDER = _BALL + 1, _BALL + 2
_MUST_PASS, _OWN_PLACING, _OTHER_PLACING, _FAVOURED = range(_HOLDER + TEAM_SIZE, _HOLDER + 9)
_OWN_GOALS, _OTHER_GOALS, _TIES, _TURNS_LEFT = range(_FAVOURED + 1, _FAVOURED + 5)
_CHANNELS = _TURNS_LEFT + 1
_MOST_TURNS_SHOWN = 100
_SPACES = ROWS * COLUMNS

_TURNED = np.tile(np.arange(len(MOVES), dtype=np.int8), (2, 1))
"""By seat, from a move to its action and back."""
_TURNED[1, FIRST_PLACE:FIRST_SIGN] = _TURNED[0, FIRST_PLACE:FIRST_SIGN][::-1]
_NUMBERS = {move: number for number, move in enumerate(MOVES)}

_KINDS = len(ORDERS) // TEAM_SIZE
"""The orders of one player. They are numbered kind by kind."""


def _legal_kinds(seat: int, is_goalie: int, holds: int, space: int) -> int:
    player = GOALIE if is_goalie else CENTRE
    board = Board.kick_off(1 - seat).moved(seat, player, (space % COLUMNS, space // COLUMNS))
    board = board.given_to(seat, player) if holds else board
    orders = list(ORDERS)[player::TEAM_SIZE]
    return sum(1 << kind for kind, order in enumerate(orders) if not refusal(board, seat, order))


_LEGAL = np.fromfunction(np.vectorize(_legal_kinds), (2, 2, 2, _SPACES), dtype=int)


class CardsEncoding(Encoding):
    together = True

    def __init__(self, start: CardsState) -> None:
        super().__init__(start)
        goals = start.options["goals"]
        self.actions = len(MOVES)
        self.longest = MOST_TIES + 2 * int(start.options["turn_limit"])
        self.low = np.zeros((ROWS, COLUMNS, _CHANNELS), np.int8)
        self.high = self.low + 1
        self.high[..., _OWN_GOALS:] = goals, goals, MOST_TIES - 1, _MOST_TURNS_SHOWN

    def _observation(self, state: CardsState, seat: int) -> Array:
        observation = np.empty_like(self.low)
        _observe(encoded(state), seat, observation.reshape(-1))
        return observation

    def _move(self, state: CardsState, seat: int, action: Any) -> str:
        return MOVES[int(_TURNED[seat, self._index(action)])]

    def _action(self, state: CardsState, seat: int, move: str) -> int:
        return int(_TURNED[seat, _NUMBERS[move]])

    def _mask(self, state: CardsState, seat: int) -> NDArray[np.bool_]:
        """A seat that waits while the other places a player may only stay."""
        mask = super()._mask(state, seat)
        mask[kernel.STAY] |= state.placing == 1 - seat
        return mask

    def _mirror_observations(self, observations: Array) -> Array:
        return observations[..., ::-1, :].copy()

    def _mirror_order(self) -> Array:
        other_way = {"left": "right", "right": "left"}
        moves = [":".join(other_way.get(word, word) for word in move.split(":")) for move in MOVES]
        return np.asarray(_TURNED[1], np.intp)[[_NUMBERS[move] for move in moves]]

    def _games_from(self, states: Sequence[CardsState]) -> Array:
        if any(state.sealed for state in states):
            raise ValueError("both seats act at once in a batch, so no secret may be pending")
        return np.array([encoded(state) for state in states], kernel.POSITION)

    def state_of(self, game: Array) -> CardsState:
        return kernel.decoded(game[0], self.start.options)

    def advance(self, games: Array, actions: Array, results: Array) -> None:
        _advance(games, actions, results)

    def restart(self, games: Array, rows: Array, chance: Array) -> None:
        games[rows] = encoded(self.start)

    def show(self, games: Array, observations: Array, masks: Array, seats: Array) -> None:
        seats[:] = 0, 1
        cells = observations.reshape(len(games), 2, -1)
        _show(games, cells, masks, np.empty(kernel.MOST_MOVES, np.int8))


ENCODING = CardsEncoding


@compiled(_nrt=False)
def _observe(position: Position, seat: int, cells: Array) -> None:
    tossing = position.ball == NONE
    for channel in range(_CHANNELS):
        cells[channel] = 0
    cells[_OWN_SIDE] = not tossing and position.side == seat
    if position.holder != NONE:
        cells[_HOLDER + position.holder] = 1
    cells[_MUST_PASS] = position.must_pass
    cells[_OWN_PLACING] = position.placing == seat
    cells[_OTHER_PLACING] = position.placing == 1 - seat
    cells[_FAVOURED] = tossing and seat == 0
    cells[_OWN_GOALS], cells[_OTHER_GOALS] = position.score[seat], position.score[1 - seat]
    cells[_TIES] = position.ties if tossing else 0
    cells[_TURNS_LEFT] = min(position.turns_left, _MOST_TURNS_SHOWN)
    filled = _CHANNELS
    while filled < _SPACES * _CHANNELS:
        copy_bytes(cells[filled:], cells, min(filled, _SPACES * _CHANNELS - filled))
        filled *= 2
    for channel in range(_BALL + 1):
        side, player = divmod(channel, TEAM_SIZE)
        at = position.ball if channel == _BALL else position.spaces[side ^ seat, player]
        if at != NONE:
            cells[np.uint64((_SPACES - 1 - at if seat else at) * _CHANNELS + channel)] = 1


@compiled(nogil=True, _nrt=False)
def _show(positions: Array, cells: Array, masks: Array, moves: Array) -> None:
    for index in range(len(positions)):
        position = positions[index]
        for seat in range(2):
            _observe(position, seat, cells[index, seat])
            if position.ball == NONE or position.placing != NONE or position.must_pass:
                for number in range(kernel.legal_moves(position, seat, moves)):
                    masks[index, seat, _TURNED[seat, moves[number]]] = True
            else:
                _allow_orders(position, seat, masks[index, seat])


@compiled(_nrt=False)
def _allow_orders(position: Position, seat: int, mask: Array) -> None:
    """What `kernel.legal_moves` gives in open play, looked up for each player at once."""
    mask[kernel.STAY] = True
    for player in range(TEAM_SIZE):
        space = position.spaces[seat, player]
        if space != NONE:
            holds = position.side == seat and position.holder == player
            bits = _LEGAL[seat, int(player == GOALIE), int(holds), np.uint64(space)]
            for kind in range(_KINDS):
                mask[np.uint64(1 + kind * TEAM_SIZE + player)] = bits >> kind & 1


@compiled(nogil=True, _nrt=False)
def _advance(positions: Array, actions: Array, results: Array) -> None:
    for index in range(len(positions)):
        if results[index] == GOING_ON:
            position = positions[index]
            kernel.step(position, _TURNED[0, actions[index, 0]], _TURNED[1, actions[index, 1]])
            if position.over:
                black, white = position.score[0], position.score[1]
                results[index] = DRAWN if black == white else white > black
