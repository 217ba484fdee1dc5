"""A small event, run from its pages."""

import pytest
from playwright.sync_api import expect

from tests.browser import axe
from tests.browser.playing import step
from tests.browser.screen import LAPTOP
from tests.server.tournaments.field import Member


def join(screen, name):
    screen.page.fill("#name", name)
    screen.press("#join > button")


def at_one_table(screens, left=None):
    """Waits until they have been taken there, and gives them by seat."""
    for screen in screens:
        screen.page.wait_for_url(lambda url: "/t/" in url and url != left)
        expect(screen.page.locator("#table[data-seq]")).to_be_visible()
    assert screens[0].page.url == screens[1].page.url
    starts = screens[0].page.locator(".player").first.get_attribute("data-seat") == "0"
    return screens if starts else screens[::-1]


def ranking(page):
    return page.locator(".standings tbody tr")


def test_a_teacher_runs_an_event_from_the_code_to_the_spreadsheet(new_screen):
    teacher = new_screen(LAPTOP, accept_downloads=True)
    desk = teacher.page
    desk.goto("/events")
    teacher.shot("event-front")
    desk.click("a[href='/events/new/bounce']")
    desk.fill("#title", "Class 5b <cup>")
    desk.fill("#rounds", "2")
    desk.fill("#option-height", "4")
    desk.fill("#clock-minutes", "30")
    desk.uncheck("#automatic")
    teacher.shot("event-new", full_page=True)
    assert axe.faults(desk) == []
    desk.click("#start")
    expect(desk.locator("#start-round")).to_be_disabled()
    code = desk.inner_text("#code")
    with teacher.context.expect_page() as opened:
        desk.click("#projector")
    wall = opened.value

    ola, kuba, zosia = phones = new_screen(), new_screen(), new_screen()
    ola.page.goto(f"/e/{code}")
    ola.shot("event-join")
    join(ola, "Ola")
    expect(ola.page.locator("#line")).to_contain_text("You are in, Ola!")
    kuba.page.goto("/events")
    kuba.page.fill("#code", "WRONG")
    kuba.press(".ask button")
    expect(kuba.page.locator("#fault")).to_contain_text("No event is on with this code")
    kuba.page.fill("#code", code.lower())
    kuba.press(".ask button")
    join(kuba, "ola")
    expect(kuba.page.locator("#name-fault")).to_contain_text("in this event already")
    join(kuba, "<b>Boss")
    desk.click("#players >> text=<b>Boss")
    desk.fill("#entrant-name", "Kuba")
    teacher.shot("event-entrant")
    desk.press("#entrant-name", "Enter")
    expect(kuba.page.locator("#line")).to_contain_text("You are in, Kuba!")
    expect(wall.locator("#players li")).to_have_text(["Ola", "Kuba"])
    teacher.shot("event-organiser-gathering")

    kuba.press("a[href='/games/bounce/rules']")
    kuba.page.wait_for_url("**/rules")
    wall.click("#start-round")
    blue, red = at_one_table([ola, kuba])
    winner, loser = ("Ola", "Kuba") if blue is ola else ("Kuba", "Ola")
    expect(blue.page.locator(".who")).to_contain_text([winner, loser])

    zosia.page.goto(f"/e/{code}")
    join(zosia, "Zosia")
    expect(zosia.page.locator("#line")).to_contain_text("has to let you in")
    expect(desk.locator("#knocking")).to_contain_text("Zosia wants to join.")
    teacher.shot("event-organiser-playing")
    assert axe.faults(desk) == []
    desk.click("#knocking >> text=Let in")
    expect(ranking(wall)).to_have_count(3)

    marks = wall.locator("#boards svg *")
    expect(marks.first).to_be_attached()
    drawn = marks.count()
    step(blue, "0")
    expect(marks).not_to_have_count(drawn)
    step(red, "0")
    step(blue, "0")
    expect(blue.page.locator("#headline")).to_have_text("You win!")
    expect(wall.locator("#boards strong")).to_have_text(f"{winner} wins")
    expect(red.page.locator("#event-banner")).to_have_text("Your next game will open by itself.")
    red.shot("event-table-over")
    assert axe.faults(wall) == []

    first_table = blue.page.url
    desk.click("#start-round")
    at_one_table([blue, zosia], left=first_table)
    red.press("#event-after")
    expect(red.page.locator("#line")).to_contain_text("You sit this round out.")
    red.shot("event-player", full_page=True)
    assert axe.faults(red.page) == []

    desk.click("#rule-2-1")
    teacher.shot("event-ruling")
    desk.click("#ruling >> text=Zosia wins")
    expect(zosia.page.locator("#headline")).to_have_text("You win!")
    expect(desk.locator("#headline")).to_have_text("The event is over")
    desk.click("summary:text('Round 1')")
    desk.click("#rule-1-1")
    desk.click("#ruling >> text=A draw")
    expect(ranking(red.page).locator("th")).to_have_text([loser, "Zosia", winner])
    expect(red.page.locator("#line")).to_have_text("Your place: 1 of 3.")
    expect(wall.locator("#podium bdi")).to_have_text([loser, "Zosia", winner])
    expect(desk.locator("#downloads")).to_be_in_viewport()
    with desk.expect_download() as saved:
        desk.click("text=Standings for a spreadsheet")
    lines = saved.value.path().read_text(encoding="utf-8-sig").splitlines()
    assert lines[1].startswith(f'"1","{loser}","1.5"')
    for phone in phones:
        assert phone.page.evaluate("document.documentElement.scrollWidth") <= 360


@pytest.mark.parametrize(
    "page", ["/learn/longline", "/analysis/bounce", "/games/paperball/practice"]
)
def test_a_waiting_player_is_called_from_any_board(new_screen, server, page):
    teacher, ola = Member(server).create(), new_screen()
    Member(server).join(teacher.code, "Kuba")
    ola.page.goto("/e/")
    ola.page.fill("#code", teacher.code)
    ola.press(".ask button")
    join(ola, "Ola")
    expect(ola.page.locator("#line")).to_contain_text("You are in, Ola!")
    ola.page.goto(page)
    teacher.do("rounds", number=1)
    expect(ola.page.locator(".who")).to_have_text(["Ola", "Kuba"])
