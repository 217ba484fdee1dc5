"""What forking a batch costs beside a plain step, on one core.

    python benchmarks/forks.py

The games are under way. A fork takes as many rows as the batch has, drawn with repeats, and then
steps without the automatic reset, as a search does. The plain step plays the same actions in the
same positions. The figures are medians.
"""

import argparse
import json
import statistics
import time

import numpy as np

import paperpitch
from paperpitch.envs import Batch

SIZE, ROUNDS = 2048, 41


def seconds(work):
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def one_round(batch, rng):
    batch.step(batch.random_actions())
    rows = rng.integers(SIZE, size=SIZE)
    plain = batch.take(rows)
    actions, other = plain.random_actions(), batch.take(rows)
    return (
        seconds(lambda: plain.step(actions)),
        seconds(lambda: batch.take(rows).step(actions, reset=False)),
        seconds(lambda: other.put(rows, plain)),
    )


def main():
    argparse.ArgumentParser(description=__doc__.splitlines()[0]).parse_args()
    for game in paperpitch.games():
        batch, rng = Batch(game, SIZE, seed=0), np.random.default_rng(0)
        rounds = [one_round(batch, rng) for _ in range(ROUNDS)]
        step, fork, put = map(statistics.median, zip(*rounds, strict=True))
        ratios = {"fork and step": round(fork / step, 2), "put": round(put / step, 2)}
        print(json.dumps({"game": game, "steps a second": round(SIZE / step), **ratios}))


if __name__ == "__main__":
    main()
