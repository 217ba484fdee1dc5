import threading

import pytest
from sqlalchemy import MetaData, select
from typer.testing import CliRunner

from paperpitch.cli import app
from paperpitch.server.store import ledger
from paperpitch.server.store.database import open_database
from tests.server.services.players.people import PASSWORD, account, beat, exported, seated
from tests.serving import Guest, Server, eventually


def run(*arguments):
    return CliRunner().invoke(app, [str(argument) for argument in arguments])


def contents(address):
    engine, schema = open_database(str(address)), MetaData()
    schema.reflect(engine)
    with engine.connect() as connection:
        assert ledger.audit(connection) == []
        rows = {name: connection.execute(select(t)).all() for name, t in schema.tables.items()}
    engine.dispose()
    return {name: sorted(map(repr, found)) for name, found in rows.items()}


def test_a_busy_arcade_is_backed_up_and_carries_on_in_the_other_database(
    any_server, tmp_path, postgresql
):
    ann, bob = account(any_server), account(any_server)
    beat(ann, bob, stake=10, rated=True)
    table = seated(ann, bob, stake=10)
    blue, red = (ann, bob) if ann.look(table)["seat"] == 0 else (bob, ann)
    blue.move(table, "0").raise_for_status()
    done, games = threading.Event(), []
    pair = account(any_server), account(any_server)

    def keep_busy():
        while not done.is_set():
            games.append(beat(*pair[:: (-1) ** len(games)], stake=10))

    busy = threading.Thread(target=keep_busy)
    busy.start()
    try:
        eventually(lambda: games)
        result = run("backup", tmp_path / "backup.db", "--database", any_server.database)
    finally:
        done.set()
        busy.join()
    assert result.exit_code == 0, result.output
    assert [file.name for file in tmp_path.iterdir()] == ["backup.db"]

    moving = "://" not in str(any_server.database)
    new = postgresql.new_database() if moving else tmp_path / "new" / "games.db"
    assert run("restore", tmp_path / "backup.db", "--database", new).exit_code == 0
    assert contents(new) == contents(tmp_path / "backup.db")
    with Server(tmp_path / "server", database=new) as restored:
        # A rating's deviation grows by the second.
        assert exported(ann.at(restored)) | {"ratings": 0} == exported(ann) | {"ratings": 0}
        stored = red.at(restored).look(table)["seq"]
        assert stored == red.look(table)["seq"]
        assert red.at(restored).move(table, "2").json()["seq"] == stored + 1
        sign_in = {"name": bob.name, "password": PASSWORD}
        assert Guest(restored).post("/account/sign-in", json=sign_in).is_success


def test_neither_command_overwrites_anything(database_url, engine, tmp_path):
    backup = tmp_path / "backup.db"
    assert run("backup", backup, "--database", database_url).exit_code == 0
    kept = backup.read_bytes()
    assert "exists already" in run("backup", backup, "--database", database_url).output
    assert "is not empty" in run("restore", backup, "--database", database_url).output
    assert backup.read_bytes() == kept


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["backup", "new.db", "--database", "typo.db"], "there is no database at typo.db"),
        (["backup", "new.db", "--database", "essay.txt"], "not a database"),
        (["backup", "nowhere/new.db", "--database", "games.db"], "there is no folder nowhere"),
        (["restore", "typo.db", "--database", "new.db"], "there is no database at typo.db"),
        (["restore", "essay.txt", "--database", "new.db"], "not a database"),
        (["restore", "empty.db", "--database", "new.db"], "holds no paperpitch database"),
        (["restore", "half.db", "--database", "new.db"], "malformed"),
    ],
)
def test_a_mistake_is_explained_and_leaves_no_file(arguments, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    open_database("games.db").dispose()
    whole = (tmp_path / "games.db").read_bytes()
    (tmp_path / "half.db").write_bytes(whole[: len(whole) // 2])
    (tmp_path / "essay.txt").write_text("What I did in the holidays. " * 20)
    (tmp_path / "empty.db").touch()
    before = set(tmp_path.iterdir())
    result = run(*arguments)
    assert (result.exit_code, set(tmp_path.iterdir())) == (1, before)
    assert cause in result.output
