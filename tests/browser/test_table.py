"""The page around the board."""

from playwright.sync_api import expect

from paperpitch import records
from tests.browser.lossy_line import LossyLine
from tests.browser.playing import GAME, finish_a_game, invite_and_join, play_turns, step
from tests.browser.screen import LAPTOP, TableScreen
from tests.serving import Guest, Server


def test_two_friends_play_over_plain_http_save_the_record_and_play_again(new_screen, server):
    blue, red = finish_a_game(new_screen, f"http://desk:{server.port}")
    assert blue.page.evaluate("[isSecureContext, 'clipboard' in navigator]") == [False, False]
    with red.page.expect_download() as download:
        red.page.locator("[download]").dispatch_event("click")
    (record,) = records.read_file(download.value.path())
    assert [move.text for move in record.moves] == GAME

    red.press("#rematch")
    expect(blue.page.locator("#rematch")).to_have_text("Accept rematch")
    blue.shot("table-rematch")
    blue.press("#rematch")
    expect(red.page.locator("#headline")).to_have_text("Your turn")
    expect(blue.page.locator("#headline")).to_have_text("Waiting for Blue")


def test_both_browsers_carry_on_after_the_server_is_killed(new_screen, tmp_path):
    with Server(tmp_path) as server:
        blue, red = screens = invite_and_join(new_screen, server.url)
        play_turns(screens, GAME[:3])
        expect(red.page.locator("#headline")).to_have_text("Your turn")
        server.kill()
        step(red, GAME[3])
        expect(red.page.locator("#headline")).to_have_text("Sending…")
        expect(blue.page.locator("#offline")).to_be_visible()
        red.shot("table-offline")
        server.start()
        play_turns(screens, GAME[4:], first=4)
        red.press("#question [value=yes]")
        expect(blue.page.locator("#headline")).to_have_text("You win!")
        table = blue.page.url.rpartition("/")[2]
        assert Guest(server).look(table)["view"]["path"].split() == GAME


def test_the_link_is_copied_without_the_clipboard_api(visit, server):
    host = visit("/games/bounce?opponent=friend", url=f"http://desk:{server.port}")
    host.press("#start")
    expect(host.page.locator(".qr-code")).to_be_visible()
    expect(host.page.locator("#share")).to_be_hidden()
    host.shot("table-invitation")
    host.press("#copy")
    expect(host.page.locator("#toast")).to_have_text("The link is copied.")
    host.page.evaluate(
        "document.querySelector('#invitation').append(document.createElement('textarea'))"
    )
    host.page.locator("textarea").press("ControlOrMeta+v")
    assert host.page.locator("textarea").input_value() == host.page.url


def test_a_localhost_link_comes_with_an_explanation(visit):
    host = visit("/games/bounce?opponent=friend")
    host.press("#start")
    expect(host.page.locator("#invitation .reach")).to_contain_text("works only on this computer")
    host.shot("table-localhost")


def test_a_seat_is_held_across_reloads_and_tabs_and_a_third_visitor_watches(open_table, new_screen):
    table = open_table("bounce")
    watcher = new_screen(LAPTOP, kind=TableScreen).show(table.id, table.guests, None)
    tab = table.context.new_page()
    tab.goto(table.page.url)
    table.page.reload()
    step(table, "0")
    expect(tab.locator("#headline")).to_have_text("Waiting for Red")
    tab.close()
    table.feed("2")
    watcher.settle()
    expect(watcher.page.locator("#headline")).to_have_text("Blue to play")
    expect(watcher.page.locator(".who").first).to_have_text("Guest")
    expect(watcher.page.locator(".step")).to_have_count(0)


def test_a_move_is_pending_until_acknowledged_and_is_sent_again(open_table):
    table = open_table("bounce")
    line = LossyLine(table)
    line.loses_commands = True
    step(table, "0")
    expect(table.page.locator("#headline")).to_have_text("Sending…")
    expect(table.page.locator("#moves button")).to_have_count(0)
    line.page_side.close()
    expect(table.page.locator("#headline")).to_have_text("Waiting for Red")
    moves = [command for command in line.commands if command["type"] == "move"]
    assert [move["number"] for move in moves[:2]] == [0, 0]


def test_a_lost_answer_and_a_missed_move_are_made_good_on_return_from_another_app(open_table):
    table = open_table("bounce")
    # With its timers stopped, only the return to the page can make it reconnect.
    table.page.clock.install(time=0)
    table.page.clock.pause_at(10_000)
    line = LossyLine(table)
    seen = table.api()["seq"]
    line.loses_frames = True
    step(table, "0")
    while table.api()["next_number"] == 0:
        table.page.wait_for_timeout(20)
    table.guests[1].move(table.id, "2").raise_for_status()
    table.page.clock.fast_forward(6000)
    table.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(table.page.locator("#moves button")).to_have_count(2)
    assert line.addresses[-1].endswith(f"after={seen}")
    assert table.api()["view"]["path"] == "0 2 "


def test_nothing_is_played_from_the_history_and_the_game_goes_on_behind_it(open_table):
    table = open_table("bounce")
    table.feed("0", "2")
    spot = table.centre(".step[data-digit='0']")
    table.press("#step-back")
    table.settle()
    expect(table.page.locator("#headline")).to_have_text("Move 1 of 2")
    table.tap(*spot)
    table.page.keyboard.press("KeyW")
    table.feed("1", "2")
    expect(table.page.locator("#headline")).to_have_text("Move 1 of 4")
    table.shot("table-history")
    table.press("#to-present")
    expect(table.page.locator("#headline")).to_have_text("Your turn")
    assert table.api()["view"]["path"] == "0 2 1 2 "


def test_the_result_waits_for_the_last_moves_animation(open_table):
    table = open_table("bounce", {"width": 4, "height": 4}, seat=1, motion=True)
    table.feed("0", "0")
    table.page.evaluate("window.frames_ = []; window.requestAnimationFrame = f => frames_.push(f)")
    table.page.evaluate("void (performance.now = () => 0)")
    table.guests[0].move(table.id, "0").raise_for_status()
    expect(table.page.locator("#headline")).to_have_text("Blue plays")
    expect(table.page.locator("#score")).to_have_text("0:0")
    table.page.evaluate("performance.now = () => 9999; frames_.pop()()")
    expect(table.page.locator("#headline")).to_have_text("You lose")
    expect(table.page.locator("#score")).to_have_text("0:1")


def test_closing_the_menu_is_no_move_and_resigning_asks_first(open_table):
    table = open_table("bounce")
    table.press("#menu-button")
    table.shot("table-menu")
    x, y = table.centre(".step[data-digit='6']")
    table.tap(x - 15, y)  # The menu covers the dot's right half.
    expect(table.page.locator("#menu")).to_be_hidden()
    assert table.api()["next_number"] == 0
    table.press("#menu-button")
    table.press("#resign")
    table.feed("0")
    assert table.api()["status"] == "playing"
    table.press("#question [value=yes]")
    expect(table.page.locator("#line")).to_have_text("Blue resigned.")
