"""How each grid game is typed and told in a terminal. All of it is ASCII, for any console."""

import re
from collections.abc import Callable
from typing import NamedTuple

from paperpitch.rules.cards import GAME as CARDS
from paperpitch.rules.contract import State

_POINTS = ("n", "ne", "e", "se", "s", "sw", "w", "nw")
_DIGITS = dict(zip((*_POINTS, "up", "right", "down", "left"), "012345670246", strict=True))
_COMPASS = """\
7 0 1      nw  n  ne
6 O 2  or   w  O  e
5 4 3      sw  s  se"""


class Notation(NamedTuple):
    guide: Callable[[int], str]
    """For the player in that seat."""
    read: Callable[[list[str], State], str]
    """The move that some typed words stand for. The rules judge it."""
    board: Callable[[State, int], str]
    news: Callable[[State, int], list[str]]
    """What the board does not show: what has just happened, and what is due."""


def _digits(words: list[str]) -> str:
    return "".join(_DIGITS.get(word, word) for word in words)


def _goal(seat: int) -> str:
    return f"You attack the {'bottom' if seat else 'top'}. O is the ball, and # the border."


def _steps(state: State, seat: int) -> list[str]:
    view = state.view(seat)
    kinds = {"Steps": "legal", "These bounce": "bouncing", "These lose": "losing"}
    lists = [f"{name}: {' '.join(view[key])}." for name, key in kinds.items() if view[key]]
    return ["Bounce! Step again."] * state.mid_turn + [" ".join(lists)]


def _line_or_kick(words: list[str], state: State) -> str:
    move = _digits(words)
    return f"p{move}" if state.view()["penalty"] and move.isdigit() else move


_KICKS = {
    "goal": "scores",
    "own-goal": "is an own goal",
    "used-dot": "lands on a used dot, so you kick again",
    "still-stuck": "leaves no line, so you kick again",
    "dead-ball": "leaves no kick: a dead ball",
    "lands": "ends the penalty",
}


def _penalty(state: State, seat: int) -> list[str]:
    view = state.view(seat)
    if not view["penalty"]:
        return [f"Draw a line of {view['spans']} spans."] if state.to_move else []
    kicks = [f"  {kick['move']} {_KICKS[kick['result']]}" for kick in view["penalty"]["kicks"]]
    return ["The other side has no line, so you kick a penalty:", *kicks]


def _order(words: list[str], state: State) -> str:
    if words[0] == "long":
        words = ["".join(words[:2]), *words[2:]]
    if state.view()["phase"] == "place" and words[0].isdigit():
        words = ["place", *words]
    return ":".join(words)


def _own_net_below(state: State, seat: int) -> str:
    """Directions are as their owner sees them, so seat 1 gets the board turned half round."""
    if seat == 0:
        return str(state)
    lines = str(state).splitlines()
    rows = [line.split() for line in lines if re.match(r"\d", line)]
    table = [[number, *reversed(spaces)] for number, *spaces in reversed(rows)]
    table.append(["", *reversed(lines[len(rows)].split())])
    width = max(3, *(len(space) for row in table for space in row))
    turned = [f"{first:3}" + " ".join(s.ljust(width) for s in spaces) for first, *spaces in table]
    return "\n".join(line.rstrip() for line in [*turned, *lines[len(table) :]])


_EVENTS = {
    "kick-off": "{} has the ball.",
    "goal": "{} scores!",
    "save": "{} saves.",
    "catch": "The ball goes to {}.",
    "pick-up": "{} picks up the ball.",
    "ball-war": "Ball war! {} takes the ball.",
    "timeout": "{} goes on timeout.",
}
_DUE = {
    "toss": "Choose rock, paper or scissors.",
    "place": "Bring your player back: type a column from 0 to 5.",
}


def _events(state: State, seat: int) -> list[str]:
    view = state.view(seat)
    news = [
        _EVENTS[event["kind"]].format(f"{CARDS.sides[event['seat']]} {event['player']}")
        for event in view["events"]
        if event["kind"] in _EVENTS
    ]
    if view["must_pass"] and view["side"] == seat:
        news.append("Your goalie must pass now.")
    return [*news, _DUE.get(view["phase"], "")]


NOTATIONS = {
    "bounce": Notation(
        lambda seat: f"{_goal(seat)} Type a step, or several (07, or n nw):\n\n{_COMPASS}",
        lambda words, _: _digits(words),
        lambda state, _: str(state),
        _steps,
    ),
    "longline": Notation(
        lambda seat: f"{_goal(seat)} Type each span of your line (012, or n ne e):\n\n{_COMPASS}",
        _line_or_kick,
        lambda state, _: str(state),
        _penalty,
    ),
    "cards": Notation(
        lambda seat: (
            f"You attack the top with {'BW'[seat]}0 to {'BW'[seat]}4. * is the ball, and = a net.\n"
            "An order is stay, or an action, a direction and a player: run up 1.\n"
            "Spaces: run 1, long run 2, pass 3, long pass 4. Directions: up, down, left, right."
        ),
        _order,
        _own_net_below,
        _events,
    ),
}
