"""Many games that step together, through the compiled rules."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from paperpitch.envs.contract import GOING_ON, Array, Encoding, encoding
from paperpitch.envs.threads import in_threads, parts_of
from paperpitch.i18n.message import Message, quoted
from paperpitch.jit import compiled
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

    def __init__(
        self,
        game: str,
        size: int,
        /,
        *,
        seed: int | None = None,
        threads: int = 1,
        **options: object,
    ):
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
        self._parts = parts_of(self.size, threads)
        self._actors = (self.size, 2) if self.encoding.together else (self.size,)
        self._masks = np.empty((*self._actors, self.encoding.actions), np.bool_)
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
        return self._stepped(None)

    def step(self, actions: ArrayLike) -> Step:
        """Play an action in every game. If one is illegal, none is played."""
        return self._stepped(self._checked(np.asarray(actions)))

    def random_actions(self) -> Array:
        """A legal action for every game, each as likely as another."""
        if self.encoding.action_shape:
            shape = self._actors + self.encoding.action_shape
            return self._dice.uniform(-1, 1, shape).astype(np.float32)
        chosen: Array = (self._dice.random(self._masks.shape, np.float32) + self._masks).argmax(-1)
        return chosen

    def _stepped(self, actions: Array | None) -> Step:
        coding, like = self.encoding, self.encoding.low
        step = Step(
            np.empty(self._actors + like.shape, like.dtype),
            np.empty_like(self._masks),
            np.empty(self._actors, np.int8),
            np.empty((self.size, 2), np.float32),
            np.empty(self.size, np.bool_),
        )
        # It is drawn for all of the games at once, so that the threads change nothing.
        chance = None if actions is None else coding.chance(self.size, self._rng)

        def work(rows: slice) -> None:
            games, masks = self._games[rows], self._masks[rows]
            results = np.full(len(games), GOING_ON, np.int8)
            if actions is not None and chance is not None:
                coding.advance(games, actions[rows], results, chance[rows])
            masks[:] = False
            coding.show(games, step.observations[rows], masks, step.seats[rows])
            # The kernels trust what the masks allow, so the caller gets a copy.
            step.masks[rows] = masks
            _REWARDS.take(results, axis=0, out=step.rewards[rows], mode="clip")
            np.not_equal(results, GOING_ON, out=step.done[rows])

        in_threads(work, self._parts)
        return step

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
            first = _first_illegal(ready.ravel(), self._masks.reshape(-1, count))
        else:
            ready = actions.clip(-1, 1).astype(np.float32, order="C")
            first = next(iter(np.flatnonzero(~np.isfinite(actions)).tolist()), -1)
        if first >= 0:
            game = first * self.size // actions.size
            action = quoted(actions[game].tolist())
            raise IllegalMove(Message("game {game}: {action} is illegal", game=game, action=action))
        return ready


@compiled(_nrt=False)
def _first_illegal(actions: Array, masks: Array) -> int:
    for row in range(len(actions)):
        action = np.uint64(actions[row])
        if action >= np.uint64(masks.shape[1]) or not masks[row, action]:
            return row
    return -1
