"""No line of chat is lost from view, and a line that has been read stays read."""

from playwright.sync_api import expect

from tests.browser.screen import LAPTOP, TableScreen
from tests.server.services.players.people import fresh
from tests.serving import Guest


def write(screen, text):
    screen.page.locator("#saying").fill(text)
    screen.page.keyboard.press("Enter")


def said(screen):
    return screen.page.locator("#lines p:not(.unsent) > bdi")


def test_a_line_from_before_sitting_down_reaches_the_host_with_the_guests_mark(visit, server):
    host, name = Guest(server), fresh()
    table = host.open()
    friend = visit(f"/t/{table}", LAPTOP)
    friend.page.request.post("/account/name", data={"name": name})
    write(friend, "May I?")
    expect(said(friend)).to_have_text(["May I?"])
    friend.press("#sit")
    expect(friend.page.locator("#chat-hint")).to_have_text("Only the two players see this.")
    friend.page.reload()
    expect(said(friend)).to_have_text(["May I?"])
    friend.become(host)
    friend.page.reload()
    expect(friend.page.locator("#lines p")).to_have_text([f"{name} (guest) May I?"])
    expect(friend.page.locator(".player .detail").last).to_have_text("guest")


def test_read_lines_stay_read_and_the_talk_goes_on_into_a_rematch(both_sides):
    blue, red = both_sides
    write(red, "Hello")
    expect(blue.page.locator("#unread")).to_have_text("1")
    blue.press("#chat-button")
    blue.page.reload()
    expect(said(blue)).to_have_text(["Hello"])
    assert blue.page.locator("#unread").text_content() == ""

    blue.guests[0].post(f"/api/tables/{blue.id}/resign").raise_for_status()
    red.press("#rematch")
    write(red, "Once more")
    expect(said(red)).to_have_count(2)
    red.page.locator("#saying").fill("This time I")
    blue.press("#rematch:text('Accept rematch')")
    expect(red.page.locator("#headline")).to_have_text("Your turn")
    expect(red.page.locator("#saying")).to_have_value("This time I")
    expect(blue.page.locator("#lines p")).to_have_text(["Blue Hello", "Blue Once more"])
    expect(blue.page.locator("#unread")).to_have_text("1")


def test_a_line_written_in_an_outage_stays_in_view_and_outlives_a_reload(open_table, new_screen):
    blue, down = open_table("bounce"), True
    red = new_screen(LAPTOP, kind=TableScreen)
    red.page.route_web_socket(
        "**/tables/*/socket?*",
        lambda socket: socket.close() if down else socket.connect_to_server(),
    )
    red.show(blue.id, blue.guests, 1)
    write(red, "Are you there?")
    expect(red.page.locator("#lines p")).to_have_text(["You Are you there? Sending…"])
    red.page.reload()
    down = False
    expect(red.page.locator("#lines p")).to_have_text(["You Are you there?"])
    expect(said(blue)).to_have_text(["Are you there?"])
    red.press("#mute-chat")
    expect(red.page.locator("#mute-chat")).to_have_text("Unmute chat")
