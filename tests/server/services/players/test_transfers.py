"""Going on in another browser."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from paperpitch.server.services.players import transfers
from paperpitch.server.web.caller import COOKIE
from tests.server.services.players.people import PASSWORD, account, beat, exported, refusal, seated
from tests.serving import Guest, seated_pair

SPENT = (404, "no-transfer")


def code_of(guest, path="/"):
    return guest.post("/continue/links", json={"path": path}).json()["next"].rpartition("/")[2]


def redeem(guest, code):
    return guest.post("/continue", json={"code": code})


def test_a_guest_moves_a_running_game_to_a_browser_with_no_cookies_once(any_server):
    table, (blue, red) = seated_pair(any_server)
    blue.post("/account/name", json={"name": "Wanda"})
    code = code_of(blue, f"/t/{table}")
    previewer, phone, thief = (Guest(any_server) for _ in range(3))
    preview = previewer.get(f"/continue/{code}").text
    assert previewer.head(f"/continue/{code}").is_success
    assert [secret for secret in ("Wanda", table) if secret in preview] == []
    assert previewer.look(table)["seat"] is None

    assert redeem(phone, code).json() == {"next": f"/t/{table}"}
    assert phone.cookies[COOKIE] != blue.cookies[COOKIE]
    assert phone.move(table, "0").is_success
    assert red.move(table, "0").is_success
    assert blue.move(table, "0").is_success
    assert refusal(redeem(thief, code)) == SPENT
    assert thief.look(table)["seat"] is None


def test_of_several_who_use_a_code_at_once_one_gets_the_seat(any_server):
    _, (blue, _) = seated_pair(any_server)
    code = code_of(blue)
    with ThreadPoolExecutor(6) as pool:
        answers = pool.map(lambda _: redeem(Guest(any_server), code).status_code, range(6))
    assert sorted(answers) == [200, 404, 404, 404, 404, 404]


def test_a_code_lapses_and_is_ended_by_a_newer_one_or_a_sign_out(server, monkeypatch):
    ann = account(server)
    older, code = code_of(ann), code_of(ann)
    assert refusal(redeem(Guest(server), older)) == SPENT
    with monkeypatch.context() as patch:
        later = time.time() + 601
        patch.setattr(transfers, "time", type("Clock", (), {"time": lambda: later}))
        assert refusal(redeem(Guest(server), code)) == SPENT
    ann.post("/account/sign-out")
    assert refusal(redeem(Guest(server), code)) == SPENT


@pytest.mark.parametrize(
    "typed", ["{0} {1}", " {0}-{1}\n", "https://a.example/continue/{0}{1}?fbclid=a/b"]
)
def test_a_code_can_be_typed_or_pasted(server, typed):
    ann, app = account(server), Guest(server)
    code = code_of(ann).upper()
    assert redeem(app, typed.format(code[:5], code[5:])).is_success
    assert exported(app)["name"] == ann.name


def test_a_browser_that_has_games_keeps_them_and_gives_none_to_the_codes_maker(server):
    table, (in_app, _) = seated_pair(server)
    safari = Guest(server)
    own = beat(safari, Guest(server))
    assert redeem(safari, code_of(in_app)).is_success
    assert {game["table"] for game in exported(safari)["games"]} == {own, table}
    assert exported(in_app)["games"] == []
    assert in_app.look(table)["seat_moved"]


def test_an_accounts_rated_game_goes_on_and_the_guest_who_was_there_is_set_aside(server):
    ann, ben, phone = account(server), account(server), Guest(server)
    own = beat(phone, Guest(server))
    table = seated(ann, ben, rated=True)
    code = code_of(ann)
    assert refusal(redeem(ben, code)) == (409, "signed-in")
    assert redeem(phone, code).is_success
    assert phone.look(table)["seat"] == ann.look(table)["seat"]
    phone.post("/account/sign-out")
    assert [game["table"] for game in exported(phone)["games"]] == [own]


def test_a_borrowed_browser_can_be_left_and_gets_no_later_account(server):
    table, (blue, _) = seated_pair(server)
    left, forgotten = Guest(server), Guest(server)
    for borrowed in (left, forgotten):
        redeem(borrowed, code_of(blue))
    left.post("/account/sign-out")
    assert left.look(table)["seat"] is None
    account(server, guest=blue)
    answer = forgotten.post("/account/password", json={"password": PASSWORD, "new": PASSWORD})
    assert refusal(answer) == (401, "signed-out")
    assert blue.look(table)["seat"] == 0


def test_a_link_leads_only_to_our_own_pages(server):
    assert (
        account(server).post("/continue/links", json={"path": "//other.example"}).status_code == 422
    )
