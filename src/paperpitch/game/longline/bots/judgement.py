"""What a position is worth without searching it, in hundredths of a span gained.

A rule of thumb says how far the next move can get, and the net corrects it.
"""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from paperpitch.bots.nets import read_weights
from paperpitch.bots.small_net import LAYERS, SmallNet, output
from paperpitch.game.longline.bots.features import (
    END_OFFSET,
    ROW_LIST,
    ROWS,
    Places,
    describe,
    line_ends,
)
from paperpitch.game.longline.kernel.moves import ILLEGAL, kick
from paperpitch.game.longline.kernel.record import DOTS, FIELD, MOST_MOVES, NET, Record
from paperpitch.game.longline.kernel.sheet import OFFSET, defender, exits
from paperpitch.game.longline.rules.pitch import ROW
from paperpitch.jit.machine import inner, kernel, lowest_bit
from paperpitch.jit.vectors import add_rows

SPAN = 100
MATCH = 60_000
"""Winning the match, less the number of moves that it takes."""
GOAL = 40_000
"""A goal that does not end the match, likewise."""
DECIDED = 30_000
"""No estimate is as large as this."""
PROVEN = 50_000
IN_THE_NET = 20_000
"""The worth of the dots beyond a gate."""

STEEPNESS = 2.3
"""The log odds of scoring next, for a lead of the whole length."""
_SUREST = 15_000

# The rule of thumb.
_TEMPO = 90
"""How far beyond a position's value the next line usually reaches."""
_LANDING = 130
"""What the opponent usually wins back after a series of kicks."""
_ROOMY = 104
"""With fewer `BITS` of choice than this, about 90 lines, a player is in danger of a trap."""
_CRAMP = 3
"""The cost of each sixteenth of a bit below `_ROOMY`."""
_WALL = 100
_DIAGONAL = 10
"""A diagonal counts a little more than a span, which favours the middle of the pitch."""
_OPEN_CHOICES = (40, 12)
"""For three spans and for four. With fewer lines, the rule of thumb can be far out."""

BITS = np.array([round(16 * np.log2(max(count, 1))) for count in range(MOST_MOVES + 1)])
"""The size of a choice among so many moves, in sixteenths of a bit."""
HOW_MANY = np.array([bits.bit_count() for bits in range(256)], np.int8)

JUDGE = np.dtype(
    [
        ("worth", np.int32, (2, DOTS)),  # to each seat, of the ball on each dot
        ("goal", np.int64, (2,)),  # `MATCH` or `GOAL`, for each seat's next goal
        ("dead_ball", np.int64, (2,)),  # what the next dead ball is worth to each seat
        ("looks_ahead", np.bool_),  # it notices what the next line could do
        ("learned", np.bool_),  # it asks the net
        ("margin", np.int64),  # the most that the net is expected to add for an open position
        ("breadth", np.int64),  # how many moves are tried where no depth is left
        ("thumb", np.int64),  # the rule of thumb's value of the position just judged
        ("listed", ROW_LIST),
        ("layers", LAYERS),
        ("nodes", np.int64),
        ("choices", np.int64),  # how many moves the position just judged has
        # For following a series of kicks:
        ("visit", np.int64),
        ("visited", np.int64, (DOTS,)),
        ("waiting", np.int64, (DOTS,)),
        ("kicks_to", np.int16, (DOTS,)),
    ],
    align=True,
)


@cache
def shipped() -> SmallNet:
    return SmallNet(ROWS, read_weights(Path(__file__).with_name("net.npz")))


