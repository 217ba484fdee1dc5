"""Random first turns, so that bots which always play alike meet in many positions."""

import random
from collections.abc import Mapping

from paperpitch.arena.book import Line
from paperpitch.bots import bot
from paperpitch.rules import game_named
from paperpitch.rules.contract import State
from paperpitch.rules.options import Number, Value

_ATTEMPTS = 20


def drawn_start(game: str, options: Mapping[str, Value], rng: random.Random) -> State:
    """The start of a game, with the options that a table would draw drawn unless they are given."""
    rules = game_named(game)
    drawn = {
        option.name: rng.randrange(option.low, option.high + 1, 1 + option.even)
        for option in rules.options
        if isinstance(option, Number) and option.drawn
    }
    return rules.new({**drawn, **options})


class Opening:
    """Equal seeds give equal starts, and equal turns in equal positions."""

    def __init__(
        self, game: str, options: Mapping[str, Value], turns: int, seed: str, line: Line | None
    ) -> None:
        """With a line of a book, no turn is random."""
        rng = random.Random(seed)
        self.start = line.start(game) if line else drawn_start(game, options, rng)
        self.position, self.moves = (line.position, line.moves) if line else (None, ())
        self._turns = turns
        self._over = turns == 0 or line is not None
        self._random = bot(game, "random", seed=rng.getrandbits(63))
        self._greedy = bot(game, "greedy", seed=rng.getrandbits(63))

    def turn(self, state: State, seat: int) -> str | None:
        """A safe random turn, or None from the moment that the bots must choose for themselves."""
        self._over |= state.turns >= self._turns and not state.sealed
        if not self._over:
            for _ in range(_ATTEMPTS):
                turn = self._random.choose(state, seat)
                if self._is_safe(state, seat, turn):
                    return turn
        self._over = True
        return None

    def _is_safe(self, state: State, seat: int, turn: str) -> bool:
        """Neither the turn nor a greedy reply to it scores or wins."""
        after = state.play(turn, seat)
        if after.outcome or after.score != state.score:
            return False
        if after.secret or after.to_move == (seat,):
            return True
        after = after.play(self._greedy.choose(after))
        return after.outcome is None and after.score == state.score
