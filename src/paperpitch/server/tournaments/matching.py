"""Choosing pairs at the least cost, by Edmonds' blossom algorithm."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from itertools import chain

import rustworkx

Pair = tuple[int, int]
"""The lower number first."""
Costs = dict[Pair, int]
"""The pairs that are allowed."""

# Only a small field can run out of pairs, and there one matching takes well under a millisecond.
_MOST_TRIES = 300


def cheapest(costs: Costs) -> list[Pair]:
    """As many pairs as can be, and of those the cheapest."""
    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph(multigraph=False)
    ceiling = max(costs.values(), default=0) + 1
    numbers = sorted(set(chain.from_iterable(costs)))
    node = {number: graph.add_node(None) for number in numbers}
    graph.add_edges_from([(node[a], node[b], ceiling - cost) for (a, b), cost in costs.items()])
    found = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((numbers[min(ends)], numbers[max(ends)]) for ends in found)


def pairs_everyone(allowed: Collection[Pair], size: int) -> bool:
    """Whether a field of `size` can be paired so that at most one is left over."""
    partners = Counter(chain.from_iterable(allowed))
    # Dirac's theorem spares a large field the search.
    if len(partners) == size and min(partners.values(), default=0) >= size / 2:
        return True
    return len(cheapest(dict.fromkeys(allowed, 0))) == size // 2


def farsighted(costs: Costs, size: int, rounds: int) -> list[Pair]:
    """Like `cheapest`, but if it can, it leaves pairs for all `size` in each of `rounds` rounds.

    Six players, say, can be paired three times so that no fourth round is possible.
    """
    return _lasting(costs, size, rounds, iter(range(_MOST_TRIES))) or cheapest(costs)


def _lasting(costs: Costs, size: int, rounds: int, tries: Iterator[int]) -> list[Pair] | None:
    best = cheapest(costs)
    if 2 * len(best) < size:
        return None
    # By Dirac's theorem, all can be paired as long as each may still meet half of the field.
    fewest = min(Counter(chain.from_iterable(costs)).values())
    if rounds <= 1 or fewest - (rounds - 1) >= size / 2:
        return best
    others = (cheapest(_without(costs, [pair])) for pair in best)
    for _, pairs in zip(tries, chain([best], others), strict=False):
        if 2 * len(pairs) == size and _lasting(_without(costs, pairs), size, rounds - 1, tries):
            return pairs
    return None


def _without(costs: Costs, pairs: Iterable[Pair]) -> Costs:
    gone = set(pairs)
    return {pair: cost for pair, cost in costs.items() if pair not in gone}
