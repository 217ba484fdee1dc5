"""The review, the analysis board and the puzzles, as people use them."""

import re

import pytest
from playwright.sync_api import expect

from paperpitch import records
from paperpitch.analysis.puzzles import shipped
from tests.analysis.lost_game import LOSER, MISSED_STEP, TURNS
from tests.analysis.test_review import self_play
from tests.browser import axe
from tests.browser.playing import step
from tests.browser.screen import LAPTOP
from tests.serving import PATIENCE, eventually

SLOW = {"timeout": PATIENCE * 1000}
"""The engine runs at the lowest priority, and may have to be compiled first."""


def settle(screen):
    screen.page.wait_for_selector("#free-board:not([data-busy])", **SLOW)


def play(screen, *turns):
    for digit in "".join(turns):
        settle(screen)
        step(screen, digit)
    settle(screen)


def hinted(screen):
    screen.press("#hint")
    settle(screen)
    return screen.page.locator(".advice[data-kind=good]").get_attribute("data-advised")


def test_a_first_look_opens_at_the_mistake_and_gives_way_to_the_review(open_table):
    screen, crowded = open_table("bounce", seat=LOSER), True
    page, path = screen.page, f"/review/{screen.id}"
    screen.feed(*TURNS)
    screen.guests[0].post(path).raise_for_status()
    eventually(lambda: screen.guests[0].get(f"{path}/progress").json()["status"] == "done")
    report = screen.guests[0].get(f"{path}/progress").json()

    def answer(route):
        if route.request.is_navigation_request():
            return route.fallback()
        waiting = {"status": "queued", "sketch": True, "done": 0, "ahead": 12}
        return route.fulfill(json=report | (waiting if crowded else {}))

    page.route(f"**{path}{{,/progress}}", answer)
    page.goto(path)
    expect(page.locator("#progress")).to_contain_text("This is a first look. 12 games are ahead")
    expect(page.locator("#headline")).to_have_text("Blue: Missed win")
    screen.shot("analysis-first-look", full_page=True)
    page.locator("#graph input").fill("2")
    crowded = False
    expect(page.locator("#progress")).to_be_hidden()
    expect(page.locator("#graph input")).to_have_value("2")


def test_from_a_lost_game_through_its_review_to_a_won_retry(open_table):
    screen = open_table("bounce", seat=LOSER)
    page, headline = screen.page, screen.page.locator("#headline")
    screen.feed(*TURNS)
    expect(headline).to_have_text("You lose")
    screen.shot("analysis-lost")
    screen.press("#review")

    expect(headline).to_have_text("Blue: Missed win", **SLOW)
    expect(page.locator("#graph input")).to_have_value(str(MISSED_STEP))
    played = page.locator(".advice[data-kind=bad]")
    expect(played).to_have_attribute("data-advised", TURNS[MISSED_STEP])
    expect(page.locator(".advice[data-kind=good]")).to_have_count(1)
    expect(page.locator("#turning-points [aria-current]")).to_contain_text("100% → 0%")
    expect(page.locator("main")).to_contain_text("rated 1300")
    page.select_option("#strength select", "1700")
    expect(page.locator("main")).to_contain_text("rated 1700")
    screen.shot("analysis-review", full_page=True)
    assert axe.faults(page) == []

    screen.press("#retry")
    while True:
        expect(headline).to_have_text(re.compile("Your turn|You win!"), **SLOW)
        if headline.inner_text() == "You win!":
            break
        play(screen, hinted(screen))
    screen.shot("analysis-retry")
    screen.press("#stop-retry")
    expect(headline).to_have_text("Blue: Missed win")
    expect(page.locator("#tree .variation")).to_have_count(1)

    page.goto("/puzzles")
    screen.shot("analysis-puzzles", full_page=True)
    assert axe.faults(page) == []
    screen.press("#own li:first-child a")
    expect(headline).to_have_text("Blue to play and win")
    expect(page.locator("h1")).to_have_text("Your missed win")
    page.goto(page.locator("#analyse").get_attribute("href"))
    expect(page.locator("#graph input")).to_have_value(str(MISSED_STEP))


