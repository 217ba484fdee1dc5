"""OpenSpiel's MCTS plays Paper Soccer against a built-in bot. It needs the extra `envs`.

python examples/openspiel_mcts.py --simulations 200 --opponent greedy
"""

import argparse
import json

import numpy as np
import pyspiel
from open_spiel.python.algorithms import mcts

import paperpitch
import paperpitch.envs.openspiel  # registers the games

parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
parser.add_argument("--games", type=int, default=10)
parser.add_argument("--simulations", type=int, default=200, help="for each step")
parser.add_argument("--opponent", default="random", choices=["random", "greedy", *"12345"])
parser.add_argument("--seed", type=int, default=0)
given = parser.parse_args()

game = pyspiel.load_game("paperpitch_bounce_v0", {"width": 8, "height": 10})
rng = np.random.RandomState(given.seed)
rollouts = mcts.RandomRolloutEvaluator(random_state=rng)
searcher = mcts.MCTSBot(game, 1.4, given.simulations, rollouts, random_state=rng)
level = int(given.opponent) if given.opponent.isdigit() else given.opponent
opponent = paperpitch.bot("bounce", level, seed=given.seed)

wins = 0
for number in range(given.games):
    state, seat = game.new_initial_state(), number % 2
    while not state.is_terminal():
        if state.current_player() == seat:
            state.apply_action(searcher.step(state))
        else:
            # Our bots answer with a whole turn, and an action is one step of it.
            for step in opponent.choose(state.position):
                state.apply_action(state.string_to_action(step))
    won = state.returns()[seat] > 0
    wins += won
    print(f"Game {number + 1}: MCTS {'won' if won else 'lost'} ({state.position.outcome.reason})")
print(json.dumps({"games": given.games, "wins": wins}))
