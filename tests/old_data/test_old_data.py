"""Each release's database and records, which every later version must open whole."""

import json
import random
import shutil
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

import paperpitch
from paperpitch.server.store import ledger
from paperpitch.server.store.copying import restore
from paperpitch.server.store.database import open_database
from paperpitch.server.store.schema import metadata
from paperpitch.server.web.caller import COOKIE
from paperpitch.server.web.routes import routers
from tests.server.services.players.people import exported
from tests.serving import Guest, Server

RELEASES = sorted(file.parent for file in Path(__file__).parent.glob("*/games.db"))
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def told_and_records(release):
    told = json.loads((release / "told.json").read_text(encoding="utf-8"))
    return told, paperpitch.records.read((release / "records.pgn").read_text(encoding="utf-8"))


def holds(now, then):
    """A later version may add fields."""
    if isinstance(then, dict):
        return all(name in now and holds(now[name], value) for name, value in then.items())
    return now == then


@each_release
def test_records_of_every_game_replay_to_the_positions_that_were_shown(release):
    told, records = told_and_records(release)
    assert {record.game for record in records} >= {"bounce", "longline", "paperball", "cards"}
    for record, table in zip(records, told["tables"].values(), strict=True):
        assert (record.outcome and record.outcome._asdict()) == table["outcome"]
        if record.outcome:
            assert holds(record.final.view(table["seat"]), table["view"])


@each_release
def test_a_database_opens_whole_and_its_games_go_on(release, database_url, tmp_path):
    told, records = told_and_records(release)
    if "://" in database_url:
        restore(release / "games.db", database_url)
    else:
        shutil.copyfile(release / "games.db", database_url)
    with Server(tmp_path / "server", database=database_url) as server:
        ann = Guest(server, cookies={COOKIE: told["cookie"]})
        bob = Guest(server, cookies={COOKIE: told["opponent_cookie"]})
        assert Guest(server).post("/account/sign-in", json=told["sign_in"]).is_success
        bearer = {"Authorization": f"Bearer {told['bot_token']}"}
        assert Guest(server).get("/api/me", headers=bearer).is_success
        assert exported(ann)["chips"] == told["chips"]
        assert [page for page in told["pages"] if not ann.get(page).is_success] == []
        for record, (table, then) in zip(records, told["tables"].items(), strict=True):
            assert holds(ann.look(table), then)
            (now,) = paperpitch.records.read(ann.get(f"/api/tables/{table}/record").text)
            assert now.moves == record.moves
            if not then["outcome"]:
                seat = then["to_move"][0]
                mover = ann if seat == then["seat"] else bob
                move = record.final.random_move(random.Random(1), seat)
                assert mover.move(table, move).json()["seq"] == then["seq"] + 1
                mover.post(f"/api/tables/{table}/resign").raise_for_status()
    assert "Traceback" not in server.output, server.output
    routers()  # This imports every module that declares a table.
    engine = open_database(database_url)
    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
        assert ledger.audit(connection) == []
    engine.dispose()
