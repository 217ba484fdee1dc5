"""A session that has ended, and a page that was made for somebody else."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.exceptions import ConnectionClosed

from paperpitch.server.web.caller import COOKIE
from tests.server.services.players.people import (
    PASSWORD,
    account,
    exported,
    host,
    refusal,
    seated,
    sign_in,
    twin,
)
from tests.server.threaded import ThreadedServer
from tests.serving import Guest, next_frame


def page_of(guest):
    """The headers that the scripts of a page, opened now, would send."""
    found = re.search(r'name="viewer" content="(\w+)"', guest.get("/account").text)
    return {"Paperpitch-Viewer": found[1]} if found else {}


def signed_out_elsewhere(server):
    ann, old = account(server), Guest(server)
    sign_in(old, ann.name).raise_for_status()
    change = {"password": PASSWORD, "new": PASSWORD}
    ann.post("/account/password", json=change).raise_for_status()
    return ann, old


def test_a_signed_out_browser_is_refused_everywhere_and_is_given_no_new_cookie(any_server):
    ann, old = signed_out_elsewhere(any_server)
    table = seated(ann, Guest(any_server))
    cookie = old.cookies[COOKIE]
    for answer in (
        old.post("/account/delete", json={"password": PASSWORD}),
        old.post("/account/name", json={"name": "Eve"}),
        old.post("/account/sign-up", json={"name": "Eve", "password": PASSWORD}),
        old.post("/api/tables", json={"game": "bounce"}),
        old.post(f"/api/tables/{table}/chat", json={"text": "Hello"}),
        *map(old.get, ("/account/export", "/account/records", "/api/me", f"/api/tables/{table}")),
    ):
        assert refusal(answer) == (401, "signed-out"), answer.url
    with old.socket(table) as socket, pytest.raises(ConnectionClosed, match="4401"):
        next_frame(socket, "heartbeat")
    assert old.cookies[COOKIE] == cookie
    assert sign_in(old, ann.name).is_success
    assert exported(old)["name"] == ann.name


@pytest.mark.parametrize("path", ["/", "/account"])
def test_a_newly_opened_page_says_once_that_the_browser_is_signed_out(server, path):
    _, old = signed_out_elsewhere(server)
    assert "you have been signed out" in old.get(path).raise_for_status().text
    assert "you have been signed out" not in old.get(path).text
    assert old.get("/api/me").json()["kind"] == "guest"


def test_the_oldest_of_too_many_sessions_is_told_that_it_has_ended(server):
    ann, other = account(server), Guest(server)
    for _ in range(20):
        sign_in(other, ann.name).raise_for_status()
    assert refusal(ann.get("/account/export")) == (401, "signed-out")


def test_a_browser_with_no_cookie_has_nothing_to_export_or_delete(server):
    for answer in (
        Guest(server).get("/account/export"),
        Guest(server).get("/account/records"),
        Guest(server).post("/account/delete", json={}),
    ):
        assert refusal(answer) == (401, "signed-out")


def test_a_stale_page_cannot_touch_whoever_has_the_browser_now(server):
    browser, bob = account(server), account(server)
    anns_page = page_of(browser)
    browser.post("/account/sign-out")
    table = browser.open()
    assert refusal(browser.post("/account/delete", json={}, headers=anns_page)) == (
        401,
        "signed-out",
    )
    assert browser.look(table)["status"] == "waiting"
    sign_in(browser, bob.name).raise_for_status()
    query = {"viewer": anns_page["Paperpitch-Viewer"]}
    for answer in (
        browser.post("/account/delete", json={"password": PASSWORD}, headers=anns_page),
        browser.post("/account/name", json={"name": "Eve"}, headers=anns_page),
        browser.post("/account/sign-out", headers=anns_page),
        browser.get("/account/export", params=query),
    ):
        assert refusal(answer) == (401, "other-player"), answer.url
    assert exported(browser)["name"] == bob.name


def test_a_guests_page_outlives_their_signing_up_in_another_tab(server):
    browser = Guest(server)
    page = page_of(browser)
    account(server, guest=browser)
    assert browser.post("/account/check", headers=page).is_success


def test_only_wrong_passwords_count_towards_the_lock_out(tmp_path):
    with (
        ThreadedServer(tmp_path, "--limit", "guesses=2") as server,
        ThreadPoolExecutor(6) as threads,
    ):
        ann = account(server)

        def burst(password):
            tries = threads.map(lambda _: sign_in(twin(server, ann), ann.name, password), range(6))
            return sorted(answer.status_code for answer in tries)

        assert burst(PASSWORD) == [200] * 6
        assert burst("a guess") == [403, 403, 429, 429, 429, 429]
        assert refusal(sign_in(ann, ann.name)) == (429, "limit")
        password = host(server, "reset-password", ann.name).output.split()[-1]
        assert sign_in(ann, ann.name, password).is_success
