"""Train Card Soccer's network from nothing, by Shapley's value iteration over self-play.

    python -m paperpitch.training.cards weights.npz

A position's target is the value of its matrix game, with the cells judged by the network so far.
"""

import argparse
import time
from collections import deque
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from paperpitch.bots.cards import network as net
from paperpitch.bots.cards.network import Network, list_features
from paperpitch.bots.cards.tree import DISCOUNT, NODE, Node, fill, list_moves
from paperpitch.jit import compiled
from paperpitch.kernels.cards import NONE, Position, encoded, step
from paperpitch.rules.cards import GAME
from paperpitch.rules.cards.board import COLUMNS, GOALIE, ROWS, TEAM_SIZE, Board
from paperpitch.rules.cards.state import CardsState

_POSITIONS_A_ROUND = 8000
_ROUNDS_KEPT = 25
_BATCH, _BATCHES_A_ROUND = 512, 120
_LEARNING_RATE = 3e-3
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


class _Model(torch.nn.Module):
    """`network.evaluate`, for PyTorch."""

    def __init__(self) -> None:
        super().__init__()
        self.factors = torch.from_numpy(net.factors())
        self.first = torch.nn.EmbeddingBag(int(self.factors.max()) + 1, net.FIRST, mode="sum")
        self.second = torch.nn.Linear(net.FIRST, net.SECOND)
        self.last = torch.nn.Linear(net.SECOND, 1)
        torch.nn.init.normal_(self.first.weight, 0.005, 0.05)

    def forward(self, active: torch.Tensor) -> torch.Tensor:
        hidden = self.first(self.factors[active].flatten(1)).relu()
        total: torch.Tensor = self.last(self.second(hidden).relu()).squeeze(1)
        return total / (1 + total * total).sqrt()

    def weights(self) -> dict[str, Any]:
        tensors = {
            "first": self.first.weight.half(),
            "second": self.second.weight,
            "second_bias": self.second.bias,
            "last": self.last.weight[0],
            "last_bias": self.last.bias,
        }
        return {name: tensor.detach().numpy() for name, tensor in tensors.items()}


def train(output: Path, rounds: int, seed: int) -> None:
    """Writes the weights to `output` after every round."""
    torch.manual_seed(seed)
    rng = np.random.default_rng(seed)
    model = _Model()
    optimiser = torch.optim.AdamW(model.parameters(), _LEARNING_RATE, weight_decay=0.02, fused=True)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1.0, 0.02, rounds)
    kick_off = encoded(CardsState(GAME.new({}).options, Board.kick_off(0)))
    kept: deque[NDArray[Any]] = deque(maxlen=_ROUNDS_KEPT)
    for number in range(1, rounds + 1):
        fresh = np.empty(_POSITIONS_A_ROUND, _SAMPLE)
        _self_play(net.assembled(model.weights()), kick_off, np.empty(1, NODE)[0], fresh, rng)
        with torch.no_grad():
            error = _loss(model, fresh).sqrt()
        kept.append(fresh)
        samples = np.concatenate(kept)
        for _ in range(_BATCHES_A_ROUND):
            optimiser.zero_grad()
            torch.autograd.backward(_loss(model, rng.choice(samples, _BATCH)))
            optimiser.step()
        schedule.step()
        with output.open("wb") as file:
            np.savez_compressed(file, **model.weights())
        print(f"round {number}: error {error:.4f}, {time.process_time():.0f} s", flush=True)


def _loss(model: _Model, samples: NDArray[Any]) -> torch.Tensor:
    judged = model(torch.from_numpy(samples["active"].astype(np.int64)))
    targets = torch.from_numpy(samples["target"] * samples["facing"])
    return torch.nn.functional.mse_loss(judged, targets)


@compiled
def _self_play(
    network: Network, start: Position, node: Node, samples: NDArray[Any], rng: np.random.Generator
) -> None:
    played = 0
    for index in range(len(samples)):
        if played == 0:
            node.position = start
            if rng.random() < 0.5:
                _scatter(node.position, rng)
        list_moves(node)
        fill(network, node)
        row, sound_row = _pick(node, 0, rng)
        column, sound_column = _pick(node, 1, rng)
        sample = samples[index]
        list_features(node.position, sample.active)
        sample.facing = 1 - 2 * node.position.side
        sample.target, sample.expected = node.value, node.payoffs[row, column]
        scorer = step(node.position, node.moves[0, row], node.moves[1, column])
        played = (played + 1) % _LONGEST_GAME if scorer == NONE else 0
        sample.carried = _CARRIED if played and sound_row and sound_column else 0.0
    for index in range(len(samples) - 2, -1, -1):
        sample = samples[index]
        sample.target += sample.carried * (DISCOUNT * samples[index + 1].target - sample.expected)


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


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Train Card Soccer's network from nothing.")
    parser.add_argument("output", type=Path)
    parser.add_argument("--rounds", type=int, default=260)
    parser.add_argument("--seed", type=int, default=0)
    train(**vars(parser.parse_args()))
