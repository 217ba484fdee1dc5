"""How well an analyst's estimates foretell games between two computer players.

python benchmarks/chances.py longline --games 100 goals=1,3 spans=3,4

Each game draws its options from the values given, and each value gets a row. With two options, so
does each pair. Estimates are shown only for the options in a game's `CALIBRATED`, so measure here
before adding any.
"""

import argparse
import json
import random
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import chain
from statistics import fmean, pstdev

import paperpitch
from paperpitch import registry
from paperpitch.bots.contract import Budget
from paperpitch.rules.options import value_from_text

BINS = 5
OPENING_LEVEL = 3

Forecast = tuple[float, float]
"""The mover's estimated chance, and the mover's share of the result."""


def forecasts(
    game: str, options: Mapping[str, object], seed: int, given: argparse.Namespace
) -> Iterator[Forecast]:
    analyst = registry.bots(game).make_analyst(Budget(nodes=given.nodes), random.Random(seed))
    player = paperpitch.bot(game, given.level, nodes=given.player_nodes, seed=seed)
    state = paperpitch.new(game, **options)
    opener = paperpitch.bot(game, OPENING_LEVEL, seed=seed)
    while state.outcome is None and state.turns < given.openings:
        state = state.play(opener.choose(state, state.to_move[0]), state.to_move[0])
    estimates, moves = [], seed
    while state.outcome is None:
        seat = state.to_move[0]
        move = player.choose(state, seat)
        moves += 1
        if moves % given.stride == 0:
            assessment = analyst.assess(state.seen_by(seat), seat, move)
            if not assessment.proven:
                estimates.append((seat, assessment.chance))
        state = state.play(move, seat)
    for seat, chance in estimates:
        yield chance, 0.5 if state.outcome.winner is None else float(state.outcome.winner == seat)


def slope(games: list[list[Forecast]]) -> tuple[float, float]:
    """The share of a foretold lead over 50% that came true, and its 95% margin, over games."""
    foretold = [sum((chance - 0.5) ** 2 for chance, _ in game) for game in games]
    realised = [sum((chance - 0.5) * (won - 0.5) for chance, won in game) for game in games]
    share = sum(realised) / sum(foretold)
    residuals = sum((got - share * told) ** 2 for got, told in zip(realised, foretold, strict=True))
    return share, 1.96 * residuals**0.5 / sum(foretold)


def figures(games: list[list[Forecast]]) -> dict[str, float]:
    errors = [fmean((chance - result) ** 2 for chance, result in game) for game in games]
    share, margin = slope(games)
    found = {
        "games": len(games),
        "brier": fmean(errors),
        "brier_margin": 1.96 * pstdev(errors) / len(errors) ** 0.5,
        "slope": share,
        "slope_margin": margin,
    }
    return {name: round(figure, 3) for name, figure in found.items()}


def fifths(games: list[list[Forecast]]) -> str:
    """The mean chance foretold and the share won, with its margin, in each fifth of the range."""
    bins = defaultdict(lambda: defaultdict(list))
    for number, game in enumerate(games):
        for chance, result in game:
            bins[min(int(chance * BINS), BINS - 1)][number].append((chance, result))
    return ", ".join(fifth([*binned.values()]) for _, binned in sorted(bins.items()))


def fifth(games: list[list[Forecast]]) -> str:
    told, won = zip(*chain.from_iterable(games), strict=True)
    bias = fmean(won) - fmean(told)
    residuals = sum(sum(result - chance - bias for chance, result in game) ** 2 for game in games)
    return f"{100 * fmean(told):.0f}→{100 * fmean(won):.0f}±{196 * residuals**0.5 / len(told):.0f}"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("game", choices=paperpitch.games())
    parser.add_argument("options", nargs="*", metavar="NAME=VALUE,VALUE")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--level", type=int, default=4, help="of both players")
    parser.add_argument("--player-nodes", type=int, help="in place of the level's own")
    parser.add_argument("--nodes", type=int, default=20_000, help="for each estimate")
    parser.add_argument("--stride", type=int, default=3, help="moves between estimates; odd")
    parser.add_argument(
        "--openings", type=int, default=0, help="turns by level 3, or level 5 repeats its games"
    )
    parser.add_argument("--seed", type=int, default=1000, help="of the first game")
    given = parser.parse_intermixed_args()
    choices = dict(option.split("=") for option in given.options)
    games, by_value = [], defaultdict(list)
    for seed in range(given.seed, given.seed + given.games):
        rng = random.Random(f"options {seed}")
        drawn = {name: rng.choice(texts.split(",")) for name, texts in choices.items()}
        options = {name: value_from_text(text) for name, text in drawn.items()}
        if game := list(forecasts(given.game, options, seed, given)):
            games.append(game)
            named = [f"{name}={text}" for name, text in drawn.items()]
            for label in {*named, " ".join(named)} if len(named) == 2 else named:
                by_value[label].append(game)
    for value, among in [*sorted(by_value.items()), ("all", games)]:
        print(value, fifths(among), json.dumps(figures(among)))


if __name__ == "__main__":
    main()
