"""How much is Card Soccer's toss worth? One bot plays itself from the usual start.

python benchmarks/cards_first_ball.py [--games 1000] [--level 5] [--nodes 5000]
"""

import argparse
import json
import statistics
from collections import Counter
from itertools import accumulate

import paperpitch
from paperpitch.arena.match import Match, play
from paperpitch.arena.sides import BuiltIn, level_named
from paperpitch.arena.statistics import Pairs
from paperpitch.bots.contract import Budget


def first_holder(record):
    states = accumulate(record.moves, paperpitch.State.restore, initial=paperpitch.new("cards"))
    return next(state.board.side for state in states if state.phase != "toss")


def share(count, games):
    """With its 95% interval. The games have no opening in common, so each is a unit of its own."""
    units = Pairs()
    for game in range(games):
        units.add(*[float(game < count)] * 2)
    return {"share": round(units.score, 4), "interval": [round(x, 4) for x in units.interval()]}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--level", type=level_named, default=5)
    parser.add_argument("--nodes", type=int, default=5000)
    parser.add_argument("--seed", type=int, default=1)
    settings = parser.parse_args()
    side = BuiltIn(str(settings.level), settings.level, Budget(nodes=settings.nodes))
    results, turns = Counter(), []
    for played in play(
        Match("cards", (side, side), settings.games, settings.seed, opening_turns=0)
    ):
        first = first_holder(played.record)
        results[{first: "won", None: "drew", 1 - first: "lost"}[played.record.outcome.winner]] += 1
        turns.append(played.record.turns)
    shares = {result: share(results[result], settings.games) for result in ("won", "drew", "lost")}
    for result, found in shares.items():
        low, high = found["interval"]
        print(
            f"the side with the first ball {result} {found['share']:.1%} ({low:.1%} to {high:.1%})"
        )
    lengths = {"median": statistics.median(turns), "mean": round(statistics.mean(turns), 1)}
    print(json.dumps(vars(settings) | shares | {"turns": lengths}))


if __name__ == "__main__":
    main()
