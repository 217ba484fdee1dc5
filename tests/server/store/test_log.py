import asyncio
import sqlite3
import sys
import time
from contextlib import ExitStack, closing
from subprocess import PIPE, Popen

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import event

from paperpitch.i18n.message import ExplainedError, Message
from paperpitch.server.store.access import Database, Unavailable
from paperpitch.server.store.database import UnusableDatabase, open_database
from paperpitch.server.store.log import EventLog
from paperpitch.server.store.schema import metadata
from paperpitch.server.tables.events import Event, Moved, Opened
from paperpitch.server.tables.table import Table
from paperpitch.server.web.routes import routers

OPENED = Event(1, 100.0, Opened("bounce", {"width": 8, "height": 10}, "ann", ["ann", "greedy"]))


def opening(table_id):
    return Table.opened(table_id, OPENED), OPENED


def first_move(table_id, move):
    moved = Event(2, 101.0, Moved(0, move))
    return Table.opened(table_id, OPENED).after(moved), moved


def test_the_migrations_build_the_schema_and_commits_wait_for_the_disk(engine):
    routers()  # This imports every module that declares a table.
    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
        if engine.dialect.name == "sqlite":
            assert connection.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal"
            assert connection.exec_driver_sql("PRAGMA synchronous").scalar() == 2  # FULL
        else:
            assert connection.exec_driver_sql("SHOW synchronous_commit").scalar() == "on"


def test_events_come_back_as_written_and_say_when_a_table_is_due(engine):
    async def story():
        log = EventLog(Database(engine))
        await log.append(*opening("a"))
        assert await log.due(1000) == []
        await log.append(*first_move("a", "0"))
        assert await log.events("a") == [OPENED, first_move("a", "0")[1]]
        assert await log.latest(["a", "b"]) == {"a": 2}
        assert (await log.due(100.9), await log.due(101.0)) == ([], ["a"])

    asyncio.run(story())


def test_writes_share_a_commit_and_the_loser_of_a_race_fails_alone(engine):
    commits = []

    async def story():
        log = EventLog(Database(engine))
        await log.append(*opening("a"))
        await EventLog(Database(engine)).append(*first_move("a", "0"))
        event.listen(engine, "commit", commits.append)
        writes = [first_move("a", "4"), *map(opening, "bcd"), opening("b")]
        stored = await asyncio.gather(*(log.append(*write) for write in writes))
        assert stored == [False, True, True, True, False]
        assert (await log.events("a"))[-1].fact.move == "0"

    asyncio.run(story())
    assert len(commits) == 1


def test_a_write_is_told_that_it_lost_only_once_the_winner_is_on_disk(engine):
    told = []

    async def story():
        log = EventLog(Database(engine))
        for name in ("first", "second"):
            log.submit(*opening("a"), lambda stored, name=name: told.append((name, stored)))
        assert not await log.append(*opening("a"))

    asyncio.run(story())
    assert told == [("first", True), ("second", False)]


def test_a_write_that_waited_behind_a_refused_one_takes_its_place(engine):
    def refuse(_connection):
        raise ExplainedError(Message("no"))

    async def story():
        log = EventLog(Database(engine))
        await log.append(*opening("a"))
        log.hooks.append(lambda _, moved: refuse if moved.fact.move == "4" else None)
        writes = (log.append(*first_move("a", move)) for move in "40")
        refused, stored = await asyncio.gather(*writes, return_exceptions=True)
        assert (type(refused), stored) == (ExplainedError, True)
        assert (await log.events("a"))[-1].fact.move == "0"

    asyncio.run(story())


def test_a_group_leaves_the_same_rows_whether_or_not_one_of_it_loses_a_race(engine):
    async def story():
        log = EventLog(Database(engine), lease=5)
        await asyncio.gather(*(log.append(*opening(name)) for name in "ab"))
        assert await log.append(*first_move("a", "0"))
        writes = first_move("a", "4"), first_move("b", "0")
        assert await asyncio.gather(*(log.append(*write) for write in writes)) == [False, True]
        assert await log.events("a") == await log.events("b")

    asyncio.run(story())
    query = "SELECT game, status, seq, due_at, leased_until FROM tables"
    with engine.connect() as connection:
        assert connection.exec_driver_sql(query).all() == [("bounce", "playing", 2, 101, 106)] * 2


def test_the_connection_that_is_kept_for_moves_also_waits_for_the_disk(tmp_path):
    database = Database(open_database(str(tmp_path / "games.db")))
    asked = database.autocommit(lambda db: db.exec_driver_sql("PRAGMA synchronous").scalar())
    assert asyncio.run(asked) == 2  # FULL
    database.close()


def test_a_failed_commit_acknowledges_nothing_and_leaves_nothing(engine):
    def rename(old, new):
        with engine.begin() as connection:
            connection.exec_driver_sql(f"ALTER TABLE {old} RENAME TO {new}")

    async def story():
        log = EventLog(Database(engine))
        rename("tables", "gone")
        with pytest.raises(Unavailable):
            await log.append(*opening("a"))
        rename("gone", "tables")
        assert await log.events("a") == []
        assert await log.append(*opening("a"))

    asyncio.run(story())


def test_a_database_from_a_newer_version_is_refused(engine, database_url):
    with engine.begin() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(UnusableDatabase, match="newer paperpitch"):
        open_database(database_url)


