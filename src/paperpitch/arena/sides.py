"""The sides of a match as they are named: `greedy`, `level5:nodes=20000`, `cmd:./bot`."""

from collections.abc import Sequence
from dataclasses import dataclass

from paperpitch.arena import codingame, json_lines
from paperpitch.arena.contract import Side
from paperpitch.arena.outside import Clock, arguments
from paperpitch.bots import bot, checked_budget
from paperpitch.bots.contract import LEVELS, Bot, Budget, Level
from paperpitch.i18n.message import Message, quoted
from paperpitch.records import Record
from paperpitch.rules import games
from paperpitch.rules.contract import Move, State
from paperpitch.rules.errors import InvalidOptions

_LEVELS = {level if isinstance(level, str) else f"level{level}": level for level in LEVELS}


@dataclass(frozen=True)
class BotPlayer:
    bot: Bot[State]
    log = None

    def answer(self, state: State, seat: int, moves: Sequence[Move]) -> str:
        return self.bot.choose(state, seat)

    def finish(self, record: Record, seat: int) -> None:
        """It learns nothing from a game."""

    def close(self) -> None:
        """It holds nothing but memory."""

    @property
    def nodes(self) -> int:
        return self.bot.nodes


@dataclass(frozen=True)
class BuiltIn:
    name: str
    level: Level
    budget: Budget
    takes_openings = True

    @property
    def searches(self) -> bool:
        return isinstance(self.level, int)

    def player(self, game: str, seed: int) -> BotPlayer:
        seconds, nodes = self.budget.seconds, self.budget.nodes
        return BotPlayer(bot(game, self.level, seconds=seconds, nodes=nodes, seed=seed))


def side_named(text: str, start: State, budget: Budget, clock: Clock) -> Side:
    """`budget` is for a built-in side with no settings of its own, `clock` for an outside one."""
    kind, _, rest = text.partition(":")
    kind = kind.strip().lower()
    if kind == "cmd":
        codingame.check_pitch(start)
        return codingame.Command(text, arguments(rest), clock)
    if kind == "json":
        return json_lines.Command(text, arguments(rest), clock)
    if kind not in _LEVELS:
        raise InvalidOptions(
            Message(
                "a side is random, greedy, level1 to level5, json:COMMAND or cmd:COMMAND,"
                " not {text}",
                text=quoted(text),
            )
        )
    return BuiltIn(text, _LEVELS[kind], _budget(rest) if rest.strip() else budget)


def games_of(text: str) -> tuple[str, ...]:
    """The games that a side of this kind can play."""
    return (codingame.GAME,) if text.partition(":")[0].strip().lower() == "cmd" else games()


def level_named(text: str) -> Level:
    """A level as `5` or as `level5`."""
    word = text.strip().lower()
    level = _LEVELS.get(word) or _LEVELS.get(f"level{word}")
    if level is None:
        raise InvalidOptions(
            Message('level must be 1 to 5, "random" or "greedy", not {level}', level=quoted(text))
        )
    return level


def _budget(text: str) -> Budget:
    pairs = [setting.partition("=") for setting in text.lower().replace(":", ",").split(",")]
    given = {name.strip(): value for name, _, value in pairs}
    refusal = InvalidOptions(
        Message("a side's settings are seconds=S and nodes=N, not {text}", text=quoted(text))
    )
    if len(given) < len(pairs) or given.keys() - {"seconds", "nodes"}:
        raise refusal
    try:
        seconds = float(given["seconds"]) if "seconds" in given else None
        nodes = int(given["nodes"]) if "nodes" in given else None
    except ValueError:
        raise refusal from None
    return checked_budget(seconds, nodes)
