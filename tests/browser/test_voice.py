import pytest
from playwright.sync_api import expect

from tests.browser import axe
from tests.browser.calling import FIREWALL, CallScreen, caller, coturn, talk
from tests.browser.lossy_line import LossyLine
from tests.browser.playing import GAME, play_turns
from tests.browser.screen import LAPTOP, PHONE
from tests.serving import Server, next_frame, seated_pair


def pair(new_screen, server, script=""):
    table, guests = seated_pair(server)
    devices = enumerate((PHONE, LAPTOP))
    return [caller(new_screen, table, guests, seat, device, script) for seat, device in devices]


def signals_of(screen):
    """What its sockets receive from now on; the page is loaded again for it."""
    frames = []
    screen.page.on(
        "websocket", lambda socket: socket.on("framereceived", lambda f: frames.append(f))
    )
    screen.page.reload()
    return frames


def test_a_direct_call_waits_for_both_and_carries_on_into_the_rematch(new_screen, server):
    blue, red = screens = pair(new_screen, server)
    received = signals_of(red)
    blue.press("#voice-tool")
    expect(blue.page.locator("#voice")).to_contain_text("shows your internet (IP) address")
    assert blue.page.evaluate("window.microphone") is None
    blue.shot("voice-before")
    assert axe.faults(blue.page) == []
    blue.page.keyboard.press("Escape")
    blue.join()
    blue.reaches("alone")
    red.reaches("invited")
    red.shot("voice-invited")
    assert red.loudest() is None
    assert not any("candidate" in frame for frame in received)
    red.join()
    talk(screens, "direct")
    assert any("candidate" in frame for frame in received)

    blue.press("#voice-tool")
    blue.shot("voice-muted")
    red.press("#voice-item")
    red.shot("voice-during")
    for action in ("resign", "rematch"):
        blue.guests[0].post(f"/api/tables/{blue.id}/{action}").raise_for_status()
    again = red.guests[1].post(f"/api/tables/{red.id}/rematch").json()["rematch"]
    for screen in screens:
        screen.page.wait_for_url(f"/t/{again}")
        screen.reaches("direct")
    blue.hears_the_other()
    expect(blue.page.locator("#voice-tool")).to_have_attribute("aria-pressed", "true")
    red.hears_silence()

    red.press("#voice-item")
    red.press("#voice-leave")
    blue.reaches("alone")
    assert not red.page.evaluate("microphone.active")
    assert blue.loudest() is None


def test_a_call_carries_on_into_a_rematch_of_which_the_summons_hears_first(new_screen, server):
    table, guests = seated_pair(server)
    blue = caller(new_screen, table, guests, 0)
    line = LossyLine(blue)
    blue.join()
    for action in ("resign", "rematch"):
        guests[0].post(f"/api/tables/{table}/{action}").raise_for_status()
    expect(blue.page.locator("#rematch")).to_have_text("Offered…")
    line.loses_frames = True
    again = guests[1].post(f"/api/tables/{table}/rematch").json()["rematch"]
    blue.page.wait_for_function(
        "id => document.querySelector('#summons') || location.pathname.endsWith(id)", arg=again
    )
    line.page_side.close()
    blue.page.wait_for_url(f"/t/{again}")
    expect(blue.page.locator("#voice-state")).to_have_attribute("data-state", "alone")


def test_a_call_with_hidden_addresses_is_forced_through_coturn(new_screen, tmp_path):
    with (
        coturn("north") as url,
        Server(tmp_path, "--turn", url, "--turn-secret", "north") as server,
    ):
        screens = pair(new_screen, server)
        received = signals_of(screens[0])
        for screen in screens:
            screen.join(hidden=True)
        talk(screens, "turn")
        assert "typ relay" in "".join(map(str, received))
        assert "typ host" not in "".join(map(str, received))

        server.kill()
        expect(screens[0].page.locator("#offline")).to_be_visible()
        screens[0].hears_the_other()


def test_with_no_direct_path_the_server_relays_until_there_is_one(new_screen, server):
    blue, _ = screens = pair(new_screen, server, FIREWALL)
    blue.page.clock.install()
    for screen in screens:
        screen.join()
    talk(screens, "server")

    for screen in screens:
        screen.page.evaluate("blocked = false")
    blue.page.clock.fast_forward(30_000)
    for screen in screens:
        screen.reaches("direct")
        screen.hears_the_other()


