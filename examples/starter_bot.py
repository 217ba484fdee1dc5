"""A Paper Soccer bot to build on. It speaks CodinGame's protocol. Try it:

paperpitch match bounce "cmd:python examples/starter_bot.py" random --games 20
"""

import random
import sys

import paperpitch


def merit(state, me):
    """How good a position is for us. Improve this first."""
    if state.outcome:
        return 100 if state.outcome.winner == me else -100
    _, y = state.view()["ball"]
    return (y if me == 0 else -y) + random.random()


me = int(input())
state = paperpitch.new("bounce")
while sys.stdin.readline():  # The length of the opponent's turn; nothing once the game is over.
    for step in input().strip("-"):
        state = state.play(step)
    turn = ""
    while state.to_move == (me,):
        step = max(state.legal_moves(), key=lambda step: merit(state.play(step), me))
        turn += step
        state = state.play(step)
    print(turn, flush=True)
