"""Puzzles in which the mover can force a win, for any game with a solver."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from paperpitch.analysis.contract import Answer, Solution, Verdict, difficulty_of
from paperpitch.analysis.position import Position
from paperpitch.bots import bot
from paperpitch.bots.contract import Level
from paperpitch.i18n.message import Message
from paperpitch.rules import game_named
from paperpitch.rules.contract import Move, State

_LAST_POSITIONS = 8
_MOST_TURNS = 6
"""Of the solver's own."""
_ANSWER_FACTOR = 10
"""An answer gets this many times the search that proved the puzzle, as it may win more slowly."""


class Finding(NamedTuple):
    best: str
    winner: int | None
    """None unless it is proven."""


@dataclass(frozen=True, kw_only=True)
class ProvenWins:
    search: Callable[[State, int], Finding]
    nodes: int
    """Within which a puzzle must be proven."""
    level: Level
    effort: Callable[[State, Sequence[Move]], float]
    """How much there is to see in a position and its solution."""
    grade_efforts: tuple[int, ...]
    """As `difficulty_of` takes them."""
    theme: Callable[[State, Sequence[Move]], str]
    themes: Mapping[str, Message]
    task: Literal["win"] = "win"

    def worth_searching(self, game: list[State]) -> list[int]:
        outcome, last = game[-1].outcome, range(len(game) - 1)[-_LAST_POSITIONS:]
        return [index for index in last if outcome and game[index].mover() == outcome.winner]

    def shown_as(self, game: Position) -> Position:
        return game

    def likeness(self, state: State) -> Hashable:
        mirror = game_named(state.game).mirror
        return frozenset({state.key, mirror.state(state).key if mirror else state.key})

    def puzzle_at(self, state: State) -> Solution | None:
        """A win that `random` stumbles on is no puzzle; past the first grade, nor is `greedy`'s."""
        solution = self._solution(state, self.nodes)
        if solution is None or self.effort(state, solution.moves) < self.grade_efforts[0]:
            return None
        guessers: list[Level] = ["random", "random" if solution.difficulty < 2 else "greedy"]
        for seed, level in enumerate(guessers):
            guess = bot(state.game, level, seed=seed).choose(state)
            if self._winner(state.play(guess), self.nodes // 2) == state.mover():
                return None
        return solution

    def missed(self, state: State, played: Move, best: str, missed_win: bool) -> Solution | None:
        nodes = self.nodes * _ANSWER_FACTOR
        if not missed_win or self._winner(state.restore(played), nodes) == played.seat:
            return None
        return self._solution(state, nodes)

    def answer(self, start: State, state: State) -> Answer:
        """A turn is called wrong only once it is proven not to win."""
        seat = start.mover()
        replies = []
        verdict: Verdict | None = None
        while not state.outcome and (verdict is None or state.mover() != seat):
            best, winner = self.search(state, self.nodes * _ANSWER_FACTOR)
            verdict = verdict or _verdict(winner, seat)
            if state.mover() != seat:
                replies.append(Move(1 - seat, best))
                state = state.play(best)
        if state.outcome:
            verdict = "solved" if state.outcome.winner == seat else "wrong"
        return Answer(verdict or "unproven", tuple(replies))

    def _winner(self, state: State, nodes: int) -> int | None:
        return state.outcome.winner if state.outcome else self.search(state, nodes).winner

    def _solution(self, start: State, nodes: int) -> Solution | None:
        state, seat = start, start.mover()
        moves: list[Move] = []
        for _ in range(_MOST_TURNS):
            best, winner = self.search(state, nodes)
            if winner != seat:
                break
            state = state.play(best)
            verdict, replies = self.answer(start, state)
            moves += [Move(seat, best), *replies]
            if verdict == "solved":
                difficulty = difficulty_of(self.effort(start, moves), self.grade_efforts)
                return Solution(tuple(moves), difficulty, self.theme(start, moves))
            if verdict != "winning":
                break
            for reply in replies:
                state = state.restore(reply)
        return None


def _verdict(winner: int | None, seat: int) -> Verdict:
    return "unproven" if winner is None else "winning" if winner == seat else "wrong"
