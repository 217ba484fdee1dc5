"""Two orders that are sent at the same instant both count."""

import json
import random
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from paperpitch import records
from tests.serving import PATIENCE, next_frame, seated_pair

TURNS = 1000


def harmless_orders(rng):
    """For each turn, one of a side's back players shuffles across and back, far from the ball."""
    for _ in range(TURNS // 2):
        player = rng.choice("0234")
        yield from (f"run:{direction}:{player}" for direction in ("left", "right"))


def test_a_thousand_pairs_of_orders_sent_together_all_count(server):
    table, players = seated_pair(server, "cards", {"turn_limit": TURNS})
    scripts = [[sign, *harmless_orders(random.Random(sign))] for sign in ("rock", "scissors")]
    together = Barrier(2, timeout=PATIENCE)

    def send_all(seat):
        """The seats go through every pairing of the socket and HTTP, mostly the socket."""
        with players[seat].socket(table, max_queue=None) as socket:
            for number, move in enumerate(scripts[seat]):
                together.wait()
                if number % 10 in (seat, 2):
                    accepted = players[seat].move(table, move, number).is_success
                else:
                    socket.send(json.dumps({"type": "move", "move": move, "number": number}))
                    accepted = next_frame(socket, "ack", "refused")["type"] == "ack"
                if not accepted:
                    together.abort()
                assert accepted, (seat, number)

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(send_all, (0, 1)))

    (record,) = records.read(players[0].get(f"/api/tables/{table}/record").text)
    for seat in (0, 1):
        assert [move.text for move in record.moves if move.seat == seat] == scripts[seat]
    assert (record.turns, record.outcome) == (TURNS, (None, "turn-limit"))
