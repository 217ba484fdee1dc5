"""A pending secret leaves the server by no route, in any game that has secret moves.

Tables are played up to a secret choice, and the database is saved. Then the server is run twice
from that copy, with different secrets, so even the ids are the same and only times are masked.
"""

import json
import random
import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import cache
from itertools import islice
from typing import NamedTuple

import httpx
import pytest

import paperpitch
from tests.playthroughs import playthrough
from tests.serving import PATIENCE, Guest, Server, eventually, next_frame, seated_pair

GAMES = [game for game in paperpitch.games() if paperpitch.new(game).secret]
_TIMED_HEADERS = ("date", "content-length")
_TIMES = re.compile(r'\b(now|since|downtime|left)\\*":\s*(-?[\d.]+(e-\d+)?|\[[-\d.,\s]*\])')


class Moment(NamedTuple):
    """A table at which both seats are about to choose."""

    table: str
    players: tuple[Guest, Guest]
    spectator: Guest
    state: paperpitch.State
    sealer: int
    """The seat that chooses first."""
    secrets: tuple[str, str]
    """Its choice in each world."""
    quitter: int | None
    """The seat that then resigns. With none, the other seat chooses too."""


def two_choices(state, seat):
    """The first and last by name; in Card Soccer, the last is Stay."""
    rng = random.Random(0)
    choices = sorted({state.random_move(rng, seat) for _ in range(300)})
    return choices[0], choices[-1]


def openings(game):
    """The moves that lead to the first secret choice of a random game, and to a later one."""
    moves, found = [], []
    for before, move, _ in islice(playthrough(game, 1, paperpitch.new(game)), 12):
        if move.result:
            break
        if len(before.to_move) == 2:
            found.append((list(moves), before))
        moves.append(move)
    return [found[0], *found[1:][-1:]]


def prepared(server, game):
    for moves, state in openings(game):
        own_resignations = [] if moves else [(0, 0), (1, 1)]
        for sealer, quitter in [(0, 1), (1, None), *own_resignations]:
            table, players = seated_pair(server, game)
            for move in moves:
                players[move.seat].move(table, move.text).raise_for_status()
            spectator = Guest(server)
            spectator.get(f"/t/{table}")
            secrets = two_choices(state, sealer)
            yield Moment(table, players, spectator, state, sealer, secrets, quitter)


def untimed(said):
    """As JSON, less the clocks' readings. tests/tables holds that those tell no secret."""
    return _TIMES.sub(r"\1", json.dumps(said, indent=1))


def told(response):
    headers = {
        name: value for name, value in response.headers.items() if name not in _TIMED_HEADERS
    }
    return response.request.method, str(response.url), response.status_code, headers, response.text


@cache
def table_routes(server):
    """Every GET of the API's own schema that is about a table."""
    paths = httpx.get(server.join("/openapi.json"), trust_env=False).json()["paths"]
    return [path for path, methods in paths.items() if "get" in methods and "{id}" in path]


def everything_readable(guest, moment, seq):
    addresses = {
        route.format(id=moment.table, seq=number) + query
        for route in table_routes(guest.base_url)
        for number in (seq, seq + 1)
        for query in ("", f"?seat={moment.sealer}", "?format=playok")
    }
    addresses |= {f"/api/tables/{moment.table}/events/{number}" for number in range(1, seq)}
    return [told(guest.get(address)) for address in sorted({*addresses, "/", f"/t/{moment.table}"})]


def guesses(moment):
    """Commands that a cheat would try. A repeat is answered as before, so one might confirm it."""
    number = moment.players[moment.sealer].look(moment.table)["next_number"] - 1
    yield {"move": "nonsense", "number": number, "seat": None}
    for secret in moment.secrets:
        for offset in (0, 1):
            yield {"move": secret, "number": number + offset, "seat": moment.sealer}


def frames_until(socket, seq):
    """The events up to `seq`. Heartbeats come as time passes, so only one is looked at."""
    frames = [next_frame(socket, "event")]
    while frames[-1]["seq"] < seq:
        frames.append(next_frame(socket, "event"))
    return frames


def everything_by_socket(guest, moment, seq):
    with guest.socket(moment.table, after=0) as socket:
        frames = frames_until(socket, seq)
        frames.append({**next_frame(socket, "heartbeat"), "present": None, "compiling": None})
        for guess in guesses(moment):
            socket.send(json.dumps({"type": "move", **guess}))
            frames.append(next_frame(socket, "ack", "refused"))
    return frames


