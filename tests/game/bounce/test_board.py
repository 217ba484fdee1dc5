import pytest
from playwright.sync_api import expect

import paperpitch
from tests.browser.playing import step
from tests.browser.screen import LAPTOP, PHONE

SMALL = {"width": 4, "height": 4}


def path(table):
    table.settle()
    return table.api()["view"]["path"]


def near_the_ball(table, dx, dy):
    """The point that many cells right of and below the ball."""
    script = """([dx, dy]) => {
        const {e, f} = document.querySelector(".ball").getScreenCTM();
        const cell = document.querySelector(".pitch").getScreenCTM().a;
        return [e + dx * cell, f + dy * cell];
    }"""
    return table.page.evaluate(script, [dx, dy])


@pytest.mark.parametrize(("name", "device", "seat"), [("phone", PHONE, 1), ("laptop", LAPTOP, 0)])
def test_a_whole_game_against_the_computer(open_table, name, device, seat):
    table = open_table("bounce", opponent="greedy", seat=seat, device=device)
    player = paperpitch.bot("bounce", "greedy", seed=1)
    while not (state := table.state).outcome:
        for digit in player.choose(state):
            loses = digit in state.view()["losing"]
            step(table, digit)
            if loses:
                table.press("#question [value=yes]")
            table.page.wait_for_selector("#question", state="hidden")
            state = state.play(digit)
        table.settle()
    won = state.outcome.winner == seat
    expect(table.page.locator("#headline")).to_have_text("You win!" if won else "You lose")
    table.shot(f"bounce-end-{name}")


def test_your_own_goal_is_at_the_bottom(open_table):
    table = open_table("bounce", seat=1)
    assert table.centre(".goal[data-seat='1']")[1] > table.centre(".goal[data-seat='0']")[1]
    table.feed("2")
    table.tap(*near_the_ball(table, 0, -1))
    assert path(table) == "2 4 "


def test_a_tap_takes_the_nearest_dot_and_says_why_if_that_is_not_legal(open_table):
    table = open_table("bounce", opponent="screen")
    for stray in ((0, 0), (3, 3)):
        table.tap(*near_the_ball(table, *stray))
    assert path(table) == ""
    table.tap(*near_the_ball(table, 0.6, -1.4))
    assert path(table) == "1 "
    table.tap(*near_the_ball(table, -0.9, 0.7))  # Nearest to the dot that the ball came from.
    expect(table.page.locator("#line")).to_have_text("That line is already drawn.")
    table.drag([near_the_ball(table, -3, 2), near_the_ball(table, -1, 0)])
    up, elsewhere = near_the_ball(table, 0, -1), near_the_ball(table, -3, 3)
    table.pinch((up, up), (elsewhere, elsewhere))
    assert path(table) == "1 "


def test_a_double_tap_does_not_zoom_and_a_drag_still_draws(open_table):
    table = open_table("bounce", opponent="screen")
    corner = near_the_ball(table, -3, -4)
    table.tap(*corner)
    table.tap(*corner)
    table.drag(
        [near_the_ball(table, 0, 0), near_the_ball(table, 0, -1), near_the_ball(table, 1, 0)]
    )
    assert path(table) == "2 "
    assert table.page.evaluate("visualViewport.scale") == 1
    expect(table.page.locator(".pitch")).to_have_css("touch-action", "none")
    expect(table.page.locator("#step-back")).to_have_css("touch-action", "manipulation")


def test_bounces_are_marked_and_a_losing_step_asks_first(open_table):
    table = open_table("bounce", SMALL)
    table.feed("2", "0")
    view = table.api()["view"]
    assert view["losing"] == "1"
    marked = table.page.locator(".step.bouncing")
    assert "".join(m.get_attribute("data-digit") for m in marked.all()) == view["bouncing"] != ""
    before = path(table)
    step(table, "1")
    table.shot("bounce-question")
    table.press("#question [value=no]")
    assert path(table) == before
    step(table, "1")
    table.press("#question [value=yes]")
    expect(table.page.locator("#line")).to_have_text(
        "Red wins: the ball was played into a dead end"
    )


def test_the_keyboard_steps_by_letter_number_pad_and_arrows(open_table):
    table = open_table("bounce", opponent="screen", device=LAPTOP)
    for keys in (["KeyE"], ["Numpad6"], ["ArrowDown", "ArrowRight", "Enter"]):
        for key in keys:
            table.page.keyboard.press(key)
        table.settle()
    assert path(table) == "1 2 3 "


def test_the_largest_pitch_follows_the_ball_on_a_phone(open_table):
    table = open_table("bounce", {"width": 40, "height": 40}, "screen")
    table.feed(*"1" * 12)
    assert near_the_ball(table, 1, 0)[0] - near_the_ball(table, 0, 0)[0] > 30
    step(table, "0")
    assert path(table).endswith("1 0 ")
    table.shot("bounce-largest")
    table.press(".zoom")
    assert table.page.locator(".border").bounding_box()["width"] < 360


def test_a_large_pitch_is_dragged_round_and_its_button_lies_beside_it(open_table):
    table = open_table("bounce", {"width": 20, "height": 30}, "screen")
    x, y = near_the_ball(table, 0, 0)
    table.drag([(x + 100, y + 100), (x + 30, y + 5)])
    assert near_the_ball(table, 0, 0) == pytest.approx([x - 70, y - 95], abs=2)
    assert path(table) == ""
    pitch, button = (table.page.locator(name).bounding_box() for name in (".pitch", ".zoom"))
    assert pitch["y"] + pitch["height"] <= button["y"]
    before = near_the_ball(table, 1, 0)
    step(table, "2")
    assert path(table) == "2 "
    assert near_the_ball(table, 0, 0) == pytest.approx(before)
