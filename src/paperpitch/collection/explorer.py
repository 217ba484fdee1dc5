"""The opening explorer: an index from each position to what was played there."""

import math
from array import array
from collections.abc import Collection, Iterable

from paperpitch.collection.facts import facts_of
from paperpitch.collection.tallies import (
    Continuation,
    Tally,
    continuations,
    decisions_in,
    digests_to_look_up,
)
from paperpitch.records import Record
from paperpitch.rules.contract import SEATS, State, check_state


class Explorer:
    """It keeps 16 bytes for each move, and none of the records."""

    def __init__(self, records: Iterable[Record] = ()) -> None:
        self._digests, self._moves, self._sides = array("q"), array("i"), array("i")
        """For each move made. A side is a seat of one game, numbered `2 * game + seat`."""
        self._texts: dict[str, int] = {}
        self._scores, self._ratings = array("f"), array("f")
        """For each side, or NaN."""
        for record in records:
            self.add(record)

    def __len__(self) -> int:
        return len(self._scores) // 2

    def add(self, record: Record, seats: Collection[int] = SEATS) -> None:
        """Only the moves of `seats` are counted."""
        facts, first = facts_of(record), len(self._scores)
        for seat in SEATS:
            score, rating = facts.score_of(seat), facts.ratings[seat]
            self._scores.append(math.nan if score is None else score)
            self._ratings.append(math.nan if rating is None else rating)
        for digest, move in decisions_in(record):
            if move.seat in seats:
                self._digests.append(digest)
                self._moves.append(self._texts.setdefault(move.text, len(self._texts)))
                self._sides.append(first + move.seat)

    def at(self, state: State) -> list[Continuation]:
        """What was played from a position or from its mirror image, however it was reached."""
        check_state(state)
        digests = digests_to_look_up(state)
        return continuations(state, [each for digest in digests for each in self._tallies(digest)])

    def _tallies(self, digest: int) -> list[Tally]:
        import numpy as np

        rows = np.flatnonzero(np.asarray(self._digests) == digest)
        sides = np.asarray(self._sides)[rows]
        kinds, kind_of = np.unique(
            2 * np.asarray(self._moves)[rows] + sides % 2, return_inverse=True
        )
        sums = [np.bincount(kind_of, minlength=len(kinds))]
        for values in (np.asarray(self._scores)[sides], np.asarray(self._ratings)[sides]):
            known = ~np.isnan(values)
            sums.append(np.bincount(kind_of[known], minlength=len(kinds)))
            sums.append(np.bincount(kind_of[known], values[known], minlength=len(kinds)))
        texts = list(self._texts)
        columns = zip(kinds.tolist(), *(each.tolist() for each in sums), strict=True)
        return [Tally(digest, kind % 2, texts[kind // 2], *totals) for kind, *totals in columns]