def everything(guests, moment, seq):
    moves = f"/api/tables/{moment.table}/moves"
    return [
        {
            "GETs": everything_readable(guest, moment, seq),
            "a reconnect": everything_by_socket(guest, moment, seq),
            "errors": [told(guest.post(moves, json=guess)) for guess in guesses(moment)],
        }
        for guest in guests
    ]


def observed(moment, world):
    """What the opponent and a spectator get while the secret is kept, and the record after."""
    table, sealer, other = moment.table, moment.sealer, 1 - moment.sealer
    opponent = moment.players[other]
    with ExitStack() as stack:
        guests = (opponent, moment.spectator)
        # A socket with a full queue stops answering pings, and heartbeats would fill it.
        sockets = [stack.enter_context(guest.socket(table, max_queue=None)) for guest in guests]
        for socket in sockets:
            socket.recv(PATIENCE)
        seq = moment.players[sealer].move(table, moment.secrets[world]).json()["seq"]
        seen = {
            "live": [frames_until(socket, seq) for socket in sockets],
            "pending": everything(guests, moment, seq),
        }
        if moment.quitter is not None:
            answer = moment.players[moment.quitter].post(f"/api/tables/{table}/resign")
            answer.raise_for_status()
            seen["resigning"] = told(answer) if moment.quitter == other else None
            seen["resigned, live"] = [frames_until(socket, seq + 1) for socket in sockets]
            seen["resigned"] = everything(guests, moment, seq + 1)
        else:
            opponent.move(table, moment.state.random_move(random.Random(0), other))
    return seen, opponent.get(f"/api/tables/{table}/record").text


@pytest.fixture(scope="module")
def worlds(tmp_path_factory):
    """Each moment, with what was observed in each of the two worlds."""
    folder, saved = tmp_path_factory.mktemp("live"), tmp_path_factory.mktemp("saved")
    with Server(folder) as server:
        moments = [moment for game in GAMES for moment in prepared(server, game)]
    shutil.copytree(folder, saved, dirs_exist_ok=True)
    runs = []
    for world in (0, 1):
        shutil.rmtree(folder)
        shutil.copytree(saved, folder)
        server.start()
        with server:
            runs.append([observed(moment, world) for moment in moments])
    return list(zip(moments, *runs, strict=True))


def of_game(worlds, game):
    found = [each for each in worlds if each[0].state.game == game]
    assert found
    return found


@pytest.mark.parametrize("game", GAMES)
def test_the_opponent_and_a_spectator_get_the_same_whatever_the_secret(worlds, game):
    for moment, (one, _), (other, _) in of_game(worlds, game):
        assert moment.secrets[0] != moment.secrets[1]
        assert untimed(one).splitlines() == untimed(other).splitlines()


@pytest.mark.parametrize("game", GAMES)
def test_no_guess_at_the_secret_is_taken_for_a_move(worlds, game):
    for _, (seen, _), _ in of_game(worlds, game):
        for guest in seen["pending"]:
            assert all(400 <= status < 500 for _, _, status, _, _ in guest["errors"])
            assert {200, 403} <= {status for _, _, status, _, _ in guest["GETs"]}


@pytest.mark.parametrize("game", GAMES)
def test_the_two_worlds_differ_once_both_have_chosen_and_not_if_one_resigns(worlds, game):
    for moment, (_, one), (_, other) in of_game(worlds, game):
        assert (one != other) == (moment.quitter is None)


@pytest.mark.parametrize("game", GAMES)
def test_two_secrets_sent_at_once_both_count_and_are_revealed_together(server, game):
    moves = [two_choices(paperpitch.new(game), seat)[seat] for seat in (0, 1)]
    with ThreadPoolExecutor(2) as pool:
        for _ in range(10):
            table, guests = seated_pair(server, game)
            answers = pool.map(Guest.move, guests, [table] * 2, moves, [0] * 2)
            assert sorted(answer.json()["seq"] for answer in answers) == [3, 4]
            sealed, revealed = (guests[0].get(f"/api/tables/{table}/events/{n}") for n in (3, 4))
            assert sealed.json()["moves"] == []
            by_seat = sorted((move["seat"], move["text"]) for move in revealed.json()["moves"])
            assert by_seat == list(enumerate(moves))


@pytest.mark.parametrize("game", GAMES)
def test_the_computer_chooses_while_the_person_does(server, game):
    guest = Guest(server)
    table = guest.open(game, opponent="random")
    seat = guest.look(table)["seat"]
    eventually(lambda: guest.look(table)["to_move"] == [seat])
    assert guest.get(f"/api/tables/{table}/events/2").json()["moves"] == []
    assert guest.move(table, two_choices(paperpitch.new(game), seat)[0], 0).json()["seq"] == 3
