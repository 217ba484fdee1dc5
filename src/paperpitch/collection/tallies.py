"""What was played from a position. Both the explorer in memory and a server's are built on this."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from paperpitch.collection.statistics import interval
from paperpitch.records import Record
from paperpitch.rules import game_named
from paperpitch.rules.contract import Move, State, View, has_no_text


class Tally(NamedTuple):
    """The games in which one move was made from a position with one digest."""

    digest: int
    seat: int
    move: str
    games: int
    finished: int
    points: float
    rated: int
    rating_sum: float


@dataclass(frozen=True)
class Continuation:
    """The score and the rating are those of the side that made the move."""

    move: str
    seat: int
    games: int
    score: float | None
    """Its share of the points in the games that were finished, if any were."""
    score_interval: tuple[float, float] | None
    mean_rating: float | None
    also: tuple[str, ...]
    """The other moves counted with it, which lead to the same position or to its mirror image."""

    def as_json(self) -> View:
        ends = self.score_interval
        return {
            "move": self.move,
            "seat": self.seat,
            "games": self.games,
            "score": self.score and round(self.score, 4),
            "score_interval": ends and [round(end, 4) for end in ends],
            "mean_rating": self.mean_rating and round(self.mean_rating, 1),
            "also": list(self.also),
        }


def digest_of(key: Hashable) -> int:
    """64 bits of a state's key. Servers store these, so a change to a key needs a migration."""
    digest = hashlib.blake2b(repr(key).encode(), digest_size=8).digest()
    return int.from_bytes(digest, signed=True)


def decisions_in(record: Record) -> Iterator[tuple[int, Move]]:
    """Each whole move, with the digest of the position as its player saw it."""
    moves = record.moves[:-1] if record.final.mid_turn else record.moves
    return zip(map(digest_of, record.start.keys_before(moves)), moves, strict=True)


def digests_to_look_up(state: State) -> list[int]:
    """The position's own, and then its mirror image's if that is another."""
    game = game_named(state.game)
    if game.from_fields is None:
        raise has_no_text(game.name)
    state = state.seen_by(state.to_move[0]) if state.sealed else state
    images = [state, *([game.mirror.state(state)] if game.mirror else [])]
    return list(dict.fromkeys(digest_of(image.opening_key) for image in images))


def continuations(state: State, tallies: Iterable[Tally]) -> list[Continuation]:
    """The most played comes first. Each move is given as it is played from `state`."""
    mirror, own = game_named(state.game).mirror, digests_to_look_up(state)[0]
    groups: dict[Hashable, list[Tally]] = defaultdict(list)
    for tally in tallies:
        if mirror is None:
            groups[tally.seat, tally.move].append(tally)
            continue
        move = tally.move if tally.digest == own else mirror.move(tally.move)
        after = state.play(move)
        groups[frozenset({after.key, mirror.state(after).key})].append(tally._replace(move=move))
    found = (_merged(group) for group in groups.values() if group[0].seat in state.to_move)
    return sorted(found, key=lambda each: (each.seat, -each.games, each.move))


def _merged(tallies: list[Tally]) -> Continuation:
    played = Counter[str]()
    for tally in tallies:
        played[tally.move] += tally.games
    move, *also = sorted(played, key=lambda text: (-played[text], text))
    games, finished, points, rated, rating_sum = map(
        sum, zip(*(t[3:] for t in tallies), strict=True)
    )
    return Continuation(
        move,
        tallies[0].seat,
        games,
        points / finished if finished else None,
        interval(points, finished) if finished else None,
        rating_sum / rated if rated else None,
        tuple(also),
    )
