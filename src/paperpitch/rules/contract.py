"""What every game is, to records, bots, tables and the browser."""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self

from paperpitch import registry
from paperpitch.i18n.message import Message, quoted
from paperpitch.rules import position_text
from paperpitch.rules.errors import BadPosition, IllegalMove
from paperpitch.rules.options import Option, Options, Preset, Value, complete

SEATS = (0, 1)
View = dict[str, Any]


class Outcome(NamedTuple):
    winner: int | None
    """A seat, or None for a draw."""
    reason: str


class Move(NamedTuple):
    """A move as logs and records keep it."""

    seat: int
    text: str
    result: str | None = None
    """What a simulated move led to; see `State.stored_result`."""


class State(ABC):
    """An immutable position. Equal states are equal, hash alike and can be pickled."""

    __slots__ = ()

    game: ClassVar[str]

    if TYPE_CHECKING:  # A game gives each of these as a field or as a property.

        @property
        def options(self) -> Options: ...

        @property
        def to_move(self) -> tuple[int, ...]:
            """The seats that may move: both while they choose in secret, none once it is over."""

        @property
        def score(self) -> tuple[int, int]: ...

        @property
        def outcome(self) -> Outcome | None: ...

        @property
        def turns(self) -> int:
            """How many turns have been begun. Set-up moves, such as a formation, are no turns."""

    def play(self, move: str, seat: int | None = None) -> Self:
        """The position after a move. `seat` may be left out when only one is to move."""
        seat = self.mover(seat)
        if not isinstance(move, str):
            raise IllegalMove(Message("a move is a string, not {move}", move=quoted(move)))
        return self._play(move, seat)

    def restore(self, move: Move) -> Self:
        """Play a move from a log or a record. A stored result is applied without simulating."""
        if move.result is None:
            return self.play(move.text, move.seat)
        return self._restore(move.text, self.mover(move.seat), move.result)

    def legal_moves(self, seat: int | None = None) -> list[str]:
        """The seat's moves; none if it is not to move."""
        if not self.to_move or (seat in SEATS and seat not in self.to_move):
            return []
        return self._legal_moves(self.mover(seat))

    def random_move(self, rng: random.Random, seat: int | None = None) -> str:
        return self._random_move(rng, self.mover(seat))

    def view(self, seat: int | None = None) -> View:
        """All that a seat may know, ready for JSON. None is a spectator."""
        if seat is not None:
            seat = checked_seat(seat)
        return {
            "to_move": list(self.to_move),
            "score": list(self.score),
            "outcome": self.outcome and self.outcome._asdict(),
            **self._view(seat),
        }

    def mover(self, seat: int | None = None) -> int:
        """The seat that makes the next move, or an error that says why `seat` cannot."""
        if not self.to_move:
            raise IllegalMove(Message("the game is over"))
        if seat is None:
            if len(self.to_move) > 1:
                raise IllegalMove(Message("both seats are to move, so name one"))
            return self.to_move[0]
        seat = checked_seat(seat)
        if seat not in self.to_move:
            raise IllegalMove(Message("it is not seat {seat}'s turn", seat=seat))
        return seat

    @property
    def key(self) -> Hashable:
        """Equal for positions that play on alike, however they were reached."""
        return self

    @property
    def opening_key(self) -> Hashable:
        """Like `key`, but blind to what a table draws by chance, so that games can be compared."""
        return self.key

    def keys_before(self, moves: Iterable[Move]) -> Iterator[Hashable]:
        """The `opening_key` of the position in which each move is chosen, before any secret one.

        The moves are those of a record, so a game may trust that they are whole turns and legal.
        """
        state, key = self, self.opening_key
        for move in moves:
            yield (key := key if state.sealed else state.opening_key)
            state = state.restore(move)

    def to_text(self) -> str:
        """One line that `paperpitch.from_text` reads. A pending secret move is left out."""
        return position_text.joined(self.game, self.options, self._fields())

    @property
    def mid_turn(self) -> bool:
        """The mover has begun a turn and must go on. A turn's moves, joined, are one legal move."""
        return False

    @property
    def secret(self) -> bool:
        """A move made now stays hidden until both seats have made theirs."""
        return False

    @property
    def sealed(self) -> tuple[int, ...]:
        """The seats whose secret move is in and not yet revealed."""
        return tuple(seat for seat in SEATS if seat not in self.to_move) if self.secret else ()

    def seen_by(self, seat: int) -> Self:
        """The position as it was before the other seat made its pending secret move, if any."""
        return self

    @property
    def stored_result(self) -> str | None:
        """What the last move led to, if that took a simulation.

        It is one word of letters, digits and `.,:;+-_/`, and `restore` accepts it in every later
        version, whatever becomes of the simulation.
        """
        return None

    @property
    def watch_seconds(self) -> float:
        """How long the last move takes to watch, which no clock should be charged for."""
        return 0.0

    def animation(self, move: Move) -> View | None:
        """What a browser needs, beyond the next view, to show `move` played from here."""
        return None

    def _repr_svg_(self) -> str:
        return registry.drawing(self.game).svg(self.view())

    @abstractmethod
    def __str__(self) -> str:
        """The position as text, with no pending secret in it."""

    @abstractmethod
    def _play(self, move: str, seat: int) -> Self: ...

    @abstractmethod
    def _legal_moves(self, seat: int) -> list[str]: ...

    @abstractmethod
    def _view(self, seat: int | None) -> View:
        """Built from a list of what may be seen, never by removing what may not."""

    def _fields(self) -> list[str]:
        """The game's part of `to_text`, which `Game.from_fields` reads."""
        raise has_no_text(self.game)

    def _random_move(self, rng: random.Random, seat: int) -> str:
        return rng.choice(self._legal_moves(seat))

    def _restore(self, move: str, seat: int, result: str) -> Self:
        raise IllegalMove(Message("this move has no stored result"))


