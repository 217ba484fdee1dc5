"""Games of a bot against itself, as the environments' arrays in an .npz file."""

import json
import tempfile
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import suppress
from pathlib import Path
from typing import IO, NamedTuple

import numpy as np

from paperpitch.arena.contract import Fault
from paperpitch.arena.match import Match, Played, play_game
from paperpitch.envs.contract import Array, Encoding, encoding
from paperpitch.rules.contract import State

_COLUMNS = ("observations", "masks", "actions", "seats", "results", "games", "policies", "values")


class Game(NamedTuple):
    rows: dict[str, Array]
    """By column, a row for each decision that the bot made. None of a game that had a fault."""
    fault: Fault | None


def self_play(match: Match, executor: Executor | None) -> Iterator[Game]:
    matches = (match.for_game(2 * index + 1) for index in range(match.games))
    yield from (executor.map if executor else map)(_game, matches, range(match.games))


def _game(match: Match, index: int) -> Game:
    # Only the first game of each pair, so that no two share an opening.
    played = play_game(match, 2 * index + 1)
    rows = [] if played.fault else list(_rows(played, index))
    columns = zip(_COLUMNS, zip(*rows, strict=True), strict=False)
    return Game({name: np.array(column) for name, column in columns}, played.fault)


def _rows(played: Played, index: int) -> Iterator[tuple[Array | np.generic, ...]]:
    record = played.record
    assert record.outcome
    arrays, winner = encoding(record.game, **record.options), record.outcome.winner
    states = list(record.positions())
    for place, (score, _, policy) in played.opinions.items():
        state, (seat, turn, _) = (
            states[place].seen_by(record.moves[place].seat),
            record.moves[place],
        )
        result = np.int8(0 if winner is None else 1 if winner == seat else -1)
        steps = arrays.steps(turn)
        turns = [(arrays.steps(text), share) for text, share in (policy or {turn: 1.0}).items()]
        for number, step in enumerate(steps):
            if number:
                state = state.play(steps[number - 1], seat)
            shares = [
                (own[number], share) for own, share in turns if own[:number] == steps[:number]
            ]
            yield (
                arrays.observe(state, seat),
                arrays.mask(state, seat),
                np.asarray(arrays.action(state, seat, step)),
                np.int8(seat),
                result,
                np.int32(index),
                _policy(arrays, state, seat, [each for each in shares if each[1]] or [(step, 1.0)]),
                np.float32(np.nan if score is None else score),
            )


def _policy(arrays: Encoding, state: State, seat: int, shares: list[tuple[str, float]]) -> Array:
    """Continuous actions have no columns."""
    policy = np.zeros(arrays.actions, np.float32)
    for step, share in shares if arrays.actions else ():
        policy[arrays.action(state, seat, step)] += share
    return policy / policy.sum() if arrays.actions else policy


class Export:
    """Columns wait in temporary files beside the output, since they may not fit in memory."""

    def __init__(self, output: Path, match: Match) -> None:
        self._output = output
        self._files: dict[str, IO[bytes]] = {
            name: tempfile.TemporaryFile(dir=output.parent)  # noqa: SIM115
            for name in _COLUMNS
        }
        self._shapes: dict[str, Array] = {}
        arrays = encoding(match.game, **(match.book[0].options if match.book else match.options))
        self._about = {
            "game": match.game,
            "version": arrays.version,
            "options": dict(arrays.start.options),
            "bot": match.sides[0].name,
            "seed": match.seed,
        }
        self.games = self.positions = 0

    def add(self, rows: dict[str, Array]) -> None:
        if rows:
            for name, column in rows.items():
                self._files[name].write(column.tobytes())
                self._files[name].flush()
                self._shapes[name] = column[:0]
            self.games += 1
            self.positions += len(rows["games"])

    def save(self) -> None:
        """The output appears whole, or not at all."""
        columns = {name: self._column(name) for name in _COLUMNS}
        draft = self._output.with_name(self._output.name + ".part")
        try:
            with draft.open("wb") as file:
                np.savez_compressed(file, about=json.dumps(self._about), **columns)  # type: ignore[arg-type]
            draft.replace(self._output)
        finally:
            draft.unlink(missing_ok=True)

    def _column(self, name: str) -> Array:
        like = self._shapes[name]
        shape = (self.positions, *like.shape[1:])
        if 0 in shape:
            return np.empty(shape, like.dtype)
        return np.memmap(self._files[name], like.dtype, "r", shape=shape)

    def close(self) -> None:
        for file in self._files.values():
            with suppress(OSError):
                file.close()
