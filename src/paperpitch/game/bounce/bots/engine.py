"""The search, run within a budget, and what it concluded."""

import math
from dataclasses import dataclass
from time import perf_counter
from typing import Any, NamedTuple

from paperpitch.bots.contract import Budget
from paperpitch.game.bounce.bots import features
from paperpitch.game.bounce.bots.expansion import LOST_AT_ONCE
from paperpitch.game.bounce.bots.greedy import into_a_dead_end
from paperpitch.game.bounce.bots.net import Weights
from paperpitch.game.bounce.bots.saving import restored, saved
from paperpitch.game.bounce.bots.search import search
from paperpitch.game.bounce.bots.tree import NO_NODE, forget, new_tree, share_used, slot_of
from paperpitch.game.bounce.bots.values import SCORES_NOW, STUCK
from paperpitch.game.bounce.kernel.board import MAX_STEPS, as_digits, board_of
from paperpitch.game.bounce.kernel.machine import Record
from paperpitch.game.bounce.kernel.reach import reach_this_turn, shortest_way
from paperpitch.game.bounce.rules.state import BounceState

MOST_EDGES = 1 << 23
"""With the rest of the tree, 480 MB at the most. A search that fills it stops and answers."""

_FEWEST_EDGES = 1 << 14
_WORK_A_SECOND = 2_000_000
"""More than any machine that was measured; it only sizes the tree."""
_FIRST_SLICE = 64


@dataclass(frozen=True)
class Style:
    """How the search spends its visits.

    Strength depends little on these. In 645 games at 6,000 nodes with all of them drawn at random,
    only less exploration was a clear gain.
    """

    exploration: float = 0.17
    minimax_share: float = 0.6
    first_width: int = 64
    """Turns sampled for a new node."""
    widening: float = 0.25
    """Visits, for each turn asked for so far, before a node asks for more."""
    noise: float = 0.0
    """The most by which an estimate is put wrong on purpose."""
    sight: int = MAX_STEPS
    """Judging by distance, it overlooks a goal for the opponent that takes more steps."""
    trust: float = 0.1
    """What a turn gains in the final choice for each e-fold of visits."""


class Candidate(NamedTuple):
    turn: str
    value: float
    """As in `values`: an estimate or a proof, for the mover."""
    visits: int


class Verdict(NamedTuple):
    value: float
    lines: list[Candidate]
    """The turns that were weighed, best first. There is always one."""


class Engine:
    """Keeps its tree from one search to the next. Without weights it judges by distance."""

    def __init__(
        self,
        budget: Budget,
        weights: Weights | None,
        seed: int,
        style: Style | None = None,
        edges: int | None = None,
    ) -> None:
        self.budget = budget
        self.style = style or Style()
        self._has_net = weights is not None
        work = min(budget.nodes or math.inf, (budget.seconds or math.inf) * _WORK_A_SECOND)
        edges = 1 << int(min(max(edges or 8 * work, _FEWEST_EDGES), MOST_EDGES) - 1).bit_length()
        self.tree = new_tree(edges, weights)
        for name in ("exploration", "minimax_share", "first_width", "widening", "noise", "sight"):
            self.tree.status[name] = getattr(self.style, name)
        self.tree.status["seed"] = self.tree.walk["dice"] = seed

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "tree": saved(self.tree)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, tree=restored(state["tree"]))

    @property
    def evaluations(self) -> int:
        return int(self.tree.status["evaluations"])

    def think(self, state: BounceState) -> Verdict:
        started = perf_counter()
        tree, board = self.tree, board_of(state)
        if verdict := self._at_once(state, board):
            return verdict
        nearest_stop = self._way_to(board, tree.reach["ends"][0])
        size = (state.pitch.width, state.pitch.height)
        tree.status["uses_net"] = self._has_net and size == (features.WIDTH, features.HEIGHT)
        if share_used(tree) > 0.5:
            forget(tree)
        self._run(board, started)
        root = tree.nodes[tree.table[slot_of(tree, board["key"])]]
        lines = self._lines(root) or [Candidate(nearest_stop, LOST_AT_ONCE, 0)]
        value = float(root["value"])
        return Verdict(value if abs(value) > 1 else max(value, lines[0].value), lines)

    def expected(self, state: BounceState) -> str | None:
        """The best turn as far as earlier searches saw, if they came this way."""
        tree, board = self.tree, board_of(state)
        if verdict := self._at_once(state, board):
            return verdict.lines[0].turn
        node = tree.table[slot_of(tree, board["key"])]
        if node == NO_NODE:
            return None
        lines = self._lines(tree.nodes[node])
        return lines[0].turn if lines else self._way_to(board, tree.reach["ends"][0])

    def _at_once(self, state: BounceState, board: Record) -> Verdict | None:
        """The verdict if this turn ends the game. It leaves the ball's reach in the tree."""
        reach, target = self.tree.reach, 1 - state.mover()
        reach_this_turn(reach, board)
        if reach["net_turns"][target] == 0:
            return _only(self._way_to(board, reach["net_dots"][target]), SCORES_NOW)
        return None if reach["end_count"] else _only(into_a_dead_end(state), STUCK)

    def _run(self, board: Record, started: float) -> None:
        """Compiled code cannot read the clock, so search in slices of a part of the time left."""
        status = self.tree.status
        first = int(status["work"])
        last = first + (self.budget.nodes or 2**61)
        if self.budget.seconds is None:
            search(self.tree, board, last, last - first)
            return
        deadline = started + self.budget.seconds
        piece = widest = _FIRST_SLICE
        while search(self.tree, board, min(int(status["work"]) + piece, last), widest):
            now, work = perf_counter(), int(status["work"])
            if now >= deadline or work >= last:
                break
            affordable = int((work - first) / (now - started) * (deadline - now))
            piece = max(min(affordable // 4, work - first, 8192), 16)
            widest = min(affordable // 4, last - first)

    def _lines(self, root: Record) -> list[Candidate]:
        first, share = root["first"], self.style.minimax_share
        edges = self.tree.edges[first : first + min(root["tried"] + 1, root["count"])]
        lines = [
            Candidate(
                as_digits(self.tree.steps[start : start + length]),
                value if abs(value) > 1 else share * value + (1 - share) * mean,
                visits,
            )
            for value, mean, visits, start, length in edges[
                ["value", "mean", "visits", "start", "length"]
            ].tolist()
        ]
        return sorted(lines, key=self._preference, reverse=True)

    def _preference(self, line: Candidate) -> float:
        return line.value + (abs(line.value) <= 1) * self.style.trust * math.log1p(line.visits)

    def _way_to(self, board: Record, dot: int) -> str:
        path = self.tree.walk["path"]
        return as_digits(path[: shortest_way(self.tree.reach, board, int(dot), path)])


def _only(turn: str, value: float) -> Verdict:
    return Verdict(value, [Candidate(turn, value, 0)])
