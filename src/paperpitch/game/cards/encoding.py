"""Card Soccer as arrays. Orders are already worded from their giver's side; only places turn."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from paperpitch.envs.contract import DRAWN, GOING_ON, Array, Encoding
from paperpitch.game.cards import kernel
from paperpitch.game.cards.kernel import FIRST_PLACE, FIRST_SIGN, MOVES, NONE, Position, encoded
from paperpitch.game.cards.rules.board import COLUMNS, ROWS, TEAM_SIZE
from paperpitch.game.cards.rules.orders import MOST_TIES
from paperpitch.game.cards.rules.state import CardsState
from paperpitch.jit import compiled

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
        _observe(encoded(state), seat, observation.reshape(_SPACES, _CHANNELS))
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

    def new_games(self, size: int, rng: np.random.Generator) -> Array:
        return np.full(size, encoded(self.start))

    def advance(
        self, games: Array, actions: Array, results: Array, rng: np.random.Generator
    ) -> None:
        _advance(games, encoded(self.start), actions, results)

    def show(self, games: Array, observations: Array, masks: Array, seats: Array) -> None:
        seats[:] = 0, 1
        spaces = observations.reshape(len(games), 2, _SPACES, _CHANNELS)
        _show(games, spaces, masks, np.empty(kernel.MOST_MOVES, np.int8))


ENCODING = CardsEncoding


@compiled(_nrt=False)
def _observe(position: Position, seat: int, spaces: Array) -> None:
    first, tossing = spaces[0], position.ball == NONE
    first[:] = 0
    first[_OWN_SIDE] = not tossing and position.side == seat
    if position.holder != NONE:
        first[_HOLDER + position.holder] = 1
    first[_MUST_PASS] = position.must_pass
    first[_OWN_PLACING] = position.placing == seat
    first[_OTHER_PLACING] = position.placing == 1 - seat
    first[_FAVOURED] = tossing and seat == 0
    first[_OWN_GOALS], first[_OTHER_GOALS] = position.score[seat], position.score[1 - seat]
    first[_TIES] = position.ties if tossing else 0
    first[_TURNS_LEFT] = min(position.turns_left, _MOST_TURNS_SHOWN)
    for space in range(1, _SPACES):
        for channel in range(_CHANNELS):
            spaces[space, channel] = first[channel]
    for channel in range(_BALL + 1):
        side, player = divmod(channel, TEAM_SIZE)
        at = position.ball if channel == _BALL else position.spaces[side ^ seat, player]
        if at != NONE:
            spaces[_SPACES - 1 - at if seat else at, channel] = 1


@compiled(nogil=True, _nrt=False)
def _show(positions: Array, spaces: Array, masks: Array, moves: Array) -> None:
    for index in range(len(positions)):
        for seat in range(2):
            _observe(positions[index], seat, spaces[index, seat])
            for number in range(kernel.legal_moves(positions[index], seat, moves)):
                masks[index, seat, _TURNED[seat, moves[number]]] = True


@compiled(nogil=True, _nrt=False)
def _advance(positions: Array, start: Position, actions: Array, results: Array) -> None:
    for index in range(len(positions)):
        position = positions[index]
        kernel.step(position, _TURNED[0, actions[index, 0]], _TURNED[1, actions[index, 1]])
        results[index] = GOING_ON
        if position.over:
            black, white = position.score[0], position.score[1]
            results[index] = DRAWN if black == white else white > black
            positions[index] = start
