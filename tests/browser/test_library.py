"""Setting up a position, the explorer and insights, by thumb."""

import re

import pytest
from playwright.sync_api import expect

import paperpitch
from paperpitch.analysis.puzzles import shipped
from tests.browser import axe
from tests.browser.playing import step
from tests.browser.test_analysis import SLOW, hinted, play, settle
from tests.collection.games import as_file, season
from tests.game.cards.test_board import tap_cards, tap_space


def spot(screen, x, y):
    """Where a point of the rules lies on the screen."""
    return screen.page.evaluate(
        """([x, y]) => {
            const sheet = document.querySelector(".draft-sheet");
            const point = new DOMPoint(x, -y).matrixTransform(sheet.getScreenCTM());
            return [point.x, point.y];
        }""",
        [x, y],
    )


def stroke(screen, *points):
    settle(screen)
    screen.drag([spot(screen, *point) for point in points])
    settle(screen)


def touch(screen, x, y):
    screen.tap(*spot(screen, x, y))
    settle(screen)


def position(screen):
    settle(screen)
    return paperpitch.from_text(screen.page.locator("#position-text").input_value())


def test_a_position_is_drawn_judged_and_played_out_with_a_friend(visit, new_screen):
    host = visit("/analysis/bounce")
    settle(host)
    host.press("#edit")
    host.page.wait_for_url("**/edit?*")
    stroke(host, (4, 5), (5, 6), (5, 8), (4, 9))
    stroke(host, (1, 2), (2, 2))
    expect(host.page.locator("#line")).to_contain_text("not joined to the centre")
    expect(host.page.locator("#analyse")).to_have_attribute("aria-disabled", "true")
    host.shot("editor-amiss")
    host.page.reload()
    settle(host)
    host.press("[name=tool][value=rub]")
    touch(host, 1.5, 2)
    host.press("[name=tool][value=draw]")
    touch(host, 4, 9)
    touch(host, 4, 10)
    touch(host, 5, 9)
    host.press("#undo")
    host.press("[name=seat][value='0']")
    assert position(host).to_text() == "bounce.1.8_10.10070.0"
    host.shot("editor-bounce")
    assert axe.faults(host.page) == []

    host.press("#analyse")
    expect(host.page.locator("#lines")).to_contain_text("100%", **SLOW)
    host.shot("editor-verdict", full_page=True)
    host.press("#with-a-friend")
    expect(host.page.locator("#start")).to_have_text("Get a link")
    host.shot("editor-new-table", full_page=True)
    host.press("#start")
    host.page.wait_for_url("**/t/*")
    friend = new_screen()
    friend.page.goto(host.page.url)
    expect(friend.page.locator(".terms").first).to_contain_text("From a position")
    friend.press("#sit")
    expect(host.page.locator("#headline")).to_have_text("Your turn")
    host.page.wait_for_selector("#table:not([data-busy])")
    host.shot("editor-table")
    step(host, "0")
    expect(host.page.locator("#headline")).to_have_text("You win!")
    expect(friend.page.locator("#headline")).to_have_text("You lose")


def test_long_line_is_traced_and_a_shut_in_ball_makes_a_penalty(visit):
    screen = visit("/analysis/longline/edit")
    stroke(screen, (10, 15), (10, 17), (12, 17), (12, 15), (11, 15), (11, 16))
    state = position(screen)
    assert (state.view()["ball"], state.penalty.why) == ([11, 16], "stuck")
    screen.shot("editor-longline")
    screen.press("[name=tool][value=ball]")
    touch(screen, 12, 17)
    assert (position(screen).view()["ball"], position(screen).penalty) == ([12, 17], None)
    screen.press("#analyse")
    settle(screen)
    expect(screen.page.locator(".lens .given")).to_have_count(1)
    screen.shot("editor-longline-board")


