"""What a whole class waits for: the computer's moves, reviews, and a large event's round.

    python benchmarks/classroom.py RECORDS [--release FOLDER]

Thirty players, spread over the four games, move at random against level 2 and then level 5, after
one to three seconds of thought. A reply's wait is read from the server's log, and starts once the
player's own move has been shown. Then the 100 games of a 200-player event end one after another,
while every phone polls as its page does, and another table plays on. Last, thirty games of
Paper Soccer from RECORDS, each of 40 to 60 turns, are sent in for review at once.

With --release, the same is measured for the package in that folder, such as an older `src`.
"""

import argparse
import asyncio
import json
import os
import random
import statistics
import tempfile
import time
from itertools import pairwise
from pathlib import Path

import httpx
from load.servers import Arcade

import paperpitch
from paperpitch.server.services import arcade
from paperpitch.server.store.database import open_database
from paperpitch.server.tables.events import Moved

CLASS, ENTRANTS, SECONDS = 30, 200, 20
POLL_SECONDS = 1.2


def client(server):
    return httpx.AsyncClient(
        base_url=f"http://{server.address}", timeout=120, verify=False, trust_env=False
    )


async def ask(guest, path, **body):
    answer = await (guest.post(path, json=body) if body else guest.get(path))
    return answer.raise_for_status().json()


async def pupil(server, number, level, until, opened):
    rng, game = random.Random(number), paperpitch.games()[number % 4]
    async with client(server) as guest:
        while time.monotonic() < until:
            table = await ask(guest, "/api/tables", game=game, opponent=level, clock="none")
            path = f"/api/tables/{table['id']}"
            opened.append(table["id"])
            while time.monotonic() < until and not (table := await ask(guest, path))["outcome"]:
                if table["seat"] not in table["to_move"]:
                    await asyncio.sleep(0.5)
                    continue
                await asyncio.sleep(rng.uniform(1, 3))
                (record,) = paperpitch.records.read((await guest.get(f"{path}/record")).text)
                move = record.final.random_move(rng, table["seat"])
                await guest.post(
                    f"{path}/moves", json={"move": move, "number": table["next_number"]}
                )


async def against(server, level):
    opened, until = [], time.monotonic() + SECONDS
    await asyncio.gather(*(pupil(server, n, level, until, opened) for n in range(CLASS)))
    await asyncio.to_thread(server.await_warm_up)  # The last replies are counted too.
    return opened


async def waits(database, tables):
    cache, found = arcade.Arcade(open_database(str(database))).cache, []
    for table_id in tables:
        for (_, before), (event, _) in pairwise([pair async for pair in cache.replayed(table_id)]):
            if isinstance(event.fact, Moved) and event.fact.seat == before.computer:
                found.append(max(0, event.at - max(before.clocks.watched_at, before.opened_at)))
    return found


async def phone(guest, event, until):
    news = {"version": 0}
    await asyncio.sleep(random.random() * POLL_SECONDS)
    while time.monotonic() < until:
        news |= await ask(guest, f"{event}/news?seen={news['version']}")
        await asyncio.sleep(POLL_SECONDS * max(1, -(-news.get("least_pause", 0) // POLL_SECONDS)))


async def other_table(server, until):
    times = []
    async with client(server) as guest:
        while time.monotonic() < until:
            table = await ask(guest, "/api/tables", game="bounce", opponent="screen", clock="none")
            for turn in range(4):
                began, move = time.perf_counter(), {"move": "0", "number": turn // 2}
                await ask(guest, f"/api/tables/{table['id']}/moves", seat=turn % 2, **move)
                times.append(time.perf_counter() - began)
                await asyncio.sleep(0.1)
    return times


async def resign_in_turn(guests):
    for guest, table in guests:
        await guest.post(f"/api/tables/{table}/resign")
        await asyncio.sleep(0.9 * SECONDS / len(guests))


async def event_round(server):
    teacher, guests = client(server), [client(server) for _ in range(ENTRANTS)]
    made = await ask(teacher, "/events", game="bounce", clock="600s/move", automatic=False)
    event = f"/events/{made['id']}"
    for number, guest in enumerate(guests):
        await ask(guest, f"{event}/join", name=f"Pupil {number}")
    games = (await ask(teacher, f"{event}/rounds", number=1))["games"]
    losers = [(guests[game["seats"][0] - 1], game["table"]) for game in games]
    began, used = time.monotonic(), server.cpu_seconds()
    moves, *_ = await asyncio.gather(
        other_table(server, began + SECONDS),
        resign_in_turn(losers),
        *(phone(guest, event, began + SECONDS) for guest in guests),
    )
    share = (server.cpu_seconds() - used) / (time.monotonic() - began)
    return {"core_percent": round(100 * share), "move_seconds": spread(moves)}


async def reviewed(server, record, began):
    """The seconds until its page has the whole graph, and until it is done."""
    async with client(server) as guest:
        sent = await guest.post("/uploads", content=paperpitch.records.write(record))
        path, first = sent.raise_for_status().json()["url"], None
        await guest.post(path)
        while True:
            report, waited = await ask(guest, f"{path}/progress"), time.monotonic() - began
            first = first or (len(report["chances"]) > record.turns and waited)
            if report["status"] == "done":
                return first, waited
            await asyncio.sleep(0.6)


async def reviews(server, games):
    began = time.monotonic()
    graphs, ends = zip(
        *await asyncio.gather(*(reviewed(server, g, began) for g in games)), strict=True
    )
    return {"last_graph_seconds": round(max(graphs), 1), "all_done_seconds": round(max(ends), 1)}


def spread(times):
    ranks = statistics.quantiles(times, n=100, method="inclusive")
    return {"count": len(times), "p50": round(ranks[49], 3), "p99": round(ranks[98], 3)}


def measured(games):
    with tempfile.TemporaryDirectory() as name:
        with Arcade(Path(name), "--limit=all=off") as server:
            server.await_warm_up()
            tables = {level: asyncio.run(against(server, level)) for level in ("level2", "level5")}
            figures = {"event": asyncio.run(event_round(server))}
            figures["reviews"] = asyncio.run(reviews(server, games))
        for level, opened in tables.items():
            figures[level] = spread(asyncio.run(waits(Path(name, "games.db"), opened)))
    return figures


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--release", metavar="FOLDER", help="of another version's package")
    parser.add_argument("records", type=Path)
    given = parser.parse_args()
    games = [game for game in paperpitch.records.read_file(given.records) if 40 <= game.turns <= 60]
    figures = {"now": measured(games[:CLASS])}
    if given.release:
        os.environ["PYTHONPATH"] = given.release
        figures["release"] = measured(games[:CLASS])
    print(json.dumps(figures, indent=2))


if __name__ == "__main__":
    main()
