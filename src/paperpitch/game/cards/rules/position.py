"""A Card Soccer position in a line of text."""

import re
from collections.abc import Sequence
from dataclasses import replace

from paperpitch.game.cards.rules.board import GOALIE, LINE_UP, NET_ROWS, Board, Team
from paperpitch.game.cards.rules.orders import MOST_TIES
from paperpitch.game.cards.rules.state import CardsState
from paperpitch.i18n.message import Message
from paperpitch.rules import position_text
from paperpitch.rules.contract import SEATS
from paperpitch.rules.errors import BadPosition
from paperpitch.rules.options import Options

_SPACE = "[0-5][0-9]"
_TEAM = re.compile(rf"(?:(?:{_SPACE}|out)(?:_|$)){{5}}(?<!_)")
_BALL = re.compile(rf"([01])_(?:held_([0-4])(_must-pass)?|loose_({_SPACE}))")


def from_fields(options: Options, fields: Sequence[str]) -> CardsState:
    position_text.check_count(fields, 6)
    south, north, ball, score, turns, phase = fields
    state = CardsState(
        options,
        Board((_team(south, 0), _team(north, 1))),
        position_text.score_of(score, int(options["goals"])),
        resolved=position_text.number("turns", turns, int(options["turn_limit"])),
    )
    if tossing := re.fullmatch(rf"toss([0-{MOST_TIES - 1}])", phase):
        under_way = any(state.score) or state.resolved or ball != position_text.NOTHING
        if under_way or state.board.teams != LINE_UP:
            raise BadPosition(Message("at the toss, nobody has moved or has the ball"))
        return replace(state, ties=int(tossing[1]))
    if phase not in ("orders", "place0", "place1", "over"):
        raise position_text.malformed("phase", phase)
    state = replace(state, board=_with_ball(state.board, ball), outcome=state.ending())
    if bool(state.outcome) != (phase == "over"):
        raise BadPosition(Message("the score and the turns do not fit the phase"))
    if state.outcome:
        return state
    state = replace(state, placing=int(phase[-1]) if phase.startswith("place") else None)
    _check_in_play(state.board, state.placing)
    return state


def _team(field: str, seat: int) -> Team:
    if not _TEAM.fullmatch(field):
        raise position_text.malformed("team", field)
    team = tuple(
        None if item == "out" else (int(item[0]), int(item[1])) for item in field.split("_")
    )
    goalie, *others = team
    if goalie is None or goalie[1] != NET_ROWS[seat]:
        raise BadPosition(Message("a goalie stands in his own net"))
    if any(space and space[1] in NET_ROWS for space in others):
        raise BadPosition(Message("only a goalie stands in a net"))
    if team.count(None) > 1:
        raise BadPosition(Message("a side has one player on timeout at most"))
    return team


def _with_ball(board: Board, field: str) -> Board:
    found = _BALL.fullmatch(field)
    if found is None:
        raise position_text.malformed("ball", field)
    side, holder, must_pass, loose = found.groups()
    if loose:
        return board._replace(ball=(int(loose[0]), int(loose[1])), side=int(side))
    if board.teams[int(side)][int(holder)] is None:
        raise BadPosition(Message("a player on timeout cannot have the ball"))
    if must_pass and int(holder) != GOALIE:
        raise BadPosition(Message("only a goalie is ever made to pass"))
    return board.given_to(int(side), int(holder))._replace(must_pass=bool(must_pass))


def _check_in_play(board: Board, placing: int | None) -> None:
    assert board.ball is not None
    if board.holder is None and board.ball[1] in NET_ROWS:
        raise BadPosition(Message("a loose ball cannot lie in a net"))
    out = [seat for seat in SEATS if board.on_timeout(seat) is not None]
    if placing is not None and placing not in out:
        raise BadPosition(Message("the side that places a player has none on timeout"))
    if placing is None and len(out) > 1:
        raise BadPosition(Message("both sides cannot be a player short when orders are given"))
