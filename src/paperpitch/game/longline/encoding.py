"""Long Line as arrays. An action is a whole line, whose spans are its digits, or else a kick."""

from typing import Any

import numpy as np

from paperpitch.envs.contract import DRAWN, GOING_ON, Array, Encoding
from paperpitch.game.longline.kernel import match
from paperpitch.game.longline.kernel.convert import game_of
from paperpitch.game.longline.kernel.moves import follow, kick, list_moves
from paperpitch.game.longline.kernel.record import (
    BOUNDARY,
    MOST_MOVES,
    NET,
    NOBODY,
    PLAYING,
    POST,
    SPAN_BITS,
    Record,
)
from paperpitch.game.longline.rules.kicks import KICKS
from paperpitch.game.longline.rules.pitch import OFFSETS, ROW
from paperpitch.game.longline.rules.state import DEAD_BALLS, LongLineState
from paperpitch.jit import compiled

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
        # Every line uses up dots, and the kicks that follow one start from different dots.
        dots, restarts = pitch.width * pitch.height, 2 * goals + DEAD_BALLS
        self.longest = restarts * (dots // pitch.spans + 1) * (dots + 1)

    def _observation(self, state: LongLineState, seat: int) -> Array:
        observation = np.empty_like(self.low)
        _observe(game_of(state), seat, observation)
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

    def new_games(self, size: int, rng: np.random.Generator) -> Array:
        return np.full(size, game_of(self.start))

    def advance(
        self, games: Array, actions: Array, results: Array, rng: np.random.Generator
    ) -> None:
        _advance(games, actions, results)

    def show(self, games: Array, observations: Array, masks: Array, seats: Array) -> None:
        _show(games, observations, masks, seats, np.empty((2, MOST_MOVES), np.int64))


ENCODING = LongLineEncoding


@compiled(_nrt=False)
def _observe(game: Record, seat: int, observation: Array) -> None:
    rows, columns, _ = observation.shape
    # Read once: for all that the compiler knows, each byte written could change them.
    ball, series = game.ball, game.series if game.kicking else -1
    own, other, dead_balls = game.score[seat], game.score[1 - seat], game.dead_balls
    for row in range(rows):
        first = (rows - 1 - row) * ROW + columns - 1 if seat else row * ROW
        for column in range(columns):
            dot = np.uint64(first - column if seat else first + column)
            terrain, crossing = game.terrain[dot], game.crossing[dot] >> 4 * seat
            observation[row, column, _USED] = game.used[dot]
            observation[row, column, _NORTH_EAST] = crossing >> 1 & 1
            observation[row, column, _SOUTH_EAST] = crossing >> 3 & 1
            observation[row, column, _BALL] = np.int64(dot) == ball
            observation[row, column, _BOUNDARY] = (terrain == BOUNDARY) | (terrain == POST)
            observation[row, column, _OWN_NET] = (terrain == NET) & (row == 0)
            observation[row, column, _OTHER_NET] = (terrain == NET) & (row > 0)
            observation[row, column, _KICKED_FROM] = game.kicked_from[dot] == series
            observation[row, column, _OWN_GOALS] = own
            observation[row, column, _OTHER_GOALS] = other
            observation[row, column, _DEAD_BALLS] = dead_balls


@compiled(_nrt=False)
def _digit_bits(game: Record) -> int:
    """Lines of four spans have only four directions."""
    return 3 if game.spans == 3 else 2


@compiled(_nrt=False)
def _action(game: Record, move: int) -> int:
    bits, turned = _digit_bits(game), 4 * game.mover
    if game.kicking:
        return int((1 << bits * game.spans) + (move & 7 ^ turned))
    action, dot = 0, game.ball
    for span in range(game.spans):
        direction = move >> SPAN_BITS * span & 7
        digit = 0 if game.terrain[dot] == NET else (direction ^ turned) >> 3 - bits
        action, dot = action << bits | digit, follow(game, dot, direction)
    return action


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
def _show(games: Array, observations: Array, masks: Array, seats: Array, scratch: Array) -> None:
    for index in range(len(games)):
        game = games[index]
        seats[index] = game.mover
        _observe(game, game.mover, observations[index])
        for number in range(list_moves(game, scratch[0], scratch[1])):
            masks[index, _action(game, scratch[0, number])] = True


@compiled(nogil=True, _nrt=False)
def _advance(games: Array, actions: Array, results: Array) -> None:
    for index in range(len(games)):
        game = games[index]
        match.play(game, _move(game, actions[index]))
        results[index] = GOING_ON
        if game.ending != PLAYING:
            results[index] = DRAWN if game.winner == NOBODY else game.winner
            match.reset(game)
