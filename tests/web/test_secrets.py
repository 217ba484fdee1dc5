"""Simultaneous secret moves, in every game that starts with one."""

import asyncio
import random
import re
import secrets
from concurrent.futures import ThreadPoolExecutor

import pytest

import paperpitch
from paperpitch.services.players.identities import key_of
from paperpitch.services.rooms import Rooms
from paperpitch.store.access import Database
from paperpitch.store.database import open_database
from paperpitch.store.log import EventLog
from paperpitch.tables.events import Opened
from paperpitch.web.caller import COOKIE
from tests.serving import Guest, eventually, next_frame, seated_pair
from tests.web.untimed import untimed

pytestmark = pytest.mark.parametrize(
    "game", [game for game in paperpitch.games() if paperpitch.new(game).secret]
)


def two_choices(game, seat):
    rng = random.Random(0)
    return sorted({paperpitch.new(game).random_move(rng, seat) for _ in range(30)})[:2]


def undrawn_table(server, game):
    """A table with no toss and no drawn option, so that two of them are alike."""
    tokens = [secrets.token_urlsafe(32) for _ in range(2)]
    players = [key_of(token) for token in tokens]
    opened = Opened(game, dict(paperpitch.new(game).options), players[0], players)
    engine = open_database(str(server.database))
    table = asyncio.run(Rooms(EventLog(Database(engine))).open(opened))
    engine.dispose()
    guests = [Guest(server) for _ in tokens]
    for guest, token in zip(guests, tokens, strict=True):
        guest.cookies.set(COOKIE, token, domain="127.0.0.1")
    return table.id, guests


def all_that_is_learned(server, game, seat, secret):
    """By the other seat and by a spectator, while `secret` is pending and after a resignation."""
    table, guests = undrawn_table(server, game)
    api = f"/api/tables/{table}"
    others = (guests[1 - seat], Guest(server))
    paths = [f"/t/{table}", api, f"{api}?seat={seat}", f"{api}/record"]
    paths += [f"{api}/events/{seq}" for seq in (1, 2, 3)]
    learned = []

    def pry(last_seq):
        for other in others:
            learned.extend(other.get(path).text for path in paths)
            for guess in two_choices(game, seat):
                learned.append(other.move(table, guess, 0, seat).text)
            learned.append(other.move(table, "nonsense", 0).text)
            with other.socket(table, after=0) as resumed:
                learned.extend(next_frame(resumed, "event") for _ in range(last_seq))

    with others[0].socket(table, 1) as opponent, others[1].socket(table, 1) as spectator:
        guests[seat].move(table, secret).raise_for_status()
        pry(2)
        guests[seat].post(f"{api}/resign").raise_for_status()
        pry(3)
        learned += [next_frame(live, "event") for live in (opponent, spectator) for _ in range(2)]
    return re.sub(rf"{table}|\d{{4}}\.\d\d\.\d\d", "", untimed(learned))


@pytest.mark.parametrize("seat", [0, 1])
def test_what_others_receive_is_the_same_whatever_the_secret(server, game, seat):
    one, other = (all_that_is_learned(server, game, seat, s) for s in two_choices(game, seat))
    assert one.splitlines() == other.splitlines()


def test_two_secrets_sent_at_once_both_count_and_are_revealed_together(server, game):
    moves = [two_choices(game, seat)[seat] for seat in (0, 1)]
    with ThreadPoolExecutor(2) as pool:
        for _ in range(10):
            table, guests = seated_pair(server, game)
            answers = pool.map(Guest.move, guests, [table] * 2, moves, [0] * 2)
            assert sorted(answer.json()["seq"] for answer in answers) == [3, 4]
            sealed, revealed = (guests[0].get(f"/api/tables/{table}/events/{n}") for n in (3, 4))
            assert sealed.json()["moves"] == []
            assert {m["seat"]: m["text"] for m in revealed.json()["moves"]} == dict(
                enumerate(moves)
            )


def test_the_computer_chooses_while_the_person_does(server, game):
    guest = Guest(server)
    table = guest.open(game, opponent="random")
    seat = guest.look(table)["seat"]
    eventually(lambda: guest.look(table)["to_move"] == [seat])
    assert guest.get(f"/api/tables/{table}/events/2").json()["moves"] == []
    assert guest.move(table, two_choices(game, seat)[0], 0).json()["seq"] == 3
