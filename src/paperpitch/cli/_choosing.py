"""The arguments and flags with which a command chooses among games."""

import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from paperpitch.cli._errors import refuse

if TYPE_CHECKING:
    from paperpitch.rules.contract import State

_PANEL = "Which games"

Files = Annotated[
    list[Path],
    Argument(
        metavar="FILE...",
        help="Files, archives or folders of games, or a position's text; - is standard input.",
        readable=False,
    ),
]


def _text(metavar: str, words: str, *names: str) -> object:
    return Option(*names, metavar=metavar, help=words, rich_help_panel=_PANEL)


Game = Annotated[str | None, _text("GAME", "Only this game, such as bounce.", "--game")]
Player = Annotated[str | None, _text("NAME", "Only this player's, in any case.")]
Opponent = Annotated[str | None, _text("NAME", "Only those against this player.")]
MinRating = Annotated[int | None, _text("N", "Both sides are rated at least this.")]
MaxRating = Annotated[int | None, _text("N", "Both sides are rated at most this.")]
Since = Annotated[str | None, _text("DATE", "On or after this day, as 2014-09-22.")]
Until = Annotated[str | None, _text("DATE", "On or before this day.")]
Moves = Annotated[
    str | None, _text("MOVES", 'The position after these moves, as "0 0".', "--moves")
]
Position = Annotated[str | None, _text("TEXT", "A position's text. Any --moves follow it.")]


def day(flag: str, text: str | None) -> datetime.date | None:
    from paperpitch.collection.facts import date_from

    if text is None:
        return None
    return date_from(text) or refuse(f"{flag} must be a day such as 2014-09-22, not {text!r}")


def position_after(start: "State", moves: str | None) -> "State":
    """The moves are spelled as in a record, with or without their numbers."""
    import re

    from paperpitch.records.record import from_state

    words = [word for word in (moves or "").split() if not re.fullmatch(r"[0-9]+\.+", word)]
    state = from_state(start, words).final
    if state.mid_turn:
        refuse("that position is in the middle of a turn; give the whole turn")
    return state
