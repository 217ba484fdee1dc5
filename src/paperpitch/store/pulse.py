"""The server's heartbeat. One row serves every process, so a gap means that all were down."""

from sqlalchemy import Column, Connection, Double, Integer, Table, delete, select, update

from paperpitch.store.access import insert
from paperpitch.store.schema import metadata
from paperpitch.tables.moment import Outage

# Longer than any table waits.
_KEPT_SECONDS = 30 * 24 * 3600

pulse = Table(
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


def beat(connection: Connection, now: float, gap: float, known_until: float) -> list[Outage]:
    """Stores a beat, and a silence of over `gap` before it. Gives the outages not yet known."""
    first = insert(connection, pulse).values(id=1, at=now)
    # Updating nothing takes the row's lock, so that two processes never store one outage twice.
    locking = first.on_conflict_do_update(index_elements=[pulse.c.id], set_={"at": pulse.c.at})
    last = connection.execute(locking.returning(pulse.c.at)).scalar_one()
    if now > last:
        connection.execute(update(pulse).values(at=now))
    if now - last > gap:
        connection.execute(outages.insert().values(began=last, ended=now))
        connection.execute(delete(outages).where(outages.c.ended < now - _KEPT_SECONDS))
    later = select(outages).where(outages.c.ended > known_until).order_by(outages.c.ended)
    return [Outage(row.began, row.ended) for row in connection.execute(later)]
