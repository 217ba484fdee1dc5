"""Old browsers, chat apps' browsers, slow lines and proxies."""

import json
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from tests.browser.playing import make_first_move, step
from tests.browser.screen import PHONE, TableScreen
from tests.server.services.notifications.push_service import PushService
from tests.server.services.players.people import beat, opening
from tests.serving import Guest, Server, seated_pair

MESSENGER = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) Mobile/15E148 [FBAN/FBIOS]"

# Moves wait in `held`. Each is then sent as it is, or under a number that the server refuses.
HOLDING = """
window.held = [];
const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (text) {
  if (!text.includes('"type":"move"')) return send.call(this, text);
  held.push((changes) => send.call(this, JSON.stringify({ ...JSON.parse(text), ...changes })));
};
"""


def test_an_old_browser_gets_a_notice_and_never_comes_to_the_table(new_screen, server):
    host, screen = Guest(server), new_screen(locale="pl")
    table = host.open()
    Guest(server).sit(table)
    screen.become(host)
    screen.context.add_init_script("CSS.supports = () => false")
    screen.page.goto(f"/t/{table}", wait_until="commit")
    expect(screen.page.locator("#too-old")).to_contain_text("za stara")
    screen.shot("too-old")
    assert screen.page.locator("button").count() == 0
    seen = host.get(f"/api/tables/{table}", params={"away": True}).json()
    assert seen["seat"] not in seen["arrived"]


def test_a_page_whose_script_is_lost_says_so_and_a_tap_loads_it_again(new_screen, server):
    screen = new_screen()
    screen.page.route("**/js/dom.*.js", lambda route: route.abort())
    screen.page.goto("/games/bounce")
    expect(screen.page.locator("#incomplete")).to_be_visible()
    screen.page.unroute_all()
    screen.press("#incomplete")
    expect(screen.page.locator("#start")).to_be_enabled()


@pytest.mark.parametrize(
    ("game", "shown"),
    [
        ("bounce", "#board .ball"),
        ("longline", "#board .lens .ball"),
        ("paperball", "#board .piece[data-seat='0'][data-piece='1']"),
        ("cards", "#board .pile.near"),
    ],
)
def test_a_move_shows_before_the_answer_and_is_put_right_if_refused(
    new_screen, server, game, shown
):
    screen = new_screen(kind=TableScreen)
    screen.context.add_init_script(HOLDING)
    screen.show(*seated_pair(server, game), 0)
    if game == "paperball":
        screen.feed("formation:2-2", "formation:2-2", "flick:3:270:4:0", "flick:1:90:1:0")

    def drawn():
        return screen.page.locator(shown).evaluate(
            "part => part.outerHTML.match(/transform=.*?\\)|cx=.*?r=|sealed/)?.[0]"
        )

    before, moves = drawn(), screen.api()["seq"]
    if game == "paperball":
        x, y = screen.centre(shown)
        screen.drag([(x, y), (x, y + 90)])
    else:
        make_first_move(game, screen)
    screen.page.wait_for_function("() => held.length")
    assert drawn() != before
    screen.shot(f"pending-{game}")
    screen.page.evaluate("held.pop()({ number: 99 })")
    expect(screen.page.locator("#toast")).to_contain_text("not 99")
    assert (drawn(), screen.api()["seq"]) == (before, moves)


def test_a_guest_takes_a_running_game_out_of_a_chat_app(new_screen, server):
    in_app = new_screen(kind=TableScreen, user_agent=MESSENGER).show(*seated_pair(server), 0)
    in_app.shot("in-chat-app")
    in_app.press("#in-chat-app [data-elsewhere]")
    link = in_app.page.locator(".transfer #link").input_value()
    assert in_app.page.url == link
    in_app.shot("continue-link", full_page=True)
    safari, late = new_screen(), new_screen()
    for screen in (late, safari):
        screen.page.goto(link)
    safari.shot("continue-here")
    safari.press("button:text('Continue here')")
    expect(safari.page.locator("#headline")).to_have_text("Your turn")
    step(safari, "0")
    expect(safari.page.locator("#headline")).to_have_text("Waiting for Red")
    late.press("button:text('Continue here')")
    expect(late.page.locator(".fault")).to_contain_text("used or too old")


