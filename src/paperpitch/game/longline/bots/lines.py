"""Long Line's best lines: a search for each, without the moves that were found before it."""

import random

from paperpitch.bots.contract import Budget
from paperpitch.bots.evaluation import Evaluation, Line, share_of
from paperpitch.bots.nets import Weights
from paperpitch.game.longline.bots.analyst import winning_chance
from paperpitch.game.longline.bots.engine import Engine, Sight, Verdict
from paperpitch.game.longline.rules.state import LongLineState

_REPLIES = 3
_FOR_REPLIES = 0.3
"""The share of the budget that finds how the lines go on."""


def best_lines(
    state: LongLineState,
    seat: int,
    count: int,
    budget: Budget,
    rng: random.Random,
    net: Weights | None = None,
) -> Evaluation:
    engine, count = Engine(rng, Sight(blur=0), net), min(count, len(state.legal_moves()))
    verdicts: list[Verdict] = []
    for _ in range(count):
        found = [verdict.move for verdict in verdicts]
        share = share_of(budget, (1 - _FOR_REPLIES) / count)
        verdicts.append(engine.think(state, share, without=found))
    verdicts.sort(key=lambda verdict: -verdict.value)
    for_reply = share_of(budget, _FOR_REPLIES / count / _REPLIES)
    lines = tuple(_line(engine, state, verdict, for_reply) for verdict in verdicts)
    return Evaluation(lines[0].chance, verdicts[0].proven, lines)


def _line(engine: Engine, state: LongLineState, verdict: Verdict, for_reply: Budget) -> Line:
    moves, after = [verdict.move], state.play(verdict.move)
    if after.outcome:
        winner = after.outcome.winner
        return Line(
            (verdict.move,), 0.5 if winner is None else float(winner == state.mover()), True
        )
    while after.to_move and len(moves) <= _REPLIES:
        moves.append(engine.choose(after, for_reply).move)
        after = after.play(moves[-1])
    return Line(tuple(moves), winning_chance(state, verdict), verdict.proven)
