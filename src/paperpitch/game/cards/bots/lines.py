"""Card Soccer's best orders: the sound mix first, each held against the other side's mix."""

import random

from paperpitch.bots.contract import Budget
from paperpitch.bots.evaluation import Evaluation, Line
from paperpitch.bots.nets import Weights
from paperpitch.game.cards.bots.analyst import assess_toss, winning_chance
from paperpitch.game.cards.bots.network import Net
from paperpitch.game.cards.bots.search import search
from paperpitch.game.cards.rules.orders import SIGNS
from paperpitch.game.cards.rules.state import CardsState


def best_lines(
    state: CardsState,
    seat: int,
    count: int,
    budget: Budget,
    rng: random.Random,
    net: Weights | None = None,
) -> Evaluation:
    if state.phase == "toss":
        chance = assess_toss(state, seat, SIGNS[0]).chance
        signs = tuple(Line((sign,), chance, share=1 / len(SIGNS)) for sign in SIGNS)
        return Evaluation(chance, False, signs[:count])
    solution = search(state, seat, budget, net=None if net is None else Net(net))
    at_match_point = [goals + 1 == state.options["goals"] for goals in state.score]
    # Only a goal at once has a payoff of exactly 1.
    winning = (solution.payoffs == 1).all(axis=1) & at_match_point[seat]
    lost = bool((solution.payoffs == -1).all(axis=0).any()) and at_match_point[1 - seat]
    chance = 1.0 if winning.any() else 0.0 if lost else winning_chance(state, seat, solution.value)
    shares = (solution.mix / solution.mix.sum()).tolist()
    ranked = sorted(
        zip(winning.tolist(), shares, solution.values.tolist(), solution.moves, strict=True),
        reverse=True,
    )
    lines = tuple(
        Line(
            (move,),
            1.0 if wins else min(winning_chance(state, seat, value), chance),
            wins or lost,
            share if state.secret else None,
        )
        for wins, share, value, move in ranked[:count]
    )
    return Evaluation(chance, lost or bool(winning.any()), lines)
