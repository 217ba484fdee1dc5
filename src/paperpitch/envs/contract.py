"""What every game is to the environments. All is turned so that a seat attacks north."""

import operator
from abc import ABC, abstractmethod
from typing import Any, ClassVar, TypeAlias

import numpy as np
from numpy.typing import NDArray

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
            own, given = _kind(self.start), _kind(state)
            if own != given:
                raise ValueError(f"this encoding is for {own}, not {given}")
            self._last_fitted = state.options
        return state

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

    @abstractmethod
    def new_games(self, size: int, rng: np.random.Generator) -> Array:
        """A kernel's record for each of so many games at their start."""

    def chance(self, size: int, rng: np.random.Generator) -> Array:
        """A row for each game, with all that one step may need to draw."""
        return np.empty((size, 0))

    @abstractmethod
    def advance(self, games: Array, actions: Array, results: Array, chance: Array) -> None:
        """Play legal actions in place, write what each led to, and restart the games that end.

        This and `show` may be called for different games in several threads at once.
        """

    @abstractmethod
    def show(self, games: Array, observations: Array, masks: Array, seats: Array) -> None:
        """Fill in what the seats that are to act may know. `masks` comes all false."""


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
