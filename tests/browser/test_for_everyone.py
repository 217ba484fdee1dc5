"""The themes, reduced motion, the home screen, and what a screen reader is told."""

import io

from PIL import Image
from playwright.sync_api import expect

from tests.browser.screen import LAPTOP
from tests.browser.test_lessons import tab_to
from tests.serving import Server

DARK_PAPER, LIGHT_PAPER = "rgb(34, 39, 48)", "rgb(253, 252, 245)"


def paper_is(screen, colour):
    expect(screen.page.locator("main")).to_have_css("background-color", colour)


def hears(table, text):
    expect(table.page.get_by_role("log").filter(has_text=text)).to_be_attached()


def position(table):
    tab_to(table, ".reader summary")
    table.page.keyboard.press("Enter")
    expect(table.page.locator(".reader li").first).to_be_visible()
    return table.page.locator(".reader li").all_inner_texts()


def assisted_press(table, name):
    table.page.get_by_role("button", name=name, exact=True).dispatch_event("click")


def test_the_theme_follows_the_system_until_it_is_switched(visit):
    screen = visit("/learn", color_scheme="dark")
    paper_is(screen, DARK_PAPER)
    screen.press("[data-theme-switch][aria-pressed=true]")
    paper_is(screen, LIGHT_PAPER)
    assert 'data-theme="light"' in screen.page.goto("/print").text()
    paper_is(screen, LIGHT_PAPER)
    screen.press("[data-theme-switch][aria-pressed=false]")
    paper_is(screen, DARK_PAPER)
    screen.page.emulate_media(color_scheme="light")
    paper_is(screen, LIGHT_PAPER)


def test_with_reduced_motion_nothing_moves_and_a_goal_is_still_stamped(open_table):
    table = open_table("bounce", {"width": 4, "height": 4})
    table.page.evaluate("""() => {
        window.moved = [];
        addEventListener("transitionrun", (event) => moved.push(event.propertyName));
        addEventListener("animationend", (end) => end.elapsedTime && moved.push(end.animationName));
    }""")
    table.feed("0", "0", "0")
    expect(table.page.locator(".stamp")).to_have_css("opacity", "1")
    table.page.evaluate("Promise.all(document.getAnimations().map((one) => one.finished))")
    assert table.page.evaluate("moved") == []


def test_the_arcade_can_be_installed_and_says_when_it_is_out_of_reach(new_screen, tmp_path):
    with Server(tmp_path) as own:
        screen = new_screen(url=own.url, service_workers="allow")
        screen.page.goto("/")
        found = screen.context.new_cdp_session(screen.page).send("Page.getAppManifest")
        assert found["errors"] == []
        manifest = screen.page.request.get(found["url"]).json()
        assert (manifest["display"], manifest["start_url"]) == ("standalone", "/")
        assert {"192x192", "512x512"} <= {icon["sizes"] for icon in manifest["icons"]}
        for icon in manifest["icons"]:
            picture = Image.open(io.BytesIO(screen.page.request.get(icon["src"]).body()))
            assert "{}x{}".format(*picture.size) == icon["sizes"]
        screen.page.evaluate("navigator.serviceWorker.ready.then(() => true)")
        screen.page.goto("/learn")
        own.kill()
        screen.page.goto("/print")
        expect(screen.page.locator("h1")).to_have_text("Out of reach")
        paper_is(screen, LIGHT_PAPER)
        screen.shot("offline")
        own.start()
        screen.press(".button")
        expect(screen.page.locator("h1")).to_have_text("Games on paper")


def test_paper_soccer_is_told_from_the_listeners_own_end(open_table):
    table = open_table("bounce", seat=1, device=LAPTOP)
    table.feed("5", "0", "21")
    hears(table, "Blue goes left, down and left. The ball is on column 3, row 4.")
    hears(table, "You can go: up; right; down and right; down; down and left; left; up and left.")
    assisted_press(table, "right")
    hears(table, "Red goes right. The ball is on column 4, row 4.")
    table.settle()
    table.feed("3")
    hears(table, "Blue goes up and left.")
    table.page.keyboard.press("ArrowRight")
    expect(table.page.locator(".narration p").last).to_have_text("right, which bounces")
    assert position(table)[:4] == [
        "Columns run from 0 on the left to 8, and rows from 0 at the bottom to 10.",
        "The posts are in columns 3 and 5. Red defends the bottom.",
        "The ball is on column 3, row 5.",
        "Blue, from column 4, row 4: up and left.",
    ]
    table.shot("reader")


def test_long_line_is_told_span_by_span(open_table):
    table = open_table("longline", {"width": 8, "height": 10, "gate": 4}, device=LAPTOP)
    table.feed("117", "022")
    hears(table, "Red goes up, right, right. The ball is on column 7, row 9.")
    assisted_press(table, "down")
    hears(table, "So far: down. You can go: down; left.")
    for key in ("KeyX", "KeyQ", "Enter"):
        table.page.keyboard.press(key)
    hears(table, "Blue goes down, down, up and left. The ball is on column 6, row 8.")
    assert position(table)[1:4] == [
        "The posts are in columns 2 and 6. Blue defends the bottom.",
        "The ball is on column 6, row 8.",
        "Blue, from column 7, row 9: down, down, up and left.",
    ]


def test_card_soccer_tells_both_orders_once_they_are_flipped(open_table):
    table = open_table("cards", device=LAPTOP)
    table.feed("paper", "rock")
    hears(table, "Black plays Paper. White plays Rock. Black 1 has the ball, on column 2, row 4.")
    told = table.page.locator(".narration").text_content()
    table.feed("longrun:up:4", seat=1)
    assert table.page.locator(".narration").text_content() == told
    table.feed("pass:up:1", seat=0)
    hears(table, "White 4 runs to column 1, row 4. Black 1 passes to column 2, row 7.")
    assert position(table)[1:3] == [
        "The ball is on column 2, row 7.",
        "Black's goalie is on column 2, row 0.",
    ]
