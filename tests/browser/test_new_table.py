"""The form that opens a table."""

import pytest
from playwright.sync_api import expect

from tests.server.services.players.people import account, opening
from tests.serving import eventually


@pytest.fixture
def form(new_screen, server):
    def form(game):
        screen = new_screen()
        screen.guest = account(server)
        screen.become(screen.guest)
        screen.page.goto(f"/games/{game}?opponent=friend")
        expect(screen.page.locator("#start")).to_be_enabled()
        return screen

    return form


def opened(screen):
    screen.press("#start")
    screen.page.wait_for_url("**/t/*")
    return screen.guest.look(screen.page.url.rpartition("/")[2])


def test_a_fault_is_in_the_forms_words_and_goes_once_it_is_mended(form):
    screen = form("bounce")
    page, fault = screen.page, screen.page.locator("#fault")
    screen.press("[name=clock][value=game]")
    page.fill("#clock-minutes", "0")
    screen.press("#start")
    expect(fault).to_have_text("“Minutes a side” must be a whole number from 1 to 180, not 0")
    page.fill("#clock-minutes", "4")
    expect(fault).to_be_empty()
    page.fill("#stake", "-5")
    expect(fault).to_have_text("“Stake” must be a whole number from 0 to 100000, not -5")
    page.fill("#stake", "5000")
    screen.press("#start")
    expect(fault).to_contain_text("chips")
    page.fill("#stake", "15")
    expect(fault).to_be_empty()
    screen.press("[name=clock][value=none]")
    expect(fault).to_have_text("a rated or staked game needs a clock")


def test_presets_add_up_and_back_finds_the_form_as_it_was_left(form):
    screen = form("longline")
    for label in ("A whole page", "Four spans", "Three spans", "Kicks of 13", "Four spans"):
        screen.press(f"[data-preset]:has-text('{label}')")
    screen.press("[name=clock][value=none]")
    screen.press("#listed")
    first = opened(screen)
    assert [first["options"][name] for name in ("width", "spans", "penalty")] == [30, 4, 13]
    screen.page.go_back()
    expect(screen.page.locator("[data-preset][aria-pressed=true]")).to_have_count(3)
    second = opened(screen)
    assert (second["options"], second["terms"]) == (first["options"], first["terms"])


def test_a_rated_table_is_raised_to_the_least_that_can_be_rated(form):
    screen = form("bounce")
    width = screen.page.locator("#option-width")
    width.fill("4")
    screen.page.fill("#option-height", "4")
    expect(screen.page.locator("[for=rated]")).to_contain_text("Width 8, Height 10.")
    for shown in ("8", "4", "8"):
        screen.press("#rated")
        expect(width).to_have_value(shown)
    width.fill("6")
    expect(screen.page.locator("#fault")).to_have_text(
        "in a rated game, “Width” must be at least 8"
    )
    width.fill("10")
    table = opened(screen)
    assert (table["options"]["width"], table["options"]["height"]) == (10, 10)
    assert table["terms"]["rated"]


def test_an_opponent_by_rating_fixes_the_pitch_and_three_losses_suggest_a_weaker_one(form):
    screen = form("bounce")
    page, me = screen.page, screen.guest
    page.goto("/games/bounce?width=6")
    screen.press("[name=computer][value=rating1500]")
    screen.shot("new-table-rating", full_page=True)
    table = opened(screen)
    assert table["options"] == {"width": 8, "height": 10}
    earlier = [opening(me, opponent="rating1500").json() for _ in range(2)]
    for one in (*earlier, table):
        if one["seat"] == 0:
            me.move(one["id"], "0").raise_for_status()
        eventually(lambda one=one: 1 - one["seat"] in me.look(one["id"])["moved"])
        me.post(f"/api/tables/{one['id']}/resign").raise_for_status()
    expect(page.locator("#suggestion")).to_contain_text("1400")
    screen.shot("table-suggestion")
    screen.press("#suggestion")
    expect(page.locator("[name=computer][value=rating1400]")).to_be_checked()
