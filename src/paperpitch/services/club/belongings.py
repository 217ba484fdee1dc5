"""What events keep about a player, for an account's export and deletion."""

import time

from sqlalchemy import Connection

from paperpitch.club import rounds
from paperpitch.club.entry import Register
from paperpitch.club.tournament import Tournament
from paperpitch.services.club.steward import CHANCE
from paperpitch.services.players.belongings import Belongings
from paperpitch.store import tournaments


def _export(connection: Connection, player: str) -> list[dict[str, object]]:
    return [
        {
            "id": tournament.id,
            "title": tournament.plan.title,
            "organiser": tournament.organiser == player,
            "name": entrant.name if (entrant := tournament.entrant_of(player)) else None,
        }
        for tournament in tournaments.of_player(connection, player)
    ]


def _erase(connection: Connection, player: str) -> None:
    def forget(tournament: Tournament) -> None:
        Register(tournament, str).forget(player)
        rounds.advance(tournament, time.time(), CHANCE)

    for tournament in tournaments.of_player(connection, player):
        if tournament.organiser == player:
            tournaments.delete(connection, tournament.id)
        else:
            tournaments.change(connection, tournament.id, forget)


BELONGINGS = Belongings("events", _export, _erase)
