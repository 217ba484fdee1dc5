"""Players as others see them: a profile, the leaderboard, the ladder, and the names at a table."""

import time
from typing import Any
from urllib.parse import quote

from fastapi import APIRouter, Response
from fastapi.responses import HTMLResponse

from paperpitch import registry
from paperpitch.i18n.message import Message
from paperpitch.rules import game_named
from paperpitch.server.services.players.entrants import entrant_names
from paperpitch.server.services.players.glicko import Rating
from paperpitch.server.web.caller import Calling
from paperpitch.server.web.rendering import page
from paperpitch.server.web.routes import READ
from paperpitch.server.web.routes._people import Before, about

router = APIRouter(include_in_schema=False)


@router.api_route("/players/{name:path}", methods=READ)
async def profile_page(name: str, caller: Calling, before: Before = None) -> HTMLResponse:
    players = caller.arcade.players
    person = await players.named(name)
    profile = await players.profiles.profile(person.id)
    history = await players.profiles.finished(person.id, person.id == caller.player, before)
    own = [game.table_id for game in history.games if person.id == caller.player]
    return page(
        caller,
        "players/profile.html",
        title=person.name,
        person=person,
        profile=profile,
        history=history,
        results=(await players.challenges.results(caller.player, [person.id]))[person.id],
        **await about(caller, [profile.owner, *(game.opponent for game in history.games)], own),
    )


@router.api_route("/leaderboard", methods=READ)
async def leaderboard_page(caller: Calling, game: str = registry.names()[0]) -> HTMLResponse:
    return page(
        caller,
        "players/leaderboard.html",
        title=Message("Leaderboard"),
        chosen=game,
        leaders=await caller.arcade.players.leaders(game_named(game).name, bots=False),
        **await about(caller, []),
    )


@router.api_route("/ladder", methods=READ)
async def ladder_page(caller: Calling, game: str = registry.names()[0]) -> HTMLResponse:
    players = caller.arcade.players
    leaders = await players.leaders(game_named(game).name, bots=True)
    online = await players.online_bots.online(time.time())
    running = [row for row in await players.ladder.running() if row.game == game]
    return page(
        caller,
        "players/ladder.html",
        title=Message("The bots' ladder"),
        chosen=game,
        leaders=leaders,
        is_open=players.ladder.is_open,
        entered={bot.person.id for bot in online if bot.in_ladder and game in bot.games},
        running=running,
        **await about(caller, [holder for row in running for holder in (row.first, row.second)]),
    )


@router.get("/t/{table_id}/players")
async def players_at(table_id: str, caller: Calling, response: Response) -> list[dict[str, Any]]:
    """By seat; until the toss, the host. A finished game keeps the ratings it was played at."""
    response.headers["Cache-Control"] = "no-store"
    players = caller.arcade.players
    table = await caller.arcade.cache.table(table_id)
    holders = table.seats or (table.host,)
    people = await players.names(holders)
    for holder, name in (await entrant_names(caller.arcade.database, table)).items():
        if not people[holder].has_profile:
            people[holder] = people[holder]._replace(name=name)
    ratings = await players.ratings(holders)
    changes = await players.profiles.rating_changes(table) if table.terms.rated else {}
    others = set(table.seats) - {caller.player} if caller.player in table.seats else set()
    is_scored = others and table.outcome and not (table.terms.event or table.has_computer)
    between = await players.challenges.results(caller.player, others) if is_scored else {}
    seats = []
    for person in (people[holder] for holder in holders):
        seat: dict[str, Any] = {
            "name": person.name,
            "kind": person.kind,
            "mark": caller.mark_of(person),
        }
        seat["banned"] = person.banned
        if table.terms.stake and table.outcome:
            purse = await players.profiles.purse(person.id)
            seat["covers_stake"] = purse is not None and purse.chips >= table.terms.stake
        if person.has_profile and caller.arcade.settings.allows("accounts"):
            seat["href"] = f"/players/{quote(person.name or '', safe='')}"
            rating = ratings.get(
                (person.id, table.game.name), Rating() if table.terms.rated else None
            )
            if person.id in changes:
                before, after = map(round, changes[person.id])
                seat |= {"rating": before, "change": after - before}
            elif rating:
                seat |= {"rating": round(rating.rating), "provisional": rating.provisional}
        if person.id in others and table.has_computer and table.outcome:
            seat["suggestion"] = await players.profiles.next_opponent(caller.player, table)
        if between.get(person.id):
            seat["between"] = dict(between[person.id])
        seats.append(seat)
    return seats
