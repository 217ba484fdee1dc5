"""A match between every two sides, or between the first and each other, on the same openings."""

from collections.abc import Iterator
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from itertools import combinations, islice
from typing import Any

import numpy as np

from paperpitch.arena.contract import Side
from paperpitch.arena.match import Match, Played, play_game
from paperpitch.arena.ratings import ratings
from paperpitch.arena.tally import SIDES, Tally

Pairing = tuple[int, int]
"""Two indices into the sides: A and B of their match."""


@dataclass(frozen=True)
class Tournament:
    sides: tuple[Side, ...]
    terms: Match
    """That of the first two sides. Every pairing's is like it."""
    gauntlet: bool = False
    """Only the first side plays the others."""

    @property
    def pairings(self) -> list[Pairing]:
        every = combinations(range(len(self.sides)), 2)
        return [pairing for pairing in every if not self.gauntlet or pairing[0] == 0]

    def match(self, pairing: Pairing) -> Match:
        return replace(self.terms, sides=(self.sides[pairing[0]], self.sides[pairing[1]]))

    def with_sides(self, result: tuple[Pairing, Played]) -> tuple[tuple[Side, Side], Played]:
        pairing, played = result
        return self.match(pairing).sides, played


def play(
    tournament: Tournament, executor: Executor | None, done: int = 0
) -> Iterator[tuple[Pairing, Played]]:
    """A pair of games from each match in turn, so that stopping early leaves them level."""
    games = tournament.terms.games
    fixtures = (
        (pairing, tournament.match(pairing).for_game(number), number)
        for first in range(1, games + 1, 2)
        for pairing in tournament.pairings
        for number in range(first, min(first + 1, games) + 1)
    )
    yield from (executor.map if executor else map)(_game, islice(fixtures, done, None))


def _game(fixture: tuple[Pairing, Match, int]) -> tuple[Pairing, Played]:
    pairing, match, number = fixture
    return pairing, play_game(match, number)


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
            "game": tournament.terms.game,
            "options": dict(tournament.terms.options),
            "seed": tournament.terms.seed,
            "openings": tournament.terms.opening_turns,
            "book": len(tournament.terms.book),
            "games": self.games,
            "counted": sum(match["counted"] for match in matches.values()),
            "table": sorted(table, key=lambda row: -row["elo"]),
            "matches": list(matches.values()),
        }
