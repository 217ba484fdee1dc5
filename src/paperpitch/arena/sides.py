"""The sides of a match as they are named: `greedy`, `new=level5:nodes=20000`, `cmd:./bot`."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from paperpitch import registry
from paperpitch.arena import codingame, json_lines
from paperpitch.arena.contract import Answer, Question, Side, step_by_step
from paperpitch.arena.outside import Limits, arguments
from paperpitch.bots import checked_budget, made, net_for
from paperpitch.bots.contract import Bot, Budget, Level
from paperpitch.bots.levels import level_if_any, rating_of
from paperpitch.bots.nets import Weights
from paperpitch.bots.own import OwnPlayer, move_of
from paperpitch.bots.people import checked_people
from paperpitch.i18n.message import Message, quoted
from paperpitch.records import Record
from paperpitch.rules import games
from paperpitch.rules.contract import State
from paperpitch.rules.errors import InvalidOptions

_NAMED = re.compile(r"\s*(\w[\w .+-]{0,39}?)\s*=(.*)", re.DOTALL)
_SETTINGS: dict[str, Callable[[str], Any]] = {
    "seconds": float,
    "nodes": int,
    "threads": int,
    "net": str.strip,
}
_NEXT_SETTING = re.compile(r"[,:]\s*(?=[a-z]+\s*=)", re.IGNORECASE)
"""A path may have commas and colons of its own."""


class BotPlayer:
    transcript = None

    def __init__(self, player: OwnPlayer, keeps_time: bool = False) -> None:
        """One that `keeps_time` takes a share of a game clock for each move."""
        self._player, self._keeps_time = player, keeps_time
        self._nodes_before = player.nodes if isinstance(player, Bot) else 0

    def answer(self, question: Question) -> Answer:
        if question.clock and self._keeps_time and isinstance(self._player, Bot):
            seconds = question.clock.allotment(question.seat)
            self._player.budget = replace(self._player.budget, seconds=seconds)
        return step_by_step(question, self._ask)

    def _ask(self, question: Question) -> Answer:
        move = move_of(self._player, question.state, question.seat)
        return Answer(move, self._player.opinion) if isinstance(self._player, Bot) else Answer(move)

    def finish(self, record: Record, seat: int) -> None:
        """It learns nothing from a game."""

    def close(self) -> None:
        """It holds nothing but memory."""

    @property
    def nodes(self) -> int | None:
        return self._player.nodes - self._nodes_before if isinstance(self._player, Bot) else None


@dataclass(frozen=True)
class BuiltIn:
    name: str
    level: Level
    budget: Budget
    net: Weights | None = field(default=None, repr=False, compare=False)
    takes_openings = True

    @property
    def searches(self) -> bool:
        return self.level not in ("random", "greedy")

    def player(self, game: str, seed: int) -> BotPlayer:
        bot = made(game, self.level, self.budget, self.net, seed)
        return BotPlayer(bot, keeps_time=self.budget.seconds is None)


@dataclass(frozen=True)
class Own:
    """The same object plays every game, unless it is pickled to reach a worker."""

    name: str
    own: OwnPlayer
    takes_openings = True
    searches = False

    def player(self, game: str, seed: int) -> BotPlayer:
        return BotPlayer(self.own)


def side_named(text: str, start: State, budget: Budget, limits: Limits) -> Side:
    """`budget` is for a built-in side with none of its own, and `limits` for an outside one."""
    name, kind, rest = _parts(text)
    if kind in ("cmd", "cmd+"):
        codingame.check_pitch(start)
        return codingame.Command(name, arguments(rest), limits, kind == "cmd+")
    if kind == "json":
        return json_lines.Command(name, arguments(rest), limits)
    return _built_in(name, kind, rest, start, budget)


def _built_in(name: str, kind: str, settings: str, start: State, budget: Budget) -> BuiltIn:
    if (level := level_if_any(kind)) is None:
        raise InvalidOptions(
            Message(
                "a side is random, greedy, level1 to level5, a rating such as rating1300,"
                " json:COMMAND or cmd:COMMAND, not {text}",
                text=quoted(f"{kind}:{settings}" if settings else kind),
            )
        )
    if (rating := rating_of(level)) is not None:
        checked_people(start.game, start.options, rating)
    given = _settings(settings)
    if given.keys() & {"seconds", "nodes"}:
        budget = Budget(given.get("seconds"), given.get("nodes"), budget.threads)
    budget = checked_budget(budget.seconds, budget.nodes, given.get("threads", budget.threads))
    net = net_for(start.game, given["net"]) if "net" in given else None
    if net is not None:
        # A net that does not fit is refused now, and not in the middle of a match.
        made(start.game, level, Budget(nodes=1), net, 0).choose(start, start.to_move[0])
    return BuiltIn(name, level, budget, net)


def games_of(text: str) -> tuple[str, ...]:
    """The games that a side of this kind can play."""
    kind = _parts(text)[1]
    if rating_of(kind) is not None:
        return tuple(registry.having("people"))
    return (codingame.GAME,) if kind in ("cmd", "cmd+") else games()


def _parts(text: str) -> tuple[str, str, str]:
    """The name, the kind, and what follows the colon."""
    named = _NAMED.fullmatch(text)
    kind, _, rest = (named[2] if named else text).partition(":")
    return named[1] if named else text, kind.strip().lower(), rest


def _settings(text: str) -> dict[str, Any]:
    pairs = [part.partition("=") for part in _NEXT_SETTING.split(text)] if text.strip() else []
    try:
        given = {n.strip().lower(): _SETTINGS[n.strip().lower()](value) for n, _, value in pairs}
    except (KeyError, ValueError):
        given = {}
    if len(given) < len(pairs):
        raise InvalidOptions(
            Message(
                "a side's settings are seconds=S, nodes=N, threads=N and net=FILE, not {text}",
                text=quoted(text),
            )
        )
    return given
