"""What the coach keeps about a player, for their export and their deletion."""

import json

from sqlalchemy import Connection, delete, select

from paperpitch.services.players.belongings import Belongings
from paperpitch.store.puzzles import own_puzzles, puzzle_results
from paperpitch.store.reviews import remove_uploads, reviews, uploads
from paperpitch.store.studies import studies


def _export(connection: Connection, player: str) -> object:
    saved = select(*studies.c["id", "title", "record"]).where(studies.c.player == player)
    theirs = select(uploads.c.id).where(uploads.c.player == player)
    uploaded = select(reviews.c.record).where(reviews.c.upload.in_(theirs))
    own = select(own_puzzles.c.line).where(own_puzzles.c.player == player)
    results = select(*puzzle_results.c["puzzle", "clean", "tried_at", "solved_at"])
    return {
        "analyses": [
            {"id": row.id, "title": row.title, "record": row.record.decode()}
            for row in connection.execute(saved)
        ],
        "uploaded_games": [
            record.decode()
            for record in connection.scalars(uploaded.order_by(*reviews.c["asked_at", "number"]))
        ],
        "own_puzzles": [json.loads(line) for line in connection.scalars(own)],
        "puzzle_results": [
            row._asdict()
            for row in connection.execute(results.where(puzzle_results.c.player == player))
        ],
    }


def _erase(connection: Connection, player: str) -> None:
    remove_uploads(connection, player)
    for table in (studies, own_puzzles, puzzle_results):
        connection.execute(delete(table).where(table.c.player == player))


BELONGINGS = Belongings("coaching", _export, _erase)
