"""Reviews, which are their own queue, and the uploads that asked for them."""

import json
from collections.abc import Mapping, Sequence

from sqlalchemy import (
    Column,
    Connection,
    Double,
    Index,
    Integer,
    LargeBinary,
    String,
    Table,
    Text,
    delete,
    func,
    select,
    update,
)

from paperpitch.server.store import Row
from paperpitch.server.store.access import insert
from paperpitch.server.store.schema import metadata

LEASE_SECONDS = 20
"""A process that has not renewed its claim for this long is taken to be dead."""
_MOST_TRIES = 3
"""At one part, before the review is given up: it may be what kills its worker."""
_CROWD = 3
"""With so many single games in the queue, each is sketched before any is searched in full."""
_BACKLOG = 1_000_000
"""The place of a review that nobody has asked for, and that a migration has queued."""

reviews = Table(
    "reviews",
    metadata,
    Column("id", String, primary_key=True),  # A table's review has the table's id.
    Column("game", String, nullable=False),
    # Bytes, since an uploaded comment may hold a NUL, which PostgreSQL's text cannot.
    Column("record", LargeBinary, nullable=False),
    Column("moves", Integer, nullable=False),
    Column("upload", String, index=True),
    Column("number", Integer, nullable=False),
    Column("summary", Text, nullable=False),
    Column("judged", Text, nullable=False),
    # How many of the judged moves may be shown. None may, in a review that is to be concluded anew.
    Column("done", Integer, nullable=False),
    Column("sketch", Text),  # Every move, judged hastily. It is shown until the review is done.
    # The queue. `place` is 0 for a single game, so that it goes before the games of a file, whose
    # places count up, so that files take turns. It is null once the review is out of the queue.
    Column("place", Integer),
    Column("asked_at", Double, nullable=False),
    Column("learners", Text, nullable=False),  # By seat, who gets its missed wins.
    Column("lease", String),
    Column("leased_until", Double, nullable=False),
    Column("tries", Integer, nullable=False),
    Index("ix_reviews_queue", "place", "asked_at"),
)

uploads = Table(
    "uploads",
    metadata,
    Column("id", String, primary_key=True),
    Column("player", String, nullable=False, index=True),
    Column("at", Double, nullable=False),
    Column("games", Integer, nullable=False),
    Column("faults", Text, nullable=False),
)

_QUEUED = reviews.c.place >= 0


def with_id(connection: Connection, review_id: str) -> Row | None:
    return connection.execute(select(reviews).where(reviews.c.id == review_id)).first()


def queued(connection: Connection, of_files: bool) -> int:
    among = reviews.c.place.between(1, _BACKLOG - 1) if of_files else reviews.c.place == 0
    return connection.execute(select(func.count()).where(among)).scalar_one()


def ahead_of(connection: Connection, review: Row) -> int:
    earlier = (reviews.c.place == review.place) & (reviews.c.asked_at < review.asked_at)
    query = select(func.count()).where(_QUEUED, (reviews.c.place < review.place) | earlier)
    return connection.execute(query).scalar_one()


def add(connection: Connection, rows: Sequence[Mapping[str, object]], now: float) -> None:
    fresh = {"judged": "[]", "done": 0, "asked_at": now, "leased_until": 0, "tries": 0}
    connection.execute(
        insert(connection, reviews).on_conflict_do_nothing(), [{**row, **fresh} for row in rows]
    )


def hurry(connection: Connection, review_id: str) -> None:
    """Moves a review that somebody is waiting for to the front, or back in if it was given up."""
    unfinished = (reviews.c.id == review_id) & (reviews.c.done < reviews.c.moves)
    connection.execute(update(reviews).where(unfinished, reviews.c.place.is_(None)).values(tries=0))
    connection.execute(update(reviews).where(unfinished).values(place=0))


def next_free(connection: Connection, now: float) -> str | None:
    query = select(reviews.c.id).where(_QUEUED, reviews.c.leased_until <= now)
    first: str | None = connection.scalar(
        query.order_by(reviews.c.place, reviews.c.asked_at).limit(1)
    )
    return first


