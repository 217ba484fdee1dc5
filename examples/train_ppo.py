"""Masked PPO learns Paper Soccer against `random`. It needs sb3-contrib and the extra `envs`.

python examples/train_ppo.py --minutes 10
"""

import argparse
import json
import time

import gymnasium
import numpy as np
import torch
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.evaluation import evaluate_policy
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.env_util import make_vec_env

import paperpitch.envs.gymnasium  # noqa: F401 (registers the environments)


class Deadline(BaseCallback):
    def __init__(self, seconds):
        super().__init__()
        self.end = time.monotonic() + seconds

    def _on_step(self):
        return time.monotonic() < self.end


def pitches(count, opponent, seed):
    """The learner's seat is drawn for each game."""
    return make_vec_env(
        lambda: gymnasium.make("paperpitch/bounce-v0", opponent=opponent), count, seed
    )


def wilson_interval(wins, games, z=1.96):
    centre, spread = wins + z * z / 2, z * np.sqrt(wins * (1 - wins / games) + z * z / 4)
    return [round((centre + side * spread) / (games + z * z), 4) for side in (-1, 1)]


parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
parser.add_argument("--minutes", type=float, default=10, help="of training, by the wall clock")
parser.add_argument("--steps", type=int, default=10**9, help="stop sooner, after so many")
parser.add_argument("--games", type=int, default=2000, help="played to measure the result")
parser.add_argument("--seed", type=int, default=0)
parser.add_argument("--save", metavar="FILE", help="where to keep the model")
given = parser.parse_args()

torch.set_num_threads(1)
model = MaskablePPO(
    "MlpPolicy",
    pitches(32, "random", given.seed),
    n_steps=64,
    batch_size=512,
    n_epochs=3,
    ent_coef=0.01,
    policy_kwargs={"net_arch": [128, 64], "activation_fn": torch.nn.ReLU},
    seed=given.seed,
)
began, cpu_began = time.monotonic(), time.process_time()
model.learn(given.steps, Deadline(60 * given.minutes))
report = {
    "steps": model.num_timesteps,
    "seconds": round(time.monotonic() - began, 1),
    "cpu_seconds": round(time.process_time() - cpu_began, 1),
}
if given.save:
    model.save(given.save)

unseen = pitches(min(32, given.games), "random", given.seed + 1000)
rewards, _ = evaluate_policy(model, unseen, given.games, return_episode_rewards=True)
wins, games = sum(bool(reward > 0) for reward in rewards), len(rewards)
report |= {"games": games, "wins": wins, "interval": wilson_interval(wins, games)}
print(f"It won {wins / games:.1%} of {games} games against the random bot.")
print(json.dumps(report))
