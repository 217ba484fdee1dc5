"""A bot for all four games to build on. It speaks the JSON-lines protocol. Try it:

paperpitch match longline "json:python examples/json_bot.py" random --games 20
"""

import json
import random
import sys

import paperpitch


def merit(state, me):
    """How good a position is for us. Improve this first."""
    if state.outcome and state.outcome.winner is not None:
        return 1000 if state.outcome.winner == me else -1000
    _, y, *_ = state.view(me)["ball"] or (0, 0)
    return 200 * (state.score[me] - state.score[1 - me]) + (y if me == 0 else -y)


def imagined(state, move, me, rng):
    """Where the move leads. If the other side chooses at the same time, guess what it does."""
    was_secret, state = len(state.to_move) == 2, state.play(move, me)
    return state.play(state.random_move(rng)) if was_secret else state


for line in sys.stdin:
    turn = json.loads(line)
    if turn["type"] != "turn":
        continue
    me, rng = turn["seat"], random.Random(turn["seed"] + len(turn["moves"]))
    moves = [paperpitch.Move(move["seat"], move["text"], move["result"]) for move in turn["moves"]]
    state = paperpitch.Record(turn["game"], turn["options"], moves).final
    # Flicks cannot be listed, so try a few.
    ideas = turn["legal"] or [state.random_move(rng, me) for _ in range(50)]
    best = max(ideas, key=lambda move: merit(imagined(state, move, me, rng), me) + rng.random())
    print(json.dumps({"move": best}), flush=True)
