"""A whole event on a real server, with its default limits, and everyone at one address."""

import csv
import io
import random
from collections import Counter, defaultdict
from fractions import Fraction

import paperpitch
from paperpitch import records
from tests.server.tournaments.field import Member
from tests.serving import Server, eventually

PITCH = {"width": 4, "height": 4}


class Notebook:
    """The results as the players saw them at their tables. It shares no code with the server."""

    def __init__(self):
        self.games = defaultdict(list)
        self.byes = Counter()

    def write(self, names, winner):
        for seat, name in enumerate(names):
            score = Fraction(1, 2) if winner is None else Fraction(winner == seat)
            self.games[name].append({"against": names[1 - seat], "score": score, "seat": seat})

    def points(self, name):
        return sum(game["score"] for game in self.games[name]) + self.byes[name]

    def merit(self, name):
        games = self.games[name]
        return (
            self.points(name),
            sum(self.points(game["against"]) for game in games),
            sum(self.points(game["against"]) * game["score"] for game in games),
        )

    def standings(self):
        merits = {name: self.merit(name) for name in list(self.games)}
        return {
            name: (1 + sum(other > own for other in merits.values()), *own)
            for name, own in merits.items()
        }


def seated(players):
    """Each table with its players' names by seat, as their own pages are told; and who has none."""
    tables, resting = defaultdict(lambda: [None, None]), []
    for name, player in players.items():
        if table := player.news()["your_table"]:
            tables[table][player.look(table)["seat"]] = name
        else:
            resting.append(name)
    return tables, resting


def play(table, both, rng, moves=1000):
    """Goes on from wherever the table stands."""
    (record,) = records.read(both[0].get(f"/api/tables/{table}/record").text)
    state = record.final
    numbers = [player.look(table)["next_number"] for player in both]
    while state.to_move and (moves := moves - 1) >= 0:
        (seat,), move = state.to_move, state.random_move(rng)
        both[seat].move(table, move, numbers[seat]).raise_for_status()
        numbers[seat] += 1
        state = state.play(move)


def agree_a_draw(table, both, rng):
    play(table, both, rng, moves=2)
    for player in both:
        player.post(f"/api/tables/{table}/draw").raise_for_status()


def test_31_players_finish_a_swiss_with_a_latecomer_a_leaver_and_a_restart(tmp_path):
    rng, notebook = random.Random(7), Notebook()
    with Server(tmp_path, "--school") as server:
        teacher = Member(server).create(title="Class 5b", options=PITCH, rounds=5)
        names = [f"Pupil {number}" for number in range(30)]
        players = {name: Member(server).join(teacher.code, name) for name in names}
        for number in range(1, 6):
            teacher.do("rounds", number=number)
            tables, resting = seated(players)
            assert len(resting) == len(players) % 2
            notebook.byes.update(resting)
            for index, (table, pair) in enumerate(tables.items()):
                both = [players[name] for name in pair]
                if (number, index) == (3, 7):
                    play(table, both, rng, moves=1)
                    server.kill()
                    server.start()
                if (number, index) == (4, 2):
                    leaver = pair[0]
                    players.pop(leaver).do("leave")
                elif index == 5:
                    agree_a_draw(table, both, rng)
                else:
                    play(table, both, rng)
                notebook.write(pair, both[1].look(table)["outcome"]["winner"])
            if number == 1:
                players["Łucja"] = Member(server).join(teacher.code, "Łucja")
                teacher.do(f"entrants/{players['Łucja'].number}/let-in")
        eventually(lambda: teacher.news()["status"] == "over")
        news = teacher.news()
        sheet = teacher.fetch("standings.csv").content.decode("utf-8-sig")
        games = records.read(teacher.fetch("games.pgn").text)
    assert "Traceback" not in server.output

    expected = notebook.standings()
    assert len(expected) == 31
    name_of = {entrant["number"]: entrant["name"] for entrant in news["entrants"]}
    columns = ("place", "points", "buchholz", "sonneborn_berger")
    shown = {name_of[row["entrant"]]: tuple(map(row.get, columns)) for row in news["standings"]}
    assert shown == expected
    assert [row[0] for row in shown.values()] == sorted(row[0] for row in expected.values())
    rows = list(csv.reader(io.StringIO(sheet)))[1:]
    assert {row[1]: (int(row[0]), *map(Fraction, row[2:5])) for row in rows} == expected

    assert sorted(notebook.byes.values()) == [1, 1, 1]
    assert notebook.games[leaver][-1]["score"] == 0
    for name, own in notebook.games.items():
        assert len(own) + notebook.byes[name] == (4 if name in ("Łucja", leaver) else 5)
        assert len({game["against"] for game in own}) == len(own)
        assert abs(sum(1 if game["seat"] else -1 for game in own)) <= 2

    recorded = Notebook()
    for game in games:
        assert (game.tags["Event"], game.options) == (
            "Class 5b",
            paperpitch.new("bounce", **PITCH).options,
        )
        recorded.write([game.tags["Seat0"], game.tags["Seat1"]], game.outcome.winner)
    assert recorded.games == notebook.games