def test_pieces_are_dragged_and_turned(visit):
    screen = visit("/analysis/paperball/edit")
    stroke(screen, (30, 50), (30, 9))
    expect(screen.page.locator("#line")).to_contain_text("ball must be clear")
    screen.press("#undo")
    stroke(screen, (30, 50), (10, 60))
    touch(screen, 30, 7)
    screen.press("[name=seat][value='1']")
    state = position(screen)
    assert (state.poses[0][:2], state.to_move) == (pytest.approx((10, 60), abs=0.5), (1,))
    assert state.poses[1] == (30, 7, 15)
    screen.shot("editor-paperball")


def test_players_are_dragged_with_the_ball_or_off_the_board(visit):
    screen = visit("/analysis/cards/edit")
    stroke(screen, (1.9, 4.1), (0, 7))
    stroke(screen, (4, 7), (6, 7))
    view = position(screen).view()
    assert (view["ball"], view["holder"], view["players"][1][2]) == ([0, 7], 1, None)
    screen.shot("editor-cards")
    touch(screen, 5, 5)
    assert (position(screen).view()["ball"], position(screen).view()["holder"]) == ([5, 5], None)
    screen.page.fill("#position-text", "https://a.example/analysis?position=bounce.1.8_10.00.1")
    screen.page.press("#position-text", "Enter")
    screen.page.wait_for_url("**/bounce/edit?*")
    assert position(screen).to_move == (1,)


def test_from_an_upload_through_insights_to_a_solved_puzzle_and_the_explorer(visit):
    screen = visit("/analysis")
    page, file = screen.page, {"name": "club.pgn", "mimeType": "text/plain"}
    page.set_input_files("#file", file | {"buffer": as_file(season(12)).encode()})
    page.fill("#own-name", "ola")
    screen.press("#send")
    page.wait_for_url("**/uploads/*")
    screen.press("#to-insights")
    expect(page.locator("#sides")).to_contain_text("(games: 12)")
    expect(page.locator("#report")).to_have_attribute("data-waiting", "0", **SLOW)
    screen.shot("insights", full_page=True)
    assert axe.faults(page) == []
    screen.press("#mistakes .practise >> nth=0")
    expect(page.locator("#headline")).to_contain_text("Do better")
    screen.shot("insights-puzzle")
    play(screen, hinted(screen))
    expect(page.locator("#headline")).to_have_text("Solved!", **SLOW)
    expect(page.locator("#next")).to_have_attribute("href", re.compile(r"/puzzles/\w+-\d+"))

    page.goto("/analysis/bounce")
    screen.press("#openings summary")
    counts = page.locator("#openings tbody td:nth-child(2)")
    expect(counts.first).to_be_visible(**SLOW)
    assert sum(map(int, counts.all_inner_texts())) == 12
    most = int(counts.first.inner_text())
    screen.shot("explorer", full_page=True)
    screen.press("#openings button >> nth=0")
    expect(page.locator("#openings button").first).to_have_attribute("data-seat", "1")
    assert sum(map(int, counts.all_inner_texts())) == most


def give_order(screen, state, move):
    action, *more = move.text.split(":")
    if more and state.board.first_on_ball(move.seat) != int(more[1]):
        screen.seat = move.seat
        tap_space(screen, *state.board.teams[move.seat][int(more[1])])
    tap_cards(screen, action, *more[:1])
    screen.press(".lay")


@pytest.mark.parametrize("theme", ["forced-goal", "defence"])
def test_a_card_soccer_puzzle_is_shown_and_played_out(visit, theme):
    puzzle = next(each for each in shipped().values() if each.theme == theme)
    screen = visit(f"/puzzles/{puzzle.id}")
    expect(screen.page.locator("#headline")).to_contain_text("best order", **SLOW)
    screen.shot(f"puzzle-{theme}")
    state = puzzle.position.state()
    for move in puzzle.solution:
        if move.seat == puzzle.seat:
            settle(screen)
            give_order(screen, state, move)
        state = state.restore(move)
    expect(screen.page.locator("#headline")).to_have_text("Solved!", **SLOW)
