"""A match: games in pairs, each a function of the match and its own number alone."""

import random
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import AbstractContextManager, ExitStack, closing, nullcontext
from dataclasses import dataclass, field
from functools import cache, partial
from typing import NamedTuple

from paperpitch import registry
from paperpitch.arena.contract import Fault, Player, Side, judged
from paperpitch.arena.openings import Opening
from paperpitch.arena.process import kill_all
from paperpitch.pool import ProcessPool, WorkerSettings
from paperpitch.records import Record
from paperpitch.rules.contract import SEATS, Move, Outcome, State
from paperpitch.rules.options import Value


@dataclass(frozen=True)
class Match:
    game: str
    sides: tuple[Side, Side]
    """A and B."""
    games: int
    seed: int
    options: Mapping[str, Value] = field(default_factory=dict)
    opening_turns: int = 4

    @property
    def ignores_openings(self) -> bool:
        """Random turns were asked for, but neither side can have them played for it."""
        return self.opening_turns > 0 and not any(side.takes_openings for side in self.sides)


class Effort(NamedTuple):
    """What one side spent on one game."""

    answer_seconds: list[float]
    """For each legal answer."""
    nodes: int | None
    log: bytes | None


class Played(NamedTuple):
    number: int
    """From 1. Games 1 and 2 are a pair, and A has seat 0 in the odd ones."""
    record: Record
    efforts: tuple[Effort, ...]
    """A's and B's."""
    fault: Fault | None
    """The loser's."""

    @property
    def winning_side(self) -> int | None:
        winner = self.record.outcome and self.record.outcome.winner
        return None if winner is None else _seated(self.number)[winner]


def _seated(number: int) -> tuple[int, int]:
    """The side in each seat, which is also the seat of each side."""
    return (0, 1) if number % 2 else (1, 0)


def warm_up_for(game: str, sides: Iterable[Side]) -> None:
    """Compile what these sides' games will run, if anything, so that no clock counts it."""
    if registry.rules(game).simulated or any(side.searches for side in sides):
        warm_up(game)


@cache
def warm_up(game: str) -> None:
    registry.bots(game).warm_up()


def play(match: Match, executor: Executor | None = None) -> Iterator[Played]:
    """The games in order of number, however many are played at once."""
    numbers = range(1, match.games + 1)
    yield from (executor.map if executor else map)(partial(play_game, match), numbers)


def play_game(match: Match, number: int) -> Played:
    warm_up_for(match.game, match.sides)
    pair = (number + 1) // 2
    opening = Opening(match.game, match.options, match.opening_turns, f"{match.seed}/{pair}")
    sides = [match.sides[side] for side in _seated(number)]
    rng = random.Random(f"{match.seed}/{pair}/{number}")
    with ExitStack() as stack:
        players = [
            stack.enter_context(closing(side.player(match.game, rng.getrandbits(63))))
            for side in sides
        ]
        referee = _Referee(opening, sides, players)
        outcome, fault = referee.play()
        tags = {"Event": f"Match with seed {match.seed}", "Round": str(number)}
        tags |= {f"Seat{seat}": sides[seat].name for seat in SEATS}
        if fault:
            tags["Fault"] = f"{fault.cause}: {fault.detail}"
        record = Record(match.game, opening.start.options, referee.revealed, outcome, tags)
        for seat, player in enumerate(players):
            player.finish(record, seat)
    efforts = tuple(
        Effort(referee.answer_seconds[seat], players[seat].nodes, players[seat].log)
        for seat in _seated(number)
    )
    return Played(number, record, efforts, fault)


class _Referee:
    def __init__(self, opening: Opening, sides: Sequence[Side], players: Sequence[Player]) -> None:
        self._opening = opening
        self._sides = sides
        self._players = players
        self._moves: list[Move] = []
        self.revealed: list[Move] = []
        """All the moves but a secret one that is still pending."""
        self.answer_seconds: tuple[list[float], list[float]] = ([], [])

    def play(self) -> tuple[Outcome, Fault | None]:
        state = self._opening.start
        while state.outcome is None:
            seat = state.to_move[0]
            try:
                state = self._after_turn(state, seat)
            except Fault as fault:
                reason = "time" if fault.cause in ("hang", "late") else "declared"
                return Outcome(1 - seat, reason), Fault(fault.cause, fault.detail)
        return state.outcome, None

    def _after_turn(self, state: State, seat: int) -> State:
        turn = self._opening.turn(state, seat) if self._sides[seat].takes_openings else None
        seconds = []
        if turn is None:
            seen = state.seen_by(seat)
            began = time.perf_counter()
            turn = self._players[seat].answer(seen, seat, self.revealed)
            seconds.append(time.perf_counter() - began)
        after = judged(state, turn, seat)
        self.answer_seconds[seat].extend(seconds)
        self._moves.append(Move(seat, turn, after.stored_result))
        self.revealed = self._moves[: len(self._moves) - len(after.sealed)]
        return after


def local_pool(jobs: int) -> AbstractContextManager[Executor | None]:
    """An executor for `play`, on this machine. One job needs none."""
    if jobs == 1:
        return nullcontext()
    return ProcessPool(jobs, settings=WorkerSettings(clean_up=kill_all))
