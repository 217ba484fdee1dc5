"""A player's analyses, uploads and puzzles, for their export, their deletion and their sign-in."""

import json

from paperpitch.i18n.message import Message
from paperpitch.server.services.players.personal_data import PersonalData
from paperpitch.server.store import Connection, analyses, openings, puzzles, reviews


def _export(connection: Connection, player: str) -> object:
    return {
        "analyses": [
            {"id": row.id, "title": row.title, "record": row.record.decode()}
            for row in analyses.all_of(connection, player)
        ],
        "uploaded_games": [text.decode() for text in reviews.uploaded_records(connection, player)],
        "own_puzzles": [json.loads(row.line) for row in puzzles.own(connection, player)],
        "puzzle_results": [row._asdict() for row in puzzles.results(connection, player)],
    }


def _erase(connection: Connection, player: str) -> None:
    reviews.remove_uploads(connection, player)
    analyses.erase(connection, player)
    puzzles.erase(connection, player)
    openings.forget(connection, player)


def _move(connection: Connection, guest: str, account: str) -> None:
    for move in (analyses.move, puzzles.move, reviews.move):
        move(connection, guest, account)
    openings.forget(connection, guest)


def _summary(connection: Connection, player: str) -> list[Message]:
    saved = analyses.count(connection, player)
    uploaded = sum(row.games for row in reviews.uploads_of(connection, player))
    missed = len(puzzles.own(connection, player))
    tried = len(puzzles.results(connection, player))
    lines = [
        saved and Message("Saved analyses and shared positions: {count}", count=saved),
        uploaded and Message("Uploaded games: {count}", count=uploaded),
        missed and Message("Puzzles from your own games: {count}", count=missed),
        tried and Message("Puzzles tried: {count}", count=tried),
    ]
    return [line for line in lines if isinstance(line, Message)]


# The first is its key in the export, which players have saved.
PERSONAL_DATA = PersonalData("coaching", _export, _erase, _move, _summary)
