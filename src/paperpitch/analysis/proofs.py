"""Carrying proofs along a game, once each of its moves has been judged alone.

A move is worth what the position after it is worth. One search often proves what its neighbour's
could only estimate, and without this step the move that lost the game would go unmarked.
"""

from collections.abc import Sequence
from dataclasses import replace

from paperpitch.analysis.judging import Appraisal, Judgement, judgement_of, or_default
from paperpitch.bots.contract import Budget
from paperpitch.bots.evaluation import Evaluation, evaluate, share_of
from paperpitch.records import Record
from paperpitch.rules.contract import Move, State

_DEEPER = 4
"""Times a move's own search, for the few positions at which a proof begins."""


def with_proofs_carried(
    record: Record, judged: Sequence[Judgement], budget: Budget
) -> list[Judgement]:
    """`judged` has every move of the record, and `budget` is what each of them was given."""
    states, moves = list(record.positions()), record.moves
    seen, deeper = [each.assessment for each in judged], share_of(or_default(budget), _DEEPER)
    # A secret choice is judged on what its player could know, and not on what followed.
    played_openly = [i for i, each in enumerate(judged) if each.finished and not states[i].secret]
    for index in reversed(played_openly):
        if index + 1 < len(seen) and seen[index + 1].proven:
            worth = _for_other_mover(seen[index + 1].chance, *moves[index : index + 2])
            seen[index] = replace(seen[index], played_chance=worth, played_proven=True)
        if seen[index].played_proven and not seen[index].proven:
            seen[index] = _before_a_proof(states[index], moves[index], seen[index], deeper)
    for index in played_openly:
        later = index + 1
        if later in played_openly and seen[index].played_proven and not seen[later].proven:
            worth = _for_other_mover(seen[index].played_chance, moves[index], moves[later])
            seen[later] = _after_a_proof(states[later], seen[later], worth, deeper)
    return [
        judgement_of(states[index], move, states[index + 1], seen[index])
        for index, move in enumerate(moves)
    ]


def _for_other_mover(chance: float | None, one: Move, other: Move) -> float:
    assert chance is not None
    return chance if one.seat == other.seat else 1 - chance


def _before_a_proof(state: State, move: Move, seen: Appraisal, budget: Budget) -> Appraisal:
    """The move is proven. If it loses, the estimate of the position may have rested on it."""
    if seen.played_chance == 1:
        return replace(seen, best=move.text, chance=1.0, proven=True)
    if seen.played_chance != 0:
        return seen
    found, after = _searched(state, budget), state.restore(move)
    if found.proven:
        return replace(seen, best=found.lines[0].moves[0], chance=found.chance, proven=True)
    for line in found.lines:
        if not line.proven and state.play(line.moves[0]).key != after.key:
            return replace(seen, best=line.moves[0], chance=line.chance)
    return replace(seen, best=None, chance=0.0)


def _after_a_proof(state: State, seen: Appraisal, chance: float, budget: Budget) -> Appraisal:
    """The position is proven, by a search whose winning move was not kept."""
    if chance == 0:
        return replace(seen, chance=0.0, proven=True, played_chance=0.0, played_proven=True)
    found = _searched(state, budget)
    best = found.lines[0].moves[0] if found.proven else None
    return replace(seen, best=best, chance=chance, proven=True)


def _searched(state: State, budget: Budget) -> Evaluation:
    return evaluate(state, lines=2, seconds=budget.seconds, nodes=budget.nodes)
