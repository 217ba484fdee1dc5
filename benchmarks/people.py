"""How like people Paper Soccer's rated opponents are, on games that they have not learned from.

    python benchmarks/people.py turns RECORDS
    python benchmarks/people.py mistakes RECORDS
    python benchmarks/people.py bands

`turns` and `mistakes` draw positions at random, from the 11th turn on. A mistake gives away a win
that the engine has proven, or leads to a proven loss from a position that was not proven lost.
"""

import argparse
import random
from itertools import islice, pairwise
from pathlib import Path

import numpy as np

import paperpitch
from paperpitch.bots.contract import Budget
from paperpitch.game.bounce.bots.engine import Engine
from paperpitch.game.bounce.bots.tree import forget
from paperpitch.game.bounce.training.rated_games import decisions, rated_games

FIRST_TURN = 11
BANDS = {1150: range(1000, 1250), 1300: range(1250, 1400), 1500: range(1400, 1600)}
BANDS[1750] = range(1600, 3000)
"""The opponent that stands for each band, and the ratings of its people."""


def drawn(given):
    """Every turn is as likely as another."""
    games = rated_games([given.records])
    turns = [one for game in games for one in decisions(game) if one.state.turns >= FIRST_TURN - 1]
    random.Random(given.seed).shuffle(turns)
    return turns


def interval(values):
    return f"{np.mean(values):.1%} ± {1.96 * np.std(values) / len(values) ** 0.5:.1%}"


def turns(given):
    places = []
    for state, rating, played in drawn(given)[: given.positions]:
        predicted = paperpitch.predict(state, min(max(rating, 1000), 2000))
        reached = [state.play(turn).key for turn, _ in predicted]
        key = state.play(played).key
        places.append(reached.index(key) if key in reached else len(reached) + 99)
    for most in (1, 3, 24):
        print(f"among the first {most}: {interval(np.array(places) < most)}")


def proven_winner(engine, state):
    if state.outcome:
        return state.outcome.winner
    value = engine.think(state).value
    return None if abs(value) <= 1 else state.mover() ^ (value < 0)


def mistakes(given):
    engine, every = Engine(Budget(nodes=given.nodes), 0), drawn(given)

    def winner(state):
        """Each search starts afresh, so that neither turn gains from the other's."""
        forget(engine.tree)
        return proven_winner(engine, state)

    for rating, band in BANDS.items():
        bot, found = paperpitch.bot("bounce", rating=rating, seed=given.seed), []
        for state, _, played in islice(
            (one for one in every if one.rating in band), given.positions
        ):
            seat, before = state.mover(), winner(state)
            afters = [state.play(turn) for turn in (played, bot.choose(state))]
            if before == 1 - seat:
                found.append((False, False))
                continue
            ends = {key: winner(after) for key, after in {one.key: one for one in afters}.items()}
            ends = [ends[after.key] for after in afters]
            found.append([end != seat if before == seat else end == 1 - seat for end in ends])
        people, bots = np.array(found, float).T
        ratio = bots.mean() / people.mean()
        margin = 1.96 * np.std(bots - ratio * people) / people.mean() / len(found) ** 0.5
        print(
            f"rating{rating}: {interval(bots)}, people {interval(people)},"
            f" ratio {ratio:.2f} ± {margin:.2f}, {len(found)} positions",
            flush=True,
        )


def bands(given):
    for lower, higher in pairwise(BANDS):
        sides = f"rating{higher}", f"rating{lower}"
        result = paperpitch.match("bounce", *sides, games=given.games, openings=0, seed=given.seed)
        low, high = result.score_interval
        print(
            f"{' against '.join(sides)}: {result.score:.1%} ({low:.1%} to {high:.1%})", flush=True
        )


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("check", choices=["turns", "mistakes", "bands"])
    parser.add_argument("records", type=Path, nargs="?")
    parser.add_argument("--positions", type=int, default=5000, help="in all, or for each band")
    parser.add_argument("--nodes", type=int, default=2000, help="for each proof")
    parser.add_argument("--games", type=int, default=200, help="between two bands")
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    if given.check != "bands" and given.records is None:
        parser.error(f"{given.check} needs a file of rated games")
    globals()[given.check](given)


if __name__ == "__main__":
    main()
