"""Where the ball can go from a position, and by which shortest way."""

import numpy as np
from numpy.typing import NDArray

from paperpitch.game.bounce.kernel.board import FRESH, MAX_DOTS, defender
from paperpitch.jit.machine import Record, inner, kernel, lowest_bit, wide

CUT_OFF = 255
"""The distance of a net that the ball can never reach again."""
_UNSEEN = 8

REACH = np.dtype(
    [
        ("net_turns", np.int64, 2),  # by defender: turn ends on the way to the net, or CUT_OFF
        ("net_dots", np.int64, 2),  # by defender: the dot on which the ball first gets there
        ("end_count", np.int64),
        ("ends", np.int16, MAX_DOTS),  # fresh dots, nearest first
        ("queue", np.int16, MAX_DOTS),
        ("arrival", np.uint8, MAX_DOTS),  # the direction of the step that first reached each dot
    ],
    align=True,
)


@kernel
def reach_this_turn(reach: Record, board: Record) -> None:
    """Find the nets and the fresh dots that the mover can reach.

    A shortest way visits no dot twice, so it needs no segment twice: the answer is exact.
    """
    for dot in range(board.dots):
        reach.arrival[dot] = _UNSEEN
    reach.arrival[board.ball] = 0
    reach.net_turns[0] = reach.net_turns[1] = CUT_OFF
    reach.end_count = 0
    reach.queue[0] = board.ball
    _spread(reach, board, 1, 0)


@kernel
def reach_both_nets(reach: Record, board: Record) -> None:
    """Go on from `reach_this_turn`, turn by turn, until each net is reached or proves cut off."""
    done, turns = 0, 0
    while done < reach.end_count and max(reach.net_turns[0], reach.net_turns[1]) == CUT_OFF:
        count = reach.end_count - done
        for index in range(count):
            reach.queue[index] = reach.ends[done + index]
        done += count
        turns += 1
        _spread(reach, board, count, min(turns, CUT_OFF - 1))


@inner
def _spread(reach: Record, board: Record, queued: int, turns: int) -> None:
    """Bounce outward from the queued dots, and add the fresh dots that stop the ball to `ends`."""
    taken = 0
    while taken < queued:
        start = reach.queue[taken]
        taken += 1
        exits = wide(board.exits[start])
        while exits:
            direction = lowest_bit(exits)
            exits &= exits - 1
            dot = start + board.offsets[direction]
            if reach.arrival[dot] != _UNSEEN:
                continue
            reach.arrival[dot] = direction
            net = defender(board, dot)
            if net >= 0:
                if reach.net_turns[net] == CUT_OFF:
                    reach.net_turns[net], reach.net_dots[net] = turns, dot
            elif board.exits[dot] == FRESH:
                reach.ends[reach.end_count] = dot
                reach.end_count += 1
            else:
                reach.queue[queued] = dot
                queued += 1


@inner
def steps_to(reach: Record, board: Record, dot: int) -> int:
    """The length of the shortest way to a dot that was reached."""
    steps = 0
    while dot != board.ball:
        dot -= board.offsets[reach.arrival[dot]]
        steps += 1
    return steps


@kernel
def shortest_way(reach: Record, board: Record, dot: int, path: NDArray[np.uint8]) -> int:
    """Write the directions from the ball to a dot that was reached, and return how many."""
    length = steps_to(reach, board, dot)
    for index in range(length - 1, -1, -1):
        path[index] = reach.arrival[dot]
        dot -= board.offsets[reach.arrival[dot]]
    return length
