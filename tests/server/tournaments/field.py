"""Events for tests: on paper, and on a server."""

import random

from paperpitch.server.tournaments import rounds
from paperpitch.server.tournaments.entry import Register
from paperpitch.server.tournaments.tournament import Plan, Tournament
from tests.serving import Guest


def gathered(players, system="swiss", planned=5, automatic=False):
    """Entrant N is called "Player N", and is held by the player "pN"."""
    plan = Plan("Club night", "bounce", {}, "30s/move", system, planned, automatic)
    tournament = Tournament("event", "CODE", "teacher", plan, 0.0)
    for number in range(1, players + 1):
        register(tournament).join(f"p{number}", f"Player {number}")
    return tournament


def register(tournament):
    return Register(tournament, str.casefold)


def start(tournament, rng=None):
    rounds.start_round(tournament, len(tournament.rounds) + 1, rng or random.Random(0))
    rounds.note_opened(tournament, -1)
    return tournament.rounds[-1]


def play_round(tournament, rng, results=("1-0", "0-1", "1-0", "0-1", "draw", "0-0")):
    played = {board.table: rng.choice(results) for board in start(tournament, rng).boards}
    rounds.note_results(tournament, played)
    rounds.advance(tournament, 0, rng)


class Member(Guest):
    """An organiser or a player, who does what the pages do."""

    def create(self, **plan):
        plan = {"game": "bounce", "clock": "600s/move", "automatic": False, **plan}
        made = self.post("/events", json=plan).raise_for_status().json()
        self.event, self.code = made["id"], made["code"]
        return self

    def find(self, code):
        self.event = self.get(f"/e/{code}").headers["location"].rpartition("/")[2]
        return self

    def join(self, code, name):
        self.number = self.find(code).do("join", name=name)["you"]
        return self

    def attempt(self, action, **body):
        return self.post(f"/events/{self.event}/{action}", json=body)

    def do(self, action, **body):
        answer = self.attempt(action, **body)
        assert answer.is_success, answer.text
        return answer.json()

    def fetch(self, path):
        return self.get(f"/events/{self.event}/{path}")

    def news(self):
        return self.fetch("news").raise_for_status().json()


def begun(server, players=2, **plan):
    """An event in its first round. Its players are called "Pupil 0" and so on."""
    teacher = Member(server).create(**plan)
    pupils = [Member(server).join(teacher.code, f"Pupil {n}") for n in range(players)]
    teacher.do("rounds", number=1)
    return teacher, pupils
