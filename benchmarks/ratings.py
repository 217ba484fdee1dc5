"""The ratings of a game's built-in bots, for its `RATINGS`.

    python benchmarks/ratings.py GAME

The bots are put in order, and each plays the next two, on the default options. One Bradley-Terry
fit then rates them all. Where a game has bots that play like people, those play too, and the scale
is set so that their mean is the mean of their names. In any other game, level 2 is 1500.

Results between searchers and models of people depend on the pairing, so there all play all.
"""

import argparse
from itertools import combinations

import numpy as np

import paperpitch
from paperpitch import registry
from paperpitch.arena.ratings import ratings
from paperpitch.bots.levels import name_of
from paperpitch.bots.people import people_of


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("game", choices=paperpitch.games())
    parser.add_argument("--games", type=int, default=40, help="for each pairing")
    parser.add_argument("--level-5-nodes", type=int, help="rate level 5 too, with so many nodes")
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    known = registry.bots(given.game).RATINGS
    guessed = {name_of(level): known[level] for level in ("greedy", 1, 2, 3, 4)}
    if given.level_5_nodes:
        guessed[f"level5:nodes={given.level_5_nodes}"] = max(guessed.values()) + 1
    people = people_of(given.game)
    fixed = {f"rating{one}": one for one in people.OPPONENTS[::2]} if people else {"level2": 1500}
    names = sorted(guessed | fixed, key=(guessed | fixed).get)
    points = np.zeros((len(names), len(names)))
    for a, b in combinations(range(len(names)), 2):
        if people or b - a <= 2:
            settings = {"games": given.games, "seed": given.seed, "openings": 2, "jobs": 2}
            result = paperpitch.match(given.game, names[b], names[a], **settings)
            points[b, a] = result.wins + result.draws / 2
            points[a, b] = given.games - points[b, a]
            print(f"{names[b]} against {names[a]}: {result.score:.0%}", flush=True)
    elos, margins = ratings(points)
    offset = np.mean([rating - elos[names.index(name)] for name, rating in fixed.items()])
    for name, elo, margin in zip(names, elos, margins, strict=True):
        print(f"{name:>20} {elo + offset:5.0f} ± {margin:.0f}")


if __name__ == "__main__":
    main()
