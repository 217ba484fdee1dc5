"""Long Line as arrays. An action is a whole line, whose spans are its digits, or else a kick."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from paperpitch.envs.contract import DRAWN, GOING_ON, Array, Encoding, mirror_diagonals
from paperpitch.game.longline.kernel.convert import game_of
from paperpitch.game.longline.kernel.moves import ILLEGAL, follow, kick
from paperpitch.game.longline.kernel.packing import Packing, play_packed, unpack
from paperpitch.game.longline.kernel.record import (
    NET,
    NOBODY,
    PLAYING,
    SPAN_BITS,
    Record,
)
from paperpitch.game.longline.rules.kicks import KICKS
from paperpitch.game.longline.rules.pitch import OFFSETS, ROW
from paperpitch.game.longline.rules.state import DEAD_BALLS, LongLineState
from paperpitch.jit import compiled
from paperpitch.jit.memory import copy_bytes

_USED, _NORTH_EAST, _SOUTH_EAST, _BALL, _BOUNDARY, _OWN_NET, _OTHER_NET, _KICKED_FROM = range(8)
_OWN_GOALS, _OTHER_GOALS, _DEAD_BALLS = range(8, 11)
_CHANNELS = 11


class LongLineEncoding(Encoding):
    def __init__(self, start: LongLineState) -> None:
        super().__init__(start)
        pitch, goals = start.pitch, int(start.options["goals"])
        self._base = len(pitch.directions)
        self._lines: int = self._base**pitch.spans
        self.actions = self._lines + len(KICKS)
        self.low = np.zeros((pitch.height + 3, pitch.width + 1, _CHANNELS), np.int8)
        self.high = self.low + 1
        self.high[..., _OWN_GOALS:] = goals, goals, DEAD_BALLS
        self._empty, self._packing = self._empty_sheet(), Packing(start)
        self._first_row = self._packing.packed(start)
        # Every line uses up dots, and the kicks that follow one start from different dots.
        dots, restarts = pitch.width * pitch.height, 2 * goals + DEAD_BALLS
        self.longest = restarts * (dots // pitch.spans + 1) * (dots + 1)

    def _empty_sheet(self) -> Array:
        """What never changes. It is the same from either side."""
        sheet, pitch = self.low.copy(), self.start.pitch
        for dot in pitch.boundary:
            sheet[(*divmod(dot, ROW), _BOUNDARY)] = 1
        for dot, defender in pitch.nets.items():
            sheet[(*divmod(dot, ROW), _OTHER_NET if defender else _OWN_NET)] = 1
        return sheet

    def _observation(self, state: LongLineState, seat: int) -> Array:
        observation, game = np.empty_like(self.low), game_of(state)
        _observe(game, *_words(game), seat, self._empty, observation)
        return observation

    def _move(self, state: LongLineState, seat: int, action: Any) -> str:
        index, pitch = self._index(action), state.pitch
        if index >= self._lines:
            return KICKS[index - self._lines ^ 4 * seat]
        line, dot = "", state.ball
        for left in reversed(range(pitch.spans)):
            if dot in pitch.nets and not index:
                break
            digit, index = divmod(index, self._base**left)
            direction = pitch.directions[digit] ^ 4 * seat
            line, dot = line + str(direction), dot + OFFSETS[direction]
        return line

    def _action(self, state: LongLineState, seat: int, move: str) -> int:
        if move in KICKS:
            return self._lines + (KICKS.index(move) ^ 4 * seat)
        index = 0
        for digit in move:
            index = index * self._base + (int(digit) ^ 4 * seat) * self._base // 8
        return int(index * self._base ** (self.start.options["spans"] - len(move)))

    def _mirror_observations(self, observations: Array) -> Array:
        return mirror_diagonals(observations, _NORTH_EAST, _SOUTH_EAST)

    def _mirror_order(self) -> Array:
        shape = (self._base,) * self.start.pitch.spans
        digits = -np.array(np.unravel_index(np.arange(self._lines), shape)) % self._base
        lines = np.ravel_multi_index(tuple(digits), shape)
        return np.concatenate([lines, self._lines + -np.arange(8) % 8])

    def _games_from(self, states: Sequence[LongLineState]) -> Array:
        return np.array([self._packing.packed(state) for state in states])

    def state_of(self, game: Array) -> LongLineState:
        return self._packing.state_of(game[0])

    def advance(self, games: Array, actions: Array, results: Array) -> None:
        packing = self._packing
        _advance(games, *packing.room(), packing.places, packing.columns, actions, results)

    def restart(self, games: Array, rows: Array, chance: Array) -> None:
        games[rows] = self._first_row

    def show(self, games: Array, observations: Array, masks: Array, seats: Array) -> None:
        (game, words), places = self._packing.room(), self._packing.places
        _show(games, game, words, places, *_words(game), self._empty, observations, masks, seats)


ENCODING = LongLineEncoding


def _words(game: Record) -> tuple[Array, Array]:
    """Eight dots to a number, so that the blank parts of a sheet are passed over quickly."""
    return game["used"].view(np.uint64), game["crossing"].view(np.uint64)


@compiled(_nrt=False)
def _observe(
    game: Record, used: Array, crossing: Array, seat: int, empty: Array, observation: Array
) -> None:
    rows, columns, _ = observation.shape
    copy_bytes(observation, empty, empty.size)
    # Read once: for all that the compiler knows, each byte written could change them.
    ball, series = game.ball, game.series if game.kicking else -1
    own, other, dead_balls = game.score[seat], game.score[1 - seat], game.dead_balls
    if own or other or dead_balls:
        for row in range(rows):
            for column in range(columns):
                observation[row, column, _OWN_GOALS] = own
                observation[row, column, _OTHER_GOALS] = other
                observation[row, column, _DEAD_BALLS] = dead_balls
    for y in range(rows):
        along = np.uint64(rows - 1 - y if seat else y)
        for first in range(0, columns, 8):
            word = np.uint64(y * ROW + first) >> np.uint64(3)
            if not used[word] | crossing[word]:
                continue
            for x in range(first, min(first + 8, columns)):
                dot, across = np.uint64(y * ROW + x), np.uint64(columns - 1 - x if seat else x)
                turned = game.crossing[dot] >> 4 * seat
                observation[along, across, _USED] = game.used[dot]
                observation[along, across, _NORTH_EAST] = turned >> 1 & 1
                observation[along, across, _SOUTH_EAST] = turned >> 3 & 1
                if series >= 0:
                    observation[along, across, _KICKED_FROM] = game.kicked_from[dot] == series
    y, x = divmod(ball, ROW)
    observation[rows - 1 - y if seat else y, columns - 1 - x if seat else x, _BALL] = 1


@compiled(_nrt=False)
def _digit_bits(game: Record) -> int:
    """Lines of four spans have only four directions."""
    return 3 if game.spans == 3 else 2


@compiled(_nrt=False)
def _allow(game: Record, mask: Array) -> None:
    bits, turned = _digit_bits(game), 4 * game.mover
    if game.kicking:
        for direction in range(8):
            legal = kick(game, game.ball, direction)[0] != ILLEGAL
            mask[(1 << bits * game.spans) + (direction ^ turned)] = legal
        return
    for stem in range(game.stems):
        spans, action, dot = game.stem_spans[stem], 0, game.ball
        for span in range(game.spans - 1):
            direction = spans >> SPAN_BITS * span & 7
            digit = 0 if game.terrain[dot] == NET else (direction ^ turned) >> 3 - bits
            action, dot = action << bits | digit, follow(game, dot, direction)
        if game.terrain[dot] == NET:
            mask[action << bits] = True
            continue
        lasts = game.stem_exits[stem]
        for digit in range(1 << bits):
            mask[np.uint64(action << bits | digit)] = lasts >> (digit << 3 - bits ^ turned) & 1


@compiled(_nrt=False)
def _move(game: Record, action: int) -> int:
    bits, turned = _digit_bits(game), 4 * game.mover
    if game.kicking:
        return kick(game, game.ball, action & 7 ^ turned)[0]
    move = 0
    for _ in range(game.spans):
        move = move << SPAN_BITS | (action << 3 - bits & 7) ^ turned
        action >>= bits
    return move


@compiled(nogil=True, _nrt=False)
def _show(
    games: Array,
    game: Record,
    words: Array,
    places: Array,
    used: Array,
    crossing: Array,
    empty: Array,
    observations: Array,
    masks: Array,
    seats: Array,
) -> None:
    for index in range(len(games)):
        unpack(words, games[index], places)
        seats[index] = game.mover
        _observe(game, used, crossing, game.mover, empty, observations[index])
        _allow(game, masks[index])


@compiled(nogil=True, _nrt=False)
def _advance(
    games: Array,
    game: Record,
    words: Array,
    places: Array,
    columns: int,
    actions: Array,
    results: Array,
) -> None:
    for index in range(len(games)):
        if results[index] == GOING_ON:
            unpack(words, games[index], places)
            play_packed(game, words, games[index], places, columns, _move(game, actions[index]))
            if game.ending != PLAYING:
                results[index] = DRAWN if game.winner == NOBODY else game.winner
