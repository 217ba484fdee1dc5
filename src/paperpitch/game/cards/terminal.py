"""Card Soccer in a terminal."""

import re

from paperpitch.game.cards.rules import GAME
from paperpitch.rules.contract import State
from paperpitch.terminal import Notation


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
        _EVENTS[event["kind"]].format(f"{GAME.sides[event['seat']]} {event['player']}")
        for event in view["events"]
        if event["kind"] in _EVENTS
    ]
    if view["must_pass"] and view["side"] == seat:
        news.append("Your goalie must pass now.")
    return [*news, _DUE.get(view["phase"], "")]


def _guide(seat: int) -> str:
    return (
        f"You attack the top with {'BW'[seat]}0 to {'BW'[seat]}4. * is the ball, and = a net.\n"
        "An order is stay, or an action, a direction and a player: run up 1.\n"
        "Spaces: run 1, long run 2, pass 3, long pass 4. Directions: up, down, left, right."
    )


NOTATION = Notation(guide=_guide, read=_order, board=_own_net_below, news=_events)
