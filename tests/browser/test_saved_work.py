"""An analysis outlasts a second tab, a reload and a request that fails."""

import re

from playwright.sync_api import expect

from paperpitch.analysis.puzzles import shipped
from tests.browser.screen import LAPTOP, Screen
from tests.browser.test_analysis import SLOW, play, settle


def save(screen):
    screen.press("#save")
    saved(screen)


def saved(screen):
    expect(screen.page.locator("#kept")).to_contain_text("Saved among your analyses")


def fail_once(screen, address):
    failed = []
    screen.page.route(address, lambda route: failed.append(route.abort()), times=1)
    return failed


def test_changes_made_in_two_tabs_are_both_kept(visit):
    first = visit("/analysis/bounce", LAPTOP)
    play(first, "0")
    save(first)
    second = Screen(first.context, touch=False)
    second.page.goto(first.page.url)
    for screen, move in ((first, "1"), (second, "7")):
        play(screen, move)
        screen.page.fill("#comment", f"about {move}")
        saved(screen)
    first.page.evaluate("localStorage.clear()")
    first.page.reload()
    for note in ("about 1", "about 7"):
        expect(first.page.locator("#tree")).to_contain_text(note)


def test_a_saved_review_keeps_its_side_and_graph_and_is_saved_once(open_table):
    screen = open_table("bounce", seat=1, device=LAPTOP)
    page = screen.page
    screen.feed(*"000000")
    screen.press("#review")
    expect(page.locator("#turning-points")).to_be_visible(**SLOW)
    screen.press("#turn-round")
    save(screen)
    page.reload()
    saved(screen)
    save(screen)
    page.goto("/analysis")
    page.locator("#analyses a").click()
    expect(page.locator("#graph")).to_be_visible()
    assert page.evaluate("JSON.parse(document.querySelector('#start').text).side") == 0


def test_a_failed_autosave_is_tried_again(visit):
    screen = visit("/analysis/bounce", LAPTOP)
    play(screen, "0")
    save(screen)
    failed = fail_once(screen, "**/analysis/saved")
    play(screen, "1")
    saved(screen)
    screen.page.evaluate("localStorage.clear()")
    screen.page.reload()
    expect(screen.page.locator("#tree button")).to_have_count(2)
    assert len(failed) == 1


def test_a_puzzles_answer_that_fails_to_arrive_is_sent_again(visit):
    puzzle = next(p for p in shipped().values() if p.game == "bounce" and p.turns == 1)
    screen = visit(f"/puzzles/{puzzle.id}")
    failed = fail_once(screen, "**/answer")
    play(screen, puzzle.solution[0].text)
    expect(screen.page.locator("#headline")).to_have_text("Solved!", **SLOW)
    assert len(failed) == 1


def test_the_computer_replies_in_a_retry_after_a_failed_request(visit):
    screen = visit("/analysis/bounce", LAPTOP)
    settle(screen)
    screen.press("#retry")
    failed = fail_once(screen, "**/positions/reply")
    play(screen, "0")
    expect(screen.page.locator("#tree button")).to_have_count(2, **SLOW)
    expect(screen.page.locator("#headline")).to_have_text("Your turn")
    assert len(failed) == 1


def test_a_link_opens_the_position_that_was_shared_even_in_mid_bounce(visit):
    screen = visit("/analysis/bounce", LAPTOP)
    page, ball = screen.page, screen.page.locator("#board .step")
    play(screen, "0", "3", "6")

    def offered():
        settle(screen)
        return ball.evaluate_all("steps => steps.map((step) => step.dataset.digit)")

    shared = offered()
    screen.press("#share")
    expect(page.locator("#link")).to_have_value(re.compile("/analysis/saved/"))
    link = page.input_value("#link")
    for _ in range(2):
        page.goto(link)
        assert offered() == shared
        play(screen, "1")
    page.goto("/analysis/bounce")
    assert (len(offered()), page.locator("#tree button").count()) == (8, 0)
