"""Each game for two agents. Importing this registers them with PettingZoo."""

from typing import Any

import numpy as np

from paperpitch import registry
from paperpitch.envs.contract import encoding
from paperpitch.envs.extra import from_the_extra
from paperpitch.i18n.message import Message
from paperpitch.records import Record
from paperpitch.rules.errors import IllegalMove, InvalidOptions

with from_the_extra():
    import pettingzoo
    from gymnasium import spaces
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper

    from paperpitch.envs.episode import METADATA, Episode, action_space, env_id, observation_space

__all__ = ["env", "parallel_env"]

AGENTS = ("player_0", "player_1")
"""By seat."""


class _TwoAgents:
    """What PettingZoo's two interfaces have in common."""

    def __init__(self, game: str, *, render_mode: str | None = None, **options: Any) -> None:
        self._episode = Episode(game, render_mode, options)
        self._rng = np.random.default_rng()
        self.render_mode = render_mode
        self.metadata = {**METADATA, "name": env_id(game), "is_parallelizable": False}
        self.possible_agents = list(AGENTS)
        self.action_spaces = {agent: action_space(self._episode.encoding) for agent in AGENTS}
        self.observation_spaces = {agent: self._new_observation_space() for agent in AGENTS}

    def _new_observation_space(self) -> spaces.Space[Any]:
        position, actions = (
            observation_space(self._episode.encoding),
            self._episode.encoding.actions,
        )
        if not actions:
            return position
        mask = spaces.Box(0, 1, (actions,), np.int8)
        return spaces.Dict({"observation": position, "action_mask": mask})

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observe(self, agent: str) -> Any:
        episode, seat = self._episode, AGENTS.index(agent)
        if not episode.encoding.actions:
            return episode.observe(seat)
        mask = episode.mask(seat).astype(np.int8)
        return {"observation": episode.observe(seat), "action_mask": mask}

    def record(self) -> Record:
        return self._episode.record()

    def render(self) -> Any:
        return self._episode.render()

    def close(self) -> None:
        """It holds nothing but memory."""

    def _restart(self, seed: int | None, options: dict[str, Any] | None) -> None:
        if seed is not None:
            self._rng = np.random.default_rng(seed)
        self._episode.reset(self._rng, options)
        self.agents = list(AGENTS)

    def _report(self) -> None:
        episode = self._episode
        self.rewards = {agent: episode.reward(seat) for seat, agent in enumerate(AGENTS)}
        self.terminations = dict.fromkeys(AGENTS, episode.outcome is not None)
        self.truncations = dict.fromkeys(AGENTS, False)
        self.infos = {agent: episode.info() for agent in AGENTS}
        episode.show()


class TurnBased(_TwoAgents, pettingzoo.AECEnv):  # type: ignore[misc]
    """Where both choose in secret, seat 0 goes first and seat 1 is not shown its choice."""

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self._restart(seed, options)
        self._report()
        self._cumulative_rewards = dict(self.rewards)
        self.agent_selection = AGENTS[self._episode.to_move()[0]]

    def step(self, action: Any) -> None:
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        seat = AGENTS.index(self.agent_selection)
        self._episode.act({seat: action})
        self._report()
        self._accumulate_rewards()
        self.agent_selection = AGENTS[min(self._episode.to_move(), default=1 - seat)]

    def action_masks(self) -> Any:
        """The selected agent's legal actions, under the name that sb3-contrib looks for."""
        return self._episode.mask(AGENTS.index(self.agent_selection))


class Parallel(_TwoAgents, pettingzoo.ParallelEnv):  # type: ignore[misc]
    """The action of an agent that has nothing to decide is ignored."""

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Any], dict[str, Any]]:
        self._restart(seed, options)
        self._report()
        return {agent: self.observe(agent) for agent in AGENTS}, self.infos

    def step(self, actions: dict[str, Any]) -> tuple[dict[str, Any], ...]:
        due = {seat: AGENTS[seat] for seat in self._episode.to_move()}
        if missing := [agent for agent in due.values() if agent not in actions]:
            raise IllegalMove(Message("{agent} has no action", agent=missing[0]))
        self._episode.act({seat: actions[agent] for seat, agent in due.items()})
        self._report()
        if self._episode.outcome:
            self.agents = []
        observations = {agent: self.observe(agent) for agent in AGENTS}
        return observations, self.rewards, self.terminations, self.truncations, self.infos


def env(game: str, **settings: Any) -> pettingzoo.AECEnv:
    """Any game, turn by turn. The settings are `render_mode` and the game's options."""
    return OrderEnforcingWrapper(TurnBased(game, **settings))


def parallel_env(game: str, **settings: Any) -> pettingzoo.ParallelEnv:
    """A game in which both seats act at once."""
    if not encoding(game).together:
        raise InvalidOptions(Message("{game} is played in turns, so use env()", game=game))
    return Parallel(game, **settings)


for _game in registry.having("encoding"):
    pettingzoo.register("aec", env_id(_game), env, kwargs={"game": _game})
    if encoding(_game).together:
        pettingzoo.register("parallel", env_id(_game), parallel_env, kwargs={"game": _game})