def has_no_text(game: str) -> BadPosition:
    return BadPosition(Message("{game} has no text for its positions", game=game))


def checked_seat(seat: int) -> int:
    """As a plain `int`, since one of NumPy's would overflow in sums and is not JSON."""
    if seat not in SEATS:
        raise IllegalMove(Message("the seats are 0 and 1, not {seat}", seat=quoted(seat)))
    return int(seat)


def check_state(state: object) -> None:
    if not isinstance(state, State):
        raise TypeError(
            f"expected a State, such as new(game) or a record's final, not {type(state).__name__}"
        )


class Mirror(NamedTuple):
    """Exchanges east and west, for a game whose rules and start are the same both ways."""

    state: Callable[[Any], State]
    move: Callable[[str], str]


@dataclass(frozen=True, kw_only=True)
class Game:
    """All that a game declares about itself."""

    name: str
    title: Message
    summary: Message
    sides: tuple[Message, Message]
    """What each seat is called."""
    options: tuple[Option, ...]
    start: Callable[[Options], State]
    """Raises `InvalidOptions` for values that are each in range but do not fit together."""
    reasons: Mapping[str, Message]
    """Each way that the rules end a game, worded to follow "Blue wins:" or "A draw:"."""
    from_fields: Callable[[Options, Sequence[str]], State] | None = None
    """Reads the game's part of a position's text. Raises `BadPosition` with the cause."""
    mirror: Mirror | None = None
    presets: tuple[Preset, ...] = ()
    staked_options: Mapping[str, Value] = field(default_factory=dict)
    """The values that a stake fixes."""
    rated_minimums: Mapping[str, int] = field(default_factory=dict)
    """The least value of each option in a rated game. Below it, the toss all but decides."""
    discrete: bool = True
    """`legal_moves` can list the moves."""
    one_view: bool = False
    """Both seats and the spectators always get the same `view`, so a table builds it once."""
    simulated: bool = False
    """`play` and `animation` run compiled code, so a server calls them in a worker process.
    Nothing else in the state does."""

    def new(self, options: Mapping[str, object]) -> State:
        return self.start(complete(self.options, options))
