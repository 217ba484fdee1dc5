"""The rules of Phutball.

On a turn you either put a man on an empty dot, or jump the ball. A jump goes in a straight line
over one or more men, to the first empty dot, and removes them. The men belong to nobody. Whoever
ends a turn with the ball on or beyond a goal line has scored in that goal.

Two house rules keep the game finite: a turn has at most four jumps, and a long game is a draw.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from string import ascii_lowercase
from typing import Any, Self

from paperpitch import IllegalMove, Outcome, State
from paperpitch.game import Game, Message, Number, Options

Dot = tuple[int, int]

STEPS = ((0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1))
"""By compass digit, clockwise from north."""
MOST_JUMPS = 4
MOST_TURNS = 300


@cache
def dots_by_name(width: int, height: int) -> dict[str, Dot]:
    dots = ((x, y) for x in range(width + 1) for y in range(height + 1))
    return {f"{ascii_lowercase[x]}{y}": (x, y) for x, y in dots}


@dataclass(frozen=True)
class PhutballState(State):
    game = "phutball"

    options: Options
    ball: Dot
    men: frozenset[Dot] = frozenset()
    to_move: tuple[int, ...] = (0,)
    score: tuple[int, int] = (0, 0)
    turns: int = 0
    outcome: Outcome | None = None

    @classmethod
    def start(cls, options: Options) -> Self:
        return cls(options, (int(options["width"]) // 2, int(options["height"]) // 2))

    @property
    def size(self) -> Dot:
        return int(self.options["width"]), int(self.options["height"])

    def _legal_moves(self, seat: int) -> list[str]:
        """A move is a dot such as `c4`, or `jump:` and a compass digit for each jump."""
        taken = self.men | {self.ball}
        empty = [name for name, dot in dots_by_name(*self.size).items() if dot not in taken]
        return [f"jump:{digits}" for digits, _, _ in self._jumps()] + empty

    def _play(self, move: str, seat: int) -> Self:
        dot = dots_by_name(*self.size).get(move)
        if dot and dot != self.ball and dot not in self.men:
            return self._after(seat, self.ball, self.men | {dot})
        for digits, ball, men in self._jumps():
            if move == f"jump:{digits}":
                return self._after(seat, ball, men)
        raise IllegalMove(Message("a move is an empty dot, or jumps of the ball over men"))

    def _view(self, seat: int | None) -> dict[str, Any]:
        return {
            "size": list(self.size),
            "ball": list(self.ball),
            "men": sorted(map(list, self.men)),
        }

    def __str__(self) -> str:
        width, height = self.size
        signs = {self.ball: "O"} | dict.fromkeys(self.men, "X")
        rows = [
            f"{y:2} " + " ".join(signs.get((x, y), ".") for x in range(width + 1))
            for y in range(height, -1, -1)
        ]
        return "\n".join([*rows, "   " + " ".join(ascii_lowercase[: width + 1])])

    def _jumps(self) -> Iterator[tuple[str, Dot, frozenset[Dot]]]:
        """Each series of jumps, with the ball and the men after it."""
        width, height = self.size
        series = [("", self.ball, self.men)]
        for digits, (x, y), men in series:
            for digit, (dx, dy) in enumerate(STEPS):
                ball, left = (x + dx, y + dy), men
                while ball in left:
                    ball, left = (ball[0] + dx, ball[1] + dy), left - {ball}
                if left is not men and 0 <= ball[0] <= width:
                    yield (jumped := (f"{digits}{digit}", ball, left))
                    if 0 <= ball[1] <= height and len(digits) + 1 < MOST_JUMPS:
                        series.append(jumped)

    def _after(self, seat: int, ball: Dot, men: frozenset[Dot]) -> Self:
        after = type(self)(self.options, ball, men, (1 - seat,), turns=self.turns + 1)
        if not 0 < ball[1] < self.size[1]:
            winner = int(ball[1] <= 0)
            outcome = Outcome(winner, "goal" if winner == seat else "own-goal")
            return replace(after, to_move=(), score=(1 - winner, winner), outcome=outcome)
        if after.turns == MOST_TURNS:
            return replace(after, to_move=(), outcome=Outcome(None, "turn-limit"))
        return after


GAME = Game(
    name="phutball",
    title=Message("Phutball"),
    summary=Message("Put a man on a dot, or jump the ball over men. Reach the far line to score."),
    sides=(Message("Blue"), Message("Red")),
    options=(
        Number(name="width", label=Message("Width"), default=6, low=4, high=14, even=True),
        Number(name="height", label=Message("Height"), default=8, low=4, high=18, even=True),
    ),
    start=PhutballState.start,
    reasons={
        "goal": Message("a goal"),
        "own-goal": Message("an own goal"),
        "turn-limit": Message("the turns ran out"),
    },
    one_view=True,
)
