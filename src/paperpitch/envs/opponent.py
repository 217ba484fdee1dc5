"""The other side in an environment: a built-in bot as a match names it, or the user's own."""

from paperpitch.arena.contract import Side
from paperpitch.arena.sides import BuiltIn, Own
from paperpitch.arena.terms import Terms
from paperpitch.bots import made
from paperpitch.bots.contract import Level
from paperpitch.bots.own import OwnPlayer, move_of
from paperpitch.i18n.message import Message
from paperpitch.rules.contract import State
from paperpitch.rules.errors import InvalidOptions


class Opponent:
    def __init__(
        self, start: State, given: Level | OwnPlayer, seconds: float | None, nodes: int | None
    ) -> None:
        self._game = start.game
        self._side: Side = Terms(start.game, start.options, 1, seconds, nodes).sides([given])[0]
        self.is_random = isinstance(self._side, BuiltIn) and self._side.level == "random"
        self.begin(None)

    def begin(self, seed: int | None) -> None:
        """A built-in bot is made anew. The user's own stays as it is."""
        side = self._side
        if isinstance(side, BuiltIn):
            self._player: OwnPlayer = made(self._game, side.level, side.budget, side.net, seed)
        elif isinstance(side, Own):
            self._player = side.own
        else:
            raise InvalidOptions(Message("an outside program cannot be an environment's opponent"))

    def move(self, state: State, seat: int) -> str:
        return move_of(self._player, state, seat)
