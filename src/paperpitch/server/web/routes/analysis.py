"""The analysis board, and the analyses that are saved or shared from it."""

from datetime import UTC, datetime
from typing import Annotated, Any, Self

from fastapi import APIRouter, HTTPException, Response
from fastapi.responses import HTMLResponse, RedirectResponse
from pydantic import AfterValidator, Field, model_validator

from paperpitch import records, registry
from paperpitch.analysis.tree import MOST_MOVES, ROOT, Node, Tree
from paperpitch.collection.importing import MOST_GAMES
from paperpitch.i18n.message import ExplainedError, Message
from paperpitch.records.record import from_state
from paperpitch.rules import position_text, starting_at
from paperpitch.rules.contract import Outcome, View
from paperpitch.rules.options import value_from_text
from paperpitch.server.services.analysis.fair_play import check_table, contested_table
from paperpitch.server.services.analysis.ids import nothing_here
from paperpitch.server.services.analysis.saved import Board, Saving
from paperpitch.server.web.caller import Calling
from paperpitch.server.web.models import Input, Seat
from paperpitch.server.web.rendering import page
from paperpitch.server.web.routes import READ
from paperpitch.server.web.routes._analysis import (
    analysis_page,
    has_editor,
    review_page,
    start_of,
    table_text,
    tree_of,
)
from paperpitch.server.web.routes._free_board import (
    BODY_BYTES,
    GivenMove,
    free_board_page,
    game_or_404,
    spending,
)

router = APIRouter(prefix="/analysis", include_in_schema=False, max_body_size=BODY_BYTES)

Words = Annotated[str, Field(max_length=20_000)]


def _one_line(title: str) -> str:
    title = " ".join(title.split())
    if any(letter < " " for letter in title):
        raise ExplainedError(Message("a title cannot hold control characters"))
    return title


class GivenNode(Input):
    parent: int = Field(ge=ROOT)
    moves: list[GivenMove] = Field(min_length=1, max_length=2)
    comment: Words = ""


class GivenOutcome(Input):
    winner: Seat | None
    reason: str = Field(max_length=40)


class GivenTree(Input):
    game: str = Field(max_length=40)
    options: dict[str, Any] = Field({})
    position: str | None = None
    nodes: list[GivenNode] = Field(max_length=MOST_MOVES)
    comment: Words = ""
    tags: dict[Words, Words] = Field({})
    outcome: GivenOutcome | None = None
    path: list[Annotated[int, Field(ge=0, le=MOST_MOVES)]] = Field([], max_length=MOST_MOVES)
    side: Seat | None = None

    @model_validator(mode="after")
    def _parents_come_first(self) -> Self:
        if any(node.parent >= index for index, node in enumerate(self.nodes)):
            raise ExplainedError(Message("each move must come after the one that it follows"))
        return self

    def as_tree(self) -> Tree:
        nodes = [
            Node(node.parent, tuple(move.as_move() for move in node.moves), node.comment)
            for node in self.nodes
        ]
        outcome = Outcome(self.outcome.winner, self.outcome.reason) if self.outcome else None
        return Tree(self.game, self.options, nodes, self.comment, self.tags, outcome, self.position)

    def as_board(self) -> Board:
        return Board(self.as_tree(), self.path, self.side)


class Saved(GivenTree):
    id: str | None = None
    version: int | None = None
    origin: str | None = None
    title: Annotated[str, Field(max_length=80), AfterValidator(_one_line)] = ""


@router.api_route("", methods=READ)
async def front_of_analysis(caller: Calling) -> HTMLResponse:
    caller.arcade.settings.require("analysis")
    analysis = caller.arcade.analysis
    return page(
        caller,
        "analysis/analysis-front.html",
        games={name: registry.rules(name) for name in registry.names()},
        analyses=await analysis.saved.saved_by(caller.player),
        uploads=await analysis.uploads.made_by(caller.player),
        most_games=MOST_GAMES,
        has_editor=has_editor,
        iso=lambda seconds: datetime.fromtimestamp(seconds, UTC).isoformat(timespec="seconds"),
    )


@router.api_route("/table/{table_id}", methods=READ)
async def table_so_far(table_id: str, caller: Calling) -> Response:
    caller.arcade.settings.require("analysis")
    table = await caller.arcade.cache.table(table_id)
    check_table(table)
    if table.status == "over":
        # The query names the draft that was made while the game ran.
        query = caller.connection.url.query
        return RedirectResponse(f"/review/{table.id}?{query}".removesuffix("?"))
    text, seats = await table_text(caller, table), table.held_by(caller.player)
    start = {"seats": seats, "at_end": True}
    return await analysis_page(caller, table.game, text, start, up=f"/t/{table.id}")


