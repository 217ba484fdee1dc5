"""Many games that step together, through the compiled rules."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from paperpitch.envs.contract import GOING_ON, Array, Encoding, encoding
from paperpitch.i18n.message import Message, quoted
from paperpitch.rules.errors import IllegalMove, InvalidOptions

MOST_GAMES = 2**20

_REWARDS = np.array([[1, -1], [-1, 1], [0, 0], [0, 0]], np.float32)
"""By a step's result, and by seat."""


class Step(NamedTuple):
    """New arrays, with a row for each game. Where both act at once, the first three have a second
    axis for the seat."""

    observations: Array
    masks: NDArray[np.bool_]
    seats: NDArray[np.int8]
    """The seat that acts next, and to whose side the observation and the mask are turned."""
    rewards: NDArray[np.float32]
    """By seat."""
    done: NDArray[np.bool_]
    """The game ended, and its observation is already the first of the next one."""


class Batch:
    """Games of one kind that step together, and start again as they end."""

    size: int
    encoding: Encoding

    def __init__(self, game: str, size: int, /, *, seed: int | None = None, **options: object):
        self.encoding = encoding(game, **options)
        if not (isinstance(size, int | np.integer) and 1 <= size <= MOST_GAMES):
            raise InvalidOptions(
                Message(
                    "a batch holds 1 to {most} games, not {size}",
                    most=MOST_GAMES,
                    size=quoted(size),
                )
            )
        self.size = int(size)
        self._actors = (self.size, 2) if self.encoding.together else (self.size,)
        self._seed(seed)
        self.reset()

    def _seed(self, seed: int | None) -> None:
        # Apart, so that drawing actions does not change the games.
        self._rng, self._dice = np.random.default_rng(seed).spawn(2)

    def reset(self, seed: int | None = None) -> Step:
        """Start every game again."""
        if seed is not None:
            self._seed(seed)
        self._games = self.encoding.new_games(self.size, self._rng)
        return self._shown(np.full(self.size, GOING_ON, np.int8))

    def step(self, actions: ArrayLike) -> Step:
        """Play an action in every game. If one is illegal, none is played."""
        results = np.empty(self.size, np.int8)
        self.encoding.advance(self._games, self._checked(np.asarray(actions)), results, self._rng)
        return self._shown(results)

    def random_actions(self) -> Array:
        """A legal action for every game, each as likely as another."""
        if self.encoding.action_shape:
            shape = self._actors + self.encoding.action_shape
            return self._dice.uniform(-1, 1, shape).astype(np.float32)
        chosen: Array = (self._dice.random(self._masks.shape, np.float32) + self._masks).argmax(-1)
        return chosen

    def _shown(self, results: Array) -> Step:
        like = self.encoding.low
        observations = np.empty(self._actors + like.shape, like.dtype)
        seats = np.empty(self._actors, np.int8)
        self._masks = np.zeros((*self._actors, self.encoding.actions), np.bool_)
        self.encoding.show(self._games, observations, self._masks, seats)
        rewards = _REWARDS.take(results, axis=0)
        # The kernels trust what the masks allow, so the caller gets a copy.
        return Step(observations, self._masks.copy(), seats, rewards, results != GOING_ON)

    def _checked(self, actions: Array) -> Array:
        shape, count = self._actors + self.encoding.action_shape, self.encoding.actions
        if actions.shape != shape or actions.dtype.kind not in ("iu" if count else "iuf"):
            raise IllegalMove(
                Message(
                    "the actions must be {wanted} of shape {shape}, not {kind} of shape {given}",
                    wanted="integers" if count else "numbers",
                    shape=str(shape),
                    kind=actions.dtype.name,
                    given=str(actions.shape),
                )
            )
        if count:
            ready = actions.astype(np.int64, order="C")
            flat = ready.ravel()
            cells = np.arange(0, self._masks.size, count) + flat
            legal = (flat >= 0) & (flat < count) & self._masks.take(cells, mode="clip")
        else:
            ready, legal = actions.clip(-1, 1).astype(np.float32, order="C"), np.isfinite(actions)
        if not legal.all():
            game = int(legal.reshape(self.size, -1).all(axis=1).argmin())
            action = quoted(actions[game].tolist())
            raise IllegalMove(Message("game {game}: {action} is illegal", game=game, action=action))
        return ready
