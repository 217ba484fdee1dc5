"""What the coach keeps about a player, for their export, their deletion and their sign-in."""

import json

from sqlalchemy import Connection, delete, func, select, update

from paperpitch.i18n.message import Message
from paperpitch.server.services.players.personal_data import Belongings
from paperpitch.server.store.analyses import studies
from paperpitch.server.store.puzzles import own_puzzles, puzzle_results
from paperpitch.server.store.reviews import remove_uploads, reviews, uploads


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


def _move(connection: Connection, guest: str, account: str) -> None:
    """Where both have met a puzzle, the account's row stands."""
    for table, key in ((own_puzzles, "id"), (puzzle_results, "puzzle")):
        other = table.alias()
        met = select(other.c[key]).where(other.c.player == account)
        connection.execute(delete(table).where(table.c.player == guest, table.c[key].in_(met)))
    for table in (studies, uploads, own_puzzles, puzzle_results):
        connection.execute(update(table).where(table.c.player == guest).values(player=account))
    learners = func.replace(reviews.c.learners, json.dumps(guest), json.dumps(account))
    waiting = update(reviews).where(reviews.c.place >= 0, reviews.c.learners.contains(guest))
    connection.execute(waiting.values(learners=learners))


def _summary(connection: Connection, player: str) -> list[Message]:
    saved, uploaded, missed, tried = (
        connection.scalar(query)
        for query in (
            select(func.count()).where(studies.c.player == player),
            select(func.sum(uploads.c.games)).where(uploads.c.player == player),
            select(func.count()).where(own_puzzles.c.player == player),
            select(func.count()).where(puzzle_results.c.player == player),
        )
    )
    lines = [
        saved and Message("Saved analyses and shared positions: {count}", count=saved),
        uploaded and Message("Uploaded games: {count}", count=uploaded),
        missed and Message("Puzzles from your own games: {count}", count=missed),
        tried and Message("Puzzles tried: {count}", count=tried),
    ]
    return [line for line in lines if isinstance(line, Message)]


BELONGINGS = Belongings("coaching", _export, _erase, _move, _summary)
