"""What a turn is worth before any search: exact where the reply decides, or else an estimate.

A node judges only the turns that its policy finds likely enough. It looks further down the list the
more it is visited, and the more its best turn falls short of what the net expected. It is called
lost only once it has judged every turn.
"""

import math

import numpy as np

from paperpitch.game.bounce.bots.corrections import correction
from paperpitch.game.bounce.bots.expansion import NO_SPARE, expand
from paperpitch.game.bounce.bots.features.reading import BY_DISTANCE
from paperpitch.game.bounce.bots.features.rows import view_of
from paperpitch.game.bounce.bots.net import PLAIN_RISK, value_of
from paperpitch.game.bounce.bots.tree import Tree, draw_edge, erase_edge, swap_untried
from paperpitch.game.bounce.bots.values import (
    LOST_AT_ONCE,
    SCORES_NOW,
    STUCK,
    SUREST,
    a_turn_earlier,
    is_proof,
)
from paperpitch.game.bounce.kernel.reach import CUT_OFF, reach_both_nets, reach_this_turn, steps_to
from paperpitch.jit.machine import Record, inner, kernel, merged, scramble

_CUT_OFF_VALUE = 0.9
"""A seat that can no longer score may still win by a block, so a cut-off net proves nothing."""
_TEMPO = 0.5
"""Being the one to move, in turns of distance."""
_CONFIDENCE = 0.8


@inner
def judge_more(tree: Tree, board: Record, node: Record, every_turn: bool | np.bool_) -> None:
    """Judge what the node now calls for, and bring its value up to date."""
    status, before = tree.status, node.judged
    best: float = np.float64(node.best_untried)
    for index in range(node.first, node.first + node.tried):
        best = max(best, tree.edges[index].value)
    while best <= 1 and (node.judged < node.count or node.spare != NO_SPARE):
        waiting = node.judged < node.count
        if status.has_policy and not every_turn and best >= -1:
            prior = tree.edges[node.first + node.judged].value if waiting else node.spare
            urge = status.diligence * math.log(node.visits + 1) + status.doubt * (node.guess - best)
            if prior + urge < status.thrift:
                break
        if waiting:
            best = max(best, _judge_next(tree, board, node))
        else:
            expand(tree, board, node, max(node.width, 2 * node.count))
    if node.judged > before:
        bring_best_untried_forward(tree, node)
    knows_all = node.complete and node.judged == node.count and node.spare == NO_SPARE
    node.value = best if knows_all else max(best, -SUREST)


@inner
def contenders(node: Record) -> range:
    """The node's tried edges, and the most hopeful untried one."""
    return range(node.first, node.first + min(node.tried + 1, node.judged))


@inner
def bring_best_untried_forward(tree: Tree, node: Record) -> None:
    front = best = node.first + node.tried
    most, node.best_untried = -math.inf, LOST_AT_ONCE
    for index in range(front, node.first + node.judged):
        edge = tree.edges[index]
        node.best_untried = max(node.best_untried, edge.value)
        hope = edge.value + tree.status.optimism * edge.risk
        if hope > most:
            best, most = index, hope
    if best != front:
        swap_untried(tree.edges[front], tree.edges[best])


@merged
def _judge_next(tree: Tree, board: Record, node: Record) -> float:
    edge = tree.edges[node.first + node.judged]
    node.judged += 1
    draw_edge(tree.steps, board, edge)
    edge.value, edge.risk = _judge_turn(tree, board, node, edge)
    erase_edge(tree.steps, board, edge)
    edge.mean = min(max(edge.value, -1.0), 1.0)
    return float(edge.value)


@merged
def _judge_turn(tree: Tree, board: Record, node: Record, edge: Record) -> tuple[float, float]:
    """The mover's value of the turn that has just been drawn, and its risk."""
    status, worker, opponent = tree.status, tree.worker, 1 - board.mover
    worker.work += 1
    if status.judge == BY_DISTANCE:
        value, risk = by_distance(worker.reach, board, opponent, int(status.sight)), PLAIN_RISK
    else:
        view = view_of(board, opponent, False)
        value = value_of(tree.net, worker.scratch, status.judge, board, view)
        risk = worker.scratch.risk
    if is_proof(value):
        return a_turn_earlier(value), 0.0
    worker.evaluations += 1
    if status.noise:
        # The same position is always misjudged alike, so that searching cannot average it away.
        value += status.noise * scramble(board.key + status.seed) / 2.0**63
    value = correction(tree.corrections, board, node, edge, risk) - value
    return min(max(value, -SUREST), SUREST), risk


@kernel
def by_distance(reach: Record, board: Record, mover: int, sight: int) -> float:
    """For a pitch of any size: compare the turns that the ball needs to get to each net."""
    reach_this_turn(reach, board)
    in_reach = reach.net_turns[1 - mover] == 0
    if in_reach and steps_to(reach, board, reach.net_dots[1 - mover]) <= sight:
        return SCORES_NOW
    if reach.end_count == 0 and not in_reach:
        return STUCK
    reach_both_nets(reach, board)
    own, target = reach.net_turns[mover], reach.net_turns[1 - mover]
    if own == CUT_OFF or target == CUT_OFF:
        return _CUT_OFF_VALUE * (int(own == CUT_OFF) - int(target == CUT_OFF))
    return _CONFIDENCE * math.tanh((own - target + _TEMPO) / (own + target + 1))
