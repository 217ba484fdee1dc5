"""Games that are played side by side, by a short form of the bots' search.

A position's target is the mean value of its best flick under fresh shakes. A goal counts for a
little less with each flick that it takes.
"""

import random

import numpy as np

from paperpitch.bots.contract import Budget
from paperpitch.bots.nets import Weights
from paperpitch.bots.small_net import SmallNet
from paperpitch.game.paperball.bots.arranging import arranged, best_places
from paperpitch.game.paperball.bots.features import FEATURES
from paperpitch.game.paperball.bots.ideas import ideas, snapped
from paperpitch.game.paperball.bots.judgement import INPUTS, features, values
from paperpitch.game.paperball.bots.levels import Hand
from paperpitch.game.paperball.bots.search import Search
from paperpitch.game.paperball.kernel import POSITION, play_flicks, position_of
from paperpitch.game.paperball.physics.desk import NO_FRAMES, Records, new_desk
from paperpitch.game.paperball.rules.referee import MOST_FLICKS, Phase
from paperpitch.game.paperball.training.options import FLICKS, start
from paperpitch.training.contract import Samples

_HAND = Hand(aim=0.6, power=2.0)
_IDEAS = 0.7
"""Their share of the nodes."""
_FINALISTS, _LAST_SHAKES = 6, 6
_WANDERING = 0.12
"""How often any finalist is played, so that the net also sees where worse flicks lead."""
_DISCOUNT = 0.95
_HINDSIGHT = 0.4
"""The λ of TD(λ): how much of a later surprise is carried back to each earlier position."""

SAMPLE = np.dtype([("features", np.float16, FEATURES), ("value", np.float32), ("corks", np.bool_)])


def self_play(weights: Weights | None, nodes: int, games: int, seed: int) -> Samples:
    choices, player = random.Random(seed), _Player(SmallNet(INPUTS, weights), nodes, seed)
    positions = np.concatenate([position_of(start(choices)) for _ in range(games)], dtype=POSITION)
    positions["flick_limit"] = MOST_FLICKS
    samples = np.zeros((FLICKS, games), SAMPLE)
    # All three are for seat 0.
    targets, reached, signs = np.zeros((3, FLICKS, games))
    goes_on, corners = np.zeros((FLICKS, games), np.bool_), []
    for step in range(FLICKS):
        waiting = np.flatnonzero(positions["phase"] == Phase.ARRANGE)
        corners.append((step, waiting, features(positions[waiting])))
        for game in waiting:
            positions[game] = player.arrange(positions[game : game + 1])[0]
        samples[step]["features"], samples[step]["corks"] = features(positions), positions["corks"]
        signs[step] = 1 - 2 * positions["mover"]
        before = positions
        positions, targets[step], reached[step], is_best = player.flick(before)
        goes_on[step] = is_best & (positions["score"] == before["score"]).all(axis=1)
    targets *= np.where(np.abs(targets) < 1, _DISCOUNT, 1)
    for step in range(FLICKS - 2, -1, -1):
        targets[step] += (
            goes_on[step] * _HINDSIGHT * _DISCOUNT * (targets[step + 1] - reached[step])
        )
    samples["value"] = (signs * targets).clip(-1, 1)
    parts = [samples.ravel()]
    for step, waiting, rows in corners:
        parts.append(samples[step, waiting])
        parts[-1]["features"] = rows
    return np.concatenate(parts)


class _Player:
    def __init__(self, net: SmallNet, nodes: int, seed: int) -> None:
        self._net, self._nodes = net, nodes
        self._rng, self._desk = np.random.default_rng(seed), new_desk()

    def arrange(self, position: Records) -> Records:
        search = Search(position, _HAND, Budget(nodes=self._nodes), self._rng, False, self._net)
        return arranged(position, best_places(search)[None])[0]

    def flick(self, positions: Records) -> tuple[Records, Records, Records, Records]:
        """The positions after a flick in each. Then, for seat 0, the values of the best flicks and
        of those positions, and whether the best was played."""
        games, signs = np.arange(len(positions)), 1 - 2 * positions["mover"]
        count = max(int(_IDEAS * self._nodes), _FINALISTS)
        flicks = ideas(positions.repeat(count), self._rng).reshape(-1, count)
        found = self._played(positions, flicks)[1]
        leaders = np.argsort(-found, axis=1)[:, :_FINALISTS]
        finalists = np.take_along_axis(flicks, leaders, 1)
        shakes = max((self._nodes - count) // _FINALISTS - 1, 1)
        tested = self._played(positions, self._shaken(finalists, shakes))[1]
        best = tested.reshape(len(games), _FINALISTS, shakes).mean(axis=2).argmax(axis=1)
        wanders = self._rng.random(len(games)) < _WANDERING
        played = np.where(wanders, self._rng.integers(_FINALISTS, size=len(games)), best)
        last = self._shaken(finalists[games, best, None], _LAST_SHAKES + 1)
        last[:, :1] = self._shaken(finalists[games, played, None], 1)
        after, found = self._played(positions, last)
        found = signs[:, None] * found.clip(-1, 1)
        return after[:, 0].copy(), found[:, 1:].mean(axis=1), found[:, 0], played == best

    def _shaken(self, flicks: Records, shakes: int) -> Records:
        shaken = flicks.repeat(shakes, axis=1)
        shaken["angle"] += self._rng.normal(0, _HAND.aim, shaken.shape)
        shaken["power"] += self._rng.normal(0, _HAND.power, shaken.shape)
        return snapped(shaken)

    def _played(self, positions: Records, flicks: Records) -> tuple[Records, Records]:
        """Where each of a row of flicks leads, and its value for the mover."""
        before, after = (positions.repeat(flicks.shape[1]) for _ in range(2))
        legal = play_flicks(after, flicks.ravel(), self._desk, NO_FRAMES)
        found = values(self._net, before, after, 0) * (1 - 2 * before["mover"])
        return after.reshape(flicks.shape), np.where(legal, found, -2).reshape(flicks.shape)
