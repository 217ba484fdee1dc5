"""How many people would have found a better turn than a mistake."""

from paperpitch.bots.contract import Analyst
from paperpitch.bots.people import people_of
from paperpitch.rules.contract import State

_LEAST_SHARE = 0.03
_MOST_TRIED = 8
"""Of the turns that people favour, so many are searched to see whether they are as good."""
_MOST_LOST = 1 / 3
"""A turn is as good if it loses less than this share of what the mistake lost."""


def shares_finding(
    state: State, analyst: Analyst, best: str, played: str, chances: tuple[float, float]
) -> dict[str, float] | None:
    """By rating, the share of people who would play `best` or a turn about as good. None where
    nothing is known of people. `chances` are those of the best turn and of the one played."""
    people = people_of(state.game, state.options)
    if people is None:
        return None
    seat, predicted = state.mover(), dict[int, dict[str, float]]()
    turns = {state.play(best).key: best, state.play(played).key: played}
    for rating in people.OPPONENTS:
        shares = predicted[rating] = {}
        for turn, share in people.predict(state, rating):
            shares[turns.setdefault(state.play(turn).key, turn)] = share
    most = {
        turn: max(shares.get(turn, 0.0) for shares in predicted.values()) for turn in turns.values()
    }
    others = [turn for turn in most if most[turn] >= _LEAST_SHARE and turn not in (best, played)]
    enough = chances[0] - _MOST_LOST * (chances[0] - chances[1])
    good = [best] + [
        turn
        for turn in sorted(others, key=most.__getitem__)[-_MOST_TRIED:]
        if analyst.assess(state, seat, turn).played_chance >= enough
    ]
    return {
        str(rating): round(sum(shares.get(turn, 0.0) for turn in good), 2)
        for rating, shares in predicted.items()
    }
