"""How well the Long Line analyst's winning chances foretell games between two level 4 players."""

import argparse
import json
import random
from collections import defaultdict
from collections.abc import Iterator
from statistics import fmean

import paperpitch
from paperpitch import registry
from paperpitch.bots.contract import Budget

BINS = 5
FIRST_SEED = 1000
"""The analyst was fitted to games with lower seeds."""


def forecasts(seed: int, nodes: int) -> Iterator[tuple[float, float]]:
    """For every third position of a game, the mover's estimated chance and actual result."""
    analyst = registry.bots("longline").make_analyst(Budget(nodes=nodes), random.Random(seed))
    player, state = paperpitch.bot("longline", 4, seed=seed), paperpitch.new("longline")
    estimates = []
    while state.outcome is None:
        move, seat = player.choose(state), state.mover()
        if state.turns % 3 == 0:
            assessment = analyst.assess(state, seat, move)
            if not assessment.proven:
                estimates.append((seat, assessment.chance))
        state = state.play(move)
    for seat, chance in estimates:
        yield chance, 0.5 if state.outcome.winner is None else float(state.outcome.winner == seat)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--nodes", type=int, default=20_000)
    given = parser.parse_args()
    games = [
        list(forecasts(seed, given.nodes)) for seed in range(FIRST_SEED, FIRST_SEED + given.games)
    ]
    bins = defaultdict(list)
    for game in games:
        for chance, result in game:
            bins[int(chance * BINS)].append((chance, result))
    print("positions  foretold  won")
    for _, pairs in sorted(bins.items()):
        chances, results = zip(*pairs, strict=True)
        print(f"{len(pairs):9}  {fmean(chances):8.0%}  {fmean(results):.0%}")
    errors = [fmean((chance - result) ** 2 for chance, result in game) for game in games if game]
    brier = fmean(errors)
    margin = 1.96 * (fmean((error - brier) ** 2 for error in errors) / len(errors)) ** 0.5
    print(json.dumps({"games": given.games, "brier": round(brier, 3), "margin": round(margin, 3)}))


if __name__ == "__main__":
    main()
