"""Paperball in a browser."""

import math

import numpy as np
import pytest
from playwright.sync_api import expect

import paperpitch
from paperpitch import records
from paperpitch.game.paperball.bots.ideas import ideas
from paperpitch.game.paperball.kernel import move_of, play_flicks, position_of
from paperpitch.game.paperball.physics.desk import NO_FRAMES, new_desk
from paperpitch.game.paperball.rules.moves import Flick, parse
from paperpitch.game.paperball.rules.referee import Phase
from tests.browser.screen import LAPTOP, TableScreen

DEAD_ZONE, FULL_PULL = 14, 120


def piece(seat, number):
    return f'.piece[data-seat="{seat}"][data-piece="{number}"] .halo'


def on_screen(screen, x, y, bottom=0):
    box = screen.page.locator(".desk .pitch").bounding_box()
    x, y = (60 - x, y) if bottom else (x, 100 - y)
    return box["x"] + (x + 4) * box["width"] / 68, box["y"] + (y + 6.5) * box["height"] / 113


def pulled(start, angle, power, bottom=0):
    length = DEAD_ZONE + (FULL_PULL - DEAD_ZONE) * power / 100
    turn = math.radians(angle + 180 * bottom)
    return start[0] - length * math.sin(turn), start[1] + length * math.cos(turn)


def free_spot(table):
    """Near the middle of the pitch, and clear of the player's own pieces."""
    own = table.state.pieces(table.seat)
    spots = [(x, y) for x in (24, 30, 36) for y in range(30, 71, 5)]
    spot = max(spots, key=lambda spot: min(math.dist(spot, pose[:2]) for pose in own))
    return on_screen(table, *spot, table.seat)


def last_move(table):
    (record,) = records.read(table.guests[0].get(f"/api/tables/{table.id}/record").text)
    return parse(record.moves[-1].text, 5)


def says(screen, text):
    expect(screen.page.locator("#line")).to_contain_text(text)


def flick_by_touch(table, move, picture=None):
    """Taps the piece, and pulls from elsewhere."""
    table.settle()
    table.tap(*table.centre(piece(table.seat, move.piece)))
    start = free_spot(table)
    table.drag([start, pulled(start, move.angle, move.power, table.seat)], release=False)
    if picture:
        table.shot(picture)
    table.release()
    table.settle()
    assert last_move(table) == move


def flick_leading_to(state, phase):
    positions = position_of(state).repeat(1500)
    flicks = ideas(positions, np.random.default_rng(0))
    flicks["touch"], flicks["swing"] = 0, False
    play_flicks(positions, flicks, new_desk(), NO_FRAMES)
    found = flicks[(positions["phase"] == phase) & (flicks["power"] > 5)]
    return move_of(found[0]) if len(found) else None


def play_by_touch_until(tables, phase):
    """The computer's flicks bring it about, and the one that decides it is made by touch."""
    bot = paperpitch.bot("paperball", 2, seed=0)
    while True:
        state = tables[0].state
        seat = state.to_move[0]
        if state.phase != Phase.ARRANGE and (move := flick_leading_to(state, phase)):
            flick_by_touch(tables[seat], move)
            tables[1 - seat].settle()
            return tables[tables[0].state.to_move[0]]
        tables[0].guests[seat].move(tables[0].id, bot.choose(state)).raise_for_status()


def take_set_play(table, name):
    angle = 200.0 if table.seat else 20.0
    table.page.locator(".ghost").wait_for()
    flick_by_touch(table, Flick(2, angle, 12, 0.0), f"paperball-{name}")


def shown_places(table):
    bodies = table.page.locator(".body").evaluate_all(
        "all => all.map(b => b.transform.baseVal[0].matrix).map(m => [m.e, m.f])"
    )
    return np.array([(60 - x, y) if table.seat else (x, 100 - y) for x, y in bodies[::-1]])


