"""What another service keeps about a player."""

from collections.abc import Callable
from typing import NamedTuple

from sqlalchemy import Connection


class Belongings(NamedTuple):
    """Each function is given a connection and the player's id, in a thread."""

    title: str
    """Its key in the export."""
    export: Callable[[Connection, str], object]
    """Gives something ready for JSON."""
    erase: Callable[[Connection, str], None]
    """Runs in the transaction that deletes the player."""
