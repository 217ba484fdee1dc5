"""How long a Paper Soccer review takes, and how well its chances foretell real games.

python benchmarks/review.py speed RECORDS
python benchmarks/review.py chances RECORDS --last 1000 --nodes 2000
"""

import argparse
import asyncio
import json
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import fmean, stdev
from typing import NamedTuple

from paperpitch import records
from paperpitch.analysis import judging
from paperpitch.bots.contract import Budget
from paperpitch.records import Record
from paperpitch.server.services.arcade import Arcade
from paperpitch.server.store.database import open_database

TURNS = 60
STRIDE = 3
"""Odd, so that both seats' turns are judged."""


class Forecast(NamedTuple):
    turn: int
    turns_left: int
    chance: float
    won: bool

    @property
    def error(self) -> float:
        return (self.chance - self.won) ** 2

    @property
    def hit(self) -> float:
        return 0.5 if self.chance == 0.5 else float((self.chance > 0.5) == self.won)


def band(value: int, firsts: tuple[int, ...]) -> tuple[int, str]:
    first = max(each for each in firsts if each <= value)
    later = [each for each in firsts if each > first]
    return first, f"{first}-{later[0] - 1}" if later else f"{first}+"


GROUPINGS: dict[str, Callable[[Forecast], tuple[int, str]]] = {
    "turn": lambda each: band(each.turn, (1, 11, 21, 31, 41, 51)),
    "turns left": lambda each: band(each.turns_left, (1, 6, 11, 21, 31)),
    "chance": lambda each: band(round(100 * each.chance), (0, 10, 30, 45, 56, 71, 91)),
}


async def speed(games: list[Record]) -> dict[str, object]:
    """From the upload to the stored report, through the queue and a worker process.

    The first review also starts the workers and loads the compiled engine.
    """
    seconds = []
    with tempfile.TemporaryDirectory() as folder:
        arcade = Arcade(open_database(str(Path(folder) / "games.db")))
        async with arcade.running(warm_up=False):
            reviews, uploads = arcade.analysis.reviews, arcade.analysis.uploads
            for game in games:
                began = time.perf_counter()
                upload = await uploads.add("player", records.write(game).encode(), "", str)
                (listed,) = (await uploads.listing(upload))["games"]
                while (report := await reviews.progress(listed["id"]))["status"] == "queued":
                    await asyncio.sleep(0.05)
                assert len(report["chances"]) == TURNS + 1
                seconds.append(round(time.perf_counter() - began, 2))
    return {"turns": TURNS, "first_seconds": seconds[0], "seconds": seconds[1:]}


def forecasts(record: Record, offset: int, nodes: int) -> Iterator[Forecast]:
    """The mover's chance, as a review's graph has it."""
    assert record.outcome
    analyst = judging.analyst("bounce", Budget(nodes=nodes))
    turns = list(enumerate(zip(record.positions(), record.moves, strict=False)))
    for index, (state, move) in turns[offset % STRIDE :: STRIDE]:
        chance = analyst.assess(state, move.seat, move.text).chance
        yield Forecast(index + 1, len(turns) - index, chance, record.outcome.winner == move.seat)


def chances(games: list[Record], nodes: int) -> dict[str, object]:
    """Each game counts once in a row, however many of its positions fall there."""
    judged = [list(forecasts(game, number, nodes)) for number, game in enumerate(games)]
    for title, group_of in GROUPINGS.items():
        rows: dict[tuple[int, str], dict[int, list[Forecast]]] = defaultdict(dict)
        for number, game in enumerate(judged):
            for forecast in game:
                rows[group_of(forecast)].setdefault(number, []).append(forecast)
        print(f"\n{title:>10}  games  favourite won  Brier (95%)    chance given  mover won")
        for (_, name), by_game in sorted(rows.items()):
            hits, errors, given, won = (
                [fmean(getattr(each, field) for each in game) for game in by_game.values()]
                for field in ("hit", "error", "chance", "won")
            )
            margin = 1.96 * stdev(errors) / len(errors) ** 0.5 if len(errors) > 1 else 1
            print(
                f"{name:>10}  {len(errors):5}  {fmean(hits):13.0%}  {fmean(errors):.3f} ±"
                f" {margin:.3f}  {fmean(given):12.0%}  {fmean(won):9.0%}"
            )
    brier = fmean(fmean(each.error for each in game) for game in judged if game)
    positions = sum(map(len, judged))
    return {"games": len(games), "positions": positions, "nodes": nodes, "brier": round(brier, 3)}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("measure", choices=["speed", "chances"])
    parser.add_argument("records", type=Path)
    parser.add_argument("--last", type=int, default=1000, help="games of the file")
    parser.add_argument("--nodes", type=int, default=2000, help="for each position")
    parser.add_argument("--quick", action="store_true")
    given = parser.parse_args()
    games = records.read_file(given.records)[-given.last :]
    if given.measure == "speed":
        long = [game for game in games if game.turns == TURNS][: 2 if given.quick else 6]
        result = asyncio.run(speed(long))
    else:
        played_out = [game for game in games if game.final.outcome]
        result = chances(played_out[:50] if given.quick else played_out, given.nodes)
    print(json.dumps(result))


if __name__ == "__main__":
    main()