def test_two_phones_play_a_goal_and_every_set_play_by_touch(open_table, new_screen):
    blue = open_table("paperball", {"throw_ins": True, "ending": "timed", "flicks": 500})
    red = new_screen(kind=TableScreen).show(blue.id, blue.guests, 1)
    tables = blue, red
    blue.press('[data-formation="3-1"]')
    blue.shot("paperball-formation")
    blue.press(".line-up")
    blue.settle()
    red.settle()
    expect(red.page.locator('.piece[data-seat="0"]')).to_have_count(0)
    red.press(".line-up")
    red.settle()
    assert blue.state.formations == ("3-1", "2-2")
    flick_by_touch(blue, Flick(4, 35.5, 14, 0.0), "paperball-kickoff")

    taker = play_by_touch_until(tables, Phase.THROW_IN)
    says(taker, f"Throw-in: last touched by {('Red', 'Blue')[taker.seat]}.")
    take_set_play(taker, "throw-in")

    taker = play_by_touch_until(tables, Phase.GOAL_KICK)
    says(taker, "Goal kick: last touched by")
    take_set_play(taker, "goal-kick")

    defender = play_by_touch_until(tables, Phase.ARRANGE)
    says(defender, f"Corner: last touched by {('Blue', 'Red')[defender.seat]}.")
    before = defender.state
    x, y, _ = before.poses[0]
    inside_the_circle = on_screen(
        defender, x + (6 if x < 30 else -6), y + (6 if y < 50 else -6), defender.seat
    )
    spot = defender.centre(piece(defender.seat, 1))
    defender.drag([spot, free_spot(defender), inside_the_circle], steps=8)
    defender.shot("paperball-arrange")
    defender.press(".ready.button")
    defender.settle()
    assert list(last_move(defender).places) == [1]
    assert math.dist(defender.state.pieces(defender.seat)[1][:2], (x, y)) > 14.5
    take_set_play(tables[1 - defender.seat], "corner")

    kicker = play_by_touch_until(tables, Phase.KICKOFF)
    says(kicker, f"Goal for {('Red', 'Blue')[kicker.seat]}")
    kicker.shot("paperball-after-goal")
    for table in tables:
        assert shown_places(table) == pytest.approx(np.array(blue.state.poses)[:, :2], abs=1e-3)


def in_open_play(open_table, seat=0, **settings):
    table = open_table("paperball", seat=seat, **settings)
    table.feed("formation:2-2", "formation:2-2", "flick:3:270:4:0")
    if seat == 0:
        table.feed("flick:1:0:1:0")
    return table


def test_a_pull_can_be_cancelled_adjusted_swung_and_made_at_the_screens_edge(open_table):
    table = in_open_play(open_table)
    start, flicks = table.centre(piece(0, 1)), table.state.turns
    table.drag([start, pulled(start, 0, 60), start], release=False)
    expect(table.page.locator(".readout")).to_have_text("Let go here to cancel.")
    table.release()
    table.pinch((start, pulled(start, 0, 60)), ((300, 100), (310, 110)))
    table.settle()
    assert table.state.turns == flicks

    table.press(".fine")
    left, middle = (
        table.page.locator(".touch input").bounding_box()["x"],
        table.centre(".touch input"),
    )
    table.drag([middle, (left, middle[1])])
    table.drag([start, pulled(start, 270, 30)])
    for button in (".right", ".right", ".harder"):
        table.press(f".nudges {button}")
    table.shot("paperball-fine")
    table.press(".nudges .flick")
    table.settle()
    assert str(last_move(table)) == "flick:1:270.2:31:-1"
    table.feed("flick:1:0:1:0")

    table.press(".fine")
    table.tap(*table.centre(piece(0, 4)))
    table.press(".swing")
    table.drag([table.centre('[data-point="-1,1"]'), table.centre('[data-point="1,0"]')])
    table.shot("paperball-swing-points")
    start = free_spot(table)
    table.drag([start, pulled(start, 10, 80)], release=False)
    table.shot("paperball-swing")
    table.release()
    table.settle()
    assert str(last_move(table)) == "swing:4:-1,1:1,0:10:80"
    table.feed("flick:1:0:1:0", "flick:2:90:26:0", "flick:1:0:1:0")

    x, y = table.centre(piece(0, 2))
    assert x > 360 - FULL_PULL / 2
    table.drag([(x, y), (356, y)])
    table.settle()
    assert str(last_move(table)) == "flick:2:270:100:0"


def test_red_plays_by_keyboard_on_a_laptop_and_sees_the_flick_move(open_table):
    table = in_open_play(open_table, seat=1, device=LAPTOP, motion=True)
    for key in ("4", "ArrowLeft", "Shift+ArrowRight", "ArrowUp", "Shift+ArrowUp", "d", "Shift+A"):
        table.page.keyboard.press(key)
    (x, y, _), (ball_x, ball_y, _) = table.state.pieces(1)[4], table.state.poses[0]
    angle = round(math.degrees(math.atan2(ball_x - x, ball_y - y)) % 360 - 1.9, 1)
    table.shot("paperball-laptop")
    table.page.evaluate(
        """() => {
            const piece = document.querySelector('.piece[data-seat="1"][data-piece="4"]');
            window.places = new Set();
            const note = () => places.add(piece.getAttribute("transform"));
            new MutationObserver(note).observe(piece, { attributes: true });
        }"""
    )
    table.page.keyboard.press("Enter")
    table.settle()
    assert last_move(table) == Flick(4, angle, 66, 0.2)
    assert table.page.evaluate("places.size") > 1


