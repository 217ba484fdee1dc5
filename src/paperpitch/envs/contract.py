"""What every game is to the environments. All is turned so that a seat attacks north."""

import operator
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from paperpitch import registry
from paperpitch.i18n.message import Message, quoted
from paperpitch.rules import game_named, new
from paperpitch.rules.contract import State, check_state, checked_seat
from paperpitch.rules.errors import IllegalMove, InvalidOptions
from paperpitch.rules.options import Number

Array: TypeAlias = NDArray[Any]
Position: TypeAlias = Any
"""A plain state of the encoding's own game."""

DRAWN, GOING_ON = 2, 3
"""With the two seats as winners, what a step can lead to."""


class Encoding(ABC):
    """Observations and actions for one game with one set of options."""

    version: ClassVar[int] = 0
    """Part of each environment's id. Raise it with any change to rules, arrays or rewards."""
    together: ClassVar[bool] = False
    """Both seats act in every step of a batch."""
    action_shape: ClassVar[tuple[int, ...]] = ()
    """Of one continuous action; a discrete one is a number below `actions`."""

    actions: int = 0
    """How many discrete actions there are."""
    low: Array
    high: Array
    """The bounds of an observation, with its shape and type."""
    longest: int
    """No game has more steps."""

    def __init__(self, start: Position) -> None:
        self.start = start
        self._last_fitted = start.options

    def observe(self, state: State, seat: int) -> Array:
        """What the seat knows. No pending secret is in it."""
        return self._observation(self._fitted(state), checked_seat(seat))

    def mask(self, state: State, seat: int) -> NDArray[np.bool_]:
        """Which discrete actions are legal."""
        return self._mask(self._fitted(state), checked_seat(seat))

    def move(self, state: State, seat: int, action: Any) -> str:
        """An action as `State.play` takes it."""
        return self._move(self._fitted(state), checked_seat(seat), action)

    def action(self, state: State, seat: int, move: str) -> Any:
        """A legal move, which in Paper Soccer is a single step, as an action."""
        self._fitted(state).play(move, seat)
        if len(self.steps(move)) > 1:
            raise ValueError(f"an action is one step, so give the steps of {move!r} one by one")
        return self._action(state, checked_seat(seat), move)

    def steps(self, turn: str) -> list[str]:
        """A whole turn as the moves that actions stand for."""
        return [turn]

    def _fitted(self, state: State) -> State:
        """The kernels check no bounds, so a position of another size must never reach them."""
        check_state(state)
        if state.options is not self._last_fitted:
            self.check_alike(state)
            self._last_fitted = state.options
        return state

    def check_alike(self, state: State) -> None:
        if state is not self.start and (own := _kind(self.start)) != (given := _kind(state)):
            raise ValueError(f"this encoding is for {own}, not {given}")

    @abstractmethod
    def _observation(self, state: Position, seat: int) -> Array: ...

    @abstractmethod
    def _move(self, state: Position, seat: int, action: Any) -> str: ...

    @abstractmethod
    def _action(self, state: Position, seat: int, move: str) -> Any: ...

    def _mask(self, state: Position, seat: int) -> NDArray[np.bool_]:
        mask = np.zeros(self.actions, np.bool_)
        if self.actions:
            mask[[self._action(state, seat, move) for move in state.legal_moves(seat)]] = True
        return mask

    def _index(self, action: Any) -> int:
        try:
            if 0 <= (index := operator.index(action)) < self.actions:
                return index
        except TypeError:
            pass
        raise IllegalMove(
            Message(
                "an action is a whole number from 0 to {last}, not {action}",
                last=self.actions - 1,
                action=quoted(action),
            )
        )

    def mirror_observations(self, observations: ArrayLike) -> Array:
        """With left and right exchanged. Any number of leading axes will do."""
        return self._mirror_observations(ending_in(self.low.shape, "observations", observations))

    def mirror_masks(self, masks: ArrayLike) -> Array:
        """It also mirrors a policy, or anything else that has a column for each action."""
        return ending_in((self.actions,), "masks", masks)[..., self._mirror_order()]

    def mirror_actions(self, actions: ArrayLike, observations: ArrayLike | None = None) -> Array:
        """Continuous actions need their observations, which tell what kind of move each is."""
        given = np.asarray(actions)
        if given.dtype.kind not in "iu" or ((given < 0) | (given >= self.actions)).any():
            raise ValueError(f"actions are whole numbers from 0 to {self.actions - 1}")
        return np.asarray(self._mirror_order()[given])

    @abstractmethod
    def _mirror_observations(self, observations: Array) -> Array: ...

    @abstractmethod
    def _mirror_order(self) -> Array:
        """The mirror image of each discrete action."""

    def games_from(self, states: Sequence[State]) -> Array:
        """A batch's row for each state."""
        return self._games_from([self._fitted(state) for state in states])

    @abstractmethod
    def _games_from(self, states: Sequence[Position]) -> Array: ...

    @abstractmethod
    def state_of(self, game: Array) -> State:
        """The plain state of an array of one row."""

    def chance(self, size: int, rng: np.random.Generator) -> Array:
        """A row for each game, with all that starting it again may need to draw."""
        return np.empty((size, 0))

    @abstractmethod
    def advance(self, games: Array, actions: Array, results: Array) -> None:
        """Play a legal action in each game whose result is `GOING_ON`, and write what it led to.

        This, `restart` and `show` may be called for different games in several threads at once.
        """

    @abstractmethod
    def restart(self, games: Array, rows: Array, chance: Array) -> None:
        """Put the games in those rows back to their start."""

    @abstractmethod
    def show(self, games: Array, observations: Array, masks: Array, seats: Array) -> None:
        """Fill in what the seats that are to act may know. `masks` comes all false."""


def ending_in(shape: tuple[int, ...], name: str, given: ArrayLike) -> Array:
    array = np.asarray(given)
    if array.shape[-len(shape) :] != shape:
        raise ValueError(f"the shape of {name} must end in {shape}, and {array.shape} does not")
    return array


def mirror_diagonals(grids: Array, north_east: int, south_east: int) -> Array:
    """Mirrored grids, in which two channels mark a diagonal at its west end."""
    flipped = grids[..., ::-1, :]
    mirrored = flipped.copy()
    mirrored[..., [north_east, south_east]] = 0
    mirrored[..., :-1, :-1, north_east] = flipped[..., 1:, 1:, south_east]
    mirrored[..., 1:, :-1, south_east] = flipped[..., :-1, 1:, north_east]
    return mirrored


def encoding(game: str, /, **options: object) -> Encoding:
    """How the environments turn this game's positions and moves into arrays."""
    start, module = new(game, **options), registry.module(game, "encoding")
    if module is None:
        raise InvalidOptions(Message("{game} has no encoding, and so no environment", game=game))
    made: Encoding = module.ENCODING(start)
    return made


def _kind(state: State) -> str:
    """The game and the options that its players chose."""
    declared = game_named(state.game).options
    chosen = [each.name for each in declared if not (isinstance(each, Number) and each.drawn)]
    return " ".join([state.game, *(f"{name}={state.options[name]}" for name in chosen)])
