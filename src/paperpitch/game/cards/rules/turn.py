"""What a pair of orders does to the board."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from paperpitch.game.cards.rules.board import GOALIE, NET_ROWS, Board, Space
from paperpitch.game.cards.rules.orders import ORDERS, Order, target

Kind = Literal[
    "kick-off", "run", "pass", "goal", "save", "catch", "pick-up", "ball-war", "timeout", "place"
]


class TurnEvent(NamedTuple):
    """One thing that happened, to or by one player."""

    kind: Kind
    seat: int
    player: int
    space: Space | None
    """Where it happened, or ended."""
    start: Space | None = None
    """Where a run or a pass began."""


class Turn(NamedTuple):
    board: Board
    events: tuple[TurnEvent, ...] = ()

    @property
    def scorer(self) -> int | None:
        return next((event.seat for event in self.events if event.kind == "goal"), None)

    def then(self, event: TurnEvent, board: Board) -> "Turn":
        return Turn(board, (*self.events, event))

    def taken(self, kind: Kind, seat: int, player: int) -> "Turn":
        board = self.board.given_to(seat, player)
        return self.then(TurnEvent(kind, seat, player, board.ball), board)


def resolve(board: Board, texts: Sequence[str]) -> Turn:
    """Rule 6: both runs happen first, then the pass. `texts` are the seats' legal orders."""
    orders = {seat: ORDERS[text] for seat, text in enumerate(texts) if text in ORDERS}
    # Rule 11: only his own pass takes the ball from a goalie.
    turn = Turn(board._replace(must_pass=board.holder == GOALIE))
    for seat, order in orders.items():
        if not order.is_pass:
            turn = _run(turn, seat, order)
    for seat, order in orders.items():
        if order.is_pass:
            turn = _pass(turn, seat, order)
    return turn if turn.scorer is not None else _contest(turn)


def _run(turn: Turn, seat: int, order: Order) -> Turn:
    start, end = turn.board.teams[seat][order.player], target(turn.board, seat, order)
    event = TurnEvent("run", seat, order.player, end, start)
    return turn.then(event, turn.board.moved(seat, order.player, end))


def _pass(turn: Turn, seat: int, order: Order) -> Turn:
    """Rule 7: shots, and passes that go to a goalie."""
    end = target(turn.board, seat, order)
    board = turn.board._replace(ball=end, holder=None, must_pass=False)
    turn = turn.then(TurnEvent("pass", seat, order.player, end, turn.board.ball), board)
    if end[1] not in NET_ROWS:
        return turn
    defender = NET_ROWS.index(end[1])
    if defender == seat or order.action == "longpass":
        return turn.taken("catch", defender, GOALIE)
    if board.teams[defender][GOALIE] == end:
        return turn.taken("save", defender, GOALIE)
    return turn.then(TurnEvent("goal", seat, order.player, end), board)


def _contest(turn: Turn) -> Turn:
    """Rules 8 and 9: who has the ball at the end of the turn."""
    board = turn.board
    side, challengers = board.side, 1 - board.side
    defender = board.first_on_ball(side) if board.holder is None else board.holder
    challenger = board.first_on_ball(challengers)
    if defender is not None and challenger is not None and _starts_a_war(turn):
        turn = turn.taken("ball-war", challengers, challenger)
        timeout = TurnEvent("timeout", side, defender, board.ball)
        return turn.then(timeout, turn.board.moved(side, defender, None))
    if board.holder is None:
        for seat, player in ((side, defender), (challengers, challenger)):
            if player is not None:
                return turn.taken("pick-up", seat, player)
    return turn


def _starts_a_war(turn: Turn) -> bool:
    """Rule 9: the ball is loose, or a challenger or the holder ran onto its space this turn."""
    board = turn.board
    return board.holder is None or any(
        event.kind == "run"
        and event.space == board.ball
        and (event.seat != board.side or event.player == board.holder)
        for event in turn.events
    )
