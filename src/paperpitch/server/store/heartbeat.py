"""The server's heartbeat. One row serves every process, so a gap means that all were down."""

import time

from sqlalchemy import Column, Connection, Double, Integer, Table, delete, select, update

from paperpitch.server.store.access import advisory_lock
from paperpitch.server.store.schema import metadata
from paperpitch.server.tables.moment import Moment, Outage

# Longer than any table waits.
_KEPT_SECONDS = 90 * 24 * 3600

heartbeat = Table(
    "pulse",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("at", Double, nullable=False),
)

outages = Table(
    "outages",
    metadata,
    Column("ended", Double, primary_key=True),
    Column("began", Double, nullable=False),
)


def beat(connection: Connection, gap: float, known_until: float) -> Moment:
    """Stores a beat, and a silence of over `gap` before it. Gives only outages not yet known."""
    advisory_lock(connection, "heartbeat")
    # The wait for the database may itself have been an outage.
    now = time.time()
    last = connection.scalar(select(heartbeat.c.at))
    if last is None:
        connection.execute(heartbeat.insert().values(id=1, at=now))
        return Moment(now)
    if now > last:
        connection.execute(update(heartbeat).values(at=now))
    if now - last > gap:
        connection.execute(outages.insert().values(began=last, ended=now))
        connection.execute(delete(outages).where(outages.c.ended < now - _KEPT_SECONDS))
    later = select(outages).where(outages.c.ended > known_until).order_by(outages.c.ended)
    return Moment(now, tuple(Outage(row.began, row.ended) for row in connection.execute(later)))
