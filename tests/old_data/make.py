"""Fills a small arcade through its API, and keeps it for later versions to open.

    python -m tests.old_data.make

writes this version's folder: the database, every game's record, what its players were told, and
what the commands for training and matches leave. Run it for each release. The folder of a version
that has been released is never written again.
"""

import json
import random
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import paperpitch
from paperpitch import registry
from paperpitch.server.store.copying import back_up
from paperpitch.server.web.caller import COOKIE
from tests.old_data import training
from tests.server.services.players.people import (
    PASSWORD,
    account,
    bot_socket,
    bot_token,
    exported,
    opening,
    seated,
)
from tests.server.services.players.test_ladder import next_tables
from tests.serving import Guest, Server, eventually

SHORT = {"paperball": {"ending": "timed", "flicks": 60}}


def post(guest, path, **body):
    return guest.post(path, json=body).raise_for_status().json()


def play(table, people, rng, moves=None):
    """Random moves: that many, or to the end."""
    view = people[0].look(table)
    by_seat = people if view["seat"] == 0 else people[::-1]
    state = paperpitch.new(view["game"], **view["options"])
    while state.to_move and moves != 0:
        seat = state.to_move[0]
        move = state.random_move(rng, seat)
        by_seat[seat].move(table, move).raise_for_status()
        state, moves = state.play(move, seat), moves and moves - 1
    return by_seat


def games(ann, bob, rng):
    for game in registry.names():
        table = seated(ann, bob, game, options=SHORT.get(game, {}), rated=True, listed=True)
        play(table, (ann, bob), rng)
        yield table
        # After an odd number of moves, a game of secret moves has one sealed.
        table = seated(ann, bob, game, stake=10)
        play(table, (ann, bob), rng, 5)
        yield table


def manners(ann, guest, rng):
    """Every kind of event that two people can cause."""
    table = seated(ann, guest, clock="5+3")
    path = f"/api/tables/{table}"
    blue, red = play(table, (ann, guest), rng, 2)
    post(guest, f"{path}/chat", text="Dzień dobry <b>!</b>")
    for asker, other, offer in ((red, blue, "takeback"), (blue, red, "draw")):
        post(asker, f"{path}/{offer}")
        post(other, f"{path}/decline", offer=offer)
    post(blue, f"{path}/takeback")
    post(red, f"{path}/takeback")
    post(red, f"{path}/resign")
    post(red, f"{path}/rematch")
    again = post(blue, f"{path}/rematch")["rematch"]
    post(blue, f"/api/tables/{again}/abort")
    return [table, again]


def tournament(ann, people):
    """With a round under way. Gives its page."""
    event = post(ann, "/events", game="bounce", clock="5+3", title="Spring cup")["id"]
    for number, person in enumerate(people):
        post(person, f"/events/{event}/join", name=f"Player {number}")
    post(ann, f"/events/{event}/rounds", number=1)
    return f"/events/{event}"


def study(ann, table):
    """A review, a saved analysis and a puzzle given up on. Gives their pages."""
    post(ann, f"/review/{table}")
    eventually(lambda: ann.get(f"/review/{table}/progress").json()["status"] == "done")
    nodes = [{"parent": -1, "moves": [{"seat": 0, "text": "1"}], "comment": "A quiet start."}]
    saved = post(ann, "/analysis/saved", game="bounce", nodes=nodes, title="Openings")["id"]
    post(ann, ann.get("/puzzles/daily").headers["location"] + "/solution")
    return [f"/review/{table}", f"/analysis/saved/{saved}", "/puzzles"]


def ladder(server, token):
    """A game that the bot resigns, and one that is left running. Gives the first one's page."""
    robot = Guest(server, headers={"Authorization": f"Bearer {token}"})
    with bot_socket(server, token, "?game=bounce&ladder=true") as socket:
        (first,) = next_tables(socket)
        robot.look(first["id"])
        post(robot, f"/api/tables/{first['id']}/resign")
        while next_tables(socket) == [first]:
            pass
    return f"/t/{first['id']}"


def fill(server):
    rng = random.Random(1)
    ann, bob, guest = account(server, "Ann"), account(server, "Bożena"), Guest(server)
    post(guest, "/account/name", name="Kuba")
    opened = games(ann, bob, rng)
    # The engine is off for anybody who has a game running.
    pages = study(ann, first := next(opened))
    tables = [first, *opened, *manners(ann, guest, rng)]
    pages += ["/players/Ann", "/leaderboard", tournament(ann, (bob, guest))]
    token, against_a_rating = bot_token(ann, "Robot"), opening(ann, opponent="rating1300").json()
    pages += [ladder(server, token), "/ladder", "/players/Robot", f"/t/{against_a_rating['id']}"]
    return {
        "cookie": ann.cookies[COOKIE],
        "opponent_cookie": bob.cookies[COOKIE],
        "sign_in": {"name": "Ann", "password": PASSWORD},
        "bot_token": token,
        "chips": exported(ann)["chips"],
        "pages": [*pages, *(f"/t/{table}" for table in tables)],
        "tables": {table: _as_told(ann, table) for table in tables},
    }, "\n".join(ann.get(f"/api/tables/{table}/record").text for table in tables)


def _as_told(guest, table):
    view = guest.look(table)
    return {name: view[name] for name in ("game", "seq", "seat", "to_move", "outcome", "view")}


def main():
    folder = Path(__file__).parent / paperpitch.__version__
    folder.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch, Server(Path(scratch)) as server:
        told, records = fill(server)
        (folder / "games.db").unlink(missing_ok=True)
        back_up(str(server.database), folder / "games.db")
    with closing(sqlite3.connect(folder / "games.db")) as database:
        database.execute("VACUUM")
    (folder / "records.pgn").write_text(records, encoding="utf-8", newline="\n")
    (folder / "told.json").write_text(json.dumps(told) + "\n", encoding="utf-8", newline="\n")
    training.make(folder / "training")


if __name__ == "__main__":
    main()
