"""Steps a second of the batched environments, against pgx, jitted and batched on one core.

    pip install pgx
    python benchmarks/envs.py [--release FOLDER]

The games differ, so a ratio only tells what a researcher gets for a core. Each side makes an
observation and a legal mask at every step, restarts its finished games, and replays random actions
that were drawn beforehand. Two threads are then compared with one, on a larger batch.

With --release, the same is measured for the package in that folder, such as an older `src`.
"""

import argparse
import json
import multiprocessing
import os
import statistics
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial

import paperpitch
from paperpitch.envs import Batch

GAMES_A_BATCH, GAMES_FOR_THREADS = 2048, 16_384
STEPS = {"bounce": 200, "longline": 40, "paperball": 12, "cards": 60}
PEERS = {"connect_four": 40, "hex": 40}
ROUNDS = 9


@cache
def peer(name):
    import jax
    import pgx
    from pgx.experimental import act_randomly, auto_reset

    game = pgx.make(name)
    keys = jax.random.split(jax.random.key(0), GAMES_A_BATCH)
    step = jax.jit(jax.vmap(auto_reset(game.step, game.init)))
    start = state = jax.jit(jax.vmap(game.init))(keys)
    drawn = []
    for number in range(PEERS[name]):
        drawn.append(act_randomly(jax.random.key(number), state.legal_action_mask))
        state = step(state, drawn[-1], keys)

    def replay():
        state = start
        for actions in drawn:
            state = step(state, actions, keys)
        jax.block_until_ready(state)
        return len(drawn) * GAMES_A_BATCH

    return lambda: None, replay


@cache
def batched(game, size=GAMES_A_BATCH, threads=1):
    batch = Batch(game, size, seed=0, **({"threads": threads} if threads > 1 else {}))
    batch.reset(seed=0)
    drawn = []
    for _ in range(STEPS[game] // (1 if size == GAMES_A_BATCH else 3)):
        drawn.append(batch.random_actions())
        batch.step(drawn[-1])

    def replay():
        for actions in drawn:
            batch.step(actions)
        return len(drawn) * size

    return lambda: batch.reset(seed=0), replay


def rate(kind, *arguments):
    reset, replay = kind(*arguments)
    reset()
    began = time.perf_counter()
    return replay() / (time.perf_counter() - began)


def medians(rates):
    """Taking turns gives each the same share of whatever else the machine is doing."""
    rounds = [{name: measure() for name, measure in rates.items()} for _ in range(ROUNDS)]
    return {name: round(statistics.median(each[name] for each in rounds)) for name in rates}


def on_one_core(source=None):
    """A worker takes its parent's module path, and its cores."""
    cores, path = os.sched_getaffinity(0), sys.path.copy()
    os.sched_setaffinity(0, {min(cores)})
    sys.path[:0] = [source] if source else []
    pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))
    pool.submit(int).result()
    os.sched_setaffinity(0, cores)
    sys.path[:] = path
    return lambda *arguments: lambda: pool.submit(rate, *arguments).result()


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--release", metavar="FOLDER", help="of another version's package")
    release, games, worker = parser.parse_args().release, paperpitch.games(), on_one_core()
    rates = {f"pgx {name}": worker(peer, name) for name in PEERS}
    rates |= {game: worker(batched, game) for game in games}
    if release:
        older = on_one_core(release)
        rates |= {f"release {game}": older(batched, game) for game in games}
    figures = medians(rates)
    for game in games:
        one, two = medians(
            {n: partial(rate, batched, game, GAMES_FOR_THREADS, n) for n in (1, 2)}
        ).values()
        figures[f"two threads against one, {game}"] = round(two / one, 2)
        batched.cache_clear()
    print(json.dumps(figures, indent=2))


if __name__ == "__main__":
    main()
