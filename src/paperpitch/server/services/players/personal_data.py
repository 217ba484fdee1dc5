"""What another service keeps about a player."""

from collections.abc import Callable
from typing import NamedTuple

from paperpitch.i18n.message import Message
from paperpitch.server.store import Connection


class PersonalData(NamedTuple):
    """Each function is given a connection and the player's id, in a thread."""

    title: str
    """Its key in the export."""
    export: Callable[[Connection, str], object]
    """Gives something ready for JSON."""
    erase: Callable[[Connection, str], None]
    """Runs in the transaction that deletes the player."""
    move: Callable[[Connection, str, str], None] = lambda connection, guest, account: None
    """Gives what a guest has to the account whose id comes last. It may be run twice."""
    summary: Callable[[Connection, str], list[Message]] = lambda connection, player: []
    """A line such as "Saved analyses: 3" for each kind of thing that the player has."""
    warnings: Callable[[Connection, str], list[Message]] = lambda connection, player: []
    """A sentence for each thing that erasing the player would do to other people."""
