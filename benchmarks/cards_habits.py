"""Can level 5 of Card Soccer be read? An opponent learns its habits, and answers them.

    python benchmarks/cards_habits.py [--games 400] [--nodes 2000]

It plays the real level 5, and one that always gives its likeliest order. All three have the same
budget, and all toss at random, so the learner gains only from what it learns about orders.
"""

import argparse
import json
import random
from collections import Counter, defaultdict

import numpy as np

import paperpitch
from paperpitch.arena.statistics import Pairs
from paperpitch.bots.contract import Budget
from paperpitch.game.cards.bots.levels import LevelBot
from paperpitch.game.cards.bots.search import search
from paperpitch.game.cards.rules.orders import SIGNS


class Predictable(LevelBot):
    def mix(self, state, seat):
        mix = super().mix(state, seat)
        return {max(mix, key=mix.get): 1.0}


class HabitLearner:
    """Gives the best answer to what it expects. It sees only cards that have been turned over.

    It keeps two kinds of habit from game to game: what the opponent did on this very board, and,
    for boards that it has not met, how much more often than a sound player the opponent gives the
    likeliest order of the sound mix.
    """

    def __init__(self, budget, rng):
        self._budget, self._rng = budget, rng
        self._seen = defaultdict(Counter)
        self._watching = None
        self._excess, self._most_excess = 0.0, 1.0

    def choose(self, state, seat):
        state = state.seen_by(seat)
        if state.phase == "toss":
            return self._rng.choice(SIGNS)
        solution = search(state, seat, self._budget)
        seen = self._seen[seat, state.board, state.placing]
        self._watching = (seen, solution, 1 - seat) if state.secret else None
        leaning = max(self._excess / self._most_excess, 0)
        expected = (1 - leaning) * solution.reply_mix
        expected[solution.reply_mix.argmax()] += leaning
        expected += [seen[reply] for reply in solution.replies]
        # Of answers that are as good as each other, it draws one as a sound player would.
        tie_breaks = [1e-4 * self._rng.random() ** (1 / max(share, 1e-9)) for share in solution.mix]
        return solution.moves[np.argmax(solution.payoffs @ expected / expected.sum() + tie_breaks)]

    def watch(self, state):
        """Call it once both sides have moved."""
        if self._watching:
            seen, solution, other = self._watching
            self._watching = None
            reply, likeliest = state.revealed[other], solution.reply_mix.argmax()
            seen[reply] += 1
            self._excess += (reply == solution.replies[likeliest]) - solution.reply_mix[likeliest]
            self._most_excess += 1 - solution.reply_mix[likeliest]


def points(learner, opponent, seat):
    """The learner's points from one game in that seat."""
    state = paperpitch.new("cards")
    while state.outcome is None:
        for mover in state.to_move:
            state = state.play((learner if mover == seat else opponent).choose(state, mover), mover)
        learner.watch(state)
    return {seat: 1.0, None: 0.5, 1 - seat: 0.0}[state.outcome.winner]


def learner_against(kind, games, nodes, seed):
    """The learner starts knowing nothing, and every game counts."""
    budget, pairs = Budget(nodes=nodes), Pairs()
    learner = HabitLearner(budget, random.Random(f"learner {seed}"))
    opponent = kind(5, budget, random.Random(f"opponent {seed}"))
    for _ in range(games // 2):
        pairs.add(*(points(learner, opponent, seat) for seat in (0, 1)))
    return pairs


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--nodes", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=1)
    settings = vars(parser.parse_args())
    results = {}
    for name, kind in (("predictable", Predictable), ("real", LevelBot)):
        pairs = learner_against(kind, **settings)
        low, high = pairs.interval()
        print(
            f"against the {name} level 5: {pairs.score:.1%} ({low:.1%} to {high:.1%})", flush=True
        )
        results[name] = {
            "score": round(pairs.score, 4),
            "interval": [round(low, 4), round(high, 4)],
        }
    print(json.dumps(settings | results))


if __name__ == "__main__":
    main()
