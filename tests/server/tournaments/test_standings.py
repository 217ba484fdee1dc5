import csv
import io

import pytest

from paperpitch.i18n.catalogue import LOCALES, Languages
from paperpitch.server.tournaments import spreadsheets
from paperpitch.server.tournaments.standings import standings
from paperpitch.server.tournaments.tournament import Board, Round
from tests.server.tournaments.field import gathered, register

LANGUAGES = Languages(LOCALES)


def after(*rounds, system="swiss"):
    """Each round is its games as (first, second, result), and lastly its byes."""
    tournament = gathered(5, system)
    for *games, byes in rounds:
        boards = [Board(f"{a}v{b}", (a, b), ("", ""), result) for a, b, result in games]
        tournament.rounds.append(Round(boards, byes, True))
    return tournament


WORKED = [
    [(1, 2, "1-0"), (3, 4, "draw"), [5]],
    [(5, 1, "0-1"), (2, 3, "0-0"), [4]],
    [(4, 1, "1-0"), (3, 5, None), [2]],
]


def figures(tournament):
    return [(row.place, row.entrant.number, *row[2:]) for row in standings(tournament)]


def cells(content, delimiter=","):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig")), delimiter=delimiter))


def test_a_worked_example():
    assert figures(after(*WORKED)) == [
        # place, entrant, points, Buchholz, Sonneborn-Berger, wins, draws, losses, byes
        (1, 4, 2.5, 2.5, 2.25, 1, 1, 0, 1),
        (2, 1, 2, 4.5, 2, 2, 0, 1, 0),
        (3, 2, 1, 2.5, 0, 0, 0, 2, 1),
        (4, 5, 1, 2, 0, 0, 0, 1, 1),
        (5, 3, 0.5, 3.5, 1.25, 0, 1, 1, 0),
    ]


def test_those_whom_nothing_parts_share_a_place():
    tournament = after([(1, 2, "1-0"), (3, 4, "1-0"), [5]], system="round-robin")
    assert [row[:3] for row in figures(tournament)] == [
        (1, 1, 1),
        (1, 3, 1),
        (3, 2, 0),
        (3, 4, 0),
        (5, 5, 0),
    ]


def test_one_who_left_still_counts_for_their_opponents():
    tournament = after(*WORKED)
    register(tournament).remove(4)
    assert figures(tournament) == figures(after(*WORKED))


def test_the_sheets_hold_the_standings_and_every_game():
    tournament = after(*WORKED)
    tournament.rounds[0].boards[0].ruled = "0-1"
    games = cells(spreadsheets.written(spreadsheets.games_rows(tournament), LANGUAGES["en"]))
    assert games[1:4] == [
        ["1", "1", "Player 1", "Player 2", "0", "1", "set by the organiser"],
        ["1", "2", "Player 3", "Player 4", "0.5", "0.5", ""],
        ["1", "", "Player 5", "", "1", "", "a bye"],
    ]
    assert games[8] == ["3", "2", "Player 3", "Player 5", "", "", ""]
    rows = spreadsheets.standings_rows(after(*WORKED))
    first = cells(spreadsheets.written(rows, LANGUAGES["en"]))[1]
    assert first == ["1", "Player 4", "2.5", "2.5", "2.25", "1", "1", "0", "1"]


def test_a_polish_sheet_has_semicolons_and_decimal_commas():
    content = spreadsheets.written([("Żaneta; Łoś", 2.5, "prawda", "maj 5")], LANGUAGES["pl"])
    assert content.startswith(b"\xef\xbb\xbf")
    assert cells(content, ";") == [["Żaneta; Łoś", "2,5", "'prawda", "'maj 5"]]


@pytest.mark.parametrize(
    "name",
    ["=1+1", "+48", "-Ola", "@SUM(A1)", "＝A1", "007", "1e5", "1/2", "True", "Jan 2", "MAR-1"],
)
def test_a_name_that_a_spreadsheet_would_work_out_is_marked_as_text(name):
    assert cells(spreadsheets.written([[name]], LANGUAGES["en"])) == [[f"'{name}"]]


@pytest.mark.parametrize("name", ["Jan", "Kuba 2", 'Ola "O", K;=1', "A<b>", "Łucja"])
def test_any_other_name_is_left_as_it_is(name):
    assert cells(spreadsheets.written([[name]], LANGUAGES["en"])) == [[name]]
