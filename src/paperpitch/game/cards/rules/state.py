"""The course of a game of Card Soccer: the toss, secret orders, placing, goals and the end."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import Literal, Self

from paperpitch.game.cards.rules import orders
from paperpitch.game.cards.rules.board import CENTRE, RETURN_ROWS, Board
from paperpitch.game.cards.rules.orders import MOST_TIES, ORDERS, PLACES, SIGNS, STAY
from paperpitch.game.cards.rules.text import as_text
from paperpitch.game.cards.rules.turn import TurnEvent, resolve
from paperpitch.game.cards.rules.view import board_view, choices_view, event_view
from paperpitch.i18n.message import Message, quoted
from paperpitch.rules import position_text
from paperpitch.rules.contract import SEATS, Move, Outcome, State, View
from paperpitch.rules.errors import IllegalMove
from paperpitch.rules.options import Options

Phase = Literal["toss", "orders", "place", "over"]

# Seconds that the board takes to count "1, 2, 3" and flip the cards, and to show what follows.
_FLIP_SECONDS = 2.0
_EVENT_SECONDS = {"run": 0.25, "ball-war": 0.9, "save": 0.7, "goal": 1.4}
_OTHER_EVENT_SECONDS = 0.45


@dataclass(frozen=True, slots=True, repr=False)
class CardsState(State):
    game = "cards"

    options: Options
    board: Board
    score: tuple[int, int] = (0, 0)
    outcome: Outcome | None = None
    resolved: int = 0
    """How many turns have been played out."""
    ties: int = 0
    placing: int | None = None
    """The seat that must now put a player back on the board."""
    pending: Move | None = None
    """The secret move that is in."""
    revealed: tuple[str, ...] = ()
    """The last pair of secret moves, by seat."""
    events: tuple[TurnEvent, ...] = ()
    """What that pair led to, or the placing since."""

    @classmethod
    def start(cls, options: Options) -> Self:
        return cls(options, Board())

    @property
    def phase(self) -> Phase:
        if self.outcome:
            return "over"
        if self.board.ball is None:
            return "toss"
        return "orders" if self.placing is None else "place"

    @property
    def to_move(self) -> tuple[int, ...]:
        if self.outcome:
            return ()
        if self.placing is not None:
            return (self.placing,)
        return (1 - self.pending.seat,) if self.pending else SEATS

    @property
    def turns(self) -> int:
        return self.resolved + (self.pending is not None and self.phase == "orders")

    @property
    def secret(self) -> bool:
        return self.phase in ("toss", "orders")

    @property
    def watch_seconds(self) -> float:
        if self.pending or not self.revealed:
            return 0.0
        kinds = [event.kind for event in self.events]
        flip = 0.0 if "place" in kinds else _FLIP_SECONDS
        return flip + sum(_EVENT_SECONDS.get(kind, _OTHER_EVENT_SECONDS) for kind in kinds)

    def seen_by(self, seat: int) -> Self:
        return replace(self, pending=None) if self.pending and self.pending.seat != seat else self

    @property
    def key(self) -> Hashable:
        ties = self.ties if self.phase == "toss" else 0
        course = self.score, self.outcome, self.resolved, ties, self.placing, self.pending
        return self.game, self.options, self.board, *course

    def _fields(self) -> list[str]:
        board, listed = self.board, position_text.listed
        teams = [listed("{}{}".format(*at) if at else "out" for at in team) for team in board.teams]
        ball: list[object] = []
        if board.holder is not None:
            ball = [board.side, "held", board.holder, *["must-pass"] * board.must_pass]
        elif board.ball:
            ball = [board.side, "loose", "{}{}".format(*board.ball)]
        numbered = {"toss": f"toss{self.ties}", "place": f"place{self.placing}"}
        phase = numbered.get(self.phase, self.phase)
        return [*teams, listed(ball), listed(self.score), str(self.resolved), phase]

    def _legal_moves(self, seat: int) -> list[str]:
        if self.phase == "orders":
            return orders.legal_orders(self.board, seat)
        return list(SIGNS if self.phase == "toss" else PLACES)

    def _play(self, move: str, seat: int) -> Self:
        if cause := self._refusal(move, seat):
            raise IllegalMove(cause)
        if self.phase == "place":
            return self._place(seat, PLACES.index(move))
        if self.pending is None:
            return replace(self, pending=Move(seat, move))
        pair = (self.pending.text, move) if seat else (move, self.pending.text)
        flipped = replace(self, pending=None, revealed=pair, events=())
        return flipped._toss() if self.phase == "toss" else flipped._turn()

    def _refusal(self, move: str, seat: int) -> Message | None:
        if self.phase == "toss" and move not in SIGNS:
            return Message("choose rock, paper or scissors, not {move}", move=quoted(move))
        if self.phase == "place" and move not in PLACES:
            return Message(
                "put the player back with place:0 to place:5, not {move}", move=quoted(move)
            )
        if self.phase != "orders":
            return None
        if move != STAY and move not in ORDERS:
            return Message(
                "an order is stay, or run, longrun, pass or longpass with a direction and a player"
                " from 0 to 4, as in run:up:1, not {move}",
                move=quoted(move),
            )
        return orders.refusal(self.board, seat, move)

    def _toss(self) -> Self:
        """Rule 2: the winner's centre gets the ball, and after five ties seat 0's does."""
        lead = (SIGNS.index(self.revealed[0]) - SIGNS.index(self.revealed[1])) % len(SIGNS)
        tossed = replace(self, ties=self.ties + (lead == 0))
        if lead == 0 and tossed.ties < MOST_TIES:
            return tossed
        return tossed._kick_off(1 if lead == 2 else 0)

    def _kick_off(self, seat: int) -> Self:
        board = Board.kick_off(seat)
        return replace(
            self,
            board=board,
            events=(*self.events, TurnEvent("kick-off", seat, CENTRE, board.ball)),
        )

    def _turn(self) -> Self:
        turn = resolve(self.board, self.revealed)
        score = (self.score[0] + (turn.scorer == 0), self.score[1] + (turn.scorer == 1))
        after = replace(
            self, board=turn.board, events=turn.events, score=score, resolved=self.resolved + 1
        )
        if outcome := after.ending():
            return replace(after, outcome=outcome)
        if turn.scorer is not None:
            return after._kick_off(1 - turn.scorer)
        # Rule 10: whoever sat this turn out comes back now.
        due = (seat for seat in SEATS if self.board.on_timeout(seat) is not None)
        return replace(after, placing=next(due, None))

    def ending(self) -> Outcome | None:
        """Rule 12: the first to `goals` wins, and at the turn limit the score decides."""
        leader = None if self.score[0] == self.score[1] else self.score.index(max(self.score))
        if max(self.score) == self.options["goals"]:
            return Outcome(leader, "goal")
        if self.resolved == self.options["turn_limit"]:
            return Outcome(leader, "turn-limit")
        return None

    def _place(self, seat: int, column: int) -> Self:
        player, space = self.board.teams[seat].index(None), (column, RETURN_ROWS[seat])
        board = self.board.moved(seat, player, space)
        return replace(
            self, board=board, placing=None, events=(TurnEvent("place", seat, player, space),)
        )

    def _view(self, seat: int | None) -> View:
        own = self.pending.text if self.pending and self.pending.seat == seat else None
        moves = [] if seat is None else self.legal_moves(seat)
        return {
            "phase": self.phase,
            "goals": self.options["goals"],
            "turn_limit": self.options["turn_limit"],
            "resolved": self.resolved,
            "ties": self.ties,
            **board_view(self.board),
            "revealed": list(self.revealed),
            "events": [event_view(event) for event in self.events],
            "sealed": list(self.sealed),
            "pending": own,
            **choices_view(self.board, seat or 0, moves),
        }

    def __str__(self) -> str:
        return as_text(self.board)

    def __repr__(self) -> str:
        black, white = self.score
        return f"<Card Soccer {black}-{white} after {self.resolved} turns: {self.phase}>"
