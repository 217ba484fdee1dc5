"""Seeded games with names, ratings and dates."""

import random
from functools import cache

import paperpitch
from paperpitch import Record, records


def played(seed, level=1, **tags):
    players = [paperpitch.bot("bounce", level, seed=2 * seed + seat) for seat in (0, 1)]
    state, moves = paperpitch.new("bounce"), []
    while state.to_move:
        moves.append(players[state.mover()].choose(state))
        state = state.play(moves[-1])
    return Record("bounce", {}, moves, tags=tags)


@cache
def season(count=24):
    """Ola plays in every game, on each side in turn."""
    rng, games = random.Random(0), []
    for number in range(count):
        tags = {f"Seat{number % 2}": "Ola", f"Seat{1 - number % 2}": rng.choice(["Jan", "Łucja"])}
        games.append(played(number, Date=f"2026.03.{1 + number % 28:02}", **tags))
    return games


def as_file(games):
    return "".join(map(records.write, games))


def short(moves, winner, first="Ann", second="Bob", **tags):
    outcome = None if winner is ... else paperpitch.Outcome(winner, "declared")
    return Record("bounce", {}, moves.split(), outcome, {"Seat0": first, "Seat1": second, **tags})
