"""Reading an uploaded file of games into what the review queue stores."""

from typing import NamedTuple

from paperpitch import records
from paperpitch.analysis.tree import MOST_MOVES, size
from paperpitch.collection.facts import same_name
from paperpitch.i18n.message import Message, quoted
from paperpitch.records import BadRecord, Record
from paperpitch.records.reader import UNWANTED, Skipped, Wanted, entries_in
from paperpitch.rules.contract import SEATS, View

MOST_GAMES = 1000
MOST_BYTES = 32 * 2**20
"""Of an upload once it is unpacked."""
_NAME_LENGTH = 40


class Imported(NamedTuple):
    number: int
    """Its place in the file, from 1."""
    game: str
    text: str
    moves: int
    summary: View


class Upload(NamedTuple):
    games: list[Imported]
    faults: list[Message]
    skipped: list[Message]
    others: int = 0
    """How many games were left out, as the player had no part in them."""


def read_upload(content: bytes, name: str = "") -> Upload:
    """A bad game costs no good one. Raises `BadRecord` if there is no good one, or too many.

    If any game has a player called `name`, only such games are kept.
    """
    if name.strip():
        own = _read(content, lambda names: any(same_name(each, name) for each in names))
        if own.games:
            return own
        if own.others > MOST_GAMES:
            cause = Message("nobody in these games is called {name}", name=quoted(name))
            raise BadRecord(own.faults[0] if own.faults else cause)
    upload = _read(content, None)
    if not upload.games:
        raise BadRecord(upload.faults[0])
    return upload


def _read(content: bytes, wanted: Wanted | None) -> Upload:
    upload, number, others = Upload([], [], []), 0, 0
    for item in entries_in(content, MOST_BYTES, wanted):
        if item is UNWANTED:
            number, others = number + 1, others + 1
            continue
        if isinstance(item, Skipped):
            upload.skipped.append(item.message)
            continue
        number += 1
        if number - others > MOST_GAMES:
            raise BadRecord(
                Message("there are too many games; the limit is {most}", most=MOST_GAMES)
            )
        if isinstance(item, BadRecord):
            upload.faults.append(item.message)
        elif size(item.moves, item.notes) > MOST_MOVES:
            upload.faults.append(
                Message(
                    "game {number} has too many moves; the limit is {most}",
                    number=number,
                    most=MOST_MOVES,
                )
            )
        else:
            upload.games.append(imported(number, item))
    return upload._replace(others=others)


def imported(number: int, record: Record) -> Imported:
    summary = {
        "names": [record.tags.get(f"Seat{seat}", "")[:_NAME_LENGTH] for seat in SEATS],
        "turns": record.turns,
        "outcome": record.outcome and record.outcome._asdict(),
    }
    return Imported(number, record.game, records.write(record), len(record.moves), summary)
