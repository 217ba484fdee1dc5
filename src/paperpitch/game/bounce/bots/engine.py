"""The search, run within a budget, and what it concluded."""

import math
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from threading import Event
from time import perf_counter
from typing import Any, NamedTuple

import numpy as np

from paperpitch.bots.contract import Budget
from paperpitch.game.bounce.bots.greedy import into_a_dead_end
from paperpitch.game.bounce.bots.saving import restored, saved
from paperpitch.game.bounce.bots.search import open_root, search
from paperpitch.game.bounce.bots.tree import (
    NO_NODE,
    SETTINGS,
    WORKER,
    Tree,
    forget,
    known_node,
    new_tree,
    share_used,
)
from paperpitch.game.bounce.bots.values import LOST_AT_ONCE, SCORES_NOW, STUCK
from paperpitch.game.bounce.bots.weights import Nets, NoNet, Shipped
from paperpitch.game.bounce.kernel.board import MAX_STEPS, as_digits, board_of
from paperpitch.game.bounce.kernel.reach import reach_this_turn, shortest_way
from paperpitch.game.bounce.rules.pitch import Pitch
from paperpitch.game.bounce.rules.state import BounceState
from paperpitch.jit.machine import Record, new_record

MOST_EDGES = 1 << 23
"""With the rest of the tree, 530 MB at the most. A search that fills it stops and answers."""

_FEWEST_EDGES = 1 << 14
_WORK_A_SECOND = 2_000_000
"""More than any machine that was measured; it only sizes the tree."""
_FIRST_SLICE, _LONGEST_SLICE = 64, 8192