def test_variations_are_kept_shared_and_saved(visit):
    screen = visit("/analysis/bounce", LAPTOP)
    page, moves = screen.page, screen.page.locator("#tree button")
    expect(page.locator("#lines li")).to_have_count(3, **SLOW)
    expect(page.locator(".advice circle")).to_have_count(8)
    play(screen, "0", "3", "61")
    for _ in range(2):
        page.keyboard.press(",")
    play(screen, "1")
    page.fill("#comment", "<b>why</b> not")
    expect(page.locator("#tree .variation")).to_have_text("↗︎<b>why</b> not")
    page.locator("#lines li button").first.click(**SLOW)
    expect(moves).to_have_count(5)
    expect(page.locator("#lines li")).to_have_count(3, **SLOW)
    screen.shot("analysis-analysis")
    assert axe.faults(page) == []

    page.reload()
    expect(moves).to_have_count(5)
    page.locator("#tree .variation button").first.click()
    screen.press("#share")
    expect(page.locator("#sharing")).to_be_visible()
    friend = visit(page.input_value("#link"))
    expect(friend.page.locator("#comment")).to_have_value("<b>why</b> not")
    page.keyboard.press("Escape")

    page.fill("#title", "Openings")
    screen.press("#save")
    page.wait_for_url("**/analysis/saved/*")
    screen.press("#promote")
    expect(page.locator("#kept")).to_contain_text("Saved")
    page.goto("/analysis")
    screen.shot("analysis-analysis-front", full_page=True)
    assert axe.faults(page) == []
    page.get_by_role("link", name="Openings").click()
    expect(moves).to_have_count(5)
    with page.expect_download() as download:
        screen.press("#download")
    (record,) = records.read_file(download.value.path())
    assert [move.text for move in record.moves[:2]] == ["0", "1"]
    assert [move.text for move in record.notes[1].variations[0].moves] == ["3", "61"]


def test_pasted_games_are_listed_with_their_worst_mistakes(visit):
    screen = visit("/analysis")
    page = screen.page
    lost = records.write_playok(records.Record("bounce", {}, TURNS, tags={"Seat0": "<i>Ann</i>"}))
    page.fill("#pasted", "1. 0 4\n" + "1. 0 0\n" * 3 + lost)
    screen.press("#send")
    expect(page.locator("#faults")).to_contain_text("game 1 (line 1)", **SLOW)
    expect(page.locator("#progress")).to_be_hidden(**SLOW)
    page.select_option("#order", "worst")
    first = page.locator("#games tr").first
    expect(first).to_contain_text("<i>Ann</i>: Missed win")
    expect(first).to_contain_text("Red wins")
    expect(first).to_contain_text(f"Turn {MISSED_STEP + 1} · 100% → 0%")
    screen.shot("analysis-upload", full_page=True)
    assert axe.faults(page) == []
    first.get_by_role("link").tap()
    expect(page.locator("#headline")).to_have_text("Blue: Missed win", **SLOW)
    page.go_back()
    expect(page.locator("#order")).to_have_value("worst")
    expect(first).to_contain_text("<i>Ann</i>: Missed win")


@pytest.mark.parametrize("game", ["longline", "paperball", "cards"])
def test_the_other_games_draw_advice_on_their_pitch_and_can_be_retried(visit, game):
    screen = visit("/analysis", LAPTOP)
    page, headline = screen.page, screen.page.locator("#headline")
    text = records.write(self_play(game, "random", 8, seed=1))
    page.set_input_files("#file", {"name": "a.pgn", "mimeType": "", "buffer": text.encode()})
    screen.press("#send")
    expect(page.locator("#turning-points")).to_be_visible(**SLOW)
    page.locator("#graph input").fill("3")
    if game == "cards":
        expect(page.locator("#choices .mixes ul")).to_have_count(2)
        expect(page.locator("#choices .played")).to_have_count(2)
    page.check("#engine-on")
    expect(page.locator("#lines li").first).to_be_visible(**SLOW)
    expect(page.locator(".advice[data-kind=good]").first).to_be_attached()
    screen.shot(f"analysis-review-{game}")
    screen.press("#retry")
    expect(headline).to_have_text(re.compile("Your turn|Choose in secret"), **SLOW)


def test_a_puzzle_refutes_a_wrong_answer_and_takes_a_right_one(visit):
    (puzzle,) = (
        each
        for each in shipped().values()
        if [move.text for move in each.position.moves] == TURNS[:MISSED_STEP]
    )
    screen = visit(f"/puzzles/{puzzle.id}")
    page, headline = screen.page, screen.page.locator("#headline")
    play(screen, TURNS[MISSED_STEP])
    expect(headline).to_have_text("That loses")
    expect(page.locator(".advice[data-kind=bad]")).to_have_count(1)
    screen.shot("analysis-puzzle")
    screen.press("#again")
    play(screen, *(move.text for move in puzzle.solution if move.seat == puzzle.seat))
    expect(headline).to_have_text("Solved!")
    assert axe.faults(page) == []
    screen.press("#next")
    expect(headline).to_contain_text("to play and win")
    assert puzzle.id not in page.url


def test_a_shot_that_is_given_away_stays_drawn_on_its_position(visit):
    puzzle = next(each for each in shipped().values() if each.game == "paperball")
    screen = visit(f"/puzzles/{puzzle.id}")
    settle(screen)
    screen.press("#reveal")
    drawn = screen.page.locator(".advice[data-kind=good]").first
    expect(drawn).to_have_attribute("data-advised", puzzle.solution[0].text, **SLOW)
