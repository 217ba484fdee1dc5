"""Which computer a player might take on next."""

from collections.abc import Sequence
from typing import TypedDict

from paperpitch import registry
from paperpitch.bots.levels import name_of
from paperpitch.bots.people import people_of
from paperpitch.rules.contract import State

RUN = 3
"""So many wins in a row, or losses, show that an opponent is the wrong one."""
_LEAST_STEP = 75
"""In rating. A nearer opponent would feel the same."""


class Suggestion(TypedDict):
    opponent: str
    stronger: bool


def suggestion(state: State, computer: str, results: Sequence[str]) -> Suggestion | None:
    """`results` are the player's latest against that computer."""
    if len(results) < RUN or len(set(results)) > 1 or results[0] not in ("win", "loss"):
        return None
    ratings, sign = _ratings(state), 1 if results[0] == "win" else -1
    if computer not in ratings:
        return None
    steps = {name: sign * (rating - ratings[computer]) for name, rating in ratings.items()}
    further = [name for name in steps if steps[name] >= _LEAST_STEP and name != "random"]
    if not further:
        return None
    # Greedy is the last resort, since it plays like nobody.
    nearest = min(further, key=lambda name: (name == "greedy", steps[name]))
    return {"opponent": nearest, "stronger": sign > 0}


def _ratings(state: State) -> dict[str, int]:
    """A level whose rating is not known is placed by its number."""
    known = registry.bots(state.game).RATINGS
    if any(level not in known for level in range(1, 5)):
        known = {level: 1000 * level for level in range(1, 5)}
    ratings = {name_of(level): rating for level, rating in known.items()}
    ratings.setdefault("level5", max(ratings.values()) + _LEAST_STEP)
    ratings.setdefault("random", min(ratings.values()) - _LEAST_STEP)
    if people := people_of(state.game, state.options):
        ratings |= {f"rating{rating}": rating for rating in people.OPPONENTS}
    return ratings
