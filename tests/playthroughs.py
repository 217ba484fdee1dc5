"""Random options and random games, for tests that hold for every game."""

import json
import random
from pathlib import Path

import paperpitch
from paperpitch import registry
from paperpitch.rules.options import Choice, Number


def cases(game):
    """A built-in game's generated games, in which a change of its rules shows."""
    text = (Path(__file__).parent / "game" / game / "cases.jsonl").read_text(encoding="utf-8")
    return [json.loads(line) for line in text.splitlines()]


def _random_value(option, rng):
    if isinstance(option, Number):
        # The low end of each range keeps games short.
        return rng.randrange(option.low, min(option.high, option.low + 8) + 1, 1 + option.even)
    return rng.choice(list(option.labels) if isinstance(option, Choice) else [True, False])


def random_start(game, rng):
    while True:
        options = {o.name: _random_value(o, rng) for o in registry.rules(game).options}
        try:
            return paperpitch.new(game, **options)
        except paperpitch.InvalidOptions:
            continue


def playthrough(game, seed, start=None):
    """Each (state before, move, state after) of one random game."""
    rng = random.Random(seed)
    state = start or random_start(game, rng)
    while state.to_move:
        seat = rng.choice(state.to_move)
        text = state.random_move(rng, seat)
        after = state.play(text, seat)
        yield state, paperpitch.Move(seat, text, after.stored_result), after
        state = after
