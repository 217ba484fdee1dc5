"""How the lobby, profiles and the leaderboard slow down as finished games pile up.

Two servers run side by side, one on a database of 2,000 finished games and one on a million.
`ratio` is the first's time over the second's, for the page that slows down most.
"""

import argparse
import asyncio
import contextlib
import json
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import httpx

from paperpitch import registry
from paperpitch.server.services.arcade import Arcade
from paperpitch.server.services.players.identities import key_of
from paperpitch.server.store.database import open_database
from paperpitch.server.store.player_games import games as player_games
from paperpitch.server.store.players import players, sessions
from paperpitch.server.store.schema import tables
from paperpitch.server.store.standings import ratings, tallies
from paperpitch.server.tables.terms import Terms
from paperpitch.server.web.caller import COOKIE

TOKEN = "the token of the player with the most games"
BATCH = 20_000


def player(number):
    return key_of(str(number))


def table_id(number):
    return key_of(f"table {number}")[:14]


def fill(engine, games):
    """What finished games leave behind, but for their events, which none of these pages reads.

    There is an account for every 20 games. The first has played a tenth of all of them.
    """
    rng, now, accounts = random.Random(1), time.time(), games // 20
    counted = Counter()

    def both_rows(number):
        first = 0 if number % 10 == 0 else rng.randrange(1, accounts)
        second = (first + rng.randrange(1, accounts)) % accounts
        game, rated = rng.choice(registry.names()), rng.random() < 0.5
        shared = {"table_id": table_id(number), "at": now - games + number, "game": game}
        shared |= {"shelf": rng.choice(["listed", "private"]), "rated": rated, "stake": 0}
        for one, other, result in ((first, second, "win"), (second, first, "loss")):
            counted[player(one), game, result] += 1
            rating = rng.gauss(1500, 200) if rated else None
            own = {"player": player(one), "opponent": player(other), "result": result}
            yield shared | own | {"rating_before": rating, "rating_after": rating}

    def rating_row(number, game):
        deviation = rng.choice([70, 200, 200])
        until = now + (1e7 if deviation == 70 else -1e7)
        row = {"player": player(number), "game": game, "rating": rng.gauss(1500, 200), "at": now}
        return row | {
            "deviation": deviation,
            "volatility": 0.06,
            "games": 5,
            "bot": False,
            "settled_until": until,
        }

    with engine.begin() as connection:
        if connection.dialect.name == "sqlite":
            connection.exec_driver_sql("PRAGMA cache_size = -600000")  # For this filling alone.
        for start in range(0, games, BATCH):
            rows = [row for n in range(start, min(start + BATCH, games)) for row in both_rows(n)]
            connection.execute(player_games.insert(), rows)
            over = [{"id": row["table_id"], "game": row["game"]} for row in rows[::2]]
            connection.execute(tables.insert().values(status="over", seq=60), over)
        named = [{"id": player(n), "name": f"p{n}", "handle": f"p{n}"} for n in range(accounts)]
        connection.execute(players.insert().values(kind="account", since=now), named)
        connection.execute(sessions.insert().values(key=key_of(TOKEN), player=player(0), since=now))
        connection.execute(
            ratings.insert(),
            [rating_row(n, game) for n in range(accounts) for game in registry.names()],
        )
        columns = ("player", "game", "result", "games")
        connection.execute(
            tallies.insert(),
            [dict(zip(columns, (*key, n), strict=True)) for key, n in counted.items()],
        )
        if connection.dialect.name == "postgresql":
            connection.exec_driver_sql("ANALYZE")  # As autovacuum would have, long since.


async def fill_the_lobby(engine):
    arcade, listed = Arcade(engine), Terms("180+0", listed=True)
    for number in range(40):
        game = registry.names()[number % len(registry.names())]
        await arcade.play.open(player(number), game, {}, "friend", listed)
        await arcade.play.open_between([player(number), player(number + 1)], game, {}, listed)
    await arcade.log.close()


@contextlib.contextmanager
def serving(database, games):
    engine = open_database(database)
    fill(engine, games)
    asyncio.run(fill_the_lobby(engine))
    command = [sys.executable, "-m", "paperpitch", "serve", "--no-warm-up", "--port", "0"]
    with subprocess.Popen(
        [*command, "--database", database], stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            url = next(
                found[0] for line in server.stdout if (found := re.search(r"http://\S+", line))
            )
            with httpx.Client(
                base_url=url, cookies={COOKIE: TOKEN}, trust_env=False, timeout=60
            ) as client:
                yield client
        finally:
            server.terminate()


def paths(games):
    return {
        "lobby": "/lobby",
        "own page": "/account",
        "profile": "/players/p0",
        "profile, halfway back": f"/players/p0?before={table_id(games // 2)}",
        "leaderboard": "/leaderboard",
    }


def milliseconds(client, path):
    start = time.perf_counter()
    client.get(path).raise_for_status()
    return 1000 * (time.perf_counter() - start)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="50,000 games in place of a million")
    parser.add_argument("--databases", nargs=2, metavar="URL", help="two empty ones, to fill")
    given = parser.parse_args()
    sizes = (2000, 50_000 if given.quick else 1_000_000)
    medians = {}
    with tempfile.TemporaryDirectory() as folder, contextlib.ExitStack() as stack:
        databases = given.databases or [str(Path(folder, f"{size}.db")) for size in sizes]
        clients = [
            stack.enter_context(serving(*pair)) for pair in zip(databases, sizes, strict=True)
        ]
        print(f"{'ms, median (best)':24}{sizes[0]:>16,}{sizes[1]:>16,} games")
        for page in paths(0):
            asked = [
                (client, paths(size)[page]) for client, size in zip(clients, sizes, strict=True)
            ]
            rounds = [[milliseconds(*one) for one in asked] for _ in range(51)]
            times = list(zip(*rounds, strict=True))
            medians[page] = [round(statistics.median(one), 1) for one in times]
            cells = (f"{statistics.median(one):.1f} ({min(one):.1f})" for one in times)
            print(f"{page:24}" + "".join(f"{cell:>16}" for cell in cells))
    ratio = min(few / many for few, many in medians.values())
    print(json.dumps({"games": sizes, "milliseconds": medians, "ratio": round(ratio, 2)}))


if __name__ == "__main__":
    main()
