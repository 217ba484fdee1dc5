"""All that leaves the server about a tournament. No player's id is in it."""

from typing import Any

from paperpitch.server.tournaments import marks
from paperpitch.server.tournaments.pairing import rounds_left
from paperpitch.server.tournaments.rounds import further_rounds
from paperpitch.server.tournaments.standings import standings
from paperpitch.server.tournaments.tournament import Board, Entrant, Tournament

_SECONDS_A_PHONE = 0.02
"""A larger event's phones ask less often, so that together they ask 50 times a second at most."""


class TournamentView:
    """One version of a tournament. What all phones share is worked out once."""

    def __init__(self, tournament: Tournament) -> None:
        self._tournament = tournament
        self._drawn, latest = tournament.drawn(), len(tournament.rounds)
        self._shared = {
            "title": tournament.plan.title,
            "status": tournament.status,
            "round": latest,
            "rounds": latest + rounds_left(tournament),
            "automatic": tournament.plan.automatic,
            "next_round_at": tournament.next_round_at,
            "further_rounds": further_rounds(tournament),
            "marks": {"stage": marks.of_stage(tournament), "title": marks.of_title(tournament)},
            "byes": [round_.byes for round_ in tournament.rounds],
            "standings": [
                {**row._asdict(), "entrant": row.entrant.number} for row in standings(tournament)
            ],
        }
        self._entrants = [(one, _entrant_view(one, False)) for one in tournament.entrants]
        self._games = [
            (number == latest, board, _game_view(number, index, board, round_.opened))
            for number, round_ in enumerate(tournament.rounds, 1)
            for index, board in enumerate(round_.boards, 1)
        ]

    def for_player(self, player: str, table: str | None = None) -> dict[str, Any]:
        """The organiser gets every game; others the latest round's, their own, and `table`."""
        tournament = self._tournament
        organising = player == tournament.organiser
        own, claimed = tournament.entrant_of(player), tournament.claimed_by(player)
        return {
            **self._shared,
            "organising": organising,
            "you": own and own.number,
            "your_table": own and _table_of(tournament, own),
            "claiming": claimed and claimed.number,
            "notice": tournament.notices.get(player),
            "least_pause": _SECONDS_A_PHONE * len(self._entrants) if own else 0,
            "entrants": [
                _entrant_view(entrant, True) if organising else view
                for entrant, view in self._entrants
                # Nobody has looked at the name of one who knocks, so it stays off the projector.
                if organising or entrant is own or entrant.active or entrant.number in self._drawn
            ],
            "games": [
                view
                for is_latest, board, view in self._games
                if organising
                or is_latest
                or board.table == table
                or (own and own.number in board.seats)
            ],
        }


def _game_view(number: int, index: int, board: Board, opened: bool) -> dict[str, Any]:
    return {
        "round": number,
        "board": index,
        "table": board.table if opened else None,
        "seats": board.seats,
        "result": board.result,
        "ruled": board.ruled is not None,
        "mark": marks.of_board(board),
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
