"""Marks keep a stale page from changing what it has not shown.

A mark is a version tag. A page is given one with each thing that it may change, and sends it back
with the change, as HTTP does with ETag and If-Match.
"""

import hashlib

from paperpitch.i18n.message import Message
from paperpitch.server.tables.refusal import Refused
from paperpitch.server.tournaments.tournament import Board, Entrant, Tournament


def of_entrant(entrant: Entrant, *consequences: object) -> str:
    """`consequences` are whatever else the page's question has told."""
    return _mark(entrant, *consequences)


def of_board(board: Board) -> str:
    return _mark(board.result)


def of_stage(tournament: Tournament) -> str:
    return _mark(len(tournament.rounds), tournament.status)


def of_title(tournament: Tournament) -> str:
    return _mark(tournament.plan.title)


def check(seen: str | None, current: str) -> None:
    if seen not in (None, current):
        cause = Message("that has changed in the meantime, so nothing was done; look again")
        raise Refused("stale", cause)


def _mark(*facts: object) -> str:
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:8]
