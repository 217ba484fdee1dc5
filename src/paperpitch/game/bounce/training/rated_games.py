"""People's rated games on the 8×10 pitch, as turns and as the step net's samples."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from paperpitch.game.bounce.bots.features.rows import SEEN_DIRECTION
from paperpitch.game.bounce.bots.people.features import HISTORY, INPUTS, ROOM, describe
from paperpitch.game.bounce.bots.people.steps import stepped
from paperpitch.game.bounce.kernel.board import board_of, step
from paperpitch.game.bounce.rules.state import BounceState
from paperpitch.jit.machine import Record, kernel, new_record, wide
from paperpitch.records import Record as Game
from paperpitch.records import scan_file
from paperpitch.rules import new
from paperpitch.training.contract import Samples

STEP_SAMPLE = np.dtype([("inputs", INPUTS), ("chosen", np.int64)], align=True)


class RatedGame(NamedTuple):
    record: Game
    ratings: tuple[int, int]


class Decision(NamedTuple):
    state: BounceState
    rating: int
    played: str


def rated_games(files: Iterable[Path]) -> list[RatedGame]:
    """The games from the usual start that have both players' ratings."""
    found, usual = [], new("bounce")
    for record in (record for file in files for record in scan_file(file)):
        if isinstance(record, Game) and record.start == usual:
            first, second = (record.tags.get(f"Seat{seat}Elo", "") for seat in (0, 1))
            if first.isdecimal() and second.isdecimal():
                found.append(RatedGame(record, (int(first), int(second))))
    return found


def decisions(game: RatedGame) -> Iterator[Decision]:
    """Each whole turn. A game that was given up can end in part of one."""
    positions = list(game.record.positions())
    for state, after, move in zip(positions, positions[1:], game.record.moves, strict=False):
        if not after.mid_turn:
            assert isinstance(state, BounceState)
            yield Decision(state, game.ratings[move.seat], move.text)


def step_samples(games: list[RatedGame]) -> Samples:
    """One for each step at which there was a choice."""
    start, room, history = new("bounce"), new_record(ROOM), new_record(HISTORY)
    assert isinstance(start, BounceState)
    paths = ["".join(move.text for move in game.record.moves).encode() for game in games]
    samples, count = np.empty(sum(map(len, paths)), STEP_SAMPLE), 0
    for game, path in zip(games, paths, strict=True):
        ways = np.frombuffer(path, np.uint8) - ord("0")
        count += _replay(board_of(start), ways, game.ratings, room, history, samples[count:])
    return samples[:count]


@kernel
def _replay(
    board: Record,
    ways: NDArray[np.uint8],
    ratings: tuple[int, int],
    room: Record,
    history: Record,
    samples: Record,
) -> int:
    count = history.turns = history.steps = 0
    history.last = history.before_last = 8
    history.start = history.their_start = board.ball
    for way in ways:
        mover, exits = board.mover, board.exits[board.ball]
        history.rating = ratings[mover]
        if exits & (exits - 1):
            describe(samples[count].inputs, room, board, history)
            samples[count].chosen = SEEN_DIRECTION[samples[count].inputs.seen_as, way]
            count += 1
        step(board, wide(way))
        stepped(history, history, wide(way))
        if board.mover != mover:
            history.turns, history.steps = history.turns + 1, 0
            history.start, history.their_start = board.ball, history.start
    return count
