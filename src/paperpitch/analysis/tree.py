"""A record with its variations, as the flat list of steps that the analysis board keeps."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple, cast

from paperpitch import records
from paperpitch.bots.calibration import is_calibrated
from paperpitch.records import BadRecord, Note, Record, Variation, limits
from paperpitch.records.record import too_deep
from paperpitch.rules.contract import Move, Outcome, State, View

ROOT = -1
MOST_MOVES = 3000
"""In one game with its variations."""


class Node(NamedTuple):
    parent: int
    """The index of an earlier node, or `ROOT`. A parent's first child is its main line."""
    moves: tuple[Move, ...]
    """A whole turn, or two secret moves."""
    comment: str = ""


class Tree(NamedTuple):
    game: str
    options: Mapping[str, object]
    nodes: Sequence[Node]
    comment: str
    tags: Mapping[str, str]
    outcome: Outcome | None
    position: str | None = None


def written(tree: Tree) -> str:
    """Raises `BadRecord` unless every line is legal."""
    children = defaultdict(list)
    for index, node in enumerate(tree.nodes):
        children[node.parent].append(index)

    def line(branches: list[int], depth: int) -> Variation:
        if depth > limits.VARIATION_DEPTH:
            raise BadRecord(too_deep())
        moves: list[Move] = []
        notes = {}
        while branches:
            main, *others = branches
            first, node = len(moves), tree.nodes[main]
            moves += node.moves
            notes[first] = Note("", [line([other], depth + 1) for other in others])
            notes[len(moves) - 1] = Note(node.comment, notes.get(len(moves) - 1, Note()).variations)
            branches = children[main]
        return Variation(moves, notes)

    main = line(children[ROOT], 0)
    game, options, _, comment, tags, outcome, position = tree
    record = Record(game, options, main.moves, outcome, tags, main.notes, comment, position)
    return records.write(record)


def tree_view(text: str) -> View:
    (record,) = records.read(text)
    nodes: list[View] = []
    _add_line(nodes, ROOT, record.start, (), Variation(record.moves, record.notes))
    return {
        "options": dict(record.options),
        "position": record.position,
        "calibrated": is_calibrated(record.start),
        "nodes": nodes,
        "comment": record.comment,
        "tags": dict(record.tags),
        "outcome": record.outcome and record.outcome._asdict(),
    }


def _add_line(
    nodes: list[View], parent: int, state: State, step: tuple[Move, ...], line: Variation
) -> None:
    """`step` is the secret move, if any, that was in when the line branched off."""
    branches, comments = [], [line.comment]
    for index, move in enumerate(cast(Sequence[Move], line.moves)):
        note = line.notes.get(index, Note())
        branches += [(parent, state, step, variation) for variation in note.variations]
        state, step = state.restore(move), (*step, move)
        comments.append(note.comment)
        if not state.sealed or index == len(line.moves) - 1:
            nodes.append(
                {
                    "parent": parent,
                    "moves": [each._asdict() for each in step],
                    "comment": " ".join(filter(None, comments)),
                    "turn": state.turns,
                    "partial": state.mid_turn or bool(state.sealed),
                }
            )
            parent, step, comments = len(nodes) - 1, (), []
    for branch in branches:
        _add_line(nodes, *branch)


def size(moves: Sequence[object], notes: Mapping[int, Note]) -> int:
    lines = (line for note in notes.values() for line in note.variations)
    return len(moves) + sum(size(line.moves, line.notes) for line in lines)
