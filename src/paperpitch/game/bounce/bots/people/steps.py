"""The step net, and the whole turns that it finds likely."""

import math

import numpy as np

from paperpitch.game.bounce.bots.features.rows import SEEN_DIRECTION
from paperpitch.game.bounce.bots.people.features import (
    HISTORY,
    INPUTS,
    POSITION_ROWS,
    ROOM,
    STEP_ROWS,
    describe,
)
from paperpitch.game.bounce.kernel.board import FRESH, PLAYING, as_digits, board_of, toggle, winner
from paperpitch.game.bounce.rules.state import BounceState
from paperpitch.jit.machine import Record, inner, kernel, new_record
from paperpitch.jit.vectors import add_rows, rectified_dot

CONTEXT, STEP, LAST = 128, 64, 32
"""The widths of the layers."""
STEP_NET = np.dtype(
    [
        ("position", np.float32, (POSITION_ROWS, CONTEXT)),
        ("position_bias", np.float32, CONTEXT),
        ("context", np.float32, (CONTEXT, 8 * STEP)),
        ("context_bias", np.float32, 8 * STEP),
        ("step", np.float32, (STEP_ROWS, STEP)),
        ("last", np.float32, (LAST, STEP)),
        ("last_bias", np.float32, LAST),
        ("out", np.float32, LAST),
    ],
    align=True,
)

_LEAST_CHANCE = 0.001
"""A less likely start of a turn is followed only if it is the likeliest way on."""
_MOST_TURNS = round(2 / _LEAST_CHANCE)
_LONGEST = 320
"""The pitch has fewer segments."""
_WALK = np.dtype(
    [
        ("inputs", INPUTS),
        ("room", ROOM),
        ("history", HISTORY, _LONGEST),
        ("hidden", np.float32, CONTEXT),
        ("contexts", np.float32, 8 * STEP),
        ("sums", np.float32, STEP),
        ("chances", np.float64, (_LONGEST, 8)),  # of the path with each next step; 0 once tried
        ("path", np.uint8, _LONGEST),
    ],
    align=True,
)
_TURN = np.dtype(
    [("key", np.int64), ("chance", np.float64), ("length", np.int64), ("path", np.uint8, _LONGEST)]
)


def likely_turns(net: Record, state: BounceState, rating: int, most: int) -> dict[str, float]:
    """The likeliest first. Orders of steps that draw the same lines count as the likeliest one."""
    walk, turns = new_record(_WALK), np.empty(_MOST_TURNS, _TURN)
    walk["history"][0] = history_of(state, rating)
    found = turns[: _walk(net, walk, board_of(state), turns)]
    order = np.argsort(-found["chance"], kind="stable")
    _, firsts, groups = np.unique(found["key"][order], return_index=True, return_inverse=True)
    chances = np.bincount(groups, found["chance"][order])
    likeliest = np.argsort(-chances, kind="stable")[:most]
    chosen = [found[order[firsts[group]]] for group in likeliest]
    texts = [as_digits(turn["path"][: turn["length"]]) for turn in chosen]
    return dict(zip(texts, chances[likeliest].tolist(), strict=True))


def history_of(state: BounceState, rating: int) -> tuple[int, ...]:
    """As the fields of `HISTORY`."""
    board, (*_, theirs, own) = board_of(state), ["", *state.path.split(" ")]
    offsets = board["offsets"].tolist()
    start = int(board["ball"]) - sum(offsets[int(digit)] for digit in own)
    their_start = start - sum(offsets[int(digit)] for digit in theirs)
    before_last, last = map(int, f"88{state.path.replace(' ', '')}"[-2:])
    return rating, state.path.count(" "), len(own), last, before_last, start, their_start


@inner
def stepped(history: Record, before: Record, way: int) -> None:
    history.rating, history.turns, history.steps = before.rating, before.turns, before.steps + 1
    history.last, history.before_last = way, before.last
    history.start, history.their_start = before.start, before.their_start


@kernel
def _walk(net: Record, walk: Record, board: Record, turns: Record) -> int:
    found = depth = 0
    _weigh_steps(net, walk, board, depth, 1.0)
    while depth >= 0 and found < len(turns):
        way = 0
        while way < 8 and walk.chances[depth, way] == 0:
            way += 1
        if way == 8:
            depth -= 1
            if depth >= 0:
                toggle(board, walk.path[depth] ^ 4)
            continue
        chance, walk.chances[depth, way], walk.path[depth] = walk.chances[depth, way], 0, way
        stops = board.exits[board.ball + board.offsets[way]] == FRESH
        toggle(board, way)
        if stops or winner(board) != PLAYING:
            turn = turns[found]
            turn.key, turn.chance, turn.length = board.key, chance, depth + 1
            for index in range(depth + 1):
                turn.path[index] = walk.path[index]
            found += 1
            toggle(board, way ^ 4)
        else:
            depth += 1
            stepped(walk.history[depth], walk.history[depth - 1], way)
            _weigh_steps(net, walk, board, depth, chance)
    return found


@kernel
def _weigh_steps(net: Record, walk: Record, board: Record, depth: int, chance: float) -> None:
    inputs, chances, zero = walk.inputs, walk.chances[depth], np.float32(0)
    describe(inputs, walk.room, board, walk.history[depth])
    listed = inputs.position
    add_rows(walk.hidden, net.position_bias, net.position, listed.rows, listed.count)
    for unit in range(8 * STEP):
        walk.contexts[unit] = net.context_bias[unit]
    for below in range(CONTEXT):
        level = walk.hidden[below]
        if level > 0:
            for unit in range(8 * STEP):
                walk.contexts[unit] += level * net.context[below, unit]
    total = most = 0.0
    for way in range(8):
        seen, chances[way] = SEEN_DIRECTION[inputs.seen_as, way], 0.0
        step = inputs.steps[seen]
        if step.count:
            add_rows(walk.sums, walk.contexts[seen * STEP :], net.step, step.rows, step.count)
            score = zero
            for unit in range(LAST):
                level = net.last_bias[unit] + rectified_dot(walk.sums, net.last[unit])
                score += max(level, zero) * net.out[unit]
            chances[way] = math.exp(np.float64(score))
            total, most = total + chances[way], max(most, chances[way])
    for way in range(8):
        share = chance * chances[way] / total
        chances[way] = share if share >= _LEAST_CHANCE or chances[way] == most else 0.0