@kernel
def unit_of(game: Record) -> float:
    """The value that stands for 1 before a tanh, where a goal is ±1 after it."""
    return float(2 * SPAN * 2 * (game.centre // ROW - 1) / STEEPNESS)


@inner
def judge_position(judge: Record, net: Record, game: Record, ply: int, enough: int) -> int:
    """The value to the mover. One beyond `DECIDED` is certain, and so is any with no choices.

    The net is not asked about a roomy position that is plainly worth more than `enough`.
    """
    judge.nodes += 1
    ends = (np.uint64(0), np.uint64(0))
    if game.kicking:
        reach = value = _judge_series(judge, game, ply)
    else:
        ends = line_ends(game)
        reach = _reach(judge, game, ends)
        value = _judge_line(judge, game, reach, ply)
    if not judge.learned or abs(value) > DECIDED or judge.choices == 0:
        return value
    if value - judge.margin > enough and judge.choices >= _OPEN_CHOICES[game.spans - 3]:
        return int(value - judge.margin)
    worth, listed, layers = judge.worth[game.mover, game.ball], judge.listed, judge.layers
    gain, bits = 2 * (reach - worth) // SPAN, BITS[judge.choices] // 4
    describe(listed, game, ends, 2 * worth // SPAN, gain, bits)
    add_rows(layers.first, net.first_bias, net.first, listed.rows, listed.count)
    judge.thumb = value
    return min(max(value + int(unit_of(game) * output(net, layers)), -_SUREST), _SUREST)


@inner
def _reach(judge: Record, game: Record, ends: Places) -> int:
    """The best dot on which a line can end. It also counts the lines."""
    reach, choices = -IN_THE_NET, 0
    for stem in range(game.stems):
        choices += HOW_MANY[game.stem_exits[stem]]
    judge.choices = choices
    for word in range(2):
        bits = ends[word]
        while bits:
            end = game.ball + END_OFFSET[64 * word + lowest_bit(bits)]
            reach = max(reach, judge.worth[game.mover, end])
            bits &= bits - np.uint64(1)
    return reach


@inner
def _judge_line(judge: Record, game: Record, reach: int, ply: int) -> int:
    """How far the next line can reach, less what it costs to have few lines to choose from."""
    if not judge.looks_ahead:
        return int(judge.worth[game.mover, game.ball] + SPAN)
    if reach == IN_THE_NET:
        return int(judge.goal[game.mover] - ply - 1)
    return int(reach - _TEMPO - _CRAMP * max(0, _ROOMY - BITS[judge.choices]))


@inner
def _judge_series(judge: Record, game: Record, ply: int) -> int:
    """The best dot that kicks from one used dot to the next can reach, breadth first.

    A goal found so is certain: kicks only add used dots, and the way never visits one twice.
    """
    worth = judge.worth[game.mover]
    judge.visit += 1
    judge.visited[game.ball] = judge.visit
    judge.waiting[0], judge.kicks_to[game.ball] = game.ball, 0
    judge.choices = 0
    best, taken, found = -DECIDED, 0, 1
    while taken < found:
        start = judge.waiting[taken]
        for direction in range(8):
            move, end = kick(game, start, direction)
            judge.choices += taken == 0 and move != ILLEGAL
            if move == ILLEGAL or judge.visited[end] == judge.visit:
                continue
            if worth[end] == IN_THE_NET:
                return int(judge.goal[game.mover] - ply - judge.kicks_to[start] - 1)
            if game.used[end]:
                judge.visited[end], judge.kicks_to[end] = judge.visit, judge.kicks_to[start] + 1
                judge.waiting[found] = end
                found += 1
            else:
                best = max(best, worth[end] - _LANDING)
        taken += 1
    judge.nodes += taken
    if judge.choices == 0:
        dead_ball = judge.dead_ball[game.mover]
        return int(dead_ball - np.sign(dead_ball) * ply)
    return best if best > -DECIDED else 0


@kernel
def survey(judge: Record, game: Record, ways: NDArray[np.int32]) -> None:
    """Work out what each dot is worth from here. `ways` is room for two numbers a dot."""
    last_row = 2 * (game.centre // ROW)
    for seat in range(2):
        _measure_ways(game, seat, last_row, ways[seat])
    for dot in range((last_row + 1) * ROW):
        worth = int((ways[0, dot] - ways[1, dot]) / 2)
        if game.terrain[dot] == NET:
            worth = IN_THE_NET if defender(dot) else -IN_THE_NET
        judge.worth[0, dot], judge.worth[1, dot] = worth, -worth


@inner
def _measure_ways(game: Record, net_of: int, last_row: int, ways: NDArray[np.int32]) -> None:
    """How far each dot is from a seat's net. Old lines are walls that only a kick gets over, so a
    span through one counts double."""
    for dot in range((last_row + 1) * ROW):
        ways[dot] = 0 if game.terrain[dot] == NET and defender(dot) == net_of else DECIDED
    settled = False
    while not settled:
        settled = True
        for row in range(1, last_row):
            first = ROW * (last_row - row if net_of else row)
            for dot in range(first + 1, first + 2 * (game.centre % ROW)):
                if game.terrain[dot] == FIELD:
                    way = _shortest_on(game, dot, ways)
                    settled &= way == ways[dot]
                    ways[dot] = way


@inner
def _shortest_on(game: Record, dot: int, ways: NDArray[np.int32]) -> int:
    shortest, is_open = int(ways[dot]), exits(game, dot)
    for direction in range(8):
        way = ways[np.uint32(dot + OFFSET[direction])] + SPAN + _DIAGONAL * (direction & 1)
        way += _WALL * (~is_open >> direction & 1) + DECIDED * (~game.directions >> direction & 1)
        shortest = min(shortest, way)
    return shortest
