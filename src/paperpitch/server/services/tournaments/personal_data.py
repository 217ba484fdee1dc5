"""What tournaments keep about a player, for their export, their deletion and their sign-in."""

import time

from paperpitch import registry
from paperpitch.i18n.message import Message
from paperpitch.server.services.players.personal_data import PersonalData
from paperpitch.server.services.tournaments.scheduler import CHANCE
from paperpitch.server.store import Connection, tournaments
from paperpitch.server.tournaments import rounds
from paperpitch.server.tournaments.entry import Register
from paperpitch.server.tournaments.tournament import Tournament


def _export(connection: Connection, player: str) -> list[dict[str, object]]:
    return [
        {
            "id": tournament.id,
            "title": tournament.plan.title,
            "organiser": tournament.organiser == player,
            "name": entrant.name if (entrant := tournament.entrant_of(player)) else None,
            "removed_as": [bar.name for bar in tournament.barred if bar.player == player],
        }
        for tournament in tournaments.of_player(connection, player)
    ]


def _erase(connection: Connection, player: str) -> None:
    def forget(tournament: Tournament) -> None:
        register = Register(tournament, str)
        register.forget(player)
        if tournament.organiser == player:
            register.forget_organiser()
        rounds.advance(tournament, time.time(), CHANCE)

    for tournament in tournaments.of_player(connection, player):
        if _goes_with(tournament, player):
            tournaments.delete(connection, tournament.id)
        else:
            tournaments.change(connection, tournament.id, forget)


def _goes_with(tournament: Tournament, player: str) -> bool:
    """A tournament that has begun outlives its organiser, if anybody else is in it."""
    unbegun = tournament.organiser == player and not tournament.rounds
    return unbegun or tournament.people() == {player}


def _warnings(connection: Connection, player: str) -> list[Message]:
    told = (_warning(one, player) for one in tournaments.of_player(connection, player))
    return [warning for warning in told if warning]


def _warning(tournament: Tournament, player: str) -> Message | None:
    title = tournament.plan.title or registry.rules(tournament.plan.game).title
    if _goes_with(tournament, player):
        return Message(
            "The event “{title}” is deleted, with its list of players: {count}.",
            title=title,
            count=len(tournament.entrants),
        )
    if tournament.organiser == player and tournament.over:
        return Message(
            "The results of “{title}” stay for its players, and nobody will be able to correct or"
            " delete them. To remove them, delete that event first.",
            title=title,
        )
    if tournament.organiser == player:
        return Message(
            "The event “{title}” is still on. It plays on by itself with no organiser, and its"
            " results stay for its players. To stop it, end or delete that event first.",
            title=title,
        )
    entrant = tournament.entrant_of(player)
    if entrant and entrant.active and not tournament.over:
        return Message("You leave the event “{title}”, and lose any game in progress.", title=title)
    return None


def _summary(connection: Connection, player: str) -> list[Message]:
    own = tournaments.of_player(connection, player)
    lines = []
    if organised := sum(one.organiser == player for one in own):
        lines.append(Message("Events that you organise: {count}", count=organised))
    if entered := sum(one.entrant_of(player) is not None for one in own):
        lines.append(Message("Events that you have entered: {count}", count=entered))
    return lines


def _move(connection: Connection, guest: str, account: str) -> None:
    def sign_in(tournament: Tournament) -> None:
        Register(tournament, str).sign_in(guest, account)

    for tournament in tournaments.of_player(connection, guest):
        tournaments.change(connection, tournament.id, sign_in)


PERSONAL_DATA = PersonalData("events", _export, _erase, _move, _summary, _warnings)
