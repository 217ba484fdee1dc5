"""A database that is full or frozen is reported, and holds nobody for long."""

import asyncio
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

import psutil
import pytest
from sqlalchemy import select
from sqlalchemy.exc import DBAPIError

from paperpitch.server.store.access import Database, Unavailable, advisory_lock, begin
from paperpitch.server.store.database import open_database
from paperpitch.server.store.heartbeat import outages
from tests.serving import Guest, Server, eventually, seated_pair

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it limits and stops processes")

HUNG_SECONDS = 30


@contextmanager
def frozen(backend):
    parent = psutil.Process(backend.process.pid)
    parent.suspend()
    # Until the signal has taken hold, it may still fork a child that would go on answering.
    eventually(lambda: parent.status() == psutil.STATUS_STOPPED)
    children = parent.children()
    try:
        for child in children:
            with suppress(psutil.NoSuchProcess):
                child.suspend()
        yield
    finally:
        for process in (*children, parent):
            with suppress(psutil.NoSuchProcess):
                process.resume()


def test_a_server_whose_disk_is_full_is_not_ready_until_there_is_room(tmp_path):
    with Server(tmp_path) as server:
        table, (blue, _) = seated_pair(server)
        process, size = psutil.Process(server.process.pid), psutil.RLIMIT_FSIZE
        usual = process.rlimit(size)
        assert blue.get("/readyz").status_code == 200
        process.rlimit(size, (1, usual[1]))
        assert blue.move(table, "0", 0).status_code == 503
        assert [blue.get(path).status_code for path in ("/readyz", "/healthz")] == [503, 200]
        process.rlimit(size, usual)
        assert blue.get("/readyz").status_code == 200
        # A closed terminal stops it as cleanly as Ctrl-C, unless that signal is being ignored.
        ignored = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
        server.process.send_signal(signal.SIGTERM if ignored else signal.SIGHUP)
        assert server.process.wait() == 0


def test_a_frozen_database_refuses_moves_and_holds_up_no_stop(tmp_path, postgresql):
    with Server(tmp_path, database=postgresql.new_database()) as server:
        table, (blue, _) = seated_pair(server)
        probe = Guest(server)
        blue.timeout = probe.timeout = HUNG_SECONDS
        seq = blue.look(table)["seq"]
        with ThreadPoolExecutor() as threads, frozen(postgresql):
            ready = threads.submit(probe.get, "/readyz")
            move = blue.move(table, "0", 0)
            assert (move.status_code, move.json()["error"]) == (503, "unavailable")
            assert ready.result().status_code == 503
        eventually(lambda: probe.get("/readyz").is_success)
        assert blue.look(table)["seq"] == seq
        assert blue.move(table, "1", 0).is_success
        with frozen(postgresql):
            assert probe.get("/readyz").status_code == 503
            server.process.terminate()
            assert server.process.wait(HUNG_SECONDS) == 0
    assert "The database failed: it has stopped answering" in server.output
    assert "Traceback" not in server.output


def test_a_write_that_was_given_up_is_rolled_back_and_so_are_those_behind_it(tmp_path, monkeypatch):
    from paperpitch.server.store import watchdog

    monkeypatch.setattr(watchdog, "URGENT_SECONDS", 0.5)
    database, thawed = Database(open_database(str(tmp_path / "games.db"))), threading.Event()

    def write(moment):
        def work(connection):
            connection.execute(outages.insert().values(began=0, ended=moment))
            thawed.wait()

        return database.transact(work, urgent=True)

    async def story():
        errors = await asyncio.gather(write(1), write(2), return_exceptions=True)
        thawed.set()
        assert [type(error) for error in errors] == [Unavailable, Unavailable]
        await write(3)
        assert await database.read(lambda db: db.execute(select(outages.c.ended)).all()) == [(3,)]

    asyncio.run(story())
    database.close()


def test_a_server_that_freezes_in_a_transaction_loses_its_locks_to_the_others(postgresql):
    address = postgresql.new_database()
    stuck, other = (Database(open_database(address)) for _ in range(2))

    async def take_the_lock():
        async with asyncio.timeout(15):
            return await other.transact(lambda db: advisory_lock(db, "pulse") or "taken")

    with suppress(DBAPIError), begin(stuck.engine) as connection:
        advisory_lock(connection, "pulse")
        result = asyncio.run(take_the_lock())
    for database in (stuck, other):
        database.close()
    assert result == "taken"
