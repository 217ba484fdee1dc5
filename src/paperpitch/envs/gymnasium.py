"""Each game against a bot. Importing this registers them with Gymnasium."""

from typing import Any

from paperpitch import registry
from paperpitch.bots.contract import Level
from paperpitch.bots.own import OwnPlayer
from paperpitch.envs.contract import Array
from paperpitch.envs.extra import from_the_extra
from paperpitch.envs.opponent import Opponent
from paperpitch.i18n.message import Message, quoted
from paperpitch.records import Record
from paperpitch.rules.contract import SEATS
from paperpitch.rules.errors import InvalidOptions

with from_the_extra():
    import gymnasium

    from paperpitch.envs.episode import METADATA, Episode, action_space, env_id, observation_space
    from paperpitch.envs.vector import BatchEnv

__all__ = ["AgainstBot", "BatchEnv"]


class AgainstBot(gymnasium.Env[Array, Any]):
    metadata = METADATA

    def __init__(
        self,
        game: str,
        *,
        opponent: Level | OwnPlayer = "random",
        seconds: float | None = None,
        nodes: int | None = None,
        seat: int | None = None,
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        if seat not in (None, *SEATS):
            raise InvalidOptions(Message("the seats are 0 and 1, not {seat}", seat=quoted(seat)))
        self._episode = Episode(game, render_mode, options)
        self.render_mode = render_mode
        self.observation_space = observation_space(self._episode.encoding)
        self.action_space = action_space(self._episode.encoding)
        self._opponent = Opponent(self._episode.state, opponent, seconds, nodes)
        self._fixed_seat, self._seat = seat, 0

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        super().reset(seed=seed)
        rng = self.np_random
        self._opponent.begin(int(rng.integers(2**63)))
        self._seat = int(rng.integers(2) if self._fixed_seat is None else self._fixed_seat)
        self._episode.reset(rng, options)
        return self._after_replies()

    def step(self, action: Any) -> tuple[Array, float, bool, bool, dict[str, Any]]:
        episode = self._episode
        episode.act({self._seat: action})
        observation, info = self._after_replies()
        return observation, episode.reward(self._seat), episode.outcome is not None, False, info

    def _after_replies(self) -> tuple[Array, dict[str, Any]]:
        episode, other = self._episode, 1 - self._seat
        while episode.to_move() == (other,):
            episode.play(self._opponent.move(episode.state, other), other)
        episode.show()
        info = {"seat": self._seat, "action_mask": self.action_masks(), **episode.info()}
        return episode.observe(self._seat), info

    def action_masks(self) -> Array:
        """The legal actions, under the name that sb3-contrib looks for."""
        return self._episode.mask(self._seat)

    def record(self) -> Record:
        return self._episode.record()

    def render(self) -> Any:
        return self._episode.render()


for _game in registry.having("encoding"):
    gymnasium.register(env_id(_game), f"{__name__}:AgainstBot", kwargs={"game": _game})
    gymnasium.register(
        env_id(_game, "-batch"), vector_entry_point=f"{__name__}:BatchEnv", kwargs={"game": _game}
    )
