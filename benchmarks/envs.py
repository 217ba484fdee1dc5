"""Steps a second of the batched environments, against OpenSpiel's connect_four from Python.

    python benchmarks/envs.py [--quick]

The games differ, and the gain comes from batching: OpenSpiel is called three times for each step,
and we once for thousands. Each side has one thread, makes an observation and a legal mask at every
step, and restarts its finished games. Both replay random actions that were drawn beforehand.
"""

import argparse
import json
import random
import statistics
import time
from collections.abc import Callable

import pyspiel

import paperpitch
from paperpitch.envs import Batch

GAMES_A_BATCH = 2048
STEPS = {"bounce": 200, "longline": 40, "paperball": 12, "cards": 60}


def connect_four() -> Callable[[], int]:
    game, rng, games = pyspiel.load_game("connect_four"), random.Random(0), []
    for _ in range(1000):
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(rng.choice(state.legal_actions()))
        games.append(state.history())

    def replay() -> int:
        for actions in games:
            state = game.new_initial_state()
            for action in actions:
                state.observation_tensor()
                state.legal_actions_mask()
                state.apply_action(action)
        return sum(map(len, games))

    return replay


def batched(game: str) -> Callable[[], int]:
    batch, drawn = Batch(game, GAMES_A_BATCH, seed=0), []
    batch.reset(seed=0)
    for _ in range(STEPS[game]):
        drawn.append(batch.random_actions())
        batch.step(drawn[-1])

    def replay() -> int:
        batch.reset(seed=0)
        for actions in drawn:
            batch.step(actions)
        return len(drawn) * batch.size

    return replay


def rate(replay: Callable[[], int]) -> float:
    began = time.process_time()
    return replay() / (time.process_time() - began)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--quick", action="store_true", help="3 rounds, not 15")
    rounds = 3 if parser.parse_args().quick else 15
    replays = {"connect_four": connect_four()} | {g: batched(g) for g in paperpitch.games()}
    # Taking turns gives each the same share of whatever else the machine is doing.
    rates = [{name: rate(replay) for name, replay in replays.items()} for _ in range(rounds)]
    medians = {name: round(statistics.median(row[name] for row in rates)) for name in replays}
    peer = medians["connect_four"]
    for name, median in medians.items():
        print(f"{name:<13}{median:>12,} steps a second {median / peer:>7.1f} times")
    print("The games differ, and the gain comes from batching.")
    ratio = round(medians["bounce"] / peer, 2)
    print(json.dumps({"batch": GAMES_A_BATCH, **medians, "ratio": ratio}))


if __name__ == "__main__":
    main()
