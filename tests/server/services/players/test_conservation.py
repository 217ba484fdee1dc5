"""Chips under a crowd that sits, resigns and claims at random, on two servers that get killed."""

import contextlib
import json
import random
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import httpx
from sqlalchemy import select

from paperpitch.server.store import ledger
from paperpitch.server.store.ledger import postings, purses
from paperpitch.server.store.schema import events
from paperpitch.server.web.caller import COOKIE
from tests.server.services.players.people import account, opening, seated
from tests.serving import Guest, Server, eventually

CLOCK = "5s/move"
ACTIONS = ["seats"] * 6 + ["resign", "resign", "claim", "draw", "draw", "rematch", "abort"]


def left_to_ripen(*pair):
    """A staked table at which both move once and then fall silent, so it can be claimed."""
    table = seated(*pair, stake=50, clock=CLOCK)
    for player in sorted(pair, key=lambda one: one.look(table)["seat"]):
        player.move(table, "2").raise_for_status()
    return table


class Crowd:
    def __init__(self, servers, size):
        people = [account(servers[0]) for _ in range(size)]
        self.servers = servers
        self.cookies = [{"Cookie": f"{COOKIE}={one.cookies[COOKIE]}"} for one in people]
        self.late = [left_to_ripen(*people[n : n + 2]) for n in range(size - 1)]
        self.tables = [opening(people[0], stake=1).json()["id"]]
        self.done = Counter()
        self.over = threading.Event()

    def act(self, seed):
        rng = random.Random(seed)
        clients = [Guest(server) for server in self.servers]
        while not self.over.is_set():
            path, body = self._choose(rng)
            with contextlib.suppress(httpx.TransportError):
                answer = rng.choice(clients).post(path, json=body, headers=rng.choice(self.cookies))
                assert answer.status_code < 500, answer.text
                self.done[answer.json().get("error", "obeyed")] += 1
                if answer.is_success and path == "/api/tables":
                    self.tables.append(answer.json()["id"])

    def _choose(self, rng):
        chance = rng.random()
        if chance < 0.15:
            terms = {"stake": rng.choice([1, 60, 300, 700]), "rated": rng.random() < 0.5}
            return "/api/tables", {"game": "bounce", "clock": CLOCK, **terms}
        if chance < 0.17:
            return "/account/top-up", None
        if chance < 0.25:
            return f"/api/tables/{rng.choice(self.late)}/claim", None
        table = rng.choice(self.tables[-3:] if rng.random() < 0.8 else self.tables)
        return f"/api/tables/{table}/{rng.choice(ACTIONS)}", None

    def wait_for(self, more):
        goal = self.done.total() + more
        eventually(lambda: self.done.total() >= goal or self.over.is_set())


def owed_by_the_log(connection):
    """Each player's gain, and how games ended, from the events alone."""
    tables, gains, endings = {}, Counter(), Counter()
    for event in connection.execute(select(events).order_by(events.c.seq)):
        tables.setdefault(event.table_id, {}).update(json.loads(event.fields))
    for table in tables.values():
        endings[table.get("reason")] += 1
        if table.get("reason") is None:
            gains.subtract(dict.fromkeys(table["seats"] or [table["host"]], table["stake"]))
        elif table["winner"] is not None:
            gains[table["seats"][table["winner"]]] += table["stake"]
            gains[table["seats"][1 - table["winner"]]] -= table["stake"]
    return gains, endings


def storm(folder, database_url, engine, kills, requests):
    def claimed():
        with engine.connect() as connection:
            assert ledger.audit(connection) == []
            return owed_by_the_log(connection)[1]["time"] or crowd.over.is_set()

    with (
        Server(folder / "first", "--limit", "all=off", database=database_url) as first,
        Server(folder / "second", "--limit", "all=off", database=database_url) as second,
        ThreadPoolExecutor(6) as threads,
    ):
        crowd = Crowd([first, second], size=4)
        acting = [threads.submit(crowd.act, seed) for seed in range(6)]
        for thread in acting:
            thread.add_done_callback(lambda _: crowd.over.set())
        try:
            for kill in range(kills):
                crowd.wait_for(requests)
                victim = crowd.servers[kill % 2]
                victim.kill()
                assert "Traceback" not in victim.output, victim.output
                victim.start()
            while not claimed():
                crowd.wait_for(requests)
            first.kill()
            second.kill()
        finally:
            crowd.over.set()
        for thread in acting:
            thread.result()

    with engine.connect() as connection:
        assert ledger.audit(connection) == []
        gains, endings = owed_by_the_log(connection)
        for gift in connection.execute(select(postings).where(postings.c.table_id.is_(None))):
            gains[gift.account] += gift.amount
        balances = {purse.player: purse.chips for purse in connection.execute(select(purses))}
    assert balances == {player: gains[player] for player in balances}
    assert min(balances.values()) >= 0
    assert all(endings[reason] for reason in ("time", "resigned", "aborted"))
    assert crowd.done["too-few-chips"]
    return crowd.done, endings


def test_chips_are_conserved_never_paid_twice_and_never_overdrawn(tmp_path, database_url, engine):
    storm(tmp_path, database_url, engine, kills=1, requests=250)
