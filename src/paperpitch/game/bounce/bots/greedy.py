"""A Paper Soccer player that looks no further than its own turn."""

import random
from collections import deque
from collections.abc import Iterator

from paperpitch.bots.contract import Bot
from paperpitch.game.bounce.rules.state import BounceState


class GreedyBot(Bot[BounceState]):
    """Takes any goal on offer, avoids losing at once, and otherwise advances."""

    game = "bounce"

    def __init__(self, rng: random.Random) -> None:
        self._rng = rng

    def _choose(self, state: BounceState, seat: int) -> str:
        pitch = state.pitch
        goal_y = pitch.height + 1 if seat == 0 else -1

        def merit(turn: str) -> tuple[int, int, float]:
            after = state.play(turn)
            x, y = pitch.points[after.ball]
            verdict = 0 if after.outcome is None else 1 if after.outcome.winner == seat else -1
            return verdict, -max(abs(x - pitch.width // 2), abs(y - goal_y)), self._rng.random()

        turns = list(_shortest_turns(state))
        self.nodes += len(turns)
        return max(turns, key=merit) if turns else into_a_dead_end(state)


def _shortest_turns(state: BounceState) -> Iterator[str]:
    """One way to each dot on which the turn can end."""
    seen = {state.ball}
    waiting = deque([("", state)])
    while waiting:
        turn, here = waiting.popleft()
        for digit in here.legal_moves():
            dot = here.pitch.exits[here.ball][digit].dot
            if dot not in seen:
                seen.add(dot)
                after = here.play(digit)
                if after.mid_turn:
                    waiting.append((turn + digit, after))
                else:
                    yield turn + digit


def into_a_dead_end(state: BounceState) -> str:
    """A turn for a mover who can reach neither a fresh dot nor the goal."""
    turn = ""
    while state.outcome is None:
        turn += state.legal_moves()[0]
        state = state.play(turn[-1])
    return turn
