"""Many games that step together, through the compiled rules."""

import copy
from collections.abc import Iterable
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from paperpitch.bots import checked_threads
from paperpitch.envs.contract import DRAWN, GOING_ON, Array, Encoding, encoding
from paperpitch.envs.threads import in_threads, parts_of
from paperpitch.i18n.message import Message, quoted
from paperpitch.jit import compiled
from paperpitch.rules.contract import State, check_state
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
    """The game is over. Unless the step was told not to reset, the row shows the next game."""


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
        self._begin(self.encoding.games_from([self.encoding.start]), _size(size), seed, threads)
        self.reset()

    @classmethod
    def from_states(
        cls, states: Iterable[State], *, seed: int | None = None, threads: int = 1
    ) -> Self:
        """A row for each state. They must be of one game, with the same options."""
        given = list(states)
        _size(len(given))
        check_state(given[0])
        batch = cls.__new__(cls)
        batch.encoding = encoding(given[0].game, **given[0].options)
        batch._begin(batch.encoding.games_from(given), 1, seed, threads)
        for row, state in enumerate(given):
            if state.outcome:
                batch._results[row] = (
                    DRAWN if state.outcome.winner is None else state.outcome.winner
                )
        batch.observe()
        return batch

    def _begin(self, games: Array, copies: int, seed: int | None, threads: int) -> None:
        self._games, self._threads = games.repeat(copies, axis=0), checked_threads(threads)
        self.size = len(self._games)
        self._results: Array = np.full(self.size, GOING_ON, np.int8)
        self._masks = np.empty((*self._actors, self.encoding.actions), np.bool_)
        self._seed(seed)

    def _seed(self, seed: int | None) -> None:
        # Apart, so that drawing actions does not change the games.
        self._rng, self._dice = np.random.default_rng(seed).spawn(2)

    @property
    def _actors(self) -> tuple[int, ...]:
        return (self.size, 2) if self.encoding.together else (self.size,)

    def reset(self, seed: int | None = None) -> Step:
        """Put every game back to the usual start."""
        if seed is not None:
            self._seed(seed)
        rows = np.arange(self.size)
        self.encoding.restart(self._games, rows, self.encoding.chance(self.size, self._rng))
        self._results[:] = GOING_ON
        return self.observe()

    def observe(self) -> Step:
        """The games as they stand. One that is over has its final rewards."""
        return self._stepped(None, False)

    def step(self, actions: ArrayLike, *, reset: bool = True) -> Step:
        """Play an action in every game that is not over. If one is illegal, none is played.

        Without `reset`, a game that ends stays as it is, and gives no reward in later steps.
        """
        return self._stepped(self._checked(np.asarray(actions)), reset)

    def take(self, rows: ArrayLike | slice) -> Self:
        """A new batch with copies of those games, in that order. Rows may repeat."""
        chosen, fork = self._rows(rows), copy.copy(self)
        fork.size = _size(len(chosen))
        fork._games = self._games.take(chosen, axis=0)
        fork._masks, fork._results = self._masks.take(chosen, axis=0), self._results[chosen]
        fork._rng, fork._dice = self._rng.spawn(2)
        return fork

    def put(self, rows: ArrayLike | slice, games: "Batch") -> None:
        """Overwrite those rows with copies of another batch's games, one for each."""
        chosen = self._rows(rows)
        if not isinstance(games, Batch):
            raise TypeError(f"put takes a Batch, such as from_states gives, not {quoted(games)}")
        self.encoding.check_alike(games.encoding.start)
        if games.size != len(chosen):
            raise ValueError(f"{len(chosen)} rows were named, but there are {games.size} games")
        _as_bytes(self._games)[chosen] = _as_bytes(games._games)
        self._masks[chosen], self._results[chosen] = games._masks, games._results

    def state(self, row: int) -> State:
        """The game in a row, as a position with no past."""
        return self.encoding.state_of(self._games[self._rows([row])])

    def _rows(self, rows: ArrayLike | slice) -> NDArray[np.intp]:
        if isinstance(rows, slice):
            return np.arange(*rows.indices(self.size))
        given = np.asarray(rows)
        if given.dtype == np.bool_ and given.shape == (self.size,):
            return np.flatnonzero(given)
        if given.ndim != 1 or (given.size and given.dtype.kind not in "iu"):
            raise IndexError(
                "rows are a slice, a list of whole numbers, or a boolean for each game"
            )
        if given.size and not -self.size <= given.min() <= given.max() < self.size:
            outside = given.max() if given.max() >= self.size else given.min()
            raise IndexError(f"a batch of {self.size} games has no row {outside}")
        return given.astype(np.intp, copy=False)

    def random_actions(self) -> Array:
        """A legal action for every game that is not over, each as likely as another."""
        if self.encoding.action_shape:
            shape = self._actors + self.encoding.action_shape
            return self._dice.uniform(-1, 1, shape).astype(np.float32)
        chosen: Array = (self._dice.random(self._masks.shape, np.float32) + self._masks).argmax(-1)
        return chosen

    def _stepped(self, actions: Array | None, reset: bool) -> Step:
        coding, like = self.encoding, self.encoding.low
        step = Step(
            np.empty(self._actors + like.shape, like.dtype),
            np.empty_like(self._masks),
            np.empty(self._actors, np.int8),
            np.empty((self.size, 2), np.float32),
            np.empty(self.size, np.bool_),
        )
        # It is drawn for all of the games at once, so that the threads change nothing.
        chance = coding.chance(self.size, self._rng) if reset else None

        def work(rows: slice) -> None:
            games, masks, results = self._games[rows], self._masks[rows], self._results[rows]
            rewarded = results
            if actions is not None:
                were_over = results != GOING_ON
                coding.advance(games, actions[rows], results)
                rewarded = np.where(were_over, GOING_ON, results)
            _REWARDS.take(rewarded, axis=0, out=step.rewards[rows], mode="clip")
            over = np.flatnonzero(np.not_equal(results, GOING_ON, out=step.done[rows]))
            if chance is not None:
                coding.restart(games, over, chance[rows])
                results[over] = GOING_ON
            masks[:] = False
            coding.show(games, step.observations[rows], masks, step.seats[rows])
            if chance is None:
                masks[over] = False
            # The kernels trust what the masks allow, so the caller gets a copy.
            step.masks[rows] = masks

        in_threads(work, parts_of(self.size, self._threads))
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
            masks = self._masks.reshape(self.size, -1, count)
            first = _first_illegal(ready.reshape(self.size, -1), masks, self._results)
        else:
            ready = actions.clip(-1, 1).astype(np.float32, order="C")
            unplayable = ~np.isfinite(actions).all(axis=-1) & (self._results == GOING_ON)
            first = next(iter(np.flatnonzero(unplayable).tolist()), -1)
        if first >= 0:
            action = quoted(actions[first].tolist())
            raise IllegalMove(
                Message("game {game}: {action} is illegal", game=first, action=action)
            )
        return ready


def _size(size: int) -> int:
    if not (isinstance(size, int | np.integer) and 1 <= size <= MOST_GAMES):
        raise InvalidOptions(
            Message(
                "a batch holds 1 to {most} games, not {size}", most=MOST_GAMES, size=quoted(size)
            )
        )
    return int(size)


def _as_bytes(games: Array) -> Array:
    """NumPy copies records field by field, and plain bytes many times as fast."""
    return games.view(np.uint8).reshape(len(games), -1)


@compiled(_nrt=False)
def _first_illegal(actions: Array, masks: Array, results: Array) -> int:
    for row in range(len(actions)):
        for actor in range(actions.shape[1]):
            action = np.uint64(actions[row, actor])
            is_legal = action < np.uint64(masks.shape[2]) and masks[row, actor, action]
            if not is_legal and results[row] == GOING_ON:
                return row
    return -1
