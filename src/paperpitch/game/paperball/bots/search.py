"""Choosing a flick: try many, test the best under a shaking hand, refine them, and weigh replies.

A flick is worth the mean of its shaken outcomes, so a sure half chance beats a fluke. The method is
successive halving, with every candidate of a round given the same shakes.
"""

import math
import time
from statistics import NormalDist

import numpy as np

from paperpitch.bots.contract import Budget
from paperpitch.bots.small_net import SmallNet
from paperpitch.game.paperball.bots.ideas import ideas, snapped
from paperpitch.game.paperball.bots.judgement import values
from paperpitch.game.paperball.bots.levels import Hand
from paperpitch.game.paperball.kernel import play_flicks
from paperpitch.game.paperball.physics.constants import BALL, BALL_RADIUS, LENGTH, WIDTH
from paperpitch.game.paperball.physics.desk import NO_FRAMES, Records, new_desk
from paperpitch.game.paperball.rules.referee import Phase

# Shares of the budget.
_IDEAS, _TESTS, _REFINING, _RETESTS, _REPLIES = 0.28, 0.14, 0.09, 0.1, 0.3
_REFINING_ROUNDS = 2
_FIRST_SHAKES, _CHILDREN = 4, 4
_REPLY_IDEAS, _REPLY_SHAKES = 16, 4
_REPLY_COST = 1 + _REPLY_IDEAS + _REPLY_SHAKES
_REPLY_TRUST = 0.5
"""How far a position's value moves from the glance towards what the best reply makes of it."""
_FREEING, _FREE_ROOM = 0.7, 10.0
"""A reward for moving the ball that many units off a wall. Without it neither side would, since
whoever frees the ball hands the other the first shot."""
_BATCH = 256
"""Flicks between looks at the clock: a few milliseconds."""


class OutOfTime(Exception):
    pass


