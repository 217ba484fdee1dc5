"""A call ends at both ends when a player loses their seat, and is not offered against a bot."""

import subprocess
import sys

from playwright.sync_api import expect

from tests.browser.calling import caller
from tests.browser.screen import TableScreen
from tests.server.services.players.people import account, bot_token, fresh, seated
from tests.serving import Guest


def in_a_call(new_screen, server):
    people = [account(server), account(server)]
    table = seated(*people)
    people.sort(key=lambda person: person.look(table)["seat"])
    screens = [caller(new_screen, table, people, seat) for seat in (0, 1)]
    for screen in screens:
        screen.join()
    for screen in screens:
        screen.reaches("direct")
    return screens


def plays_nothing(screen):
    expect(screen.page.locator("#voice-sound")).to_have_js_property("srcObject", None)


def test_a_ban_ends_a_direct_call_at_both_ends(new_screen, server):
    blue, red = screens = in_a_call(new_screen, server)
    blue.press("#voice-tool")
    expect(blue.page.locator("#voice-mute")).to_have_text("Unmute my microphone")
    ban = ["players", "ban", red.guests[1].name, "--database", server.database]
    subprocess.run([sys.executable, "-m", "paperpitch", *ban], check=True)
    for screen in screens:
        plays_nothing(screen)
        assert not screen.page.evaluate("microphone.active")
    expect(red.page.locator("#signed-out")).to_contain_text("has banned you")


def test_a_signed_out_page_that_goes_on_sending_is_no_longer_heard(new_screen, server):
    blue, red = in_a_call(new_screen, server)
    red.page.evaluate(
        "() => { RTCPeerConnection.prototype.close = MediaStreamTrack.prototype.stop = () => {}; }"
    )
    red.guests[1].post("/account/sign-out").raise_for_status()
    expect(red.page.locator("#signed-out")).to_contain_text("you have been signed out")
    plays_nothing(red)
    plays_nothing(blue)
    blue.reaches("alone")


def test_no_call_is_offered_against_a_bot(new_screen, server):
    ann, name = account(server), fresh("Robot")
    robot = Guest(server, headers={"Authorization": f"Bearer {bot_token(ann, name)}"})
    table = seated(ann, robot)
    seat = ann.look(table)["seat"]
    phone = new_screen(kind=TableScreen).show(table, [robot, ann] if seat else [ann, robot], seat)
    expect(phone.page.locator(".who").last).to_contain_text(name)
    for control in ("#voice-tool", "#voice-item"):
        expect(phone.page.locator(control)).to_have_js_property("hidden", True)
