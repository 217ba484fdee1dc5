"""All that leaves the server about a tournament. No player's id is in it."""

from typing import Any

from paperpitch.server.tournaments import marks
from paperpitch.server.tournaments.pairing import rounds_left
from paperpitch.server.tournaments.rounds import further_rounds
from paperpitch.server.tournaments.standings import standings
from paperpitch.server.tournaments.tournament import Entrant, Tournament


def tournament_view(
    tournament: Tournament, player: str, table: str | None = None
) -> dict[str, Any]:
    """The organiser gets every game; others the latest round's, their own, and `table`."""
    organising = player == tournament.organiser
    own, claimed = tournament.entrant_of(player), tournament.claimed_by(player)
    drawn, latest = tournament.drawn(), len(tournament.rounds)
    return {
        "title": tournament.plan.title,
        "status": tournament.status,
        "round": latest,
        "rounds": latest + rounds_left(tournament),
        "automatic": tournament.plan.automatic,
        "next_round_at": tournament.next_round_at,
        "further_rounds": further_rounds(tournament),
        "marks": {"stage": marks.of_stage(tournament), "title": marks.of_title(tournament)},
        "organising": organising,
        "you": own and own.number,
        "your_table": own and _table_of(tournament, own),
        "claiming": claimed and claimed.number,
        "notice": tournament.notices.get(player),
        "entrants": [
            _entrant_view(entrant, organising)
            for entrant in tournament.entrants
            # Nobody has looked at the name of one who knocks, so it stays off the projector.
            if organising or entrant is own or entrant.active or entrant.number in drawn
        ],
        "games": [
            {
                "round": number,
                "board": index,
                "table": board.table if round_.opened else None,
                "seats": board.seats,
                "result": board.result,
                "ruled": board.ruled is not None,
                "mark": marks.of_board(board),
            }
            for number, round_ in enumerate(tournament.rounds, 1)
            for index, board in enumerate(round_.boards, 1)
            if organising
            or number == latest
            or board.table == table
            or (own and own.number in board.seats)
        ],
        "byes": [round_.byes for round_ in tournament.rounds],
        "standings": [
            {**row._asdict(), "entrant": row.entrant.number} for row in standings(tournament)
        ],
    }


def _table_of(tournament: Tournament, entrant: Entrant) -> str | None:
    """The running game, once its table is open and has the entrant's phone in its seat."""
    board = tournament.running_board(entrant.number)
    if board and tournament.rounds[-1].opened and entrant.player in board.holders:
        return board.table
    return None


def _entrant_view(entrant: Entrant, organising: bool) -> dict[str, Any]:
    view = {
        "number": entrant.number,
        "name": entrant.name,
        "active": entrant.active,
        "knocking": entrant.knocking,
        "joined": entrant.player is not None,
        "open": entrant.open,
        "reserved": entrant.reserved,
    }
    if organising:
        view |= {"claimed": entrant.claimant is not None, "mark": marks.of_entrant(entrant)}
    return view
