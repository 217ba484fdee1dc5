"""Notices and offers keep off the pitch, and a press does only what was chosen."""

import re

import pytest
from playwright.sync_api import expect

import paperpitch
from paperpitch import records
from tests.browser.playing import aged, step
from tests.browser.screen import LAPTOP, TableScreen
from tests.server.services.players.people import account, beat
from tests.serving import seated_pair

SIZES = [(360, 600), (740, 360), (1280, 800)]
_BOXES = """selectors => selectors.map((one) => {
    const { left, top, right, bottom } = document.querySelector(one).getBoundingClientRect();
    return [left, top, right, bottom];
})"""
_FIXTURES = ["#board", ".history", ".scoreboard"]


def overlap(a, b):
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


def act(screen, seat, action, **body):
    screen.guests[seat].post(f"/api/tables/{screen.id}/{action}", json=body).raise_for_status()


@pytest.mark.parametrize("game", paperpitch.games())
def test_no_notice_covers_or_moves_the_board_the_moves_or_the_clocks(open_table, game):
    table = open_table(game)
    page = table.page
    expect(page.locator(".who").last).to_have_text("Away")
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        before = page.evaluate(_BOXES, _FIXTURES)
        for notice in ("#toast", "#compiling", "#offline", "#draw-offer"):
            shown = f"""selectors => {{
                const notice = document.querySelector("{notice}"), {{ hidden }} = notice;
                notice.hidden = false;
                if (notice.id === "toast") notice.textContent = "A long line of chat. ".repeat(15);
                const boxes = ({_BOXES})(selectors);
                notice.hidden = hidden;
                return boxes;
            }}"""
            *after, box = page.evaluate(shown, [*_FIXTURES, notice])
            assert after == before
            assert box[3] > box[1]
            assert not any(overlap(box, other) for other in after), (notice, width)


def test_a_tap_on_a_line_of_chat_opens_the_chat_and_plays_nothing(open_table):
    blue = open_table("bounce", {"width": 4, "height": 4})
    expect(blue.page.locator(".who").last).to_have_text("Away")
    act(blue, 1, "chat", text="Good luck")
    expect(blue.page.locator("#toast")).to_have_text("Red: Good luck")
    blue.tap(*blue.centre("#toast"))
    expect(blue.page.locator("#lines p")).to_be_visible()
    assert blue.api()["next_number"] == 0


@pytest.mark.parametrize("offer", ["draw", "takeback"])
def test_accepting_an_offer_that_was_just_withdrawn_makes_none(open_table, offer):
    blue, held, holding = open_table("bounce"), [], False
    blue.feed("0", "2")

    def connect(page_side):
        server_side = page_side.connect_to_server()
        page_side.on_message(lambda text: held.append(text) if holding else server_side.send(text))
        blue.server_side = server_side

    blue.page.route_web_socket("**/tables/*/socket?*", connect)
    blue.page.reload()
    act(blue, 1, offer)
    holding = True
    blue.press(f"#{offer}-offer [data-answer=yes]")
    act(blue, 1, "decline", offer=offer)
    expect(blue.page.locator(f"#{offer}-offer")).to_be_hidden()
    for text in held:
        blue.server_side.send(text)
    expect(blue.page.locator("#toast")).to_have_text("that offer has been withdrawn")
    assert blue.api()["offers"] == {}


def test_a_double_tap_on_claim_offers_no_rematch(new_screen, server):
    table, guests = seated_pair(server)
    for mover, move in zip(guests, "02", strict=True):
        mover.move(table, move).raise_for_status()
    table = aged(server, table, 130)
    with guests[0].socket(table):
        red = new_screen(kind=TableScreen).show(table, guests, 1)
        expect(red.page.locator("#claim")).to_be_visible()
        red.double_tap("#claim", between="#rematch:enabled")
        red.choose("#copy-to-watch")
        expect(red.page.locator("#toast")).to_be_visible()
        assert red.api()["offers"] == {}
        red.press("#rematch")
        expect(red.page.locator("#rematch")).to_have_text("Offered…")


def test_a_double_tap_presses_a_steady_button_twice_and_its_successor_never(visit):
    screen = visit("/learn")
    screen.page.evaluate(
        """() => {
            window.pressed = [];
            const list = document.createElement("div");
            list.style = "position: fixed; top: 100px; left: 50px; display: grid; z-index: 9";
            for (const id of ["steady", "ann", "bob"]) {
                const button = Object.assign(document.createElement("button"), { id });
                button.style.height = "44px";
                button.textContent = "Let in";
                button.onclick = () => pressed.push(id) && id === "steady" || button.remove();
                list.append(button);
            }
            document.body.append(list);
        }"""
    )
    screen.double_tap("#steady", between="#ann")
    screen.double_tap("#ann", between="#steady + #bob")
    assert screen.page.evaluate("pressed") == ["steady", "steady", "ann"]
    screen.press("#bob")
    assert screen.page.evaluate("pressed.at(-1)") == "bob"


def test_the_second_half_of_a_tap_that_closes_the_menu_is_no_move(open_table):
    blue = open_table("bounce")
    blue.press("#menu-button")
    # The menu covers the dot's right half.
    blue.double_tap(".step[data-digit='6']", "#menu-button[aria-expanded=false]", leftwards=15)
    step(blue, "0")
    expect(blue.page.locator("#moves button")).to_have_count(1)
    assert blue.api()["view"]["path"] == "0 "


def test_a_held_key_does_not_lift_the_cover(open_table):
    table = open_table("cards", opponent="screen", device=LAPTOP)
    table.page.locator("[data-card=rock]").focus()
    table.page.keyboard.down("Enter")
    expect(table.page.locator("#cover")).to_be_visible()
    for _ in range(3):
        table.page.keyboard.down("Enter")
    table.page.keyboard.up("Enter")
    assert table.page.locator("#cover").is_visible()
    table.page.keyboard.press("Enter")
    expect(table.page.locator("#cover")).to_be_hidden()


def test_the_question_of_resigning_ends_with_the_game_and_a_leaver_gets_no_rematch(both_sides):
    blue, red = both_sides
    blue.choose("#resign")
    act(blue, 1, "resign")
    expect(blue.page.locator("#question")).to_be_hidden()
    expect(blue.page.locator("#rematch")).to_be_enabled()
    red.page.goto("/offline")
    expect(blue.page.locator("#rematch")).to_have_text("Opponent is away")
    expect(blue.page.locator("#rematch")).to_be_disabled()


def test_no_rematch_is_offered_for_a_stake_that_one_cannot_cover(new_screen, server):
    winner, loser = account(server), account(server)
    table, screen = beat(winner, loser, stake=600), new_screen()
    screen.become(loser)
    screen.page.goto(f"/t/{table}")
    expect(screen.page.locator("#rematch")).to_have_text("Too few chips")
    expect(screen.page.locator("#rematch")).to_be_disabled()


@pytest.mark.parametrize("game", ["bounce", "longline"])
def test_the_move_list_is_numbered_like_the_record(open_table, game):
    table = open_table(game)
    state = table.state
    for _ in range(5):
        table.feed(move := state.legal_moves()[0])
        state = state.play(move)
    text = table.guests[0].get(f"/api/tables/{table.id}/record").text
    assert records.read(text)[0].turns >= 4
    rows = table.page.locator("#moves [data-turn]")
    shown = rows.evaluate_all("rows => rows.map((row) => row.dataset.turn)")
    assert shown == re.findall(r"(\d+)\. ", text.split("\n\n")[1])
