"""What a tournament adds to the records of its games, wherever they are downloaded."""

from paperpitch.server.tournaments.tournament import Tournament


def tags_by_table(tournament: Tournament) -> dict[str, dict[str, str]]:
    names = {entrant.number: entrant.name for entrant in tournament.entrants}
    found = {}
    for number, round_ in enumerate(tournament.rounds, 1):
        for index, board in enumerate(round_.boards, 1):
            tags = {
                "Event": tournament.plan.title,
                "Round": f"{number}.{index}",
                "Seat0": names[board.seats[0]],
                "Seat1": names[board.seats[1]],
                "Ruling": board.ruled,
            }
            found[board.table] = {tag: value for tag, value in tags.items() if value}
    return found
