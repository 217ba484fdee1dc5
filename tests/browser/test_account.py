"""The account page, and pages whose browser has been signed out."""

from playwright.sync_api import expect

from tests.browser import axe
from tests.server.services.players.people import (
    PASSWORD,
    account,
    beat,
    bot_token,
    exported,
    fresh,
    sign_in,
)
from tests.serving import Guest


def account_page(new_screen, player):
    screen = new_screen()
    screen.become(player)
    screen.page.goto("/account")
    return screen


def send(screen, part, **fields):
    screen.page.locator(part).evaluate("part => { part.open = true; }")
    for name, value in fields.items():
        screen.page.fill(f"{part} [name={name}]", value)
    screen.page.locator(f"{part} .posted > .button").last.tap()


def test_a_signed_out_page_neither_deletes_nor_exports_and_leads_back(new_screen, server):
    ann, old = account(server), Guest(server)
    sign_in(old, ann.name)
    phone, downloads = account_page(new_screen, old), []
    phone.page.on("download", lambda download: downloads.append(download.url))
    phone.press("#export summary")
    with phone.page.expect_download():
        phone.press("text=Your data, as JSON")
    ann.post("/account/password", json={"password": PASSWORD, "new": PASSWORD})
    phone.page.locator("text=Your data, as JSON").dispatch_event("click")
    notice = phone.page.locator("#signed-out")
    expect(notice).to_contain_text("you have been signed out")
    assert axe.faults(phone.page) == []
    phone.press("text=Stay on this page")
    expect(phone.page.locator("#export .fault")).to_have_text("you have been signed out")
    send(phone, "#deletion", password=PASSWORD)
    expect(phone.page.locator("#deletion .fault")).to_have_text("you have been signed out")
    assert (len(downloads), exported(ann)["name"]) == (1, ann.name)
    phone.press("#signed-out .primary")
    expect(phone.page.locator("#was-signed-out")).to_be_visible()
    send(phone, "#sign-in", name=ann.name, password=PASSWORD)
    expect(phone.page.locator("h1")).to_have_text(ann.name)


def test_a_stale_page_does_not_rename_whoever_has_the_browser_now(new_screen, server):
    guest, bob = Guest(server), account(server)
    guest.get("/")
    phone = account_page(new_screen, guest)
    phone.page.locator("#naming").evaluate("part => { part.open = true; }")
    phone.page.fill("#naming input", fresh("Eve"))
    phone.become(bob)
    phone.page.locator("#naming form").evaluate("form => form.requestSubmit()")
    expect(phone.page.locator("#signed-out")).to_contain_text("signed in as somebody else")
    assert exported(bob)["name"] == bob.name


def test_a_guest_is_offered_their_games_and_deletion_asks_first(new_screen, server):
    ann, guest = account(server), Guest(server)
    bot_token(ann, bot := fresh("<i>Robot"))
    beat(guest, Guest(server))
    phone = account_page(new_screen, guest)
    expect(phone.page.get_by_label("Your name", exact=True)).to_have_count(1)
    expect(phone.page.locator("#sign-in")).to_contain_text("Games: 1")
    send(phone, "#sign-in", name=ann.name, password=PASSWORD)
    expect(phone.page.locator("#games .result")).to_have_text("A win")
    expect(phone.page.locator("h1")).to_have_text(ann.name)

    send(phone, "#deletion", password=PASSWORD)
    expect(phone.page.locator("#question")).to_contain_text(f"their games and ratings: {bot}")
    assert axe.faults(phone.page) == []
    phone.page.keyboard.press("Enter")
    expect(phone.page.locator("#question")).to_be_hidden()
    assert exported(ann)["bots"] == [bot]
    send(phone, "#deletion")
    phone.press("#question .danger")
    expect(phone.page.locator("#me")).to_have_text("Sign in")
    assert ann.get("/api/me").status_code == 401


def test_a_form_shows_only_its_latest_outcome_and_only_until_an_edit(new_screen, server):
    phone = account_page(new_screen, account(server))
    done, fault = (phone.page.locator(f"#password .{kind}") for kind in ("done", "fault"))
    send(phone, "#password", password=PASSWORD, new="another one")
    expect(done).to_be_visible()
    send(phone, "#password", password="a guess", new="another one")
    expect(fault).to_have_text("that password is wrong")
    expect(done).to_be_hidden()
    phone.page.fill("#password [name=password]", "another one")
    expect(fault).to_be_empty()