@dataclass(frozen=True)
class Style:
    """How the search spends its visits."""

    exploration: float = 0.017
    curiosity: float = 0.25
    """How much exploration is added for the square root of a turn's risk."""
    vigilance: float = 0.02
    """The same for a term that grows as the square root of a node's visits. It makes an important
    node try turns that look poor, since one of them may be a refutation."""
    optimism: float = 0.5
    """Untried turns are taken in the order of their values, plus so much of their risks."""
    minimax_share: float = 0.45
    first_width: int = 64
    """Turns sampled for a new node."""
    widening: float = 0.2
    """Visits, for each turn asked for so far, before a node asks for more."""
    thrift: float = -2.7
    """The log prior below which a turn is not judged at first."""
    diligence: float = 1.0
    """How far that falls for each e-fold of visits."""
    doubt: float = 18.0
    """How far it falls for each unit by which the best turn falls short of the net's value."""
    noise: float = 0.0
    """The most by which an estimate is put wrong on purpose."""
    sight: int = MAX_STEPS
    """Judging by distance, it overlooks a goal for the opponent that takes more steps."""
    trust: float = 0.13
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
    """Keeps its tree from one search to the next."""

    def __init__(
        self,
        budget: Budget,
        seed: int,
        nets: Nets | None = None,
        style: Style | None = None,
        edges: int | None = None,
    ) -> None:
        self.budget = budget
        self.style = style or Style()
        self.evaluations = 0
        self._nets = nets or Shipped()
        self._size = (0, 0)
        self._helpers: list[Record] = []
        a_second = _WORK_A_SECOND * budget.threads
        work = min(budget.nodes or math.inf, (budget.seconds or math.inf) * a_second)
        edges = 1 << int(min(max(edges or 8 * work, _FEWEST_EDGES), MOST_EDGES) - 1).bit_length()
        self.tree = new_tree(edges, NoNet().record)
        for name in SETTINGS:
            self.tree.status[name] = getattr(self.style, name)
        self.tree.status["seed"] = self.tree.worker["walk"]["dice"] = seed

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "tree": saved(self.tree), "_helpers": []}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, tree=restored(state["tree"], NoNet().record))

    def take_up(self, pitch: Pitch) -> Tree:
        """The tree, ready to search on a pitch."""
        net = self._nets.for_pitch(pitch)
        if self._size != (pitch.width, pitch.height):
            self._size = (pitch.width, pitch.height)
            forget(self.tree)
        self.tree.status["judge"], self.tree.status["has_policy"] = net.judge, net.has_policy
        self.tree = self.tree._replace(net=net.record)
        return self.tree

    def think(self, state: BounceState) -> Verdict:
        started = perf_counter()
        tree, board = self.take_up(state.pitch), board_of(state)
        if verdict := self._at_once(state, board):
            return verdict
        nearest_stop = self._way_to(board, tree.worker["reach"]["ends"][0])
        if share_used(tree) > 0.5:
            forget(tree)
        root = tree.nodes[self._search(state, board, started)]
        lines = self._lines(root) or [Candidate(nearest_stop, LOST_AT_ONCE, 0)]
        value = float(root["value"])
        return Verdict(value if abs(value) > 1 else max(value, lines[0].value), lines)

    def expected(self, state: BounceState) -> str | None:
        """The best turn as far as earlier searches saw, if they came this way."""
        tree, board = self.tree, board_of(state)
        if verdict := self._at_once(state, board):
            return verdict.lines[0].turn
        node = known_node(tree, board)
        if node == NO_NODE:
            return None
        lines = self._lines(tree.nodes[node])
        return lines[0].turn if lines else self._way_to(board, tree.worker["reach"]["ends"][0])

    def _at_once(self, state: BounceState, board: Record) -> Verdict | None:
        """The verdict if this turn ends the game. It leaves the ball's reach in the worker."""
        reach, target = self.tree.worker["reach"], 1 - state.mover()
        reach_this_turn(reach, board)
        if reach["net_turns"][target] == 0:
            return _only(self._way_to(board, reach["net_dots"][target]), SCORES_NOW)
        return None if reach["end_count"] else _only(into_a_dead_end(state), STUCK)

    def _search(self, state: BounceState, board: Record, started: float) -> int:
        """Spend the budget, and return the root."""
        tree, threads = self.tree, self.budget.threads
        while len(self._helpers) < threads - 1:
            self._helpers.append(new_record(WORKER))
            self._helpers[-1]["walk"]["dice"] = tree.status["seed"] + (len(self._helpers) << 48)
        workers = [tree.worker, *self._helpers[: threads - 1]]
        for worker in workers:
            worker["work"] = worker["evaluations"] = 0
        root, stop = open_root(tree, board, True), Event()
        with ThreadPoolExecutor(threads) as pool:
            try:
                helping = [
                    pool.submit(
                        self._work,
                        tree._replace(worker=worker),
                        board_of(state),
                        root,
                        started,
                        stop,
                    )
                    for worker in workers[1:]
                ]
                self._work(tree, board, root, started, stop)
                for helper in helping:
                    helper.result()
            finally:
                stop.set()
        self.evaluations += sum(int(worker["evaluations"]) for worker in workers)
        return root

    def _work(self, tree: Tree, board: Record, root: int, started: float, stop: Event) -> None:
        """Compiled code cannot read the clock, so search in slices of a part of the time left."""
        seconds, worker = self.budget.seconds, tree.worker
        last = (self.budget.nodes or 2**61) // self.budget.threads
        piece, widest = (_FIRST_SLICE, _FIRST_SLICE) if seconds else (_LONGEST_SLICE, last)
        while search(tree, board, root, min(int(worker["work"]) + piece, last), widest):
            spent, work = perf_counter() - started, int(worker["work"])
            if work >= last or stop.is_set() or spent >= (seconds or math.inf):
                break
            if seconds:
                affordable = int(work / spent * (seconds - spent))
                piece = max(min(affordable // 4, work, _LONGEST_SLICE), 16)
                widest = min(affordable // 4, last)

    def _lines(self, root: Record) -> list[Candidate]:
        first, share = root["first"], self.style.minimax_share
        judged, tried = self.tree.edges[first : first + root["judged"]], root["tried"]
        best_untried = tried + np.argsort(-judged["value"][tried:], kind="stable")[:1]
        edges = judged[np.r_[:tried, best_untried]]
        lines = [
            Candidate(
                as_digits(self.tree.steps[start : start + length]),
                value if abs(value) > 1 else share * value + (1 - share) * mean,
                visits,
            )
            for value, mean, visits, start, length in edges[
                ["value", "mean", "visits", "start", "length"]
            ].tolist()
            if value != LOST_AT_ONCE
        ]
        return sorted(lines, key=self._preference, reverse=True)

    def _preference(self, line: Candidate) -> float:
        return line.value + (abs(line.value) <= 1) * self.style.trust * math.log1p(line.visits)

    def _way_to(self, board: Record, dot: int) -> str:
        worker = self.tree.worker
        path = worker["walk"]["path"]
        return as_digits(path[: shortest_way(worker["reach"], board, int(dot), path)])


def _only(turn: str, value: float) -> Verdict:
    return Verdict(value, [Candidate(turn, value, 0)])
