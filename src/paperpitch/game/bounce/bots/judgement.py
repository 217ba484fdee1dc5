"""What a turn is worth before any search: exact where the reply decides, or else an estimate."""

import math

from paperpitch.game.bounce.bots.net import value_after
from paperpitch.game.bounce.bots.tree import Tree
from paperpitch.game.bounce.bots.values import SCORES_NOW, STUCK, SUREST, a_turn_earlier, is_proof
from paperpitch.game.bounce.kernel.machine import Record, kernel, scramble
from paperpitch.game.bounce.kernel.reach import CUT_OFF, reach_both_nets, reach_this_turn, steps_to

_CUT_OFF_VALUE = 0.9
"""A seat that can no longer score may still win by a block, so a cut-off net proves nothing."""
_TEMPO = 0.5
"""Being the one to move, in turns of distance."""
_CONFIDENCE = 0.8


@kernel
def judge_turn(tree: Tree, board: Record) -> float:
    """The mover's value of the turn that the tree's walk has on the board."""
    status = tree.status
    status.work += 1
    if status.uses_net:
        value = value_after(tree.net, board, tree.walk)
    else:
        value = by_distance(tree.reach, board, 1 - board.mover, status.sight)
    if is_proof(value):
        return a_turn_earlier(value)
    status.evaluations += 1
    if status.noise:
        # The same position is always misjudged alike, so that searching cannot average it away.
        value += status.noise * scramble(board.key + status.seed) / 2.0**63
    return min(max(-value, -SUREST), SUREST)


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
