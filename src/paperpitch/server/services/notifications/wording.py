"""What a notice says. It names a game and a player, and never a move."""

from paperpitch.i18n.message import Message
from paperpitch.server.store.notifications import Kind, Notice
from paperpitch.server.tables.table import Table

_TITLES: dict[Kind, Message] = {
    "challenge": Message("You are challenged"),
    "begun": Message("Your game has begun"),
    "turn": Message("Your turn"),
    "reminder": Message("Your time is running short"),
    "claim": Message("The other player is out of time"),
    "over": Message("Game over"),
}


def other_player(notice: Notice, table: Table) -> str:
    return table.seats[1 - table.seats.index(notice.player)] if table.seats else table.host


def title_and_body(notice: Notice, table: Table, name: str | None) -> tuple[Message, Message]:
    game = table.game.title
    body = Message("{game}, with {name}", game=game, name=name) if name else game
    return _TITLES[notice.kind], body
