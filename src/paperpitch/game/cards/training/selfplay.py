"""Positions from self-play. Each one's target is the value of its matrix game, with the cells
judged by the network so far."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from paperpitch.bots.nets import Weights
from paperpitch.game.cards.bots import network as net
from paperpitch.game.cards.bots.network import Network, list_features
from paperpitch.game.cards.bots.tree import DISCOUNT, NODE, Node, fill, list_moves
from paperpitch.game.cards.kernel import NONE, Position, encoded, step
from paperpitch.game.cards.rules import GAME
from paperpitch.game.cards.rules.board import COLUMNS, GOALIE, ROWS, TEAM_SIZE, Board
from paperpitch.game.cards.rules.state import CardsState
from paperpitch.jit import compiled

_LONGEST_GAME = 60
_AT_RANDOM, _BY_ATTENTION = 0.08, 0.2
"""How often a side leaves its mix for any move, and for one that is nearly as good."""
_CARRIED = 0.7
"""The share of the next position's surprise that a target takes over, as in TD(λ)."""

_SAMPLE = np.dtype(
    [
        ("active", np.uint32, (net.ACTIVE,)),
        (
            "facing",
            np.float32,
        ),  # 1 or -1: turns seat 0's values into those of the side in possession
        ("target", np.float32),
        ("expected", np.float32),  # the judgement of the cell that was played
        ("carried", np.float32),
    ]
)


def self_play(weights: Weights | None, nodes: int, games: int, seed: int) -> NDArray[Any]:
    """Each position is judged once in all its cells, whatever the nodes."""
    assert weights is not None
    kick_off = encoded(CardsState(GAME.new({}).options, Board.kick_off(0)))
    samples, rng = np.empty(games * _LONGEST_GAME, _SAMPLE), np.random.default_rng(seed)
    network, node = net.Net(weights).record, np.empty(1, NODE)[0]
    return samples[: _self_play(network, kick_off, node, games, samples, rng)]


@compiled
def _self_play(
    network: Network,
    start: Position,
    node: Node,
    games: int,
    samples: NDArray[Any],
    rng: np.random.Generator,
) -> int:
    played = count = 0
    while games:
        if played == 0:
            node.position = start
            if rng.random() < 0.5:
                _scatter(node.position, rng)
        list_moves(node)
        fill(network, node)
        row, sound_row = _pick(node, 0, rng)
        column, sound_column = _pick(node, 1, rng)
        sample = samples[count]
        count += 1
        list_features(node.position, sample.active)
        sample.facing = 1 - 2 * node.position.side
        sample.target, sample.expected = node.value, node.payoffs[row, column]
        scorer = step(node.position, node.moves[0, row], node.moves[1, column])
        played = (played + 1) % _LONGEST_GAME if scorer == NONE else 0
        sample.carried = _CARRIED if played and sound_row and sound_column else 0.0
        games -= played == 0
    for index in range(count - 2, -1, -1):
        sample = samples[index]
        sample.target += sample.carried * (DISCOUNT * samples[index + 1].target - sample.expected)
    return count


@compiled
def _scatter(position: Position, rng: np.random.Generator) -> None:
    """Positions that sound play never reaches, since people will."""
    for seat in range(2):
        position.spaces[seat, GOALIE] = seat * (ROWS - 1) * COLUMNS + int(rng.random() * COLUMNS)
        for player in range(1, TEAM_SIZE):
            position.spaces[seat, player] = COLUMNS + int(rng.random() * (ROWS - 2) * COLUMNS)
    position.ball = position.spaces[position.side, position.holder]


@compiled
def _pick(node: Node, seat: int, rng: np.random.Generator) -> tuple[int, bool]:
    """The index of a move, and whether it is in the seat's mix."""
    count, kind = node.counts[seat], rng.random()
    index = int(rng.random() * count)
    if kind > _AT_RANDOM:
        weights = node.attention[seat] if kind < _AT_RANDOM + _BY_ATTENTION else node.mix[seat]
        total = 0.0
        for other in range(count):
            total += weights[other]
            if rng.random() * total < weights[other]:
                index = other
    return index, node.mix[seat, index] > 0