def test_a_file_that_is_no_database_is_refused_and_left_alone(tmp_path):
    essay = tmp_path / "essay.txt"
    essay.write_text("What I did in the holidays. " * 20)
    with pytest.raises(UnusableDatabase, match="not a database"):
        open_database(f"sqlite:///{essay}")
    assert essay.read_text() == "What I did in the holidays. " * 20


@pytest.mark.parametrize("address", ["sqlite://", "sqlite:///:memory:", "mysql:///games"])
def test_only_an_sqlite_file_will_do(address):
    with pytest.raises(UnusableDatabase, match="must be an SQLite file"):
        open_database(address)


def test_a_rider_shares_its_events_transaction_and_may_refuse_that_event_alone(engine):
    def hook(table, _event):
        def work(connection):
            connection.exec_driver_sql(f"UPDATE tables SET game = 'x' WHERE id = '{table.id}'")
            if table.id == "b":
                raise ExplainedError(Message("no"))

        return None if table.id == "c" else work

    async def story():
        log = EventLog(Database(engine))
        log.hooks.append(hook)
        writes = (log.append(*opening(name)) for name in "abc")
        a, b, c = await asyncio.gather(*writes, return_exceptions=True)
        assert (a, str(b), c) == (True, "no", True)
        assert await log.events("b") == []

    asyncio.run(story())
    with engine.connect() as connection:
        games = connection.exec_driver_sql("SELECT id, game FROM tables ORDER BY id").all()
    assert games == [("a", "x"), ("c", "bounce")]


def test_a_due_table_is_left_to_one_process_until_its_lease_runs_out(engine):
    async def story():
        writer, one, other = (EventLog(Database(engine), lease=5) for _ in range(3))
        await writer.append(*opening("a"))
        await writer.append(*first_move("a", "0"))
        assert await one.due(105.9) == []
        assert sorted(await asyncio.gather(one.due(106), other.due(106))) == [[], ["a"]]
        assert (await other.due(110.9), await other.due(111)) == ([], ["a"])

    asyncio.run(story())


def test_more_events_than_fit_one_commit_are_all_stored(engine):
    ids = [f"t{number}" for number in range(1100)]

    async def story():
        log = EventLog(Database(engine))
        assert all(await asyncio.gather(*(log.append(*opening(id)) for id in ids)))
        assert await log.last_events(ids) == dict.fromkeys(ids, OPENED)

    asyncio.run(story())


def test_a_crowd_is_answered_in_parts_so_that_the_disk_and_the_loop_work_at_once(engine):
    sizes = []

    async def story():
        log = EventLog(Database(engine))
        log.on_commit.append(lambda events, _: sizes.append(events))
        await asyncio.gather(*(log.append(*opening(f"t{number}")) for number in range(200)))

    asyncio.run(story())
    assert sizes == [100, 64, 36]


def test_a_full_disk_is_named(tmp_path):
    engine = open_database(str(tmp_path / "games.db"))
    event.listen(engine, "begin", lambda db: db.exec_driver_sql("PRAGMA max_page_count = 1"))

    async def story():
        log = EventLog(Database(engine))
        ids = [f"t{number}" for number in range(300)]
        writes = (log.append(*opening(id)) for id in ids)
        answers = dict(zip(ids, await asyncio.gather(*writes, return_exceptions=True), strict=True))
        assert {str(answer) for answer in answers.values() if answer is not True} == {
            "the server's disk is full, so nothing can be saved; tell the host"
        }
        assert (await log.latest(ids)).keys() == {id for id in ids if answers[id] is True}

    asyncio.run(story())


def test_servers_that_start_at_once_all_find_the_schema_whole(database_url):
    starter = """if True:
        import sys
        from paperpitch.server.store.database import open_database
        print(flush=True)
        sys.stdin.read()
        open_database(sys.argv[1]).connect().exec_driver_sql("SELECT * FROM events")
    """
    command = [sys.executable, "-c", starter, database_url]
    with ExitStack() as stack:
        servers = [stack.enter_context(Popen(command, stdin=PIPE, stdout=PIPE)) for _ in range(2)]
        for server in servers:
            server.stdout.readline()
        for server in servers:
            server.stdin.close()
    assert [server.returncode for server in servers] == [0, 0]


def test_a_newer_file_is_not_changed_by_a_byte(tmp_path):
    file = tmp_path / "games.db"
    with closing(sqlite3.connect(file)) as connection, connection:
        connection.execute("CREATE TABLE alembic_version AS SELECT '9999' AS version_num")
    before = file.read_bytes()
    with pytest.raises(UnusableDatabase, match="newer paperpitch"):
        open_database(str(file))
    assert file.read_bytes() == before


def test_riders_of_one_person_take_turns_even_in_two_processes(engine):
    def hook(_table, _event):
        def work(connection):
            others = connection.exec_driver_sql("SELECT count(*) - 1 FROM tables").scalar()
            time.sleep(0.1)
            if others:
                raise ExplainedError(Message("no"))

        return work

    async def story():
        logs = {name: EventLog(Database(engine)) for name in "ab"}
        for log in logs.values():
            log.hooks.append(hook)
        writes = (log.append(*opening(name)) for name, log in logs.items())
        return await asyncio.gather(*writes, return_exceptions=True)

    assert sorted(map(str, asyncio.run(story()))) == ["True", "no"]
