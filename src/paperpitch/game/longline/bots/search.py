"""Alpha-beta search in which depth is measured in choices, not in moves.

Opening a position costs the logarithm of its number of moves. So the search sees a few lines ahead
in open field, and follows a player who is nearly shut in, or a series of kicks, very much further.
Late moves are searched less deeply. With the net, the last are left out, but only once some move is
known not to lose. So a decided value is a proof.

It keeps its own stack, so that it can stop after any node and go on when the clock has been read.
"""

import numpy as np
from numpy.typing import NDArray

from paperpitch.game.longline.bots.judgement import BITS, DECIDED, HOW_MANY, MATCH, judge_position
from paperpitch.game.longline.kernel.moves import ILLEGAL, list_moves, move_length, pass_turn
from paperpitch.game.longline.kernel.record import DOTS, MOST_MOVES, NET, Record
from paperpitch.game.longline.kernel.sheet import defender, draw, erase, exits
from paperpitch.jit.machine import inner, kernel

MOST_PLIES = 100
_REMEMBERED = 1 << 16
_FIRST = 1 << 20
"""Puts a move ahead of any that is ordered by its value."""
_SORTED = 24
"""Only so many moves are tried in order of promise; the rest are not worth sorting."""
_KEY_FACTOR = 0x2545F4914F6CDD1D

# Tuned in self-play. Depths are in the units of `BITS`.
_MOVE_COST = 10
_WIDTH_DIVISOR = 4
"""Opening a position also costs its `BITS` of choice, divided by this."""
_LATENESS_DIVISOR = 2
"""Probing a move costs the `BITS` of its place in the order, divided by this."""
_JUDGED_ORDER_DEPTH = 100
_ORDER_SLACK = 200
"""Moves that are plainly worse than the best by more are ordered without the net."""
_DEPTH_A_BREADTH = 40
"""With each such depth left, a position gets `breadth` more moves."""
_OPEN_EXIT = 60
"""How much less promising a line is for each way on from its end."""

FRAME = np.dtype(
    [
        ("key", np.int64),  # a hash of the moves that led here
        ("depth", np.int64),  # what is left for the positions after this one
        ("alpha", np.int64),
        ("beta", np.int64),
        ("value", np.int64),
        ("best", np.int64),
        ("count", np.int64),
        ("tried", np.int64),
        ("probing", np.bool_),  # the move being tried is only asked whether it beats `alpha`
        ("moves", np.int64, (MOST_MOVES,)),
        ("promise", np.int64, (MOST_MOVES,)),
        # To take the move back:
        ("ball", np.int64),
        ("mover", np.int64),
        ("kicking", np.bool_),
        ("series", np.int64),
        ("kicked_from", np.int64),
        ("new", np.int64),
    ],
    align=True,
)
MEMORY = np.dtype(
    [
        ("ply", np.int64),
        ("keys", np.int64, (_REMEMBERED,)),
        ("best", np.int64, (_REMEMBERED,)),
        ("reply", np.int64, (2, DOTS)),  # each seat's last good move from each dot
    ],
    align=True,
)


@kernel
def search(
    judge: Record,
    net: Record,
    game: Record,
    memory: Record,
    frames: NDArray[np.void],
    until_nodes: int,
) -> bool:
    """Go on with the search from `frames[0]`, which `begin` has set up. True once it is done."""
    while judge.nodes < until_nodes:
        ply = memory.ply
        frame = frames[ply]
        if frame.tried == frame.count or frame.value >= frame.beta or _is_late(judge, frame):
            _remember(memory, frame)
            if ply == 0:
                return True
            memory.ply = ply - 1
            parent = frames[ply - 1]
            value = frame.value if frame.mover == parent.mover else -frame.value
            _take_back(game, parent, parent.moves[parent.tried])
            _settle(judge, parent, value)
            continue
        move = frame.moves[frame.tried]
        value = _make(judge, net, game, frame, move, ply + 1, frame.alpha)
        depth = frame.depth - _MOVE_COST - BITS[judge.choices] // _WIDTH_DIVISOR
        leaf = depth < 0 or judge.choices == 0 or abs(value) > DECIDED or ply + 1 == MOST_PLIES
        frame.probing = frame.probing and not leaf
        if frame.probing:
            depth -= BITS[frame.tried + 1] // _LATENESS_DIVISOR
        if leaf or depth < 0:
            _take_back(game, frame, move)
            _settle(judge, frame, value)
        else:
            _descend(game, frame, frames[ply + 1], depth)
            _order_moves(judge, net, game, memory, frames[ply + 1], ply + 1)
            memory.ply = ply + 1
    return False


