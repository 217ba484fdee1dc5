"""On a slow line, a page is used before its scripts have come."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.server.services.players.people import account
from tests.server.tournaments.field import Member


@contextmanager
def before_its_scripts(screen, address):
    held = []
    screen.page.route("**/js/dom.*.js", lambda route: held.append(route), times=1)
    screen.page.goto(address, wait_until="commit")
    screen.page.wait_for_function("() => document.readyState !== 'loading'")
    yield screen.page
    while not held:
        screen.page.wait_for_timeout(20)
    held[0].continue_()


@pytest.mark.parametrize(
    "address", ["/account", "/lobby", "/analysis", "/games/bounce", "/events/{}/organiser"]
)
def test_no_form_can_be_sent_before_its_script_has_come(new_screen, server, address):
    screen, me = new_screen(), account(server, guest=Member(server))
    screen.become(me)
    senders = "form:not([method=dialog], dialog *) button:not([type])"
    with before_its_scripts(screen, address.format(me.create().event)) as page:
        expect(page.locator(f"{senders}:disabled")).not_to_have_count(0)
        expect(page.locator(f"{senders}:enabled")).to_have_count(0)
    expect(page.locator(f"{senders}:disabled")).to_have_count(0)


def test_options_that_were_set_meanwhile_count(new_screen):
    screen = new_screen()
    with before_its_scripts(screen, "/games/paperball?opponent=friend") as page:
        page.select_option("#option-ending", '"timed"')
        page.fill("#option-flicks", "20")
        page.check("#option-throw_ins")
    with page.expect_request("**/api/tables") as sent:
        screen.press("#start")
    wanted = {"ending": "timed", "flicks": 20, "throw_ins": True}
    assert sent.value.post_data_json["options"] == wanted