def test_coming_back_shows_the_opponents_move_and_one_tap_leads_to_the_next_game(
    new_screen, server
):
    me, tables = Guest(server), {}
    for game, clock in (("cards", "1d/move"), ("bounce", "3d/move")):
        other = Guest(server)
        while True:
            tables[game] = table = opening(me, game, clock=clock).json()["id"]
            if other.sit(table).json()["seat"] == 0:
                break
            other.post(f"/api/tables/{table}/abort")
        if game == "cards":
            me.move(table, "rock")
        other.move(table, "rock" if game == "cards" else "0")
    screen = new_screen(motion=True)
    screen.become(me)
    screen.page.goto("/")
    expect(screen.page.locator("#running [data-turn]")).to_contain_text(
        [re.compile("2[34] hours left"), "2 days left"]
    )
    screen.shot("front-slow")
    screen.press("#running [data-turn] >> nth=0")
    expect(screen.page.locator(".showdown")).to_be_visible()
    expect(screen.page.locator("#headline")).to_have_text("Choose in secret")
    expect(screen.page.locator(".clock").first).to_have_text(re.compile("23h 59m|1d 0h"))
    screen.press("[data-card=paper]")
    expect(screen.page.locator("#next-game")).to_be_visible()
    screen.shot("next-game")
    screen.press("#next-game")
    screen.page.wait_for_url(f"/t/{tables['bounce']}")
    expect(screen.page.locator("#headline")).to_have_text("Your turn")


def test_a_past_opponent_is_challenged_with_no_link_and_can_block(new_screen, server):
    ann, ben = Guest(server), Guest(server)
    beat(ann, ben)
    for guest, name in ((ann, "Ania"), (ben, "Benek")):
        guest.post("/account/name", json={"name": name})
    sender, receiver = new_screen(), new_screen()
    for screen, guest in ((sender, ann), (receiver, ben)):
        screen.become(guest)
        screen.page.goto("/")
    for answer in ("#sit", "#block"):
        receiver.page.goto("/learn")
        sender.page.goto("/")
        sender.press("#to-people")
        expect(sender.page.locator("#rivals")).to_contain_text("Benek")
        sender.shot("people")
        sender.press("#rivals a")
        expect(sender.page.locator("#start")).to_have_text("Send the challenge")
        sender.shot("new-challenge", full_page=True)
        sender.press("#start")
        expect(sender.page.locator("#invitation")).to_contain_text("kept for Benek")
        sender.shot("challenge-sent")
        expect(receiver.page.locator("#summons")).to_contain_text("Ania (guest)")
        receiver.press("#summons a")
        expect(receiver.page.locator("#inviter")).to_contain_text("Ania")
        receiver.shot("challenged")
        receiver.press(answer)
        if answer == "#sit":
            receiver.choose("#resign")
            receiver.press("#question [value=yes]")
            expect(sender.page.locator("#gains")).to_have_text("Between you: 2–0")
    expect(sender.page.locator("#line")).to_have_text("The challenge was declined.")


def test_push_is_turned_on_from_a_tap_and_says_where_it_cannot_work(new_screen, server):
    with PushService() as service:
        keys = service.subscription("ann")
    subscription = {
        "endpoint": "https://push.example/a",
        "keys": {"p256dh": keys["p256dh"], "auth": keys["auth"]},
    }
    willing = f"""
        const subscription = {json.dumps(subscription)};
        Notification.requestPermission = async () => "granted";
        PushManager.prototype.getSubscription = async () => null;
        PushManager.prototype.subscribe = async () => ({{ toJSON: () => subscription }});
    """
    iphone = "delete window.PushManager; navigator.standalone = false;"
    for script, url, told in (
        (willing, server.url, "not one that the host allows"),
        (iphone, server.url, "Add to Home Screen"),
        ("", server.url.replace("127.0.0.1", "desk"), "only to pages on HTTPS"),
    ):
        screen = new_screen(url=url, service_workers="allow")
        screen.context.add_init_script(script)
        screen.page.goto("/games/bounce?opponent=friend")
        screen.press("#start")
        screen.press("#invitation [data-notify]")
        if script is willing:
            screen.press("#notifications-switch")
        expect(screen.page.locator("#notifications [role=status]")).to_contain_text(told)
        screen.shot(f"push-{told[:3]}")


def test_the_offline_page_shows_in_place_of_a_proxys_502(new_screen, tmp_path):
    screen = new_screen(PHONE, service_workers="allow")
    with Server(tmp_path) as server:
        screen.page.goto(server.url)
        screen.page.evaluate("navigator.serviceWorker.ready")
    with ThreadingHTTPServer(("127.0.0.1", server.port), _BadGateway) as proxy:
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        screen.page.goto(f"{server.url}/lobby")
        expect(screen.page.locator("h1")).to_have_text("Out of reach")
        expect(screen.page.locator("main")).to_have_css("background-color", "rgb(253, 252, 245)")
        proxy.shutdown()


class _BadGateway(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_error(502)
