"""Monte Carlo tree search with proofs, which needs nothing but a game's rules.

Values are seat 0's share of the result, from 0 to 1. The tree stops at a pending secret move, so a
secret choice is judged against a random reply.
"""

import math
import random
import time

from paperpitch import registry
from paperpitch.bots.contract import Budget
from paperpitch.rules.contract import State

_EXPLORATION = 0.8
_PLAYOUT_MOVES = 40
"""After so many, the side that leads is taken to win."""
_SAMPLED_MOVES = 24
"""For a game whose moves cannot be listed."""
_MOST_POSITIONS = 500_000
"""The tree stops growing here, to bound its memory."""


def for_seat(value: float, seat: int) -> float:
    return 1 - value if seat else value


class Node:
    __slots__ = ("children", "proof", "seat", "state", "total", "visits")

    def __init__(self, state: State, seat: int | None = None) -> None:
        self.state = state
        self.seat = next(iter(state.to_move), 0) if seat is None else seat
        self.children: dict[str, Node] = {}
        self.visits, self.total = 0, 0.0
        self.proof = _standing(state) if state.outcome else None

    @property
    def value(self) -> float:
        """An estimate stays clear of 0 and 1, so that any proven win ranks above it."""
        return (self.total + 0.5) / (self.visits + 1) if self.proof is None else self.proof

    def ranked(self) -> list[str]:
        """Its moves, best first: proven wins, then the most visited, and proven losses last."""

        def merit(move: str) -> tuple[bool, bool, int, float]:
            child = self.children[move]
            value = for_seat(child.value, self.seat)
            return value == 1, value > 0, child.visits if self.proof is None else 0, value

        return sorted(self.children, key=merit, reverse=True)


class Search:
    def __init__(self, rng: random.Random) -> None:
        self._rng = rng
        self._positions = 0
        self.playouts = 0

    def run(self, state: State, seat: int | None, budget: Budget) -> Node:
        """A node of the budget is one playout."""
        root, self._positions = Node(state, seat), 0
        deadline = time.perf_counter() + (budget.seconds or math.inf)
        if state.to_move and not state.sealed:
            self._expand(root)
        while True:
            self._visit(root)
            spent = root.visits >= (budget.nodes or math.inf) or time.perf_counter() >= deadline
            if spent or root.proof is not None:
                return root

    def whole_turn(self, node: Node, move: str) -> tuple[str, Node]:
        """The move and the best way to finish its turn, with the node that this leads to."""
        turn, node = move, node.children[move]
        while node.state.mid_turn:
            if not node.children:
                self._expand(node)
            move = node.ranked()[0]
            turn, node = turn + move, node.children[move]
        return turn, node

    def _visit(self, root: Node) -> None:
        path = [node := root]
        while node.proof is None and node.children:
            path.append(node := self._most_promising(node))
        if node.proof is None and not node.state.sealed and self._positions < _MOST_POSITIONS:
            self._expand(node)
        value = self._playout(node.state) if node.proof is None else node.proof
        self.playouts += 1
        for node in reversed(path):
            node.visits += 1
            node.total += value
            _prove(node)

    def _expand(self, node: Node) -> None:
        state, seat = node.state, node.seat
        if registry.rules(state.game).discrete:
            moves = list(state.legal_moves(seat))
            self._rng.shuffle(moves)
        else:
            moves = [state.random_move(self._rng, seat) for _ in range(_SAMPLED_MOVES)]
        node.children = {move: Node(state.play(move, seat)) for move in moves}
        self._positions += len(moves)
        _prove(node)

    def _most_promising(self, node: Node) -> Node:
        spread = _EXPLORATION * math.sqrt(math.log(node.visits + 1))

        def promise(child: Node) -> float:
            value = for_seat(child.value, node.seat)
            if child.proof is None:
                return value + spread / math.sqrt(child.visits + 1)
            return value or -math.inf

        return max(node.children.values(), key=promise)

    def _playout(self, state: State) -> float:
        for _ in range(_PLAYOUT_MOVES):
            if state.outcome:
                break
            seat = state.to_move[0]
            state = state.play(state.random_move(self._rng, seat), seat)
        return _standing(state)


def _prove(node: Node) -> None:
    """One winning move proves a win. Any other proof needs every move to be known and proven."""
    if node.proof is not None or not node.children:
        return
    proofs = [child.proof for child in node.children.values() if child.proof is not None]
    best = max((for_seat(proof, node.seat) for proof in proofs), default=0.0)
    complete = len(proofs) == len(node.children) and registry.rules(node.state.game).discrete
    if best == 1 or complete:
        node.proof = for_seat(best, node.seat)


def _standing(state: State) -> float:
    if state.outcome:
        return 0.5 if state.outcome.winner is None else 1.0 - state.outcome.winner
    first, second = state.score
    return 0.5 if first == second else float(first > second)
