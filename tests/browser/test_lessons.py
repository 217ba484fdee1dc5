"""The lessons, finished as a newcomer would."""

import pytest
from playwright.sync_api import expect

from paperpitch import registry
from paperpitch.analysis.lessons import lessons
from paperpitch.game.paperball.rules.moves import parse
from tests.browser import axe
from tests.browser.playing import step
from tests.browser.screen import LAPTOP
from tests.game.paperball.test_board import on_screen, piece, pulled
from tests.serving import PATIENCE

KEYS = ["KeyW", "KeyE", "KeyD", "KeyC", "KeyX", "KeyZ", "KeyA", "KeyQ"]


def rest(screen):
    screen.page.wait_for_selector("#free-board:not([data-busy])", timeout=PATIENCE * 1000)


def touch_bounce(screen, move):
    for digit in move:
        step(screen, digit)
        rest(screen)


def touch_longline(screen, move):
    if move.startswith("p"):
        screen.tap(*screen.centre(f'[data-move="{move}"] .target'))
    else:
        for spans in range(1, len(move) + 1):
            screen.tap(*screen.centre(f'[data-spans="{move[:spans]}"] .target'))
    screen.press(".confirm")


def touch_cards(screen, move):
    action, *rest_of_it = move.split(":")
    if rest_of_it:
        screen.tap(*screen.centre(f'.figure[role=button][data-player="{rest_of_it[1]}"]'))
    for card in (action, *rest_of_it[:1]):
        screen.press(f'[data-card="{card}"]')
    if rest_of_it:
        screen.press(".lay")


def touch_paperball(screen, text):
    move = parse(text, 3)
    screen.tap(*screen.centre(piece(0, move.piece)))
    if move.touch:
        x, y = screen.centre("#board [type=range]")
        screen.tap(x + 20, y)
    start = on_screen(screen, 15, 55)
    screen.drag([start, pulled(start, move.angle, move.power)])


def type_steps(screen, move):
    for digit in move.removeprefix("p"):
        screen.page.keyboard.press(KEYS[int(digit)])
        rest(screen)


def type_line(screen, move):
    type_steps(screen, move)
    screen.page.keyboard.press("Enter")


def type_order(screen, move):
    keyboard = screen.page.keyboard
    if ":" in move:
        action, direction, player = move.split(":")
        keyboard.press(player)
        while not screen.page.locator(f'[data-card="{action}"][aria-pressed=true]').count():
            keyboard.press(f"Arrow{direction.title()}")
    else:
        tab_to(screen, f'[data-card="{move}"]')
    keyboard.press("Enter")


def type_flick(screen, text):
    """A piece that is picked aims at the ball by itself."""
    move = parse(text, 3)
    for key in [str(move.piece), *["d"] * bool(move.touch), "ArrowUp", "Enter"]:
        screen.page.keyboard.press(key)


def tab_to(screen, selector):
    for _ in range(40):
        if screen.page.evaluate("wanted => document.activeElement.matches(wanted)", selector):
            return
        screen.page.keyboard.press("Tab")
    pytest.fail(f"the Tab key never reaches {selector}")


BY_TOUCH = {
    "bounce": touch_bounce,
    "longline": touch_longline,
    "paperball": touch_paperball,
    "cards": touch_cards,
}
BY_KEYS = {
    "bounce": type_steps,
    "longline": type_line,
    "paperball": type_flick,
    "cards": type_order,
}


def finish(screen, game, make_move, go_on, name):
    for number, exercise in enumerate(lessons()[game].exercises):
        rest(screen)
        expect(screen.page.locator("#headline")).to_have_text(str(exercise.title))
        screen.shot(f"lesson-{game}-{name}-{number}")
        make_move(screen, exercise.answer)
        expect(screen.page.locator("#headline")).not_to_have_text(str(exercise.title))
        assert screen.page.locator("#line").inner_text() == str(exercise.praise)
        go_on()
    expect(screen.page.locator("#finished")).to_be_visible()


@pytest.mark.parametrize("game", registry.names())
def test_each_lesson_is_finished_by_touch(visit, game):
    screen = visit(f"/games/{game}")
    screen.press(".lesson-offer a")
    finish(screen, game, BY_TOUCH[game], lambda: screen.press("#next"), "phone")
    screen.shot(f"lesson-{game}-finished")
    screen.press("#finished .primary")
    expect(screen.page.locator("#start")).to_be_visible()
    assert screen.page.locator(".lesson-offer").count() == 0


@pytest.mark.parametrize("game", registry.names())
def test_each_lesson_is_finished_by_keyboard_alone(visit, game):
    screen = visit(f"/learn/{game}", LAPTOP, color_scheme="dark")
    finish(screen, game, BY_KEYS[game], lambda: screen.page.keyboard.press("Enter"), "laptop")
    tab_to(screen, '#finished [href="/learn"]')
    screen.page.keyboard.press("Enter")
    expect(screen.page.locator(f'[href="/learn/{game}"]')).to_have_text("Take it again")


def test_positions_that_differ_only_in_their_stored_results_are_told_apart(visit):
    screen = visit("/learn/paperball")
    for number, place in ((2, (44, 28)), (4, (37.8, 76.5))):
        rest(screen)
        screen.press(f".exercises li:nth-child({number}) button")
        rest(screen)
        assert screen.centre(piece(0, 2)) == pytest.approx(on_screen(screen, *place), abs=2)


def test_a_miss_is_explained_and_tried_again_with_a_hint(visit):
    screen = visit("/learn/bounce")
    rest(screen)
    screen.press(".exercises li:nth-child(4) button")
    rest(screen)
    touch_bounce(screen, "2")
    expect(screen.page.locator("#status")).to_contain_text("Not quite")
    assert axe.faults(screen.page) == []
    screen.press("#again")
    expect(screen.page.locator('[data-advised="71"]')).to_be_attached()
    rest(screen)
    screen.shot("lesson-hint")
    touch_bounce(screen, "17")
    expect(screen.page.locator("#headline")).to_have_text("Well done!")
    screen.press("#next")
    expect(screen.page.locator("#headline")).to_have_text("A long run")
    assert screen.page.locator(".exercises [data-passed]").all_inner_texts() == ["4"]


def test_a_lesson_outlasts_a_failed_request_and_a_reload(visit):
    screen = visit("/learn/bounce")
    rest(screen)
    screen.page.route("**/learn/bounce/0", lambda route: route.abort(), times=1)
    touch_bounce(screen, "0")
    expect(screen.page.locator("#headline")).to_have_text("Well done!")
    screen.page.reload()
    expect(screen.page.locator(".exercises [data-passed]")).to_have_text(["1"])


def test_lessons_are_offered_until_declined_or_the_game_is_played(visit, open_table):
    screen = visit("/")
    screen.shot("lesson-offer")
    screen.press(".lesson-offer button")
    screen.page.reload()
    assert screen.page.locator(".lesson-offer").count() == 0

    table = open_table("bounce")
    table.feed("0")
    for game, offers in (("bounce", 0), ("cards", 1)):
        table.page.goto(f"/games/{game}")
        assert table.page.locator(".lesson-offer").count() == offers
