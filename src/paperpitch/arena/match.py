"""A match: games in pairs, each a function of the match and its own number alone."""

import random
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import AbstractContextManager, ExitStack, closing, nullcontext
from dataclasses import dataclass, field, replace
from functools import cache
from typing import NamedTuple

from paperpitch import registry
from paperpitch.arena.book import Line
from paperpitch.arena.clock import Clock
from paperpitch.arena.contract import Fault, Player, Question, Side, Transcript, judged
from paperpitch.arena.openings import Opening
from paperpitch.arena.process import kill_all
from paperpitch.bots.contract import Opinion
from paperpitch.i18n.message import Message
from paperpitch.pool import ProcessPool, WorkerSettings
from paperpitch.records import Note, Record
from paperpitch.rules.contract import SEATS, Move, Outcome, State
from paperpitch.rules.errors import InvalidOptions
from paperpitch.rules.options import Value

USUAL_OPENING_TURNS = 4
_LONGEST_COMMENT = 200


@dataclass(frozen=True)
class Match:
    game: str
    sides: tuple[Side, Side]
    """A and B."""
    games: int
    seed: int
    options: Mapping[str, Value] = field(default_factory=dict)
    opening_turns: int = USUAL_OPENING_TURNS
    """Random ones, if there is no book."""
    book: tuple[Line, ...] = ()
    clock: Clock | None = None
    """As each game starts."""

    def __post_init__(self) -> None:
        for side in self.sides:
            if self.book and not side.takes_openings:
                raise InvalidOptions(
                    Message(
                        "{name} cannot be told an opening from a book; cmd+: in place of cmd: can",
                        name=side.name,
                    )
                )

    @property
    def ignores_openings(self) -> bool:
        """Random turns were asked for, but neither side can have them played for it."""
        return self.opening_turns > 0 and not any(side.takes_openings for side in self.sides)

    def for_game(self, number: int) -> "Match":
        """With only that game's opening in its book, since each game is sent to a worker."""
        index = (number - 1) // 2 % max(len(self.book), 1)
        return replace(self, book=self.book[index : index + 1])


class Effort(NamedTuple):
    """What one side spent on one game."""

    answer_seconds: list[float]
    """For each legal answer."""
    nodes: int | None
    transcript: Transcript | None = None


class Played(NamedTuple):
    number: int
    """From 1. Games 1 and 2 are a pair, and A has seat 0 in the odd ones."""
    record: Record
    efforts: tuple[Effort, ...]
    """A's and B's."""
    fault: Fault | None
    """The loser's."""
    opinions: Mapping[int, Opinion] = {}
    """By index among the record's moves, for those that a bot chose."""
    replay: str | None = None
    """A command that gives the bot at fault the same input again, once that has been saved."""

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


def play(match: Match, executor: Executor | None = None, done: int = 0) -> Iterator[Played]:
    """The games after the first `done`, in order of number, however many are played at once."""
    numbers = range(done + 1, match.games + 1)
    yield from (executor.map if executor else map)(play_game, map(match.for_game, numbers), numbers)


def play_game(match: Match, number: int) -> Played:
    warm_up_for(match.game, match.sides)
    pair, line = (number + 1) // 2, next(iter(match.for_game(number).book), None)
    opening = Opening(match.game, match.options, match.opening_turns, f"{match.seed}/{pair}", line)
    sides = [match.sides[side] for side in _seated(number)]
    rng = random.Random(f"{match.seed}/{pair}/{number}")
    with ExitStack() as stack:
        players = [
            stack.enter_context(closing(side.player(match.game, rng.getrandbits(63))))
            for side in sides
        ]
        referee = _Referee(opening, sides, players, match.clock)
        outcome, fault = referee.play()
        tags = {"Event": f"Match with seed {match.seed}", "Round": str(number)}
        tags |= {f"Seat{seat}": sides[seat].name for seat in SEATS}
        if fault:
            tags["Fault"] = f"{fault.cause}: {fault.detail}"
        moves = referee.revealed
        opinions = {index: said for index, said in referee.opinions.items() if index < len(moves)}
        notes = {index: Note(text) for index in opinions if (text := _remark(opinions[index]))}
        options, position = opening.start.options, opening.position
        record = Record(match.game, options, moves, outcome, tags, notes, position=position)
        for seat, player in enumerate(players):
            player.finish(record, seat)
    efforts = tuple(
        Effort(referee.answer_seconds[seat], players[seat].nodes, players[seat].transcript)
        for seat in _seated(number)
    )
    return Played(number, record, efforts, fault, opinions)


def _remark(opinion: Opinion) -> str:
    score = "" if opinion.score is None else f"{round(opinion.score, 2) + 0:+g}"
    words = "".join(c if c.isprintable() else " " for c in opinion.comment[:_LONGEST_COMMENT])
    return " ".join([score, *words.split()]).strip()


class _Referee:
    def __init__(
        self,
        opening: Opening,
        sides: Sequence[Side],
        players: Sequence[Player],
        clock: Clock | None,
    ) -> None:
        self._opening, self._sides, self._players, self._clock = opening, sides, players, clock
        self._moves = list(opening.moves)
        self.revealed = list(opening.moves)
        """All the moves but a secret one that is still pending."""
        self.answer_seconds: tuple[list[float], list[float]] = ([], [])
        self.opinions: dict[int, Opinion] = {}

    def play(self) -> tuple[Outcome, Fault | None]:
        state = self._opening.start
        for move in self._moves:
            state = state.restore(move)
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
        if turn is None:
            seen, position = state.seen_by(seat), self._opening.position
            question = Question(seen, seat, self.revealed, position, self._clock)
            began = time.perf_counter()
            turn, opinion = self._players[seat].answer(question)
            seconds = time.perf_counter() - began
            after = judged(state, turn, seat)
            self._charge(seat, seconds)
            self.opinions[len(self._moves)] = opinion
        else:
            after = judged(state, turn, seat)
        self._moves.append(Move(seat, turn, after.stored_result))
        self.revealed = self._moves[: len(self._moves) - len(after.sealed)]
        return after

    def _charge(self, seat: int, seconds: float) -> None:
        self.answer_seconds[seat].append(seconds)
        if self._clock:
            if seconds > (left := self._clock.left[seat]):
                raise Fault("late", f"it took {seconds:.3f} s, with {left:.3f} s on its clock")
            self._clock = self._clock.after(seat, seconds)


def local_pool(jobs: int) -> AbstractContextManager[Executor | None]:
    """An executor for `play`, on this machine. One job needs none."""
    if jobs == 1:
        return nullcontext()
    return ProcessPool(jobs, settings=WorkerSettings(clean_up=kill_all))