@router.api_route("/puzzle/{puzzle_id}", methods=READ)
async def puzzle_position(puzzle_id: str, caller: Calling) -> Response:
    """A missed win opens in the review of its game, for as long as that is kept."""
    puzzle, review = await caller.arcade.analysis.puzzles.find(caller.player, puzzle_id)
    if review and await caller.arcade.analysis.reviews.stored(review):
        return RedirectResponse(f"/review/{review}?move={len(puzzle.position.moves)}")
    text = records.write(puzzle.position.record())
    start = {"seats": [puzzle.seat], "at_end": True}
    game = registry.rules(puzzle.game)
    return await analysis_page(caller, game, text, start, up=f"/puzzles/{puzzle_id}")


@router.api_route("/saved/{analysis_id}", methods=READ)
async def saved_analysis(analysis_id: str, caller: Calling) -> HTMLResponse:
    saved = await caller.arcade.analysis.saved.stored(analysis_id)
    own = saved.listed and saved.player == caller.player
    if (
        own
        and saved.origin
        and (review := await caller.arcade.analysis.reviews.stored(saved.origin))
    ):
        reviewed = review if review.upload else await caller.arcade.cache.table(review.id)
        return await review_page(caller, reviewed, saved)
    game, text = registry.rules(saved.game), saved.record.decode()
    return await analysis_page(caller, game, text, start_of(saved, own), name=saved.title)


@router.get("/latest", dependencies=spending("studies"))
async def latest_version(
    caller: Calling, response: Response, saved: str = "", origin: str = ""
) -> View:
    """The analysis that a stale save would have changed."""
    response.headers["Cache-Control"] = "no-store"
    found = await caller.arcade.analysis.saved.own(caller.player, saved, origin)
    if found is None:
        raise nothing_here()
    tree = await tree_of(caller, found)
    return {"id": found.id, "version": found.version, "title": found.title, "tree": tree}


@router.api_route("/running/{name}", methods=READ)
async def running_game(name: str, caller: Calling) -> RedirectResponse:
    """The table that keeps the engine off for the caller."""
    caller.arcade.settings.require("analysis")
    table = await contested_table(caller.arcade, caller.player, [game_or_404(name).name])
    return RedirectResponse(f"/t/{table}" if table else f"/analysis/{name}")


@router.api_route("/{name}", methods=READ)
async def fresh_board(name: str, caller: Calling) -> HTMLResponse:
    """The query may hold the game's options, or a `position`."""
    game, query = game_or_404(name), caller.connection.query_params
    names = {option.name for option in game.options} & query.keys()
    options = {name: value_from_text(query[name]) for name in names}
    record = from_state(starting_at(game.name, options, query.get("position")))
    side = {"side": record.start.to_move[0]} if record.position and record.start.to_move else {}
    return await analysis_page(caller, game, records.write(record), side)


@router.api_route("/{name}/edit", methods=READ)
async def editor(name: str, caller: Calling, position: str = "") -> Response:
    """The `position` may be half drawn, so only its options are checked here."""
    caller.arcade.settings.require("analysis")
    game = game_or_404(name)
    if not has_editor(game):
        raise HTTPException(404)
    usual = game.new({})
    if position:
        parts = position_text.parts_of(position)
        if parts.game != name:
            return RedirectResponse(f"/analysis/{parts.game}/edit?position={position.strip()}")
        usual = game.start(position_text.options_of(game.options, parts.options))
    start = {
        "options": dict(usual.options),
        "usual": usual.to_text(),
        "view": usual.view(),
        "position": position.strip().lower() or usual.to_text(),
    }
    return free_board_page(caller, "analysis/editor.html", game, start)


@router.post("/record", dependencies=spending("studies"))
async def as_record(given: GivenTree, caller: Calling) -> dict[str, str]:
    return {"text": await caller.arcade.analysis.saved.written(given.as_tree())}


@router.post("/shared", dependencies=spending("studies"))
async def share(given: GivenTree, caller: Calling) -> dict[str, str]:
    analysis_id = await caller.arcade.analysis.saved.share(caller.player, given.as_board())
    origin = caller.site.addresses.for_invitation(caller.connection.url)
    return {"url": f"{origin.url}/analysis/saved/{analysis_id}"}


@router.post("/saved", dependencies=spending("studies"))
async def save(given: Saved, caller: Calling) -> View:
    analyses = caller.arcade.analysis.saved
    saving = Saving(given.title, given.id, given.version, given.origin)
    analysis_id, version = await analyses.save(caller.player, given.as_board(), saving)
    return {"id": analysis_id, "version": version}


@router.post("/saved/{analysis_id}/delete")
async def remove(analysis_id: str, caller: Calling) -> dict[str, str]:
    await caller.arcade.analysis.saved.remove(caller.player, analysis_id)
    return {}