def next_to_sketch(connection: Connection, now: float) -> str | None:
    if queued(connection, of_files=False) < _CROWD:
        return None
    unseen = reviews.c.place == 0, reviews.c.done == 0, reviews.c.sketch.is_(None)
    query = select(reviews.c.id).where(*unseen, reviews.c.leased_until <= now)
    first: str | None = connection.scalar(query.order_by(reviews.c.asked_at).limit(1))
    return first


def claim(connection: Connection, review_id: str, lease: str, now: float) -> Row | None:
    """None if another process came first, or the review has now been given up."""
    free = update(reviews).where(reviews.c.id == review_id, _QUEUED, reviews.c.leased_until <= now)
    connection.execute(free.where(reviews.c.tries >= _MOST_TRIES).values(place=None))
    taken = free.values(lease=lease, leased_until=now + LEASE_SECONDS, tries=reviews.c.tries + 1)
    return connection.execute(taken.returning(reviews)).first()


def renew(connection: Connection, lease: str, review_id: str, now: float) -> None:
    held = update(reviews).where(reviews.c.id == review_id, reviews.c.lease == lease)
    connection.execute(held.values(leased_until=now + LEASE_SECONDS))


def advance(connection: Connection, review: Row, judged: Sequence[object], summary: object) -> bool:
    """Stores a part and gives the lease back. False if the lease has passed to another."""
    values = {"judged": json.dumps(judged), "done": len(judged), "summary": json.dumps(summary)}
    if len(judged) == review.moves:
        values |= {"place": None, "learners": "[]", "sketch": None}
    return _release(connection, review, values)


def add_sketch(connection: Connection, review: Row, judged: Sequence[object]) -> None:
    _release(connection, review, {"sketch": json.dumps(judged)})


def _release(connection: Connection, review: Row, values: Mapping[str, object]) -> bool:
    held = update(reviews).where(reviews.c.id == review.id, reviews.c.lease == review.lease)
    freed = held.values({**values, "lease": None, "leased_until": 0, "tries": 0})
    return connection.execute(freed).rowcount == 1


def add_upload(connection: Connection, row: Mapping[str, object]) -> None:
    connection.execute(uploads.insert().values(dict(row)))


def upload_with_id(connection: Connection, upload_id: str) -> Row | None:
    return connection.execute(select(uploads).where(uploads.c.id == upload_id)).first()


def uploads_of(connection: Connection, player: str) -> Sequence[Row]:
    """The latest first."""
    query = select(*uploads.c["id", "at", "games"]).where(uploads.c.player == player)
    return connection.execute(query.order_by(uploads.c.at.desc())).all()


def of_upload(connection: Connection, upload_id: str) -> Sequence[Row]:
    """In the file's order, without their records and judged moves."""
    columns = reviews.c["id", "game", "number", "summary", "done", "moves", "place"]
    query = select(*columns).where(reviews.c.upload == upload_id).order_by(reviews.c.number)
    return connection.execute(query).all()


def uploaded_records(connection: Connection, player: str) -> Sequence[bytes]:
    theirs = select(uploads.c.id).where(uploads.c.player == player)
    query = select(reviews.c.record).where(reviews.c.upload.in_(theirs))
    return connection.scalars(query.order_by(*reviews.c["asked_at", "number"])).all()


def move(connection: Connection, guest: str, account: str) -> None:
    """Moves the guest's uploads, and the missed wins that queued reviews will find."""
    connection.execute(update(uploads).where(uploads.c.player == guest).values(player=account))
    learners = func.replace(reviews.c.learners, json.dumps(guest), json.dumps(account))
    waiting = update(reviews).where(_QUEUED, reviews.c.learners.contains(guest))
    connection.execute(waiting.values(learners=learners))


def remove_uploads(connection: Connection, player: str, only: str | None = None) -> int:
    theirs = [uploads.c.player == player, *([uploads.c.id == only] if only else [])]
    among = select(uploads.c.id).where(*theirs)
    connection.execute(delete(reviews).where(reviews.c.upload.in_(among)))
    return connection.execute(delete(uploads).where(*theirs)).rowcount
