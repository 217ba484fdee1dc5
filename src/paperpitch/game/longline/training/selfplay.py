"""Games to the first goal or dead ball. Each position's target is what the search made of it."""

import math
import random

import numpy as np
from numpy.typing import NDArray

from paperpitch.bots.nets import Weights
from paperpitch.bots.small_net import SmallNet
from paperpitch.game.longline.bots.engine import Sight
from paperpitch.game.longline.bots.features import MOST_ACTIVE, ROWS
from paperpitch.game.longline.bots.judgement import (
    DECIDED,
    JUDGE,
    MATCH,
    judge_position,
    survey,
    unit_of,
)
from paperpitch.game.longline.bots.search import FRAME, MEMORY, MOST_PLIES, begin, search
from paperpitch.game.longline.kernel.convert import game_of
from paperpitch.game.longline.kernel.match import play
from paperpitch.game.longline.kernel.moves import find_stems
from paperpitch.game.longline.kernel.record import DOTS, PLAYING, Record
from paperpitch.game.longline.training.options import start
from paperpitch.jit import compiled
from paperpitch.jit.machine import new_record, wide
from paperpitch.training.contract import Samples

_LONGEST_GAME = 400
_ANY_MOVE, _FAIR_MOVE, _FAIR = 0.04, 0.16, 16
"""How often the move is drawn from all, and from so many of the most promising. The search judges
many poor lines, so the net must know where they lead."""
_BREADTH = 48
_HINDSIGHT = 0.6
"""The λ of TD(λ): how much of a later surprise is carried back to each earlier position."""

SAMPLE = np.dtype(
    [
        ("count", np.int64),
        ("rows", np.uint16, MOST_ACTIVE),
        ("thumb", np.float32),  # the rule of thumb's value, before its tanh
        ("value", np.float32),  # for the mover, from -1 to 1
        ("mover", np.int32),
        ("best_played", np.bool_),
    ],
    align=True,
)


def self_play(weights: Weights | None, nodes: int, games: int, seed: int) -> Samples:
    choices, rng, net = random.Random(seed), np.random.default_rng(seed), SmallNet(ROWS, weights)
    judge, memory, frames = new_record(JUDGE), new_record(MEMORY), np.zeros(MOST_PLIES, FRAME)
    judge["looks_ahead"] = judge["learned"] = True
    judge["breadth"], judge["margin"], judge["goal"] = _BREADTH, Sight().margin, MATCH
    samples, ways = np.zeros(_LONGEST_GAME, SAMPLE), np.empty((2, DOTS), np.int32)
    harvests = []
    for _ in range(games):
        game, dice = game_of(start(choices)), rng.random((_LONGEST_GAME, 2))
        count = _game(judge, net.record, game, memory, frames, ways, nodes, dice, samples)
        harvests.append(samples[:count].tobytes())
    return np.frombuffer(b"".join(harvests), SAMPLE)


@compiled
def _game(
    judge: Record,
    net: Record,
    game: Record,
    memory: Record,
    frames: Record,
    ways: NDArray[np.int32],
    nodes: int,
    dice: NDArray[np.float64],
    samples: Record,
) -> int:
    count, root = 0, frames[0]
    while count < len(samples) and game.ending == PLAYING and game.dead_balls == 0:
        sample = samples[count]
        survey(judge, game, ways)
        if abs(judge_position(judge, net, game, wide(0), wide(MATCH))) > DECIDED:
            break
        sample.count, sample.thumb = judge.listed.count, judge.thumb / unit_of(game)
        for index in range(sample.count):
            sample.rows[index] = judge.listed.rows[index]
        root.key, depth, until = int(dice[count, 1] * 2**62), 0, judge.nodes + nodes
        while depth == 0 or (judge.nodes < until and abs(root.value) < DECIDED and depth < 4000):
            find_stems(game)
            begin(judge, net, game, memory, root, depth)
            search(judge, net, game, memory, frames, wide(2**62))
            depth += 16
        sample.value, sample.mover = math.tanh(root.value / unit_of(game)), game.mover
        kind, pick = dice[count]
        among = root.count if kind < _ANY_MOVE else min(root.count, _FAIR)
        wanders = kind < _ANY_MOVE + _FAIR_MOVE and not game.kicking
        move = root.moves[int(pick * among)] if wanders else root.best
        sample.best_played = move == root.best
        count += 1
        play(game, move)
    for index in range(count - 2, -1, -1):
        sample, later = samples[index], samples[index + 1]
        if sample.best_played:
            outcome = later.value if later.mover == sample.mover else -later.value
            sample.value += _HINDSIGHT * (outcome - sample.value)
    return count
