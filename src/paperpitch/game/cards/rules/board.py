"""The board of Card Soccer, and where the players and the ball are on it."""

from typing import NamedTuple, Self

COLUMNS, ROWS = 6, 10
TEAM_SIZE = 5
GOALIE, CENTRE = 0, 1
NET_ROWS = (0, ROWS - 1)
"""The row of each seat's own net."""
RETURN_ROWS = (1, ROWS - 2)
"""The row on which each seat's players come back from a timeout."""

Space = tuple[int, int]
"""(column, row)"""
Team = tuple[Space | None, ...]
"""Each player's space, or None while he is on timeout."""

_SOUTH = ((2, 0), (2, 4), (1, 2), (4, 2), (4, 3))
LINE_UP = (_SOUTH, tuple((COLUMNS - 1 - column, ROWS - 1 - row) for column, row in _SOUTH))


class Board(NamedTuple):
    teams: tuple[Team, ...] = LINE_UP
    ball: Space | None = None
    """None until the toss is decided."""
    side: int = 0
    """The seat that holds the ball, or held it last."""
    holder: int | None = None
    """That seat's player with the ball; None while it is loose."""
    must_pass: bool = False
    """The goalie holds the ball, and his side has had its one other order."""

    @classmethod
    def kick_off(cls, seat: int) -> Self:
        return cls().given_to(seat, CENTRE)

    def holds(self, seat: int, player: int) -> bool:
        return (self.side, self.holder) == (seat, player)

    def given_to(self, seat: int, player: int) -> Self:
        return self._replace(ball=self.teams[seat][player], side=seat, holder=player)

    def moved(self, seat: int, player: int, space: Space | None) -> Self:
        """With one player on another space. The holder carries the ball."""
        teams = list(self.teams)
        teams[seat] = (*teams[seat][:player], space, *teams[seat][player + 1 :])
        ball = space if self.holds(seat, player) else self.ball
        return self._replace(teams=tuple(teams), ball=ball)

    def first_on_ball(self, seat: int) -> int | None:
        """The seat's lowest-numbered player on the ball's space."""
        team = self.teams[seat]
        return team.index(self.ball) if self.ball in team else None

    def on_timeout(self, seat: int) -> int | None:
        """A side cannot lose two ball wars running, so it never has more than one player out."""
        team = self.teams[seat]
        return team.index(None) if None in team else None