def test_two_browsers_on_different_processes_play_chat_and_talk(new_screen, cluster):
    table, guests = seated_pair(cluster[0])
    guests = [guest.at(server) for guest, server in zip(guests, cluster, strict=True)]
    blue, red = screens = [caller(new_screen, table, guests, seat, LAPTOP) for seat in (0, 1)]
    assert blue.page.url != red.page.url
    for screen in screens:
        screen.join()
    for screen, other in (screens, screens[::-1]):
        screen.reaches("direct")
        screen.hears_the_other()
        screen.page.locator("#saying").fill(f"Hello from seat {screen.seat}")
        screen.page.keyboard.press("Enter")
        expect(other.page.locator("#chat")).to_contain_text(f"Hello from seat {screen.seat}")

    # Blue moves the call to a phone and hides its address, so the sound crosses Redis.
    phone = caller(new_screen, table, guests, 0)
    phone.join(hidden=True)
    expect(blue.page.locator("#voice-fault")).to_contain_text("another of your windows")
    assert not blue.page.evaluate("microphone.active")
    for screen in (phone, red):
        screen.reaches("server")
        screen.hears_the_other()

    play_turns(screens, GAME)
    red.press("#question [value=yes]")
    expect(blue.page.locator("#headline")).to_have_text("You win!")


def test_a_call_that_carries_nothing_never_says_that_it_is_connected(new_screen, server):
    table, guests = seated_pair(server)
    blue = caller(new_screen, table, guests, 0)
    blue.page.clock.install()
    blue.join()
    states = []
    with guests[1].socket(table, close_timeout=0) as signals_only:
        while "silent" not in states:
            signals_only.send('{"type": "voice", "joined": 1}')
            next_frame(signals_only, "ack")
            blue.page.clock.fast_forward(2000)
            states.append(blue.page.locator("#voice-state").get_attribute("data-state"))
            assert len(states) < 200
    assert set(states) - {"alone"} == {"connecting", "silent"}


def test_a_refused_microphone_and_a_page_without_https_are_explained(new_screen, server):
    table, guests = seated_pair(server)
    refusal = """navigator.mediaDevices.getUserMedia = () =>
        Promise.reject(new DOMException("Permission denied", "NotAllowedError"));"""
    refused = caller(new_screen, table, guests, 0, script=refusal)
    refused.press("#voice-tool")
    refused.press("#voice-join")
    expect(refused.page.locator("#voice-fault")).to_contain_text("The microphone was refused")

    plain = new_screen(url=f"http://desk:{server.port}")
    plain.page.goto(f"/t/{guests[0].open()}")
    expect(plain.page.locator("#voice-tool")).to_be_hidden()
    plain.press("#sit")
    plain.press("#voice-tool")
    expect(plain.page.locator("#voice-fault")).to_contain_text("only to pages on HTTPS")
    expect(plain.page.locator("#voice-join")).to_be_disabled()
    plain.shot("voice-no-https")


def test_the_browsers_own_fake_microphone_is_heard_by_either_path(new_screen, server):
    table, guests = seated_pair(server)
    blue, red = (
        new_screen(LAPTOP, kind=CallScreen, permissions=["microphone"]).show(table, guests, seat)
        for seat in (0, 1)
    )
    blue.join()
    for hidden, state in ((False, "direct"), (True, "server")):
        red.join(hidden)
        for screen in (blue, red):
            screen.reaches(state)
            screen.hears(bool)
        red.press("#voice-item")
        red.press("#voice-leave")
        red.page.keyboard.press("Escape")


WITHOUT_CODECS = "delete window.AudioEncoder; delete window.AudioDecoder;"


def at_rate(hertz):
    return f"""window.AudioContext = class extends AudioContext {{
      constructor() {{ super({{ sampleRate: {hertz} }}); }}
    }};"""


@pytest.mark.parametrize(
    "scripts",
    [
        (WITHOUT_CODECS + at_rate(8000), WITHOUT_CODECS + at_rate(44100)),
        (WITHOUT_CODECS, at_rate(96000)),
    ],
    ids=["neither", "one"],
)
def test_the_server_relays_a_tone_without_webcodecs_at_any_sample_rate(new_screen, server, scripts):
    table, guests = seated_pair(server)
    screens = [caller(new_screen, table, guests, seat, script=scripts[seat]) for seat in (0, 1)]
    for screen in screens:
        screen.join(hidden=True)
    for screen in screens:
        screen.reaches("server")
        screen.hears_the_other()


def test_both_are_told_when_one_cannot_reach_the_servers_relay(new_screen, server):
    blocked = """window.WebSocket = class extends WebSocket {
      constructor(address) { super(address.replace("/voice", "/nowhere")); }
    };"""
    table, guests = seated_pair(server)
    blue, red = (
        caller(new_screen, table, guests, 0, script=blocked),
        caller(new_screen, table, guests, 1),
    )
    for screen in (blue, red):
        screen.join(hidden=True)
    blue.reaches("blocked")
    red.reaches("other-blocked")
