"""An event's pages, in careless hands."""

import pytest
from playwright.sync_api import expect

from tests.browser.screen import LAPTOP, PHONE
from tests.server.tournaments.field import Member, begun


@pytest.fixture
def show(new_screen):
    def show(member, page="", device=PHONE, **settings):
        screen = new_screen(device, **settings)
        screen.become(member)
        screen.page.goto(f"/events/{member.event}{page}")
        expect(screen.page.locator("#event[data-status]")).to_be_visible()
        return screen

    return show


def test_the_next_name_never_slides_under_a_finger_on_let_in(show, server):
    teacher, _ = begun(server)
    for name in ("Ola", "Rude"):
        Member(server).join(teacher.code, name)
    desk = show(teacher, "/organiser")
    spot = desk.centre("#knocking li:first-child .primary")
    second = desk.page.locator("#knocking li", has_text="Rude")
    place = second.bounding_box()
    desk.tap(*spot)
    expect(desk.page.locator("#players")).to_contain_text("Ola")
    assert second.bounding_box() == place
    desk.tap(*spot)
    teacher.do("results", table=teacher.news()["games"][0]["table"], result="draw")
    expect(desk.page.locator("#start-round")).to_be_visible()
    assert second.bounding_box() == place
    assert [one["name"] for one in teacher.news()["entrants"] if one["knocking"]] == ["Rude"]


def test_a_removal_and_a_reopening_say_what_they_take_and_ask(show, server):
    teacher, _ = begun(server, 3, system="round-robin")
    news = teacher.news()
    ((resting,),), (game,) = news["byes"], news["games"]
    teacher.do("results", table=game["table"], result="1-0")
    page = show(teacher, "/organiser", LAPTOP).page
    question = page.locator("#question-text")
    page.click(f"#entrant-{resting}")
    page.click("#entrant [value=remove]")
    expect(question).to_contain_text("The event will then end", timeout=10_000)
    assert teacher.news()["status"] == "break"
    page.click("#question [value=yes]")
    expect(page.locator("#headline")).to_have_text("The event is over")
    page.click(f"#entrant-{resting}")
    page.click("#entrant [value=let-in]")
    page.click("text=Play 2 more rounds")
    expect(question).to_contain_text("Reopen the event?")
    assert teacher.news()["status"] == "over"
    page.click("#question [value=yes]")
    expect(page.locator("#headline")).to_have_text("Round 2 of 3")


def test_typing_ones_name_on_a_new_phone_leads_back_to_the_running_game(show, visit, server):
    teacher, (ola, _) = begun(server)
    table = ola.news()["your_table"]
    ola.look(table)
    old, new, desk = show(ola), visit(f"/e/{teacher.code}"), show(teacher, "/organiser", LAPTOP)
    new.page.fill("#name", "pupil 0")
    new.press("#join > button")
    expect(new.page.locator("#claim")).to_be_visible(timeout=10_000)
    new.press("#claim")
    desk.press("#knocking .primary")
    desk.press("#question [value=yes]")
    new.page.wait_for_url(f"**/t/{table}")
    expect(new.page.locator(".who").first).to_contain_text("Pupil 0")
    expect(old.page.locator("#notice")).to_have_text("Your place has moved to another phone.")


def test_a_listed_name_stays_put_and_a_removed_phone_is_told(visit, server):
    teacher = Member(server).create()
    for name in ("Ola", "Kuba"):
        teacher.do("entrants", name=name)
    phone = visit(f"/e/{teacher.code}")
    kuba = phone.page.locator("#listed-names button", has_text="Kuba")
    expect(kuba).to_be_visible()
    place = kuba.bounding_box()
    Member(server).join(teacher.code, "Ola")
    expect(phone.page.locator("#players")).to_have_text("Ola")
    assert kuba.bounding_box() == place
    phone.page.fill("#name", "Rude")
    phone.press("#join > button")
    expect(phone.page.locator("#line")).to_contain_text("You are in, Rude!")
    teacher.do("entrants/3/remove")
    expect(phone.page.locator("#notice")).to_contain_text("has removed you")
    expect(phone.page.locator("#name")).to_have_value("")


def test_a_deleted_events_table_promises_no_next_game(new_screen, server):
    teacher, (ola, *_) = begun(server, 4)
    table, screen = ola.news()["your_table"], new_screen()
    ola.post(f"/api/tables/{table}/resign").raise_for_status()
    screen.become(ola)
    screen.page.goto(f"/t/{table}")
    banner = screen.page.locator("#event-banner")
    expect(banner).to_have_text("Your next game will open by itself.")
    teacher.do("delete")
    expect(banner).to_have_text("This event has been deleted.", timeout=10_000)
    expect(screen.page.locator("#event-after")).to_have_count(0)


CUT_OFF = """() => [...document.querySelectorAll("main bdi")].filter((name) => {
    const sheet = name.closest(".sheet:not(li), ol").getBoundingClientRect();
    const range = new Range();
    range.selectNodeContents(name);
    const text = range.getBoundingClientRect();
    const cell = name.closest("th, a, li, h1").getBoundingClientRect();
    return text.width && (text.right > cell.right + 1 || text.bottom > sheet.bottom + 1);
}).map((name) => name.textContent)"""


def test_the_wall_shows_whole_names_both_tie_breaks_and_all_who_share_a_place(show, server):
    teacher = Member(server).create(rounds=1)
    for number in range(32):
        Member(server).join(teacher.code, f"Aleksandra Kowalska {number}")
    games = teacher.do("rounds", number=1)["games"]
    wall = show(teacher, "/projector", LAPTOP, color_scheme="dark").page
    expect(wall.locator("#boards li")).to_have_count(16)
    wall.evaluate("document.fonts.ready")
    assert wall.evaluate(CUT_OFF) == []
    titles = wall.locator(".standings").first.locator("thead th")
    assert titles.all_text_contents()[2:] == ["Points", "Buchholz", "SB"]
    expect(wall.locator("#boards svg rect").first).to_have_css("fill", "rgb(34, 39, 48)")
    for game in games[:2]:
        teacher.do("results", table=game["table"], result="1-0")
    teacher.do("finish")
    expect(wall.locator("#podium [data-place='3'] bdi")).to_have_count(28)
    assert wall.evaluate(CUT_OFF) == []
