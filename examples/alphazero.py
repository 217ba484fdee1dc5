"""AlphaZero for Paper Soccer on a small pitch, with one search for hundreds of games at once.

    python examples/alphazero.py --minutes 15

It needs PyTorch. A net guides a tree search, and learns from that search's visits and values. Then
it plays `greedy`. An action is one step, so a seat often acts several times running. All values in
the tree are therefore kept for seat 0.
"""

import argparse
import json
import time

import numpy as np
import torch
from numpy.lib.stride_tricks import sliding_window_view
from torch import nn

import paperpitch
from paperpitch.envs import Batch

PITCH = {"width": 6, "height": 8}
ACTIONS, BALL_CHANNEL, SIGHT = 8, 4, 4
EXPLORATION, NOISE = 1.5, 0.25
STEPS_A_ROUND, ROUNDS_KEPT = 32, 12
HINDSIGHT = 0.9  # the lambda of TD(lambda)


class Net(nn.Module):
    """It looks at the dots around the ball, so that what it learns in one place serves in all."""

    def __init__(self, rows, columns, channels):
        super().__init__()
        self.near = nn.Linear((2 * SIGHT + 1) ** 2 * channels, 192)
        self.place = nn.Embedding(rows * columns, 192)
        self.rest = nn.Sequential(nn.ReLU(), nn.Linear(192, 96), nn.ReLU(), nn.Linear(96, 9))
        nn.init.zeros_(self.place.weight)

    def forward(self, observations, masks):
        """The log of the policy, and the value for the seat that acts."""
        count, _, columns, _ = observations.shape
        ball = observations[..., BALL_CHANNEL].reshape(count, -1).argmax(axis=1)
        padded = np.pad(observations, [(0, 0), (SIGHT, SIGHT), (SIGHT, SIGHT), (0, 0)])
        windows = sliding_window_view(padded, (2 * SIGHT + 1,) * 2, axis=(1, 2))
        near = np.moveaxis(windows, 3, -1)[np.arange(count), ball // columns, ball % columns]
        hidden = self.near(torch.from_numpy(near).flatten(1).float())
        out = self.rest(hidden + self.place(torch.from_numpy(ball)))
        logits = out[:, :ACTIONS].masked_fill(torch.from_numpy(~masks), -1e4)
        return logits.log_softmax(1), out[:, ACTIONS].tanh()


@torch.no_grad()
def search(net, roots, simulations, rng=None):
    """For each game of a batch, the share of the visits that each action got, and seat 0's value.

    Each simulation adds one node to every game's tree. Node k of game g is row k * size + g of one
    large batch, from which the leaves are forked.
    """
    size, games = roots.size, np.arange(roots.size)
    nodes = roots.take(np.tile(games, simulations + 1))
    children = np.zeros((simulations + 1, size, ACTIONS), np.intp)
    priors, visits, totals = np.zeros((3, *children.shape), np.float32)
    signs, values, over = np.zeros((3, simulations + 1, size), np.float32)

    def expand(node, step):
        policy, value = net(step.observations, step.masks)
        priors[node] = np.where(step.masks, policy.exp().numpy(), -np.inf)
        signs[node], over[node] = 1 - 2 * step.seats, step.done
        values[node] = np.where(step.done, step.rewards[:, 0], signs[node] * value.numpy())

    expand(0, roots.observe())
    if rng:
        priors[0] += NOISE * rng.dirichlet([0.6] * ACTIONS, size)
    for new in range(1, simulations + 1):
        (parents, actions), path, walking = np.zeros((2, size), np.intp), [], games
        while len(walking):
            here = parents[walking], walking
            tried = visits[here]
            mean = (totals[here] + values[here][:, None]) / (tried + 1)
            urge = priors[here] * np.sqrt(tried.sum(axis=1, keepdims=True) + 1) / (tried + 1)
            actions[walking] = (signs[here][:, None] * mean + EXPLORATION * urge).argmax(axis=1)
            path.append((*here, actions[walking]))
            child = children[path[-1]]
            goes_on = (child > 0) & (over[child, walking] == 0)
            walking = walking[goes_on]
            parents[walking] = child[goes_on]
        leaves = nodes.take(parents * size + games)
        expand(new, leaves.step(actions, reset=False))
        nodes.put(new * size + games, leaves)
        children[parents, games, actions] = new
        for edge in path:
            visits[edge] += 1
            totals[edge] += values[new, edge[1]]
    return visits[0] / simulations, totals[0].sum(axis=1) / simulations


def self_play(net, batch, simulations, rng):
    """Some steps of every game, as observations, masks, policies and values, and their mirrors."""
    step, seen, played = batch.observe(), [], []
    for _ in range(STEPS_A_ROUND):
        policy, value = search(net, batch, simulations, rng)
        seen.append((step.observations, step.masks, policy, 1 - 2 * step.seats))
        step = batch.step((policy**2 * rng.exponential(size=policy.shape) ** -1).argmax(axis=1))
        played.append((value, step.done, step.rewards[:, 0]))
    later, targets = played[-1][0], []
    for value, done, reward in reversed(played):
        later = value + HINDSIGHT * (np.where(done, reward, later) - value)
        targets.insert(0, later)
    observations, masks, policies, signs = map(np.concatenate, zip(*seen, strict=True))
    values, arrays = signs * np.concatenate(targets), batch.encoding
    mirrored = (
        arrays.mirror_observations(observations),
        *map(arrays.mirror_masks, (masks, policies)),
    )
    return [(observations, masks, policies, values), (*mirrored, values)]


def fit(net, optimiser, samples, steps, rng):
    columns = [np.concatenate(column) for column in zip(*samples, strict=True)]
    for _ in range(steps):
        rows = rng.integers(len(columns[0]), size=512)
        observations, masks, policies, values = (column[rows] for column in columns)
        policy, value = net(observations, masks)
        loss = (value - torch.from_numpy(values)).square().mean()
        loss = loss - (torch.from_numpy(policies) * policy).sum(1).mean()
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
    return loss.item()


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--minutes", type=float, default=15, help="of training")
    parser.add_argument("--batch", type=int, default=512, help="games played at once")
    parser.add_argument("--simulations", type=int, default=24, help="for each step")
    parser.add_argument("--games", type=int, default=200, help="against greedy, at the end")
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    torch.manual_seed(given.seed)
    rng, batch = np.random.default_rng(given.seed), Batch("bounce", given.batch, **PITCH)
    net = Net(*batch.encoding.low.shape)
    optimiser, samples = torch.optim.AdamW(net.parameters()), []
    began = time.monotonic()
    while (spent := (time.monotonic() - began) / 60 / given.minutes) < 1:
        samples = [*samples, *self_play(net, batch, given.simulations, rng)][-2 * ROUNDS_KEPT :]
        optimiser.param_groups[0]["lr"] = 0.002 * (1 - spent)
        loss = fit(net, optimiser, samples, 1 + given.batch // 4, rng)
        print(f"{spent:4.0%} of the time, loss {loss:.3f}", flush=True)

    def player(state, seat):
        policy, _ = search(net, Batch.from_states([state]), given.simulations)
        return batch.encoding.move(state, seat, policy[0].argmax())

    result = paperpitch.match(
        "bounce", player, "greedy", games=given.games, seed=given.seed, **PITCH
    )
    print(json.dumps({"games": given.games, "wins": result.wins, "95%": result.score_interval}))


if __name__ == "__main__":
    main()
