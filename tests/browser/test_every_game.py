"""What the frame promises each registered game."""

import random

import pytest
from playwright.sync_api import expect

import paperpitch
from paperpitch import registry
from paperpitch.rules.options import Number
from tests.browser.screen import LAPTOP, PHONE
from tests.serving import PATIENCE, eventually

every_game = pytest.mark.parametrize("game", paperpitch.games())


_STRAY_RULES = """async () => {
  const names = new URL(document.styleSheets[0].href).searchParams.get("of").split(",");
  const own = [...names.filter((name) => !/games|desk/.test(name)), "css/table-notices.css"];
  const sheet = new CSSStyleSheet();
  const texts = own.map(async (name) => (await fetch(`/static/${name}`)).text());
  sheet.replaceSync((await Promise.all(texts)).join("").replace(/@import.*/g, ""));
  return [...sheet.cssRules]
    .flatMap((rule) => (rule.media ? [...rule.cssRules] : rule))
    .map((rule) => rule.selectorText)
    .filter((selector) => selector && document.querySelector("#board").querySelector(selector));
}"""
"""The page's rules that reach into the board, through a name that both happen to use."""


def fits(screen):
    return screen.page.evaluate("document.documentElement.scrollWidth") <= 360


def test_the_front_page_shows_every_game(visit):
    laptop = visit("/", LAPTOP)
    laptop.shot("front-laptop")
    buttons = laptop.page.locator(".game .button")
    expect(buttons).to_have_count(2 * len(paperpitch.games()))
    for button in buttons.all():
        expect(button).to_be_in_viewport(ratio=1)
    screen = visit("/")
    screen.shot("front-phone", full_page=True)
    expect(screen.page.locator(".cover > svg")).to_have_count(len(paperpitch.games()))
    assert fits(screen)


@every_game
def test_a_game_against_the_computer_is_two_taps_from_the_front_page(visit, game):
    screen = visit("/")
    screen.press(f"a[href='/games/{game}?opponent=computer']")
    screen.press("#start")
    expect(screen.page.locator(".who").last).to_have_text("Level 2 bot")
    computer = screen.page.locator(".player").last
    expect(computer).not_to_have_attribute("data-to-move", "", timeout=PATIENCE * 1000)
    expect(screen.page.locator("#status")).to_have_attribute("data-mood", "yours")


def test_a_presets_late_answer_does_not_mix_with_what_is_typed_next(visit):
    screen, held = visit("/games/cards"), []
    expect(screen.page.locator("#start")).to_be_enabled()
    screen.page.route("**/preview", lambda route: held.append(route), times=1)
    with screen.page.expect_request("**/preview"):
        screen.press("[data-preset] >> nth=-1")
    goals = screen.page.locator("#option-goals")
    goals.select_text()
    eventually(lambda: goals.input_value() == "1" and held)[0].continue_()
    expect(goals).to_have_value("3")
    screen.page.keyboard.type("4")
    assert goals.input_value() == "4"


@every_game
def test_the_form_opens_a_table_with_the_options_that_it_shows(visit, game):
    rules = registry.rules(game)
    screen = visit(f"/games/{game}?opponent=friend")
    expect(screen.page.locator("#start")).to_be_enabled()
    chosen = {}
    if rules.presets:
        screen.press("[data-preset] >> nth=-1")
        chosen |= rules.presets[-1].options
    for option in rules.options:
        if isinstance(option, Number) and not option.drawn and not option.only_if:
            value, step = rules.new(chosen).options[option.name], 1 + option.even
            chosen[option.name] = value + step if value < option.high else value - step
            screen.page.locator(f"#option-{option.name}").fill(str(chosen[option.name]))
            break
    wanted = rules.new(chosen).options
    shown = [option for option in rules.options if not getattr(option, "drawn", False)]
    for option in shown:
        field = screen.page.locator(f"#option-{option.name}")
        if option.only_if and wanted[option.only_if[0]] != option.only_if[1]:
            expect(field).to_be_hidden()
        elif isinstance(option, Number):
            expect(field).to_have_value(str(wanted[option.name]))
    assert fits(screen)
    screen.shot(f"new-{game}", full_page=True)
    screen.press("#start")
    expect(screen.page.locator("#invitation")).to_be_visible()
    opened = screen.page.evaluate("JSON.parse(document.querySelector('#start').text).table.options")
    assert all(opened[option.name] == wanted[option.name] for option in shown)


def test_the_form_says_what_is_wrong_with_an_option(visit):
    screen = visit("/games/bounce")
    screen.page.locator("#option-width").fill("7")
    screen.press("#start")
    expect(screen.page.locator("#fault")).to_contain_text("an even number from 4 to 40, not 7")


@every_game
def test_the_rule_page_has_diagrams_and_fits_a_phone(visit, game):
    screen = visit(f"/games/{game}/rules", PHONE)
    assert screen.page.locator("figure").count() >= 3
    assert fits(screen)
    screen.shot(f"rules-{game}", full_page=True)


@every_game
def test_the_history_can_be_walked_and_replayed(open_table, game):
    table = open_table(game, opponent="screen")
    box = table.page.locator("#board").bounding_box()
    assert box["width"] >= 360
    assert box["height"] >= 570
    rng, state = random.Random(1), table.state
    while table.page.locator("#moves button").count() < 3:
        seat = state.to_move[0]
        state = state.play(move := state.random_move(rng, seat), seat)
        table.feed(move)
        assert table.page.evaluate(_STRAY_RULES) == []
    for key, shown in (("Home", 0), (".", 1), (".", 2), (",", 1)):
        table.page.keyboard.press(key)
        table.settle()
        expect(table.page.locator("#headline")).to_have_text(f"Move {shown} of 3")
    table.press("#replay")
    table.press("#to-present")
    expect(table.page.locator("#status")).to_have_attribute("data-mood", "yours")


@pytest.mark.parametrize("game", [g for g in paperpitch.games() if paperpitch.new(g).secret])
def test_two_on_one_screen_get_a_cover_between_their_secrets(open_table, game):
    table = open_table(game, opponent="screen")
    cover = table.page.locator("#cover")
    expect(cover).to_be_hidden()
    table.feed(table.state.random_move(random.Random(0), 0))
    expect(cover).to_contain_text(f"Pass the screen to {registry.rules(game).sides[1]}")
    table.page.reload()
    table.shot(f"cover-{game}")
    table.press("#cover button")
    expect(cover).to_be_hidden()
    assert table.api()["seat"] == 1
