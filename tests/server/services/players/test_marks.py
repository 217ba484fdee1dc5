"""A guest or a bot never passes for an account, and nobody passes for the computer."""

import pytest

from paperpitch import records
from tests.server.services.players.people import PASSWORD, account, beat, fresh, refusal
from tests.serving import Guest


def test_a_guest_with_an_accounts_name_is_marked_wherever_it_shows(server):
    ann, bob, guest = account(server), account(server), Guest(server)
    guest.post("/account/name", json={"name": ann.name}).raise_for_status()
    table = beat(guest, bob)
    for path in ("/account/records", f"/api/tables/{table}/record"):
        (record,) = records.read(bob.get(path).text)
        assert {record.tags["Seat0"], record.tags["Seat1"]} == {f"{ann.name} (guest)", bob.name}
    seats = bob.get(f"/t/{table}/players").json()
    assert {seat["name"]: seat["mark"] for seat in seats} == {ann.name: "guest", bob.name: None}
    guest.post(f"/api/tables/{table}/chat", json={"text": "It is me"}).raise_for_status()
    (line,) = bob.get(f"/api/tables/{table}/chat").json()["lines"]
    assert (line["name"], line["mark"]) == (ann.name, "guest")


@pytest.mark.parametrize(
    "name",
    [
        "Level 5 bot",
        "level5",
        "LEVEL-10 B0T",
        "Leve1 3 bot",
        "L\u0435v\u0435l 5 b\u043et",
        "\u029f\u1d07\u1d20\u1d07\u029f 5 \u0299\u1d0f\u1d1b",
        "\uff2c\uff45\uff56\uff45\uff4c \uff15",
        "Le\u200dvel 5 bo\u0301t",
        "Bot, poziom 2",
        "Bot zachlanny",
        "Greedy",
        "Randorn bot",
        "Computer",
        "Guest",
        "Gość",
        "Deleted player",
        "Ann (bot)",
        "Ann \u2768b\u03bft\u2769",
        "[BOT] Ann",
        "Ann (guest)",
        "Ann gość",
    ],
)
def test_a_name_that_passes_for_the_computer_or_a_mark_is_refused(server, owner, name):
    for answer in (
        Guest(server).post("/account/name", json={"name": name}),
        Guest(server).post("/account/sign-up", json={"name": name, "password": PASSWORD}),
        owner.post("/account/name", json={"name": name}),
        owner.post("/account/bots", json={"name": name}),
    ):
        assert refusal(answer) == (422, "bad-name"), answer.url


@pytest.fixture(scope="module")
def owner(server):
    return account(server)


def test_names_that_only_hold_such_words_are_allowed(server):
    guest = Guest(server)
    for name in ("Talbot", "Robot 5", "Levels", "Guesthouse", "Юля", "Ann (7b)", "Greedy Greg"):
        assert guest.post("/account/name", json={"name": name}).is_success, name


def test_only_a_bot_may_end_its_name_with_that_word(server, owner):
    name = {"name": f"{fresh()} bot"}
    assert refusal(owner.post("/account/name", json=name)) == (422, "bad-name")
    assert owner.post("/account/bots", json=name).is_success


@pytest.mark.parametrize("twin", ["\u0410lice", "Alic\u0435", "AIice"])
def test_an_account_cannot_take_a_look_alike_of_anothers_name(server, twin):
    name = account(server, fresh("Alice")).name.replace("Alice", twin)
    answer = Guest(server).post("/account/sign-up", json={"name": name, "password": PASSWORD})
    assert refusal(answer) == (409, "name-taken")