def test_the_practice_desk_places_things_scores_replays_and_tries_again(visit):
    desk = visit("/games/paperball/practice", motion=True)
    idle = desk.page.locator("#board:not([data-busy])")
    idle.wait_for()
    desk.press("#place")
    desk.drag([desk.centre(".ball .halo"), on_screen(desk, 35.5, 88)])
    desk.drag([desk.centre(piece(0, 0)), on_screen(desk, 35.5, 80)])
    desk.shot("paperball-practice")
    desk.press("#place")
    start = desk.centre(piece(0, 0))
    desk.page.evaluate(
        """() => {
            const stamp = document.querySelector(".stamp");
            window.stamps = [];
            const texts = (change) => [...change.addedNodes].map((node) => node.data);
            const note = (changes) => stamps.push(...changes.flatMap(texts));
            new MutationObserver(note).observe(stamp, { childList: true });
        }"""
    )
    desk.drag([start, pulled(start, 0, 50)])
    says(desk, "Goal for Blue!")
    desk.shot("paperball-goal")
    desk.press("#again")
    assert desk.page.evaluate("stamps") == ["Goal!", "Replay"]
    expect(desk.page.locator(".readout")).to_have_text("0.0° · power 50")
    idle.wait_for()
    assert desk.centre(piece(0, 0)) == pytest.approx(on_screen(desk, 35.5, 80), abs=1)


def test_the_practice_desk_keeps_the_last_flick_for_corks_and_moves_a_set_play_off_the_wall(visit):
    desk = visit("/games/paperball/practice")
    idle = desk.page.locator("#board:not([data-busy])")
    idle.wait_for()
    start = desk.centre(piece(0, 1))
    desk.drag([start, pulled(start, 0, 50)])
    says(desk, "try that again")
    idle.wait_for()
    desk.press("[name=corks]")
    desk.page.locator(".cork").first.wait_for()
    desk.press("#again")
    expect(desk.page.locator(".readout")).to_have_text("0.0° · power 50")

    desk.press("#place")
    desk.drag([desk.centre(".ball .halo"), on_screen(desk, 1, 30)])
    desk.press("#place")
    desk.press("[name=set_play]")
    desk.page.locator(".ghost").wait_for()
    assert desk.centre(".ball .halo") == pytest.approx(on_screen(desk, 7, 30), abs=2)


def test_a_timed_game_counts_its_flicks_from_the_start(open_table):
    table = open_table("paperball", {"ending": "timed", "flicks": 40})
    says(table, "40 flicks left.")
    table.feed("formation:2-2", "formation:2-2")
    says(table, "Kick-off. Pull back to take it. 40 flicks left.")


def test_no_control_lies_over_the_pitch_or_outside_the_board(open_table):
    table = open_table("paperball")

    def check(*controls):
        for width, height in ((360, 600), (740, 360), (844, 390), (1280, 800), (360, 740)):
            table.page.set_viewport_size({"width": width, "height": height})
            board, pitch = (edges(name) for name in ("#board", ".desk .pitch"))
            for name in controls:
                low, high = edges(name)
                assert (low >= board[0] - 1).all(), (name, width)
                assert (high <= board[1] + 1).all(), (name, width)
                assert (low >= pitch[1]).any() or (high <= pitch[0]).any(), (name, width)

    def edges(name):
        box = table.page.locator(name).bounding_box()
        corner = np.array([box["x"], box["y"]])
        return corner, corner + np.array([box["width"], box["height"]])

    check(".picker .cards", ".line-up")
    table.feed("formation:2-2", "formation:2-2", "flick:3:270:4:0", "flick:1:0:1:0")
    table.press(".fine")
    table.page.keyboard.press("4")
    check(".nudges", ".bar.aiming")
    table.press(".swing")
    check(".loupe", ".nudges", ".bar.aiming")


def test_the_rule_page_draws_its_diagrams_from_the_kernel(visit):
    page = visit("/games/paperball/rules", LAPTOP)
    expect(page.page.locator("[data-diagram] .ball")).to_have_count(8)
    page.shot("paperball-rules", full_page=True)
