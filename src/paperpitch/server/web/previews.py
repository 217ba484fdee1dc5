"""What a table's link says in a chat app. Such apps keep what they see, so it names nobody."""

from paperpitch.i18n.message import Message
from paperpitch.server.tables.table import REASONS, Table


def news_of(table: Table) -> Message:
    if table.outcome is None:
        waiting = table.status == "waiting"
        return Message("Come and play with me!") if waiting else Message("Come and watch the game.")
    winner, code = table.outcome
    reason = {**table.game.reasons, **REASONS}[code]
    if winner is not None:
        return Message("{side} wins: {reason}", side=table.game.sides[winner], reason=reason)
    if code in ("aborted", "declined", "time"):
        return Message("No winner: {reason}", reason=reason)
    return Message("A draw: {reason}", reason=reason)