@kernel
def begin(
    judge: Record, net: Record, game: Record, memory: Record, root: Record, depth: int
) -> None:
    """Set up a search. `root.key` must be unlike that of any earlier position."""
    memory.ply = 0
    root.alpha, root.beta, root.depth = -MATCH, MATCH, depth
    _order_moves(judge, net, game, memory, root, memory.ply)


@inner
def _is_late(judge: Record, frame: Record) -> bool:
    allowed = judge.breadth + frame.depth * judge.breadth // _DEPTH_A_BREADTH
    return bool(judge.learned and frame.tried >= allowed and frame.value > -DECIDED)


@inner
def _make(
    judge: Record, net: Record, game: Record, frame: Record, move: int, ply: int, to_beat: int
) -> int:
    """Play a move, and judge the position for the seat that made it."""
    frame.new = draw(game, move, move_length(game))
    frame.kicked_from = game.kicked_from[game.ball]
    if game.terrain[game.ball] == NET:
        judge.nodes += 1
        judge.choices = 0
        scorer = 1 - defender(game.ball)
        value = int(judge.goal[scorer] - ply)
        return value if scorer == frame.mover else -value
    pass_turn(game, frame.new)
    value = judge_position(judge, net, game, ply, MATCH if game.kicking else -to_beat)
    return value if game.mover == frame.mover else -value


@inner
def _take_back(game: Record, frame: Record, move: int) -> None:
    game.kicked_from[game.ball] = frame.kicked_from
    game.mover, game.kicking, game.series = frame.mover, frame.kicking, frame.series
    erase(game, frame.ball, move, frame.new)


@inner
def _descend(game: Record, parent: Record, child: Record, depth: int) -> None:
    alpha, beta = parent.alpha, parent.alpha + 1 if parent.probing else parent.beta
    child.alpha, child.beta = (alpha, beta) if game.mover == parent.mover else (-beta, -alpha)
    child.depth = depth
    key = (parent.key + parent.moves[parent.tried] + 1) * _KEY_FACTOR
    child.key = key ^ key >> 32


@inner
def _settle(judge: Record, frame: Record, value: int) -> None:
    """Take in the value of the move being tried. A probe that succeeds is searched again."""
    if frame.probing and value > frame.alpha:
        frame.probing = False
        return
    if value > frame.value:
        frame.value, frame.best = value, frame.moves[frame.tried]
        frame.alpha = max(frame.alpha, value)
    frame.tried += 1
    frame.probing = True
    if (
        (frame.tried < _SORTED or judge.learned)
        and value < frame.beta
        and frame.tried < frame.count
    ):
        _bring_forward(frame)


@inner
def _order_moves(
    judge: Record, net: Record, game: Record, memory: Record, frame: Record, ply: int
) -> None:
    """List the moves. Promising ones gain ground or end in a tight spot; where much depth is left,
    it pays to judge each."""
    frame.ball, frame.mover = game.ball, game.mover
    frame.kicking, frame.series = game.kicking, game.series
    frame.count = list_moves(game, frame.moves, frame.promise)
    slot = frame.key & _REMEMBERED - 1
    known = memory.best[slot] if memory.keys[slot] == frame.key else ILLEGAL
    for index in range(frame.count):
        move, end = frame.moves[index], frame.promise[index]
        if move == known:
            promise = 2 * _FIRST
        elif move == memory.reply[frame.mover, frame.ball]:
            promise = _FIRST
        elif frame.depth >= _JUDGED_ORDER_DEPTH or frame.kicking:
            promise = _make(judge, net, game, frame, move, ply + 1, frame.alpha - _ORDER_SLACK)
            _take_back(game, frame, move)
        else:
            promise = judge.worth[frame.mover, end] - _OPEN_EXIT * HOW_MANY[exits(game, end)]
        frame.promise[index] = promise
    frame.value, frame.tried, frame.probing = -MATCH, 0, False
    _bring_forward(frame)


@inner
def _bring_forward(frame: Record) -> None:
    """Make the most promising of the untried moves the next."""
    best = at = frame.tried
    for index in range(at + 1, frame.count):
        if frame.promise[index] > frame.promise[best]:
            best = index
    frame.moves[at], frame.moves[best] = frame.moves[best], frame.moves[at]
    frame.promise[at], frame.promise[best] = frame.promise[best], frame.promise[at]


@inner
def _remember(memory: Record, frame: Record) -> None:
    if frame.value >= frame.alpha:
        slot = frame.key & _REMEMBERED - 1
        memory.keys[slot], memory.best[slot] = frame.key, frame.best
        memory.reply[frame.mover, frame.ball] = frame.best
