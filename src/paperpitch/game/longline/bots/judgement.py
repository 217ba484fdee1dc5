"""What a position is worth without searching it, in hundredths of a span gained."""

import numpy as np
from numpy.typing import NDArray

from paperpitch.game.longline.kernel.moves import ILLEGAL, LOWEST, follow, kick
from paperpitch.game.longline.kernel.record import DOTS, FIELD, MOST_MOVES, NET, Record
from paperpitch.game.longline.kernel.sheet import OFFSET, defender, exits
from paperpitch.jit import compiled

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

# These weights were tuned in self-play.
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

BITS = np.array([round(16 * np.log2(max(count, 1))) for count in range(MOST_MOVES + 1)])
"""The size of a choice among so many moves, in sixteenths of a bit."""
HOW_MANY = np.array([bits.bit_count() for bits in range(256)], np.int8)

JUDGE = np.dtype(
    [
        ("worth", np.int32, (2, DOTS)),  # to each seat, of the ball on each dot
        ("goal", np.int64, (2,)),  # `MATCH` or `GOAL`, for each seat's next goal
        ("dead_ball", np.int64, (2,)),  # what the next dead ball is worth to each seat
        ("looks_ahead", np.bool_),  # it notices what the next line could do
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


@compiled
def judge_position(judge: Record, game: Record, ply: int) -> int:
    """The value to the mover. One beyond `DECIDED` is certain, and so is any with no choices."""
    judge.nodes += 1
    return _judge_series(judge, game, ply) if game.kicking else _judge_line(judge, game, ply)


@compiled
def _judge_line(judge: Record, game: Record, ply: int) -> int:
    """How far the next line can reach, less what it costs to have few lines to choose from."""
    worth = judge.worth[game.mover]
    reach, choices = -IN_THE_NET, 0
    for stem in range(game.stems):
        lasts, end = np.int64(game.stem_exits[stem]), game.stem_end[stem]
        choices += HOW_MANY[lasts]
        while lasts:
            reach = max(reach, worth[follow(game, end, LOWEST[lasts])])
            lasts &= lasts - 1
    judge.choices = choices
    if not judge.looks_ahead:
        return int(worth[game.ball] + SPAN)
    if reach == IN_THE_NET:
        return int(judge.goal[game.mover] - ply - 1)
    return int(reach - _TEMPO - _CRAMP * max(0, _ROOMY - BITS[choices]))


@compiled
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


@compiled
def measure_ways(game: Record, net_of: int, ways: NDArray[np.int32]) -> None:
    """How far each dot is from a seat's net. Old lines are walls that only a kick gets over, so a
    span through one counts double."""
    for dot in range(DOTS):
        ways[dot] = 0 if game.terrain[dot] == NET and defender(dot) == net_of else DECIDED
    settled = False
    while not settled:
        settled = True
        for index in range(DOTS):
            dot = index if net_of == 0 else DOTS - 1 - index
            if game.terrain[dot] != FIELD:
                continue
            for direction in range(8):
                if game.directions >> direction & 1:
                    way = ways[dot + OFFSET[direction]] + SPAN + _DIAGONAL * (direction & 1)
                    way += 0 if exits(game, dot) >> direction & 1 else _WALL
                    if way < ways[dot]:
                        ways[dot], settled = way, False
