"""Addresses that hold a hash of their content, and pages that name all that they need."""

import json
import re

import pytest
from bs4 import BeautifulSoup

import paperpitch
from paperpitch.server.web.assets import files
from tests.serving import Guest


def table_page(guest, game="bounce"):
    return BeautifulSoup(guest.get(f"/t/{guest.open(game)}").text, "html.parser")


@pytest.mark.parametrize("game", paperpitch.games())
def test_all_that_a_table_loads_is_hashed_compressed_and_kept_for_good(server, game):
    guest = Guest(server)
    page = table_page(guest, game)
    mapped = json.loads(page.select_one("[type=importmap]").string)["imports"]
    preloaded = [link["href"] for link in page.select("[rel=modulepreload]")]
    (sheet,) = (link["href"] for link in page.select("[rel=stylesheet]"))
    used = re.findall(r'url\("(/[^"]+)"', guest.get(sheet).text)
    assert mapped["game-board"] in preloaded
    assert len(used) == 4
    for address in {sheet, *used, *preloaded, *mapped.values()}:
        answer = guest.get(address).raise_for_status()
        assert "immutable" in answer.headers["cache-control"]
        is_text = answer.headers["content-type"].startswith("text/")
        if is_text and len(answer.content) > 300:
            assert answer.headers["content-encoding"] == "gzip"
        for reference in (
            re.findall(r'(?:from|import) "([^"]+\.js)"', answer.text)
            if address in preloaded
            else ()
        ):
            assert mapped[answer.url.join(reference).path] in preloaded


def test_a_page_from_before_an_upgrade_gets_no_newer_file(server, monkeypatch):
    guest, name = Guest(server), "js/dom.js"
    old, kept = files.address_of(name), files.address_of("js/api.js")
    monkeypatch.setitem(files.assets(), name, files.Asset.of(name, b"export {};"))
    refused = guest.get(old)
    assert (refused.status_code, refused.headers["cache-control"]) == (404, "no-store")
    assert guest.get(files.address_of(name)).text == "export {};"
    assert guest.get(kept).is_success


def test_a_plain_address_is_checked_each_time_and_leads_to_nothing_else(server):
    guest = Guest(server)
    first = guest.get("/static/js/dom.js")
    assert first.headers["cache-control"] == "no-cache"
    again = guest.get("/static/js/dom.js", headers={"If-None-Match": first.headers["etag"]})
    assert again.status_code == 304
    for path in ("%2e%2e/app.py", "styles.00000000.css?of=js/dom.js", "styles.00000000.css", "js"):
        assert guest.get(f"/static/{path}").status_code == 404


def test_the_server_sets_a_preference_again_so_that_safari_keeps_it(server):
    guest = Guest(server)
    cookie = guest.post("/preferences/theme?value=dark").headers["set-cookie"]
    assert cookie.startswith("paperpitch_theme=dark; Max-Age=34560000")
    assert guest.post("/preferences/guest?value=x").status_code == 422
