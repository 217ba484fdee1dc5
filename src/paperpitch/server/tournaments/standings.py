"""The standings, with their tie-breaks."""

from collections import defaultdict
from typing import NamedTuple

from paperpitch.server.tournaments.tournament import POINTS, Entrant, Tournament


class Standing(NamedTuple):
    place: int
    """Shared by those whom no tie-break parts."""
    entrant: Entrant
    points: float
    buchholz: float
    """The sum of the opponents' points. A bye adds nothing."""
    sonneborn_berger: float
    """The points of the opponents beaten, and half of those drawn with. It decides a round-robin,
    where equal points mean equal Buchholz."""
    wins: int
    draws: int
    losses: int
    byes: int


def points(tournament: Tournament) -> defaultdict[int, float]:
    """By entrant's number."""
    total = defaultdict[int, float](float)
    for number, games in _games(tournament).items():
        total[number] += sum(score for _, score in games)
    for round_ in tournament.rounds:
        for number in round_.byes:
            total[number] += tournament.bye_points
    return total


def standings(tournament: Tournament) -> list[Standing]:
    """One who has left stays in them, since their results count for their opponents."""
    games, total = _games(tournament), points(tournament)
    ranked = tournament.drawn().union(tournament.present())

    def unplaced(entrant: Entrant) -> Standing:
        own = games[entrant.number]
        scores = [score for _, score in own]
        return Standing(
            place=0,
            entrant=entrant,
            points=total[entrant.number],
            buchholz=sum(total[opponent] for opponent, _ in own),
            sonneborn_berger=sum(total[opponent] * score for opponent, score in own),
            wins=scores.count(1),
            draws=scores.count(0.5),
            losses=scores.count(0),
            byes=sum(entrant.number in round_.byes for round_ in tournament.rounds),
        )

    rows = [unplaced(one) for one in tournament.entrants if one.number in ranked]
    rows.sort(key=_merit, reverse=True)
    places: dict[tuple[float, ...], int] = {}
    return [
        row._replace(place=places.setdefault(_merit(row), index))
        for index, row in enumerate(rows, 1)
    ]


def _merit(row: Standing) -> tuple[float, ...]:
    return row.points, row.buchholz, row.sonneborn_berger


def _games(tournament: Tournament) -> defaultdict[int, list[tuple[int, float]]]:
    """Each entrant's finished games, as the opponent and the entrant's own score."""
    games = defaultdict[int, list[tuple[int, float]]](list)
    for board in tournament.boards():
        if board.result:
            for seat, score in enumerate(POINTS[board.result]):
                games[board.seats[seat]].append((board.seats[1 - seat], score))
    return games
