"""All that leaves the server about an event. No player's id is in it."""

from typing import Any

from paperpitch.club.pairing import rounds_left
from paperpitch.club.rounds import may_go_on
from paperpitch.club.standings import standings
from paperpitch.club.tournament import Entrant, Tournament


def event_view(tournament: Tournament, player: str, table: str | None = None) -> dict[str, Any]:
    """The organiser gets every game; others the latest round's, their own, and `table`."""
    organising = player == tournament.organiser
    own = tournament.entrant_of(player)
    drawn, latest = tournament.drawn(), len(tournament.rounds)
    games: list[dict[str, Any]] = [
        {
            "round": number,
            "board": index,
            "table": board.table if round_.opened else None,
            "seats": board.seats,
            "result": board.result,
            "ruled": board.result != board.played,
        }
        for number, round_ in enumerate(tournament.rounds, 1)
        for index, board in enumerate(round_.boards, 1)
        if organising
        or number == latest
        or board.table == table
        or (own and own.number in board.seats)
    ]
    running = (g["table"] for g in games if own and own.number in g["seats"] and not g["result"])
    return {
        "status": tournament.status,
        "round": latest,
        "rounds": latest + rounds_left(tournament),
        "automatic": tournament.plan.automatic,
        "next_round_at": tournament.next_round_at,
        "may_go_on": tournament.over and may_go_on(tournament),
        "you": own and own.number,
        "your_table": next(running, None) if player in _holders(tournament) else None,
        "entrants": [
            _entrant_view(entrant)
            for entrant in tournament.entrants
            # Nobody has looked at the name of one who knocks, so it stays off the projector.
            if organising or entrant is own or entrant.active or entrant.number in drawn
        ],
        "games": games,
        "byes": [round_.byes for round_ in tournament.rounds],
        "standings": [
            {**row._asdict(), "entrant": row.entrant.number} for row in standings(tournament)
        ],
    }


def _holders(tournament: Tournament) -> set[str]:
    """One who has changed phones in the middle of a game has no seat at its table."""
    boards = tournament.rounds[-1].boards if tournament.rounds else []
    return {holder for board in boards for holder in board.holders}


def _entrant_view(entrant: Entrant) -> dict[str, Any]:
    return {
        "number": entrant.number,
        "name": entrant.name,
        "active": entrant.active,
        "knocking": entrant.knocking,
        "joined": entrant.player is not None,
    }
