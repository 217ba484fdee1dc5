"""The parts of a Card Soccer view."""

from paperpitch.game.cards.rules.board import RETURN_ROWS, Board, Space
from paperpitch.game.cards.rules.orders import ORDERS, PLACES, STAY, refusal, target
from paperpitch.game.cards.rules.turn import TurnEvent
from paperpitch.rules.contract import View


def board_view(board: Board) -> View:
    return {
        "players": [[_listed(space) for space in team] for team in board.teams],
        "ball": _listed(board.ball),
        "side": None if board.ball is None else board.side,
        "holder": board.holder,
        "must_pass": board.must_pass,
    }


def event_view(event: TurnEvent) -> View:
    return {**event._asdict(), "space": _listed(event.space), "start": _listed(event.start)}


def choices_view(board: Board, seat: int, moves: list[str]) -> View:
    """Where each of the seat's legal moves ends, and its other orders under the reason why not."""
    legal = {move: _listed(_end(board, seat, move)) for move in moves}
    refused: dict[str, list[str]] = {}
    if any(move == STAY or move in ORDERS for move in moves):
        for order in (STAY, *ORDERS):
            if order not in legal and (reason := refusal(board, seat, order)):
                refused.setdefault(reason.id, []).append(order)
    return {"legal": legal, "refused": refused}


def _end(board: Board, seat: int, move: str) -> Space | None:
    if move in PLACES:
        return PLACES.index(move), RETURN_ROWS[seat]
    return target(board, seat, ORDERS[move]) if move in ORDERS else None


def _listed(space: Space | None) -> list[int] | None:
    return None if space is None else list(space)
