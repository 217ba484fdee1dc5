"""A round robin: a match between every two sides, on the same openings."""

from collections.abc import Iterator, Mapping
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial
from itertools import combinations
from typing import Any

import numpy as np

from paperpitch.arena.contract import Side
from paperpitch.arena.match import Match, Played, play_game
from paperpitch.arena.ratings import ratings
from paperpitch.arena.tally import SIDES, Tally
from paperpitch.rules.options import Value

Pairing = tuple[int, int]
"""Two indices into the sides: A and B of their match."""


@dataclass(frozen=True)
class Tournament:
    game: str
    sides: tuple[Side, ...]
    games: int
    """For each pairing."""
    seed: int
    options: Mapping[str, Value]
    opening_turns: int

    @property
    def pairings(self) -> list[Pairing]:
        return list(combinations(range(len(self.sides)), 2))

    def match(self, pairing: Pairing) -> Match:
        a, b = (self.sides[index] for index in pairing)
        return Match(self.game, (a, b), self.games, self.seed, self.options, self.opening_turns)

    def with_sides(self, result: tuple[Pairing, Played]) -> tuple[tuple[Side, Side], Played]:
        pairing, played = result
        return self.match(pairing).sides, played


def play(tournament: Tournament, executor: Executor | None) -> Iterator[tuple[Pairing, Played]]:
    """A pair of games from each match in turn, so that stopping early leaves them level."""
    schedule = (
        (pairing, number)
        for first in range(1, tournament.games + 1, 2)
        for pairing in tournament.pairings
        for number in range(first, min(first + 1, tournament.games) + 1)
    )
    yield from (executor.map if executor else map)(partial(_game, tournament), schedule)


def _game(tournament: Tournament, fixture: tuple[Pairing, int]) -> tuple[Pairing, Played]:
    pairing, number = fixture
    return pairing, play_game(tournament.match(pairing), number)


class Standings:
    def __init__(self, tournament: Tournament) -> None:
        self._tournament = tournament
        self._tallies: dict[Pairing, Tally] = {}
        self.games = 0

    def add(self, pairing: Pairing, played: Played) -> None:
        if pairing not in self._tallies:
            self._tallies[pairing] = Tally(self._tournament.match(pairing))
        self._tallies[pairing].add(played)
        self.games += 1

    def summary(self) -> dict[str, Any]:
        """Call it once, after the last game. docs/matches.md explains each key."""
        tournament, count = self._tournament, len(self._tournament.sides)
        matches = {pairing: tally.summary() for pairing, tally in self._tallies.items()}
        wins, draws = np.zeros((2, count, count), int)
        faults, points = [0] * count, np.zeros((count, count))
        for (a, b), match in matches.items():
            wins[a, b], wins[b, a] = match["wins"], match["losses"]
            draws[a, b] = draws[b, a] = match["draws"]
            counted = self._tallies[a, b].distinct_pairs
            points[a, b] = counted.score * counted.games
            points[b, a] = counted.games - points[a, b]
            for index, side in zip((a, b), SIDES, strict=True):
                faults[index] += sum(match[side]["faults"].values())
        elos, margins = ratings(points)
        table = [
            {
                "name": side.name,
                "elo": round(elos[index], 1),
                "elo_interval": [round(elos[index] + end * margins[index], 1) for end in (-1, 1)],
                "wins": int(wins[index].sum()),
                "losses": int(wins[:, index].sum()),
                "draws": int(draws[index].sum()),
                "faults": faults[index],
            }
            for index, side in enumerate(tournament.sides)
        ]
        return {
            "game": tournament.game,
            "options": dict(tournament.options),
            "seed": tournament.seed,
            "openings": tournament.opening_turns,
            "games": self.games,
            "counted": sum(match["counted"] for match in matches.values()),
            "table": sorted(table, key=lambda row: -row["elo"]),
            "matches": list(matches.values()),
        }
