import html
import json
from urllib.parse import quote

import pytest

from paperpitch import records
from paperpitch.server.services.players.names import checked_name, handle_of
from paperpitch.server.tables.refusal import Refused
from tests.server.services.players.people import (
    account,
    beat,
    bot_socket,
    bot_token,
    exported,
    opening,
    seated,
)
from tests.serving import Guest, next_frame


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("  Ann \t Lee\n", "Ann Lee"),
        ("Zo\u0301sia", "Zósia"),
        ("Ann\u00a0Lee", "Ann Lee"),
        ("علی\u200cرضا", "علی\u200cرضا"),
        ("x" * 24, "x" * 24),
    ],
)
def test_a_name_is_tidied(typed, name):
    assert checked_name(typed) == name


@pytest.mark.parametrize(
    "typed", ["", "  ", "..", "x" * 25, "a\0", "a\ud800", "a\u202eb", "a\u200bb", "\u3164"]
)
def test_a_name_that_cannot_be_shown_is_refused(server, typed):
    with pytest.raises(Refused):
        checked_name(typed)
    for form in ("name", "sign-up", "sign-in", "bots", "bots/token", "bots/delete"):
        body = {"name": typed} | ({"password": "long enough"} if "sign" in form else {})
        headers = {"Content-Type": "application/json"}
        answer = Guest(server).post(f"/account/{form}", content=json.dumps(body), headers=headers)
        assert answer.status_code == 422


def test_case_and_the_form_of_a_letter_make_no_new_name():
    assert (
        len({handle_of(checked_name(name)) for name in ("Straße", "STRASSE", "ｓtra\u200dsse")})
        == 1
    )


def test_markup_in_names_stays_text_in_every_page_and_export(server):
    names = [f"<i>{who}</i>'\"]&lt;\\/%?#" for who in "abgz"]
    ann, bob, guest = account(server, names[0]), account(server, names[1]), Guest(server)
    guest.post("/account/name", json={"name": names[2]}).raise_for_status()
    table = beat(ann, bob, rated=True, listed=True, stake=10)
    live = seated(guest, ann, listed=True)
    opening(bob, listed=True)
    guest.post("/lobby/seek", json={"game": "cards", "clock": "7+7"})
    profiles = [f"/players/{quote(name, safe='')}" for name in names]
    with bot_socket(server, bot_token(ann, names[3])) as socket:
        next_frame(socket, "tables")
        for reader, path, shown in [
            (ann, "/", [0]),
            (ann, "/lobby", [0, 1, 2, 3]),
            (ann, "/lobby/notices", [0, 1, 2, 3]),
            (ann, "/account", [0, 1, 2, 3]),
            (guest, "/account", [0, 2]),
            (guest, f"/t/{live}", [2]),
            (ann, "/account/games", [1]),
            (guest, "/leaderboard", [0, 1]),
            (guest, profiles[0], [0, 1]),
            (guest, profiles[3], [0, 3]),
        ]:
            page = reader.get(path).raise_for_status().text
            assert "<i>" not in page, path
            assert all(names[index] in html.unescape(page) for index in shown), path
    assert f'href="{profiles[1]}"' in ann.get("/leaderboard").text
    assert {seat["name"] for seat in guest.get(f"/t/{table}/players").json()} == set(names[:2])
    kept = exported(ann)
    assert [
        kept["name"],
        *(game["opponent"]["name"] for game in kept["games"]),
        *kept["bots"],
    ] == names
    for path in ("/account/records", f"/api/tables/{table}/record"):
        (record,) = records.read(ann.get(path).text)
        assert {record.tags["Seat0"], record.tags["Seat1"]} == set(names[:2])
