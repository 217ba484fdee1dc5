"""What the pages with a table-less board share: their JSON, and their template's values."""

from typing import Annotated, Any

from fastapi import Depends, HTTPException, params
from fastapi.responses import HTMLResponse
from pydantic import Field

from paperpitch import registry
from paperpitch.analysis.position import Position
from paperpitch.analysis.tree import MOST_MOVES
from paperpitch.rules.contract import Game, Move
from paperpitch.server.tables.table import REASONS
from paperpitch.server.web.caller import Caller, Calling
from paperpitch.server.web.models import Input, Seat
from paperpitch.server.web.rendering import page

BODY_BYTES = 512 * 1024
"""Room for the longest Paperball game, with each flick's stored result."""


class GivenMove(Input):
    seat: Seat
    text: Annotated[str, Field(max_length=8000)]
    result: Annotated[str, Field(max_length=1000)] | None = None

    def as_move(self) -> Move:
        return Move(self.seat, self.text, self.result)


class GivenPosition(Input):
    game: str
    options: dict[str, Any] = Field({})
    position: str | None = None
    moves: list[GivenMove] = Field([], max_length=MOST_MOVES)

    def as_position(self) -> Position:
        moves = tuple(move.as_move() for move in self.moves)
        return Position(self.game, self.options, moves, self.position)


def spending(limit: str) -> list[params.Depends]:
    async def spend(caller: Calling) -> None:
        await caller.arcade.limiter.spend(limit, caller.address)

    return [Depends(spend)]


def game_or_404(name: str) -> Game:
    if name not in registry.names():
        raise HTTPException(404)
    return registry.rules(name)


def free_board_page(
    caller: Caller, template: str, game: Game, start: dict[str, Any], **context: object
) -> HTMLResponse:
    """`template` extends `free-board.html`, and `js/analysis/start.js` reads `start`."""
    return page(caller, template, game=game, start=start | words_of(caller, game), **context)


def words_of(caller: Caller, game: Game) -> dict[str, Any]:
    gettext = caller.language.translations.gettext
    return {
        "game": game.name,
        "title": game.title.translated(gettext),
        "simulated": game.simulated,
        "sides": [side.translated(gettext) for side in game.sides],
        "reasons": {k: v.translated(gettext) for k, v in {**game.reasons, **REASONS}.items()},
    }
