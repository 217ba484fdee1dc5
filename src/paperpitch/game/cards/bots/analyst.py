"""Judging Card Soccer decisions. An order is held against the other side's sound mix, never against
what they happened to play, so an unlucky guess is no mistake."""

from functools import cache

import numpy as np

from paperpitch.bots.contract import Assessment, Budget
from paperpitch.game.cards.bots.search import kick_off_edge, search
from paperpitch.game.cards.rules.orders import MOST_TIES, SIGNS
from paperpitch.game.cards.rules.state import CardsState
from paperpitch.rules.contract import State

_TURNS_A_GOAL = 20
"""Roughly, between sound players. It says how many more goals a match has time for."""
_RAREST_SHOWN = 0.0005


class CardsAnalyst:
    def __init__(self, budget: Budget) -> None:
        self._budget = budget

    def assess(self, state: State, seat: int, played: str) -> Assessment:
        assert isinstance(state, CardsState)
        state.play(played, seat)
        if state.phase == "toss":
            return assess_toss(state, seat, played)
        solution = search(state, seat, self._budget)
        index = solution.moves.index(played)
        at_match_point = [goals + 1 == state.options["goals"] for goals in state.score]
        # Only a goal at once has a payoff of exactly 1.
        winning = (solution.payoffs == 1).all(axis=1) & at_match_point[seat]
        lost = bool((solution.payoffs == -1).all(axis=0).any()) and at_match_point[1 - seat]
        chance = (
            1.0 if winning.any() else 0.0 if lost else winning_chance(state, seat, solution.value)
        )
        played_chance = min(winning_chance(state, seat, float(solution.values[index])), chance)
        shown = np.flatnonzero(solution.mix > _RAREST_SHOWN)
        shares = solution.mix[shown].astype(float)
        mix = {
            solution.moves[i]: share for i, share in zip(shown, shares / shares.sum(), strict=True)
        }
        return Assessment(
            best=solution.likeliest,
            chance=chance,
            played_chance=chance if played in mix or winning[index] else played_chance,
            proven=lost or bool(winning.any()),
            played_proven=lost or bool(winning[index]),
            mix={move: float(mix[move]) for move in sorted(mix, key=lambda move: -mix[move])}
            if state.secret
            else None,
        )


def assess_toss(state: CardsState, seat: int, played: str) -> Assessment:
    """Every sign is as good as another, and only a run of ties favours seat 0."""
    all_ties = len(SIGNS) ** (state.ties - MOST_TIES)
    chance = winning_chance(state, seat, (1 - 2 * seat) * all_ties * kick_off_edge())
    return Assessment(played, chance, chance, mix=dict.fromkeys(SIGNS, 1 / len(SIGNS)))


def winning_chance(state: CardsState, seat: int, value: float) -> float:
    """The seat's chance in the match, from the search's `value` for the next goal."""
    goals, turns_left = (
        int(state.options["goals"]),
        int(state.options["turn_limit"]) - state.resolved,
    )
    wanted = goals - state.score[seat], goals - state.score[1 - seat]
    return _race(*wanted, turns_left // _TURNS_A_GOAL, min(max(value, -1.0), 1.0))


def _race(own: int, other: int, later_goals: int, value: float) -> float:
    """The chance of a side that wants `own` goals against `other`, with the next worth `value`."""
    scored = _after_goal(own - 1, other, later_goals, kicks_off=False)
    conceded = _after_goal(own, other - 1, later_goals, kicks_off=True)
    return conceded + (scored - conceded) * (1 + value) / 2


@cache
def _after_goal(own: int, other: int, later_goals: int, kicks_off: bool) -> float:
    if 0 in (own, other, later_goals):
        return 0.5 if own == other else float(own < other)
    return _race(own, other, later_goals - 1, kick_off_edge() * (1 if kicks_off else -1))
