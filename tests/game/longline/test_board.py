import time

import pytest
from playwright.sync_api import expect

import paperpitch
from paperpitch.game.longline.rules.pitch import point_of
from tests.browser.screen import LAPTOP

SMALL = {"width": 8, "height": 8}


def pixel(table, x, y):
    """Where a dot is on the screen, for a viewer whose own gate is at the bottom."""
    options = table.state.options
    dot = [options["width"] - x, y] if table.seat == 1 else [x, options["height"] - y]
    return table.page.eval_on_selector(
        ".lens",
        """(lens, [x, y]) => {
            const point = new DOMPoint(x, y).matrixTransform(lens.getScreenCTM());
            return [point.x, point.y];
        }""",
        dot,
    )


def pixels(table, move):
    return [pixel(table, *point_of(dot)) for dot in table.state.play(move).last.stroke.dots]


def cell_size(table):
    return table.page.eval_on_selector(".lens", "lens => lens.getScreenCTM().a")


def offered(table):
    return sorted(table.page.eval_on_selector_all(".offer", "all => all.map(o => o.dataset.spans)"))


def confirm(table):
    turns = table.state.turns
    table.press(".confirm")
    expect(table.page.locator(".board .back")).to_be_disabled()
    while table.state.turns == turns:
        table.settle()
    table.settle()


def swipe(table, points):
    """A drag that is dated as a quick one, however busy the machine is."""
    devtools, start = table.context.new_cdp_session(table.page), time.time()
    kinds = ["touchStart", *["touchMove"] * (len(points) - 1), "touchEnd"]
    for at, kind in enumerate(kinds):
        fingers = [{"x": x, "y": y} for x, y in points[at : at + 1]]
        touch = {"type": kind, "touchPoints": fingers, "timestamp": start + at / 100}
        devtools.send("Input.dispatchTouchEvent", touch)


def by_touch(table, move):
    # Until the board has been painted, the browser does not know that it takes touches.
    table.page.evaluate(
        "async () => { for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame); }"
    )
    dots = pixels(table, move)
    box = table.page.locator(".lens").bounding_box()
    for x, y in dots:
        assert 0 < x - box["x"] < box["width"]
        assert 0 < y - box["y"] < box["height"]
    if move.startswith("p"):
        table.tap(*dots[-1])
    elif table.state.turns % 4 < 2:
        table.drag(dots, steps=1)
    else:
        for dot in dots[1:]:
            table.tap(*dot)
    confirm(table)


def test_a_game_is_won_by_touch_with_a_series_of_kicks(open_table):
    table = open_table("longline", {"width": 8, "height": 10}, seat=1, motion=True)
    note = table.page.locator(".board .note")
    table.feed("134")
    by_touch(table, "661")
    expect(note).to_have_text("Penalty: Blue has no line to draw, so Red kicks.")
    assert table.page.locator(".flight").count() == len(table.state.legal_moves())
    table.shot("longline-penalty")
    by_touch(table, "p4")
    expect(note).to_contain_text("so Red kicks again")
    table.shot("longline-again")
    by_touch(table, "p5")
    assert table.state.outcome == (1, "goal")
    table.shot("longline-won")


def test_the_ball_is_followed_to_the_goal_on_a_phone(open_table):
    table = open_table("longline")
    coach = paperpitch.bot("longline", "greedy", seed=1)
    while (state := table.state).to_move:
        if state.to_move == (1,):
            table.feed(max(state.legal_moves(), key=lambda line: line.count("0") * (line[0] < "2")))
            continue
        assert cell_size(table) >= 32
        table.shot(f"longline-phone-{state.turns}")
        move = coach.choose(state)
        by_touch(table, move)
        assert table.state.turns == state.turns + 1
        assert table.state == state.play(move)
    assert table.state.outcome.winner == 0


def test_only_spans_that_can_finish_a_line_are_offered_and_spans_can_be_taken_back(open_table):
    table = open_table("longline", SMALL, seat=0)
    table.feed("766", "122")
    lines = table.state.legal_moves()
    assert offered(table) == sorted({line[0] for line in lines})
    dots = pixels(table, lines[0])
    table.drag(dots[:3])
    assert offered(table) == [line for line in lines if line.startswith(lines[0][:2])]
    expect(table.page.locator(".confirm")).to_be_disabled()
    table.shot("longline-draft")
    table.drag([dots[2], dots[1]])
    assert {len(spans) for spans in offered(table)} == {2}
    table.press(".back")
    assert {len(spans) for spans in offered(table)} == {1}


