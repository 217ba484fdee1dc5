"""The view for a browser's board. A game with no board of its own is played on its drawing."""

from paperpitch import registry
from paperpitch.rules.contract import State, View


def board_view(state: State, seat: int | None = None) -> View:
    """`state.view(seat)`, with what `static/plain-board/` needs if the game uses that.

    The moves are the seat's. In the one view that all share, they are those of the seat to move.
    """
    view = state.view(seat)
    if registry.manifest(state.game).static is None:
        game = registry.rules(state.game)
        listed = game.discrete and (seat is not None or game.one_view)
        view["plain_board"] = {
            "picture": registry.drawing(state.game).svg(view),
            "moves": state.legal_moves(seat) if listed else None,
        }
    return view
