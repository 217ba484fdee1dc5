"""Accounts and bots on a real server."""

import secrets

from typer.testing import CliRunner
from websockets.sync.client import connect

from paperpitch.cli import app
from paperpitch.server.web.caller import COOKIE
from tests.serving import Guest

PASSWORD = "correct horse"


def fresh(name="Ann"):
    """A name that no other test has taken on a shared server."""
    return f"{name}{secrets.token_hex(3)}"


def account(server, name=None, guest=None):
    guest = guest or Guest(server)
    guest.name = name or fresh()
    answer = guest.post("/account/sign-up", json={"name": guest.name, "password": PASSWORD})
    assert answer.is_success, answer.text
    return guest


def sign_in(guest, name, password=PASSWORD, **more):
    return guest.post("/account/sign-in", json={"name": name, "password": password, **more})


def twin(server, guest):
    """Somebody who has a copy of the cookie."""
    return Guest(server, cookies={COOKIE: guest.cookies[COOKIE]})


def host(server, *words):
    return CliRunner().invoke(app, ["players", *words, "--database", str(server.database)])


def bot_token(owner, name):
    return owner.post("/account/bots", json={"name": name}).raise_for_status().json()["token"]


def bot_socket(server, token, query=""):
    address = f"ws://127.0.0.1:{server.port}/api/bot/socket{query}"
    return connect(address, additional_headers={"Authorization": f"Bearer {token}"}, proxy=None)


def opening(host, game="bounce", **terms):
    return host.post("/api/tables", json={"game": game, **terms})


def seated(host, guest, game="bounce", **terms):
    table = opening(host, game, **terms).raise_for_status().json()["id"]
    guest.sit(table).raise_for_status()
    return table


def beat(winner, loser, game="bounce", **terms):
    table = seated(winner, loser, game, **terms)
    loser.post(f"/api/tables/{table}/resign").raise_for_status()
    return table


def exported(guest):
    return guest.get("/account/export").raise_for_status().json()


def refusal(answer):
    return answer.status_code, answer.json().get("error")