def test_a_kick_shows_its_bounce_off_the_post(open_table):
    table = open_table("longline", {**SMALL, "gate": 4}, seat=1)
    table.feed("766", "106")
    table.tap(*pixels(table, "p1")[-1])
    expect(table.page.locator(".chosen[data-move=p1] .bounce")).to_have_count(1)
    expect(table.page.get_by_text("Off the post!")).to_be_visible()
    table.shot("longline-bounce")


def test_pinching_zooms_without_drawing_and_the_map_shows_what_is_in_sight(open_table):
    table = open_table("longline")
    x, y = pixel(table, 10, 15)
    before = cell_size(table)
    table.pinch(((x - 30, y), (x - 45, y)), ((x + 30, y), (x + 45, y)))
    assert cell_size(table) == pytest.approx(1.5 * before, rel=0.02)
    expect(table.page.locator(".back")).to_be_disabled()
    expect(table.page.locator(".map .frame")).to_be_visible()
    table.drag([(x, y - 180), (x + 50, y - 180)])
    assert pixel(table, 10, 15)[0] == pytest.approx(x + 50, abs=2)
    table.press(".zoom")
    expect(table.page.locator(".map .frame")).to_be_hidden()
    assert 0 < pixel(table, 0, 0)[0] < pixel(table, 20, 0)[0] < 360
    table.shot("longline-whole")


def test_a_tap_straight_after_a_quick_drag_counts(open_table):
    table = open_table("longline")
    zoom = table.centre(".board .zoom")
    swipe(table, [(40, 100), (170, 105), (300, 110)])
    table.tap(*zoom)
    expect(table.page.locator(".map .frame")).to_be_hidden()

    # This one begins on a mark of the draft, which is drawn afresh under the finger.
    table.press(".zoom")
    dots, button = pixels(table, "000"), table.centre(".confirm")
    table.tap(*dots[1])
    swipe(table, dots[1:])
    table.tap(*button)
    expect(table.page.locator("#moves button")).to_have_text(["↑\ufe0e" * 3])


def test_a_resigned_game_shows_the_whole_sheet_and_nothing_to_confirm(open_table):
    table = open_table("longline")
    expect(table.page.locator(".map .frame")).to_be_visible()
    table.guests[1].post(f"/api/tables/{table.id}/resign")
    expect(table.page.locator(".map .frame")).to_be_hidden()
    expect(table.page.locator(".confirm")).to_be_hidden()


def test_an_own_goal_asks_first_and_the_keyboard_draws(open_table):
    table = open_table("longline", {**SMALL, "goals": 2}, seat=1, device=LAPTOP)
    table.feed("000")
    for key in ("x", "q", "Backspace", "x", "Enter"):
        table.page.press(".lens", key)
    table.page.get_by_role("button", name="Play it").click()
    expect(table.page.locator(".board .note")).to_contain_text("Red starts again from the centre")
    assert table.state.score == (1, 0)
    table.shot("longline-laptop")


def test_the_keys_go_on_working_after_a_click_on_a_button(open_table):
    table = open_table("longline", opponent="screen", device=LAPTOP)
    table.feed("000", "222")
    keyboard = table.page.keyboard
    expect(table.page.get_by_role("button", name="Take back")).to_have_count(1)
    keyboard.press("w")
    table.press(".board .back")
    keyboard.press("w")
    table.press(".board .back")
    table.page.get_by_role("button", name="Take back").focus()
    for key in ("d", "ArrowRight", "e", "Enter"):
        keyboard.press(key)
    table.settle()
    assert table.api()["view"]["last"]["spans"] == "221"


def test_the_rule_page_has_diagrams_and_marks_house_rulings(visit):
    screen = visit("/games/longline/rules")
    assert screen.page.locator(".diagram svg").count() == 9
    expect(screen.page.locator(".house", has_text="third dead ball")).to_be_visible()
    assert screen.page.evaluate("document.documentElement.scrollWidth") == 360
    screen.shot("longline-rules", full_page=True)
