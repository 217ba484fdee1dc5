"""Paper Soccer as arrays. An action is one step, and a dot's eight channels are one 64-bit word."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from paperpitch.envs.contract import GOING_ON, Array, Encoding, mirror_diagonals
from paperpitch.game.bounce.kernel.board import (
    BOARD,
    FRESH,
    MAX_DOTS,
    PLAYING,
    board_of,
    step,
    winner,
)
from paperpitch.game.bounce.rules.position import from_spans
from paperpitch.game.bounce.rules.state import BounceState
from paperpitch.jit import compiled
from paperpitch.jit.machine import Record, kernel, wide
from paperpitch.jit.memory import record_at
from paperpitch.rules.contract import State
from paperpitch.rules.pencil import Span, spans_along

_SEGMENTS, _BALL, _BOUNCES, _OWN_NET, _OTHER_NET = range(4), 4, 5, 6, 7
_NORTH_EAST, _EAST, _SOUTH_EAST = 1, 2, 3
_CHANNELS = 8


def _words(channels: Array) -> Array:
    return channels.view(np.int64)[..., 0]


def _by_exits() -> Array:
    """For each seat and set of exits, the channels that follow from them."""
    channels, exits = np.zeros((2, 256, _CHANNELS), np.int8), np.arange(256)
    for seat in range(2):
        for direction in _SEGMENTS:
            channels[seat, :, direction] = exits >> (direction + 4 * seat) & 1
    channels[:, :, _BOUNCES] = exits != FRESH
    return _words(channels).copy()


_BY_EXITS = _by_exits()
_BALL_WORD = int(_words(np.eye(_CHANNELS, dtype=np.int8))[_BALL])


class BounceEncoding(Encoding):
    def __init__(self, start: BounceState) -> None:
        super().__init__(start)
        width, height = start.pitch.width, start.pitch.height
        self.actions, self.longest = 8, len(start.pitch.segments)
        self.low = np.zeros((height + 3, width + 1, _CHANNELS), np.int8)
        self.high = self.low + 1
        flips, mouth = self.low.copy(), slice(width // 2 - 1, width // 2 + 2)
        flips[[0, -1], :, _BOUNCES] = flips[0, mouth, _OWN_NET] = flips[-1, mouth, _OTHER_NET] = 1
        self._flips = _words(flips).flatten()
        """Marks the nets, and clears the bounces that their exits would suggest."""
        self._board = board_of(start)
        self._words = (BOARD.itemsize - MAX_DOTS + int(self._board["dots"]) + 7) // 8

    def _observation(self, state: BounceState, seat: int) -> Array:
        observation = np.empty_like(self.low)
        _observe(board_of(state), seat, self._flips, observation.reshape(-1).view(np.int64))
        return observation

    def _move(self, state: BounceState, seat: int, action: Any) -> str:
        return str(self._index(action) ^ 4 * seat)

    def _action(self, state: BounceState, seat: int, move: str) -> int:
        return int(move) ^ 4 * seat

    def steps(self, turn: str) -> list[str]:
        return list(turn)

    def _mirror_observations(self, observations: Array) -> Array:
        mirrored = mirror_diagonals(observations, _NORTH_EAST, _SOUTH_EAST)
        mirrored[..., _EAST] = np.roll(mirrored[..., _EAST], -1, axis=-1)
        return mirrored

    def _mirror_order(self) -> Array:
        return -np.arange(8) % 8

    def _games_from(self, states: Sequence[BounceState]) -> Array:
        """A row is a board, cut off after the last dot of this pitch."""
        return np.array([np.frombuffer(board_of(one), np.int64, self._words) for one in states])

    def state_of(self, game: Array) -> State:
        board, pitch = np.zeros(1, BOARD), self.start.pitch
        board.view(np.int64)[: self._words] = game[0]
        drawn = self._board["exits"] & ~board["exits"][0]
        spans: set[Span] = set()
        for dot, direction in np.argwhere(drawn[:, None] >> np.arange(4) & 1).tolist():
            point = dot % (pitch.width + 1), dot // (pitch.width + 1) - 1
            spans.update(spans_along(point, str(direction)))
        return from_spans(self.start.options, spans, int(board["mover"][0]))

    def advance(self, games: Array, actions: Array, results: Array) -> None:
        _advance(games, self._board, actions, results)

    def restart(self, games: Array, rows: Array, chance: Array) -> None:
        games[rows] = np.frombuffer(self._board, np.int64, self._words)

    def show(self, games: Array, observations: Array, masks: Array, seats: Array) -> None:
        words = observations.reshape(len(games), -1).view(np.int64)
        _show(games, self._board, self._flips, words, masks, seats)


ENCODING = BounceEncoding


@kernel
def _observe(board: Record, seat: int, flips: Array, words: Array) -> None:
    # Unsigned indices spare Numba's check for negative ones, which would double the time.
    last = np.uint64(board.dots - 1)
    if seat:
        for dot in range(len(words)):
            words[dot] = _BY_EXITS[1, board.exits[last - np.uint64(dot)]] ^ flips[dot]
    else:
        for dot in range(len(words)):
            words[dot] = _BY_EXITS[0, board.exits[dot]] ^ flips[dot]
    words[board.dots - 1 - board.ball if seat else board.ball] |= _BALL_WORD


@compiled(nogil=True, _nrt=False)
def _show(
    games: Array, like: Record, flips: Array, words: Array, masks: Array, seats: Array
) -> None:
    for index in range(len(games)):
        board = record_at(games[index], like)
        seats[index] = board.mover
        _observe(board, board.mover, flips, words[index])
        exits = wide(board.exits[board.ball])
        exits = (exits | exits << 8) >> 4 * board.mover
        for action in range(8):
            masks[index, action] = exits >> action & 1


@compiled(nogil=True, _nrt=False)
def _advance(games: Array, like: Record, actions: Array, results: Array) -> None:
    for index in range(len(games)):
        if results[index] == GOING_ON:
            board = record_at(games[index], like)
            step(board, actions[index] ^ 4 * board.mover)
            won = winner(board)
            results[index] = GOING_ON if won == PLAYING else won
