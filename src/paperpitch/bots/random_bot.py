"""The bot that plays any game by chance."""

import random

from paperpitch.bots.contract import Bot
from paperpitch.rules.contract import State


class RandomBot(Bot[State]):
    def __init__(self, game: str, rng: random.Random) -> None:
        self.game = game
        self._rng = rng

    def _choose(self, state: State, seat: int) -> str:
        turn = ""
        while not turn or state.mid_turn:
            move = state.random_move(self._rng, seat)
            turn += move
            state = state.play(move, seat)
        return turn
