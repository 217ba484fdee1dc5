"""Holds the database against what the players were told."""

import json
from collections import Counter

from sqlalchemy import select

from paperpitch.server.store import ledger
from paperpitch.server.store.schema import events, tables


def table_ids(engine):
    with engine.connect() as connection:
        return set(connection.scalars(select(tables.c.id)))


def checked(engine, lanes):
    games = {table: clients for lane in lanes for table, clients in lane.games.items()}
    with engine.connect() as connection:
        rows = connection.execute(select(tables)).all()
        assert {row.id: row.status for row in rows} == dict.fromkeys(games, "over")
        won = Counter()
        for table, clients in games.items():
            log = select(events).where(events.c.table_id == table).order_by(events.c.seq)
            won.update(_winnings(connection.execute(log).all(), clients))
        assert ledger.audit(connection) == []
        welcome = select(ledger.postings).where(ledger.postings.c.cause == "welcome")
        given = {row.account: row.amount for row in connection.execute(welcome) if row.amount > 0}
        purses = {row.player: row.chips for row in connection.execute(select(ledger.purses))}
        assert purses == {player: chips + won[player] for player, chips in given.items()}
    moves = sum(len(client.acknowledged) for clients in games.values() for client in clients)
    return {"games": dict(Counter(row.game for row in rows)), "acknowledged": moves}


def _winnings(log, clients):
    """What each player should have gained, once the game is found to be as they saw it."""
    assert [row.seq for row in log] == list(range(1, len(log) + 1))
    facts = [json.loads(row.fields) for row in log]
    moves = [
        (row.seq, fact["seat"], fact["move"])
        for row, fact in zip(log, facts, strict=True)
        if row.kind == "moved"
    ]
    for client in clients:
        assert client.acknowledged == [move for move in moves if move[1] == client.view["seat"]]
        assert client.revealed == [move[1:] for move in moves]
    assert facts[-1]["reason"], "a move should have ended the game"
    seats = next(fact["seats"] for fact in facts if fact.get("seats"))
    winner, stake = facts[-1]["winner"], facts[0]["stake"]
    return {} if winner is None else {seats[winner]: stake, seats[1 - winner]: -stake}
