"""Seeded stories of arrivals, absences, moves, offers, takebacks, outages and claims."""

import random
from collections import Counter
from contextlib import suppress

import pytest
from sqlalchemy import func, select

import paperpitch
from paperpitch.i18n.message import ExplainedError
from paperpitch.server.services.arcade import Arcade
from paperpitch.server.services.players import chips
from paperpitch.server.services.tables import play
from paperpitch.server.store import ledger
from paperpitch.server.store.database import open_database
from paperpitch.server.store.players import players
from paperpitch.server.tables.terms import Terms
from paperpitch.server.tables.view import table_view
from tests.server.services.tables.test_presence import in_this_process
from tests.server.services.tables.watch import run, sweep

PEOPLE = ("ann", "ben")
CLOCKS = ("5s/move", "20s/move", "1+0", "1+30")
ACTIONS = {
    "move": 12, "look": 3, "attend": 1, "wait": 5, "outage": 1, "claim": 4, "takeback": 6,
    "draw": 0.5, "decline": 1, "abort": 0.2, "resign": 0.1, "rematch": 1,
}  # fmt: skip


def open_accounts(connection):
    for person in PEOPLE:
        connection.execute(players.insert(), {"id": person, "kind": "account", "since": 0})
        chips.open_purse(connection, person, 0)


class Story:
    def __init__(self, engine, watch, game):
        self.watch, self.game, self.rng = watch, game, random.Random(game)
        self.arcade = in_this_process(Arcade(engine))
        # The story moves for the computer too, so that nothing happens behind its back.
        self.arcade.cache.written.remove(self.arcade.computers.think_if_due)
        self.play = self.arcade.play
        self.seen = Counter()

    async def begin(self):
        rng, clock = self.rng, self.rng.choice(CLOCKS)
        way = rng.choice(["link", "paired", "screen", "computer", "event"])
        stake = rng.choice([0, 10]) if way in ("link", "paired") else 0
        terms = Terms(clock, bool(stake), stake, event="cup" if way == "event" else None)
        if way in ("paired", "event"):
            return await self.play.open_between(PEOPLE, self.game, {}, terms)
        other = {"link": "friend", "computer": "random"}.get(way, way)
        table = await self.play.open("ann", self.game, {}, other, terms)
        return await self.play.sit(table.id, "ben") if way == "link" else table

    async def act(self, table, movers):
        (action,) = self.rng.choices(list(ACTIONS), list(ACTIONS.values()))
        seat = self.rng.choice(table.to_move if action == "move" and table.to_move else (0, 1))
        who = table.id, table.seats[seat]
        if action == "move" and table.to_move:
            move = table.state.random_move(self.rng, seat)
            await self.play.move(*who, seat, move, table.next_numbers[seat])
            movers.add(seat)
        elif action == "wait":
            await self.watch.run(self.rng.choice([1, 6, 6, 22, 62]), self.arcade)
            await sweep(self.arcade)
        elif action == "outage":
            self.watch.now += self.rng.choice([5, 500])
        elif seat == table.computer or action == "move":
            return
        elif action in ("look", "attend", "abort"):
            await getattr(self.play, action)(*who)
        elif action == "takeback":
            self.seen["taken back"] += len((await self.play.takeback(*who, seat, None)).undone) > 0
        elif action == "decline":
            await self.play.decline(*who, seat, self.rng.choice(["draw", "takeback"]))
        else:
            await getattr(self.play, action)(*who, seat)

    async def tell(self):
        table, movers = await self.begin(), set()
        for _ in range(30):
            with suppress(ExplainedError):
                await self.act(table, movers)
            table = await self.arcade.cache.table(table.id)
            check_clocks(table)
            if table.outcome and table.outcome.reason == "time" and not table.terms.event:
                assert 1 - table.outcome.winner in movers
            if table.rematch:
                table, movers = await self.arcade.cache.table(table.rematch), set()
            elif table.outcome and self.rng.random() < 0.3:
                break
        self.seen[table.outcome and table.outcome.reason] += 1
        assert table_view(await self.arcade.cache.load(table.id), "ann") == table_view(table, "ann")


def check_clocks(table):
    turns, state = Counter(), table.game.new(table.state.options)
    for played in [*(played for step in table.steps for played in step), *table.sealed]:
        state = state.restore(played.move)
        turns[played.move.seat] += not state.mid_turn
    assert state == table.state
    for seat, left in enumerate(table.clocks.left):
        assert left <= table.clock.seconds + turns[seat] * (table.clock.increment or 0)


@pytest.mark.parametrize("game", paperpitch.games())
def test_no_story_costs_an_unseen_game_or_makes_time_or_chips(tmp_path, watch, game, monkeypatch):
    monkeypatch.setattr(play, "_CHANCE", random.Random(1))
    engine = open_database(str(tmp_path / "games.db"))
    with engine.begin() as connection:
        open_accounts(connection)

    async def stories():
        story = Story(engine, watch, game)
        for _ in range(40):
            await story.tell()
        assert {"time", "aborted"} <= story.seen.keys()
        assert story.seen["taken back"] or game == "cards"

    run(stories())
    with engine.connect() as connection:
        assert ledger.audit(connection) == []
        owned = func.sum(ledger.purses.c.chips + ledger.purses.c.held)
        assert connection.scalar(select(owned)) == 2 * chips.WELCOME
    engine.dispose()
