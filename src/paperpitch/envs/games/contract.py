"""What every game is to the environments. All is turned so that a seat attacks north."""

import operator
from abc import ABC, abstractmethod
from typing import Any, ClassVar, TypeAlias

import numpy as np
from numpy.typing import NDArray

from paperpitch.i18n.message import Message, quoted
from paperpitch.rules.errors import IllegalMove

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

    @abstractmethod
    def observe(self, state: Position, seat: int) -> Array:
        """What the seat knows. No pending secret is in it."""

    @abstractmethod
    def move(self, state: Position, seat: int, action: Any) -> str:
        """An action as `State.play` takes it."""

    @abstractmethod
    def action(self, state: Position, seat: int, move: str) -> Any:
        """A legal move, or in Paper Soccer one of its `steps`, as an action."""

    def steps(self, turn: str) -> list[str]:
        """A whole turn as the moves that actions stand for."""
        return [turn]

    def mask(self, state: Position, seat: int) -> NDArray[np.bool_]:
        """Which discrete actions are legal."""
        mask = np.zeros(self.actions, np.bool_)
        if self.actions:
            mask[[self.action(state, seat, move) for move in state.legal_moves(seat)]] = True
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

    @abstractmethod
    def advance(
        self, games: Array, actions: Array, results: Array, rng: np.random.Generator
    ) -> None:
        """Play legal actions in place, write what each led to, and restart the games that end."""

    @abstractmethod
    def show(self, games: Array, observations: Array, masks: Array, seats: Array) -> None:
        """Fill in what the seats that are to act may know. `masks` comes all false."""
