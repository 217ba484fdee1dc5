"""The running totals of a match, and its summary as JSON."""

import math
from collections import Counter
from typing import Any

from paperpitch.arena.match import Match, Played
from paperpitch.arena.statistics import Pairs, Sprt, elo

SIDES = ("a", "b")
_POINTS = {0: 1.0, None: 0.5, 1: 0.0}
"""A's points, by the winning side."""
_MOST_REPEATS = 50
"""Pairs in a row that teach nothing new, after which a sequential test is given up."""


class Tally:
    """Games must be added in order of number.

    A pair that repeats an earlier one is no new evidence, so it adds nothing to the score, the
    intervals or the sequential test.
    """

    def __init__(self, match: Match, sprt: Sprt | None = None) -> None:
        self._match = match
        self._sprt = sprt
        self.verdict: str | None = None
        self.wins: Counter[int | None] = Counter()
        """By side; the draws are under None."""
        self._wins_by_seat = (Counter[int | None](), Counter[int | None]())
        self.distinct_pairs, self._faultless_pairs = Pairs(), Pairs()
        self._faultless_games = 0
        self._seen: set[tuple[int, ...]] = set()
        """Each pair's games by their hashes, and its first game alone."""
        self._repeats = 0
        self._open_pair: list[Played] = []
        self._distinct: set[int] = set()
        self._turns: list[int] = []
        self._reasons: Counter[str] = Counter()
        self._faults: list[dict[str, Any]] = []
        self._answer_seconds: tuple[list[float], list[float]] = ([], [])
        self._nodes: dict[int, int] = {}

    def add(self, played: Played) -> None:
        record, side = played.record, played.winning_side
        assert record.outcome
        self.wins[side] += 1
        if side is not None:
            self._wins_by_seat[side][record.outcome.winner] += 1
        self._reasons[record.outcome.reason] += 1
        self._turns.append(record.turns)
        self._distinct.add(hash((record.options, record.position, record.moves)))
        for index, effort in enumerate(played.efforts):
            self._answer_seconds[index].extend(effort.answer_seconds)
            if effort.nodes is not None:
                self._nodes[index] = self._nodes.get(index, 0) + effort.nodes
        if played.fault and side is not None:
            cause, detail = played.fault.cause, played.fault.detail
            fault = {"game": played.number, "side": SIDES[1 - side], "cause": cause}
            self._faults.append(fault | {"detail": detail, "replay": played.replay})
        self._open_pair.append(played)
        if len(self._open_pair) == 2:
            self._close_pair()
            self.verdict = self._sprt.verdict(self.distinct_pairs) if self._sprt else None

    @property
    def is_settled(self) -> bool:
        """A sequential test has its verdict, or has long had nothing new to weigh."""
        return self._sprt is not None and bool(self.verdict or self._repeats >= _MOST_REPEATS)

    def _close_pair(self) -> None:
        games, self._open_pair = self._open_pair, []
        faultless = not any(played.fault for played in games)
        self._faultless_games += len(games) * faultless
        records = (played.record for played in games)
        key = tuple(map(hash, records))
        if key in self._seen:
            self._repeats += 1
            return
        self._seen |= {key, key[:1]}
        self._repeats = 0
        points = [_POINTS[played.winning_side] for played in games]
        self.distinct_pairs.add(*points)
        if faultless:
            self._faultless_pairs.add(*points)

    def summary(self) -> dict[str, Any]:
        """Call it once, after the last game. docs/matches.md explains each key."""
        if self._open_pair:
            self._close_pair()
        match, turns = self._match, self._turns
        return {
            "game": match.game,
            "options": dict(match.options),
            "seed": match.seed,
            "openings": match.opening_turns,
            "book": len(match.book),
            "openings_ignored": match.ignores_openings,
            "wins": self.wins[0],
            "losses": self.wins[1],
            "draws": self.wins[None],
            **_strength(self.wins.total(), self.distinct_pairs),
            "distinct": len(self._distinct),
            "wins_by_seat": [sum(wins[seat] for wins in self._wins_by_seat) for seat in (0, 1)],
            "reasons": dict(self._reasons.most_common()),
            "turns": {
                "min": min(turns),
                "median": _percentile(turns, 50),
                "mean": round(sum(turns) / len(turns), 2),
                "max": max(turns),
            },
            **{name: self._side(index) for index, name in enumerate(SIDES)},
            "faults": self._faults,
            "without_faults": (
                _strength(self._faultless_games, self._faultless_pairs)
                if self._faultless_pairs.games
                else None
            ),
            "sprt": self._sprt and self._test(self._sprt),
        }

    def _side(self, index: int) -> dict[str, Any]:
        seconds = self._answer_seconds[index]
        causes = Counter(fault["cause"] for fault in self._faults if fault["side"] == SIDES[index])
        return {
            "name": self._match.sides[index].name,
            "wins_by_seat": [self._wins_by_seat[index][seat] for seat in (0, 1)],
            "faults": dict(causes),
            "nodes": self._nodes.get(index),
            "answers": len(seconds),
            "seconds": round(sum(seconds), 6),
            "p99_seconds": round(_percentile(seconds, 99), 6) if seconds else None,
            "max_seconds": round(max(seconds), 6) if seconds else None,
        }

    def _test(self, sprt: Sprt) -> dict[str, Any]:
        return {
            "elo0": sprt.elo0,
            "elo1": sprt.elo1,
            "llr": round(sprt.log_likelihood_ratio(self.distinct_pairs), 3),
            "bound": round(sprt.bound, 3),
            "verdict": self.verdict,
        }


def _strength(games: int, pairs: Pairs) -> dict[str, Any]:
    interval = pairs.interval()
    return {
        "games": games,
        "counted": pairs.games,
        "score": round(pairs.score, 4),
        "score_interval": [round(end, 4) for end in interval],
        "elo": _finite_elo(pairs.score),
        "elo_interval": [_finite_elo(end) for end in interval],
    }


def _finite_elo(score: float) -> float | None:
    """JSON has no infinity."""
    return round(elo(score), 1) if 0 < score < 1 else None


def _percentile(values: list[float] | list[int], percent: int) -> float:
    """The least value that this share of the values does not exceed."""
    return sorted(values)[math.ceil(len(values) * percent / 100) - 1]
