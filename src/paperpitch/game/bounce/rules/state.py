"""The rules of Paper Soccer."""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Self

from paperpitch.game.bounce.rules.pitch import Pitch, pitch_of
from paperpitch.game.bounce.rules.text import as_text
from paperpitch.game.bounce.rules.trail import trail
from paperpitch.i18n.message import Message, quoted
from paperpitch.rules import pencil, position_text
from paperpitch.rules.compass import DIGITS, STEPS
from paperpitch.rules.contract import Move, Outcome, State, View
from paperpitch.rules.errors import IllegalMove
from paperpitch.rules.options import Options


@dataclass(frozen=True, slots=True, repr=False)
class BounceState(State):
    game = "bounce"

    options: Options
    ball: int
    """The dot that the ball is on."""
    drawn: int
    """The drawn segments, a bit each."""
    path: str
    """Every step so far, with a space after each finished turn but the game's last."""
    turns: int
    to_move: tuple[int, ...]
    outcome: Outcome | None
    given: int = 0
    """How many of the path's steps were set up, and not played."""

    @classmethod
    def start(cls, options: Options) -> Self:
        centre = pitch_of(options["width"], options["height"]).centre
        return cls(options, centre, 0, "", 0, (0,), None)

    @property
    def pitch(self) -> Pitch:
        size: Any = self.options.as_dict()
        return pitch_of(size["width"], size["height"])

    @property
    def score(self) -> tuple[int, int]:
        if self.outcome is None or self.outcome.reason == "blocked":
            return (0, 0)
        return (1, 0) if self.outcome.winner == 0 else (0, 1)

    @property
    def mid_turn(self) -> bool:
        return self.outcome is None and self.path[-1:].isdigit()

    @property
    def acting_seat(self) -> int:
        """The seat to move, or once the game is over, the one that moved last."""
        return self.path.count(" ") % 2

    @property
    def key(self) -> Hashable:
        # The drawn segments settle where the ball is, and whether the game is over.
        pitch = self.pitch
        return self.game, pitch.width, pitch.height, self.drawn, self.acting_seat

    def keys_before(self, moves: Iterable[Move]) -> Iterator[Hashable]:
        """Indexing a collection spends most of its time here, so no state is made."""
        pitch, ball, drawn = self.pitch, self.ball, self.drawn
        for seat, digits, _ in moves:
            yield self.game, pitch.width, pitch.height, drawn, seat
            for digit in digits:
                ball, segment = pitch.exits[ball][digit]
                drawn |= segment

    def _fields(self) -> list[str]:
        centre = self.pitch.points[self.pitch.centre]
        steps = trail(pencil.spans_along(centre, self.path.replace(" ", "")), centre)
        return [steps or position_text.NOTHING, str(self.acting_seat)]

    def _play(self, move: str, seat: int) -> Self:
        if not move or move.strip(DIGITS):
            raise IllegalMove(
                Message("a move is one or more digits from 0 to 7, not {move}", move=quoted(move))
            )
        pitch, ball, drawn = self.pitch, self.ball, self.drawn
        goes_on, outcome = True, None
        for index, digit in enumerate(move):
            way = pitch.exits[ball].get(digit)
            if not goes_on or way is None or drawn & way.segment:
                raise IllegalMove(_refusal(pitch, ball, move, index, goes_on))
            ball = way.dot
            goes_on, outcome = _landing(pitch, drawn, ball, way.segment, seat)
            drawn |= way.segment
        turns = self.turns + (not self.mid_turn)
        if outcome or goes_on:
            path, to_move = self.path + move, () if outcome else (seat,)
        else:
            path, to_move = f"{self.path}{move} ", (1 - seat,)
        return type(self)(self.options, ball, drawn, path, turns, to_move, outcome, self.given)

    def _legal_moves(self, seat: int) -> list[str]:
        exits = self.pitch.exits[self.ball]
        return [digit for digit, way in exits.items() if not self.drawn & way.segment]

    def _view(self, seat: int | None) -> View:
        pitch, drawn = self.pitch, self.drawn
        legal = bouncing = losing = ""
        for mover in self.to_move:
            for digit, (dot, segment) in pitch.exits[self.ball].items():
                if not drawn & segment:
                    legal += digit
                    goes_on, outcome = _landing(pitch, drawn, dot, segment, mover)
                    if goes_on:
                        bouncing += digit
                    elif outcome and outcome.winner != mover:
                        losing += digit
        return {
            "width": pitch.width,
            "height": pitch.height,
            "path": self.path,
            "given": self.given,
            "ball": list(pitch.points[self.ball]),
            "legal": legal,
            "bouncing": bouncing,
            "losing": losing,
        }

    def __str__(self) -> str:
        return as_text(self.pitch, self.drawn, self.ball)

    def __repr__(self) -> str:
        return f"<Paper Soccer {self.pitch.width}×{self.pitch.height}: {self.path.strip()!r}>"


def bounces(pitch: Pitch, drawn: int, dot: int) -> bool:
    """Rule 3: a step bounces on the border, or on a dot that a segment already touches."""
    return pitch.border[dot] or bool(drawn & pitch.around[dot])


def _landing(
    pitch: Pitch, drawn: int, dot: int, segment: int, mover: int
) -> tuple[bool, Outcome | None]:
    """Whether the mover goes on after drawing `segment` to `dot`, and any ending of the game.

    Rules 5 and 6: the ball in a net, or on a dot with no way out, ends the game.
    """
    defender, around = pitch.defender[dot], pitch.around[dot]
    if defender is not None:
        return False, Outcome(1 - defender, "own-goal" if defender == mover else "goal")
    if drawn & around | segment == around:
        return False, Outcome(1 - mover, "blocked")
    return bounces(pitch, drawn, dot), None


def _refusal(pitch: Pitch, ball: int, move: str, index: int, goes_on: bool) -> Message:
    digit = move[index]
    (x, y), (dx, dy) = pitch.points[ball], STEPS[int(digit)]
    if not goes_on:
        cause = Message("the turn has already ended")
    elif digit in pitch.exits[ball]:
        cause = Message("that segment is already drawn")
    elif (x + dx, y + dy) in pitch.dots and digit in "0246":
        cause = Message("that segment runs along the border")
    else:
        cause = Message("that step leaves the pitch")
    if len(move) == 1:
        return cause
    return Message(
        "step {number} of {move}: {cause}", number=index + 1, move=quoted(move), cause=cause
    )
