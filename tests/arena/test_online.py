import random
import shlex
import sys
import threading
from contextlib import closing

import pytest
from typer.testing import CliRunner

from paperpitch import records
from paperpitch.arena.online import link as links
from paperpitch.arena.online import seat as seats
from paperpitch.arena.outside import Limits
from paperpitch.arena.sides import side_named
from paperpitch.bots.contract import Budget
from paperpitch.cli import app
from tests.online_bots import OnlineBot, program
from tests.server.services.players.people import account, bot_token, fresh, opening
from tests.serving import PATIENCE, Guest, eventually


@pytest.fixture(autouse=True)
def direct_and_impatient(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setattr(links, "_LONGEST_PAUSE", 0.01)
    monkeypatch.setattr(links, "_FIRST_PAUSE", 0.01)
    monkeypatch.setattr(seats, "_REMATCH_SECONDS", -1)


@pytest.fixture(scope="module")
def token(server):
    return bot_token(account(server), fresh("Bot"))


def play_by_chance(person, table, turns=10**6):
    """Gives the table once it is over, or the person is to move after so many turns."""
    rng = random.Random(0)

    def due():
        seen = person.look(table)
        return seen if seen["outcome"] or seen["seat"] in seen["to_move"] else None

    while not (seen := eventually(due))["outcome"]:
        state = records.read(person.get(f"/api/tables/{table}/record").text)[0].final
        if state.turns >= turns:
            break
        person.move(table, state.random_move(rng, seen["seat"]), seen["next_number"])
    return seen


def seated(server, link, side, game="bounce", **terms):
    person, news = Guest(server), []
    table = opening(person, game, **terms).json()["id"]
    links.Link.text(link, f"/api/tables/{table}/seats", {})

    def side_for(start):
        return side_named(side, start, Budget(), Limits(PATIENCE))

    thread = threading.Thread(target=seats.Seat(link, table, side_for, news.append).play)
    thread.daemon = True
    thread.start()
    return person, table, thread, news


def test_a_json_bot_is_challenged_survives_a_restart_and_accepts_a_rematch(server, tmp_path):
    bot, person = OnlineBot(server, tmp_path), Guest(server)
    side = (program("json", "json_bot.py"), "--game=cards", "--timeout=300")
    with closing(bot.line):
        with bot.connected(*side):
            challenge = {"bot": bot.name, "game": "cards"}
            table = (
                person.post("/api/bots/challenges", json=challenge).raise_for_status().json()["id"]
            )
            play_by_chance(person, table, turns=1)
        with bot.connected(*side):
            assert play_by_chance(person, table, turns=2)["outcome"] is None
            person.post(f"/api/tables/{table}/resign").raise_for_status()
            person.post(f"/api/tables/{table}/rematch").raise_for_status()
            rematch = eventually(lambda: person.look(table)["rematch"])
            eventually(lambda: len(person.look(rematch)["to_move"]) == 1)
            assert f"/t/{table}: won (resigned)" in bot.output


class Flaky(links.Link):
    """Of every three moves, loses one on its way and the answer to another."""

    sent = 0

    def text(self, path, body=None):
        self.sent += path.endswith("/moves")
        fate = self.sent % 3 if path.endswith("/moves") else 0
        answer = None if fate == 1 else super().text(path, body)
        if fate:
            raise links.Dropped("lost")
        return answer


def test_a_move_that_is_lost_is_sent_again_and_not_asked_for_twice(server, token):
    link = Flaky(server.url, token)
    person, table, thread, news = seated(server, link, program("cmd", "starter_bot.py"))
    assert play_by_chance(person, table)["outcome"]["reason"] in ("goal", "own-goal", "blocked")
    thread.join(PATIENCE)
    assert (len(news), link.sent >= 4) == (1, True)


@pytest.mark.parametrize(
    ("side", "options", "cause"),
    [
        ("json:" + shlex.join([sys.executable, "-S", "-c", "1/0"]), {}, "ZeroDivisionError"),
        ("cmd:" + shlex.join([sys.executable, "-S", "-c", "print(9)"]), {}, "it answered '9'"),
        (program("cmd", "starter_bot.py"), {"width": 6}, "8×10"),
    ],
    ids=["crash", "illegal", "pitch"],
)
def test_a_bot_that_cannot_go_on_resigns_and_says_why(server, token, side, options, cause):
    link = links.Link(server.url, token)
    person, table, thread, news = seated(server, link, side, options=options)
    seen = play_by_chance(person, table)
    thread.join(PATIENCE)
    assert seen["outcome"] == {"winner": seen["seat"], "reason": "resigned"}
    assert (cause in news[0], news[1:]) == (True, ["lost (resigned)"])


def test_a_bot_claims_the_game_of_one_who_has_walked_away(server, token):
    link = links.Link(server.url, token)
    person, table, thread, news = seated(server, link, "random", clock="5s/move")
    play_by_chance(person, table, turns=2)
    thread.join(PATIENCE)
    assert news == ["won (time)"]


def test_a_bot_aborts_the_game_of_one_who_never_comes(server, token, monkeypatch):
    monkeypatch.setattr(seats, "_ARRIVAL_SECONDS", 0)
    *_, thread, news = seated(server, links.Link(server.url, token), "greedy")
    thread.join(PATIENCE)
    assert news == ["no winner (aborted)"]


def test_a_bot_with_one_table_declines_a_rematch_while_it_is_busy(server, tmp_path):
    bot, first, second = OnlineBot(server, tmp_path), Guest(server), Guest(server)
    challenge = {"bot": bot.name, "game": "bounce"}

    def answer_to_rematch(table):
        first.post(f"/api/tables/{table}/rematch").raise_for_status()
        eventually(lambda: (seen := first.look(table))["rematch"] or not seen["offers"])
        return first.look(table)["rematch"]

    def finish(person, table):
        play_by_chance(person, table, turns=2)
        person.post(f"/api/tables/{table}/resign").raise_for_status()
        eventually(lambda: f"{table}: won" in bot.output)

    with closing(bot.line), bot.connected("greedy", "--game=bounce", "--tables=1"):
        table = first.post("/api/bots/challenges", json=challenge).json()["id"]
        finish(first, table)
        other = second.post("/api/bots/challenges", json=challenge).json()["id"]
        assert answer_to_rematch(table) is None
        finish(second, other)
        assert answer_to_rematch(table)


def test_a_bot_whose_script_is_missing_never_enters_the_lobby(server):
    side = "json:" + shlex.join([sys.executable, "-S", "no-such-bot.py"])
    result = CliRunner().invoke(app, ["connect", server.url, side, "--game=cards", "--token=x"])
    assert (result.exit_code, "can't open file" in result.stderr) == (2, True)


@pytest.mark.parametrize(
    ("url", "flags", "cause"),
    [
        ("{}/lobby", "--token=wrong", "refused the bot"),
        ("{}", "--token=żółw", "one word"),
        ("{}", "--token=wrong --game=chess", "no game called 'chess'"),
        ("127.0.0.1:1", "--token=wrong", "looks like https://"),
        ("http://127.0.0.1:port", "--token=wrong", "looks like https://"),
    ],
)
def test_what_no_retry_would_mend_is_refused(server, url, flags, cause):
    line = ["connect", url.format(server.url), "random", "--game=bounce", *flags.split()]
    result = CliRunner().invoke(app, line)
    assert (result.exit_code, cause in result.stderr) == (2, True)
