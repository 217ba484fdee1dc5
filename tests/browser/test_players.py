import io
import re

from PIL import Image
from playwright.sync_api import expect

from tests.browser import axe
from tests.browser.screen import LAPTOP, PHONE
from tests.server.services.players.people import (
    PASSWORD,
    account,
    beat,
    bot_socket,
    bot_token,
    fresh,
    opening,
    seated,
)
from tests.serving import Guest, next_frame

AT_A_TABLE = re.compile(r"/t/\w+$")


def fill(screen, form, **fields):
    for name, value in fields.items():
        screen.page.fill(f"{form} [name={name}]", value)
    screen.press(f"{form} form.posted:has(input:not([type=hidden])) .button")


def check(screen, name):
    screen.shot(name, full_page=True)
    assert axe.faults(screen.page) == []
    assert screen.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_guest_takes_a_name_makes_an_account_and_leaves(visit, server):
    name, host = fresh("<b>Ola</b>"), account(server)
    table = host.open()
    phone = visit(f"/t/{table}")
    phone.page.fill("#first-name input", name)
    expect(phone.page.locator("#inviter")).to_have_text(
        f"{host.name} is away just now. You can sit down and wait."
    )
    phone.shot("players-welcome")
    phone.press("#sit")
    expect(phone.page.locator(".who")).to_contain_text([name, host.name])

    staked = opening(host, stake=50, rated=True).json()["id"]
    phone.page.goto(f"/t/{staked}")
    expect(phone.page.locator("#needs-account")).to_be_visible()
    expect(phone.page.locator("#sit")).to_be_hidden()
    phone.shot("players-staked")
    phone.press("#needs-account a")
    fill(phone, "#sign-up", password="short")
    expect(phone.page.locator("#sign-up .fault")).to_contain_text("has 8 to")
    check(phone, "players-guest")
    fill(phone, "#sign-up", password=PASSWORD)
    phone.press("#sit")
    expect(phone.page.locator(".player").first).to_contain_text("1500?")
    host.post(f"/api/tables/{staked}/resign")
    expect(phone.page.locator(".player").first).to_contain_text("1500 +162")
    expect(phone.page.locator("#gains")).to_have_text(
        "Rating 1662 (+162) · +50 chips · Between you: 1–0"
    )
    phone.shot("players-won")

    phone.page.goto("/account")
    expect(phone.page.locator("#purse .figure")).to_have_text("1050 chips")
    phone.press("#bots summary")
    fill(phone, "#bots", name=fresh("Robot"))
    expect(phone.page.locator("#token input")).to_have_value(re.compile(r"\S{43}"))
    phone.shot("players-token")
    phone.press("#token .button")
    expect(phone.page.locator("#bots .badge")).to_be_visible()
    check(phone, "players-account")
    phone.press("text=Profile and ratings")
    expect(phone.page.locator("h1")).to_have_text(name)
    check(phone, "players-profile")
    phone.press(".standings a")
    expect(phone.page.locator(".own")).to_contain_text("1662?")
    check(phone, "players-leaderboard")

    phone.press("#me")
    phone.press("text=Sign out")
    phone.press("dialog[open] button:text-is('Sign out')")
    fill(phone, "#sign-in", name=name, password=PASSWORD)
    expect(phone.page.locator("#me")).to_have_text(name)
    phone.press("#deletion summary")
    fill(phone, "#deletion", password=PASSWORD)
    phone.press("dialog[open] button >> nth=-1")
    expect(phone.page.locator("#me")).to_have_text("Sign in")


def test_one_who_plays_the_computer_meanwhile_is_taken_to_their_game(visit):
    phone, laptop = visit("/lobby", PHONE), visit("/lobby", LAPTOP)
    fill(phone, "#naming", name=(name := fresh("<i>Jan")))
    expect(phone.page.locator("#me")).to_have_text(name)
    phone.press("[name=game][value=cards]")
    phone.press("#seek")
    expect(phone.page.locator("#seeking")).to_be_visible()
    phone.shot("players-seeking")
    phone.press("#meanwhile")
    expect(phone.page.locator("#tools #searching")).to_be_visible()
    phone.shot("players-meanwhile")
    laptop.page.locator("#waiting li", has_text=name).locator("button").press("Enter")
    expect(laptop.page).to_have_url(AT_A_TABLE)
    expect(phone.page).to_have_url(laptop.page.url)
    expect(laptop.page.locator(".who").last).to_contain_text(name)
    phone.press("#menu-button")
    phone.press("#rename")
    phone.page.fill("#renaming input", "Janek")
    phone.press("#renaming .primary")
    expect(laptop.page.locator(".who").last).to_contain_text("Janek")


def test_the_panels_of_a_rated_game_fit_a_small_laptop_and_its_desk_is_dark(new_screen, server):
    ann, bob = account(server), account(server)
    table = beat(ann, bob, rated=True, stake=25, listed=True)
    laptop = new_screen({"viewport": {"width": 1280, "height": 700}}, color_scheme="dark")
    laptop.become(ann)
    laptop.page.goto(f"/t/{table}")
    expect(laptop.page.locator("#gains")).to_be_visible()
    laptop.shot("players-short-laptop")
    for panel in laptop.page.locator(".scoreboard, .status, .history, .menu").all():
        expect(panel).to_be_in_viewport(ratio=0.99)
        assert panel.evaluate("panel => panel.scrollHeight <= panel.clientHeight")
    corner = Image.open(io.BytesIO(laptop.page.screenshot())).convert("L").getpixel((5, 5))
    assert corner < 80


def test_the_lobby_shows_tables_games_and_bots(new_screen, server):
    ann, bob, guest = account(server), account(server, fresh("Bartłomiej W")), Guest(server)
    beat(ann, bob, rated=True)
    for game in ("bounce", "longline", "cards", "paperball"):
        seated(guest if game == "cards" else ann, bob, game, listed=True)
    opening(bob, listed=True, stake=25, rated=True, clock="5+3", options={"width": 10})
    bot = fresh("Robot")
    with bot_socket(server, bot_token(bob, bot), "?game=bounce&game=cards") as socket:
        next_frame(socket, "tables")
        for device, size in ((LAPTOP, "laptop"), (PHONE, "phone")):
            screen = new_screen(device)
            screen.become(ann)
            screen.page.goto("/lobby")
            expect(screen.page.locator("#waiting")).to_contain_text(
                "Paper Soccer · 5+3 · Rated · 25 chips · Width: 10"
            )
            check(screen, f"players-lobby-{size}")
        screen.page.locator("#bots li", has_text=bot).locator("button").first.tap()
        expect(screen.page.locator(".who").last).to_have_text(bot)
        expect(screen.page.locator(".player .detail").last).to_have_text("bot")
        screen.shot("players-bot")