class Search:
    """One decision by the mover in `position`, an array of one.

    A `restless` search also wants the ball off the walls, which suits a player but not a judge.
    """

    def __init__(
        self,
        position: Records,
        hand: Hand,
        budget: Budget,
        rng: np.random.Generator,
        restless: bool,
        net: SmallNet,
    ) -> None:
        self.position, self.seat = position, int(position["mover"][0])
        self.nodes = 0
        self.value = 0.0
        """Of the move that was chosen."""
        self.rng, self._net = rng, net
        self._hand, self._budget, self._desk = hand, budget, new_desk()
        self._jam = float(_jam(position)[0]) if restless else 0.0
        self._started = time.perf_counter()

    @property
    def spent(self) -> float:
        """The share of the budget that has gone."""
        nodes = self.nodes / (self._budget.nodes or math.inf)
        return max(
            nodes, (time.perf_counter() - self._started) / (self._budget.seconds or math.inf)
        )

    def values(self, after: Records) -> Records:
        """Of later positions, at a glance."""
        return values(self._net, self.position, after, self.seat)

    def best_flick(self) -> Records:
        """An array of one flick."""
        pool = _Pool(*self._first_ideas())
        nodes = self.nodes / _IDEAS
        try:
            self._test(pool, round(_TESTS * nodes / _FIRST_SHAKES), _FIRST_SHAKES)
            for _ in range(_REFINING_ROUNDS):
                self._refine(pool, int(_REFINING * nodes / _FIRST_SHAKES / _CHILDREN))
            retested = math.isqrt(int(_RETESTS * nodes))
            self._test(pool, retested, retested)
            finalists = math.isqrt(int(_REPLIES * nodes / _REPLY_COST / 1.5))
            if finalists > 1:
                return self._after_replies(pool, finalists, int(1.5 * finalists))
        except OutOfTime:
            pass
        self.value = float(pool.means[pool.leaders(1)[0]])
        return pool.flicks[pool.leaders(1)]

    def worth(self, flicks: Records, shakes: int) -> Records:
        """Each flick's mean value over shakes and the best replies to them."""
        after, glance = self._outcomes(self._shaken(flicks, shakes), self.position)
        return np.asarray(self.with_replies(after, glance).reshape(-1, shakes).mean(axis=1))

    def with_replies(self, after: Records, glance: Records) -> Records:
        """The values of positions, corrected by a short search where the opponent flicks next."""
        scored = (after["score"] != self.position["score"]).any(axis=1)
        open_ = (after["mover"] == 1 - self.seat) & (after["phase"] != Phase.ARRANGE) & ~scored
        if not open_.any():
            return glance
        before = after[open_]
        many = before.repeat(_REPLY_IDEAS)
        replies = ideas(many, self.rng, shots_only=True)
        tried = self._outcomes(replies, many)[1].reshape(-1, _REPLY_IDEAS)
        best = replies.take(tried.argmin(axis=1) + np.arange(len(before)) * _REPLY_IDEAS)
        shaken = self._outcomes(self._shaken(best, _REPLY_SHAKES), before.repeat(_REPLY_SHAKES))[1]
        replied = shaken.reshape(-1, _REPLY_SHAKES).mean(axis=1)
        corrected = glance.copy()
        corrected[open_] += _REPLY_TRUST * (replied - glance[open_])
        return corrected

    def _first_ideas(self) -> tuple[Records, Records]:
        flicks: list[Records] = []
        found = []
        while not flicks or self.spent < _IDEAS:
            wanted = _IDEAS * (self._budget.nodes or math.inf) - self.nodes
            # Batches start small, in case the time allowed is very short.
            count = math.ceil(min(max(wanted, 1), _BATCH, 32 + self.nodes))
            positions = self.position.repeat(count)
            flicks.append(ideas(positions, self.rng))
            found.append(self._played(positions, flicks[-1]))
        return _joined(flicks), np.concatenate(found)

    def _test(self, pool: "_Pool", count: int, shakes: int) -> None:
        chosen = pool.leaders(count)
        if len(chosen) > 1:
            found = self._outcomes(self._shaken(pool.flicks[chosen], shakes), self.position)[1]
            pool.record(chosen, found.reshape(-1, shakes))

    def _refine(self, pool: "_Pool", parents: int) -> None:
        """Try flicks near the leaders."""
        if parents == 0:
            return
        children = pool.flicks[pool.leaders(parents)].repeat(_CHILDREN)
        angle, power, touch, scale = self.rng.standard_normal((4, len(children)))
        scale = np.exp(0.7 * scale)
        children["angle"] += scale * angle * (0.5 + self._hand.aim / 2)
        children["power"] += scale * power * 5
        children["touch"] += scale * touch * 0.04 * ~children["swing"]
        found = self._outcomes(self._shaken(snapped(children), _FIRST_SHAKES), self.position)[1]
        pool.add(children, found.reshape(-1, _FIRST_SHAKES))

    def _after_replies(self, pool: "_Pool", finalists: int, shakes: int) -> Records:
        chosen = pool.leaders(finalists)
        after, glance = self._outcomes(self._shaken(pool.flicks[chosen], shakes), self.position)
        pool.record(chosen, glance.reshape(-1, shakes))
        correction = (self.with_replies(after, glance) - glance).reshape(-1, shakes).mean(axis=1)
        best = np.argmax(pool.means[chosen] + correction)
        self.value = float(pool.means[chosen[best]] + correction[best])
        return pool.flicks[chosen[best : best + 1]]

    def _shaken(self, flicks: Records, shakes: int) -> Records:
        """Each flick under the same shakes, which are spread evenly over the normal curve."""
        spread = np.array([NormalDist().inv_cdf((n + 0.5) / shakes) for n in range(shakes)])
        aim = spread + self.rng.uniform(-1, 1) / shakes
        shaken = flicks.repeat(shakes)
        shaken["angle"] += np.tile(self._hand.aim * aim, len(flicks))
        shaken["power"] += np.tile(self._hand.power * self.rng.permutation(spread), len(flicks))
        return snapped(shaken)

    def _outcomes(self, flicks: Records, before: Records) -> tuple[Records, Records]:
        """Where each flick leads, and that position's value. `before` has one row, or one each."""
        after = before.repeat(len(flicks) // len(before))
        found = []
        for start in range(0, len(flicks), _BATCH):
            if time.perf_counter() - self._started > (self._budget.seconds or math.inf):
                raise OutOfTime
            batch = slice(start, start + _BATCH)
            found.append(self._played(after[batch], flicks[batch]))
        return after, np.concatenate(found)

    def _played(self, positions: Records, flicks: Records) -> Records:
        """Play in place. An illegal flick is the worst there is for whoever tried it."""
        own = positions["mover"][0] == self.seat
        legal = play_flicks(positions, flicks, self._desk, NO_FRAMES)
        self.nodes += len(flicks)
        found = self.values(positions)
        if own and self._jam > 0:
            freed = _FREEING * (self._jam - _jam(positions)).clip(0, 1)
            found = np.where(np.abs(found) < 1, found + freed * (1 - found) / 2, found)
        return np.where(legal, found, -2.0 if own else 1.0)


class _Pool:
    """Candidate flicks, each with the values that it has led to so far."""

    def __init__(self, flicks: Records, found: Records) -> None:
        self.flicks, self._totals, self._counts = flicks, found, np.ones(len(flicks))

    @property
    def means(self) -> Records:
        return np.asarray(self._totals / self._counts)

    def leaders(self, count: int) -> Records:
        """The most promising. One that has been tried little is marked down, as it may be a fluke,
        and one that has been tried only once comes after all that have been tested."""
        standing = self.means - 0.3 / np.sqrt(self._counts) - 4 * (self._counts == 1)
        return np.argsort(-standing, kind="stable")[:count]

    def record(self, chosen: Records, found: Records) -> None:
        self._totals[chosen] += found.sum(axis=1)
        self._counts[chosen] += found.shape[1]

    def add(self, flicks: Records, found: Records) -> None:
        self.flicks = _joined([self.flicks, flicks])
        self._totals = np.concatenate([self._totals, found.sum(axis=1)])
        self._counts = np.concatenate([self._counts, np.full(len(flicks), found.shape[1])])


def _jam(positions: Records) -> Records:
    """From 2 for a ball in a walled corner, and 1 against a wall, to 0 for one in the open."""
    ball = positions["poses"][:, BALL]
    room = np.where(positions["throw_ins"], np.inf, WIDTH / 2 - np.abs(ball["x"] - WIDTH / 2))
    to_end = np.where(positions["corners"], np.inf, LENGTH / 2 - np.abs(ball["y"] - LENGTH / 2))
    return np.asarray((1 - (np.array([room, to_end]) - BALL_RADIUS) / _FREE_ROOM).clip(0).sum(0))


def _joined(arrays: list[Records]) -> Records:
    return np.concatenate(arrays, dtype=arrays[0].dtype)
