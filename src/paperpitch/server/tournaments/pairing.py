"""Who plays whom next, and from which seat. No two entrants ever meet twice."""

import math
import random
from collections import Counter, defaultdict
from itertools import chain, combinations

from paperpitch.server.tournaments.matching import Costs, Pair, cheapest, farsighted, pairs_everyone
from paperpitch.server.tournaments.standings import points
from paperpitch.server.tournaments.tournament import Tournament

Seats = tuple[int, int]

_BYE = 0
"""Whoever is paired with this number, which no entrant has, sits the round out."""

# What a Swiss pair costs. Each concern outweighs those below it, over a whole round.
_LOW_BYE = 10**18
_SAME_NEED = 10**14
_POINTS_APART = 10**8
_SAME_WISH = 10**5
_CHANCE = 10**3

_NEED = 100
"""The lean of one who would otherwise have a seat thrice running, or thrice more than the other."""


def next_pairs(tournament: Tournament, rng: random.Random) -> list[Seats]:
    """The next round's games among those who are present, the leaders' first."""
    field = tournament.present()
    if tournament.plan.system == "swiss":
        pairs = _swiss(tournament, field, rng)
    elif scheduled := _by_schedule(tournament, field):
        return scheduled
    else:
        pairs = _busiest_first(tournament, field, rng)
    lean, total = _leans(tournament), points(tournament)
    pairs.sort(key=lambda pair: -total[pair[0]] - total[pair[1]])
    shuffled = (rng.sample(pair, 2) for pair in pairs)
    return [(a, b) if lean[a] <= lean[b] else (b, a) for a, b in shuffled]


def rounds_left(tournament: Tournament) -> int:
    """After the latest."""
    if tournament.over:
        return 0
    return rounds_within(tournament, tournament.plan.rounds)


def rounds_within(tournament: Tournament, last: int) -> int:
    """How many more can be played, if a Swiss stops after round `last`.

    A Swiss also stops once it cannot pair everyone, since each one left over would get a point.
    """
    field = tournament.present()
    if tournament.plan.system == "swiss" and max(last, len(tournament.rounds)) < len(field) // 2:
        # Each has yet to meet half of the field, so by Dirac's theorem all can be paired.
        return last - len(tournament.rounds)
    unmet = _unmet(tournament, field)
    if not unmet:
        return 0
    # These are the fewest in which all could meet. Once the field has changed, it may take more.
    longest = max(Counter(chain.from_iterable(unmet)).values())
    to_meet_all = max(longest, math.ceil(len(unmet) / (len(field) // 2)))
    if tournament.plan.system == "round-robin":
        return to_meet_all
    if not pairs_everyone(unmet, len(field)):
        return 0
    return min(to_meet_all, last - len(tournament.rounds))


def _swiss(tournament: Tournament, field: list[int], rng: random.Random) -> list[Pair]:
    lean, total = _leans(tournament), points(tournament)

    def cost(a: int, b: int) -> int:
        alike = lean[a] * lean[b] > 0
        return (
            _SAME_NEED * (alike and min(abs(lean[a]), abs(lean[b])) >= _NEED)
            + _POINTS_APART * round(2 * (total[a] - total[b])) ** 2
            + _SAME_WISH * alike
            + rng.randrange(_CHANCE)
        )

    costs: Costs = {pair: cost(*pair) for pair in _unmet(tournament, field)}
    size = len(field) + len(field) % 2
    if size > len(field):
        costs |= _bye_costs(tournament, field, costs, rng)
    pairs = farsighted(costs, size, rounds_left(tournament)) if costs else []
    return [pair for pair in pairs if _BYE not in pair]


def _bye_costs(tournament: Tournament, field: list[int], games: Costs, rng: random.Random) -> Costs:
    """For those with the fewest byes, and for others only if the rest could not be paired."""
    byes = Counter(number for round_ in tournament.rounds for number in round_.byes)
    total, drawn = points(tournament), tournament.drawn()
    costs: Costs = {}
    for count in sorted({byes[number] for number in field}):
        for number in field:
            if byes[number] == count:
                # A latecomer has no points, but came to play.
                rank = round(2 * total[number]) if number in drawn else 100
                costs[_BYE, number] = _LOW_BYE * rank + rng.randrange(_CHANCE)
        if pairs_everyone([*games, *costs], len(field) + 1):
            break
    return costs


def _by_schedule(tournament: Tournament, field: list[int]) -> list[Seats] | None:
    """The next round of the circle method, if all the earlier rounds have followed it."""
    for index, round_ in enumerate(tournament.rounds):
        if [board.seats for board in round_.boards] != _circle(field, index):
            return None
    return _circle(field, len(tournament.rounds))


def _circle(field: list[int], index: int) -> list[Seats]:
    """Places i and j on a circle of odd length meet in round i + j. One who would meet themself
    rests, or plays the one left off the circle. An odd distance gives the lower place seat 0."""
    length = len(field) - 1 + len(field) % 2
    if index >= length:
        return []
    games = []
    for i in range(length):
        j = (index - i) % length
        j = length if j == i else j
        if i < j < len(field):
            games.append((field[i], field[j]) if (j - i) % 2 else (field[j], field[i]))
    return games


def _busiest_first(tournament: Tournament, field: list[int], rng: random.Random) -> list[Pair]:
    """Those with the most games to go must never rest, or the round-robin grows longer."""
    unmet = _unmet(tournament, field)
    to_go, lean = Counter(chain.from_iterable(unmet)), _leans(tournament)
    return cheapest(
        {
            (a, b): _SAME_WISH * (lean[a] * lean[b] > 0)
            - _POINTS_APART * (to_go[a] + to_go[b])
            + rng.randrange(_CHANCE)
            for a, b in unmet
        }
    )


def _unmet(tournament: Tournament, field: list[int]) -> list[Pair]:
    met = {(min(board.seats), max(board.seats)) for board in tournament.boards()}
    return [pair for pair in combinations(sorted(field), 2) if pair not in met]


def _leans(tournament: Tournament) -> defaultdict[int, int]:
    """How strongly each entrant is due seat 1; below zero, seat 0."""
    histories = defaultdict[int, list[int]](list)
    for board in tournament.boards():
        histories[board.seats[0]].append(1)
        histories[board.seats[1]].append(-1)
    leans = defaultdict[int, int](int)
    for number, history in histories.items():
        lean = 3 * sum(history) + history[-1]
        if abs(sum(history)) >= 2:
            lean *= _NEED
        elif history[-2:] == [history[-1]] * 2:
            lean = _NEED * history[-1]
        leans[number] = lean
    return leans
