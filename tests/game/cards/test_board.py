"""Card Soccer in a browser."""

from playwright.sync_api import expect

from tests.browser.screen import LAPTOP, PHONE

BLACK, WHITE = 0, 1


def tap_space(table, column, row):
    """By the board's own column and row, for a player whose net is at the bottom."""
    seen = (5 - column, 9 - row) if table.seat == WHITE else (column, row)
    table.tap(*table.centre('[data-seen="{},{}"]'.format(*seen)))


def card(table, name):
    return table.page.locator(f'[data-card="{name}"]')


def tap_cards(table, *names):
    for name in names:
        table.tap(*table.centre(f'[data-card="{name}"]'))


def lay(table, reply):
    """Lays the order down, and has the other side answer."""
    table.press(".lay")
    expect(table.page.locator(".pile.near.sealed .playing-card")).to_have_count(2)
    table.settle()
    table.feed(reply, seat=1 - table.seat)


def says(table, text):
    expect(table.page.locator("#table")).to_contain_text(text)


def test_a_game_by_touch_with_a_ball_war_a_timeout_a_save_and_a_goal(open_table):
    table = open_table("cards")
    table.shot("cards-toss")
    tap_cards(table, "rock")
    table.settle()
    table.feed("rock", seat=WHITE)
    says(table, "A tie")
    tap_cards(table, "paper")
    table.settle()
    table.feed("rock", seat=WHITE)
    says(table, "Black has the ball")
    table.shot("cards-kick-off")

    tap_cards(table, "run", "up")
    table.shot("cards-order")
    lay(table, "run:right:1")
    says(table, "Ball war! White 1 takes the ball. Black 1 goes on timeout.")
    table.shot("cards-ball-war")

    table.tap(*table.centre(".toy .benched"))
    says(table, "that player is on timeout")
    tap_space(table, 4, 3)
    tap_space(table, 4, 2)
    tap_cards(table, "run", "up")
    lay(table, "longrun:up:1")
    assert table.state.board.teams[BLACK][3:] == ((4, 3), (4, 3))
    table.shot("cards-placing")
    tap_space(table, 3, 1)
    table.settle()
    assert table.state.board.teams[BLACK][1] == (3, 1)

    tap_cards(table, "stay")
    lay(table, "pass:up:1")
    says(table, "Saved by Black's goalie!")
    table.shot("cards-save")

    for _ in range(2):
        tap_space(table, 4, 3)
    tap_space(table, 2, 3)
    says(table, "Player 4: Long Run Left")
    lay(table, "longrun:down:1")
    expect(table.page.locator("#moves button").last.locator("span")).to_have_text(
        ["#4 Long Run Left", "#1 Long Run ↑\ufe0e"]
    )
    says(table, "goalie must pass now")
    for name in ("run", "longrun", "stay", "left"):
        expect(card(table, name)).to_have_attribute("aria-disabled", "true")
    table.shot("cards-forced-pass")
    tap_cards(table, "pass")
    lay(table, "stay")
    says(table, "Black 4 picks up the ball")

    for end in ((0, 3), (0, 5), (0, 7), (0, 9)):
        tap_space(table, *end)
        lay(table, "stay")
    assert table.state.outcome == (BLACK, "goal")
    table.shot("cards-goal")


def test_white_plays_from_its_own_end_and_is_told_why_a_card_is_grey(open_table):
    table = open_table("cards", seat=WHITE, device=LAPTOP)
    table.feed("scissors", "rock")
    tap_space(table, 4, 7)
    tap_cards(table, "pass")
    says(table, "only the player with the ball can pass")
    tap_cards(table, "longrun")
    expect(card(table, "down")).to_have_attribute("title", "only a goalie stands in a net")
    expect(card(table, "left")).to_have_attribute("title", "that run would end off the board")

    # The other side's order arrives in the middle, and undoes nothing.
    table.feed("stay", seat=BLACK)
    expect(table.page.locator(".pile.far.sealed .playing-card")).to_have_count(2)
    expect(table.page.locator(".pile.far .face")).to_have_count(0)
    tap_cards(table, "right")
    table.shot("cards-laptop")
    table.press(".lay")
    table.settle()
    assert table.state.board.teams[WHITE][2] == (2, 7)

    for key in ("1", "ArrowUp", "ArrowUp", "ArrowUp", "Enter"):
        table.page.keyboard.press(key)
    table.settle()
    table.feed("stay", seat=BLACK)
    assert table.state.revealed == ("stay", "pass:up:1")
    says(table, "The ball is loose")


def test_the_cards_are_counted_in_and_flipped_before_the_turn_plays_out(open_table):
    table = open_table("cards", motion=True)
    table.feed("rock", "scissors")
    table.page.evaluate(
        """() => {
            const board = document.querySelector(".board");
            const loud = ".showdown:not([hidden]) .count, .banner:not([hidden])";
            window.calls = [];
            new MutationObserver(() => {
                const shown = board.querySelector(loud);
                const flip = board.querySelector(".showdown").style.getPropertyValue("--flip");
                const call = shown && (shown.textContent || (flip > 0 && "flip"));
                if (call && call !== window.calls.at(-1)) window.calls.push(call);
            }).observe(board, { subtree: true, childList: true, attributes: true });
        }"""
    )
    table.feed("run:up:1", "run:right:1")
    assert table.page.evaluate("window.calls") == ["1", "2", "3", "flip", "Ball war!"]


def test_two_on_one_screen_see_nothing_of_each_others_order(open_table):
    pictures = []
    for first in (["stay"], ["longrun", "up"]):
        table = open_table("cards", opponent="screen")
        table.feed("rock", "scissors")
        cover = table.page.locator("#cover")
        tap_cards(table, *first)
        table.press(".lay")
        expect(cover).to_be_visible()
        table.shot("cards-cover")
        table.press("#cover button")
        table.settle()
        expect(table.page.locator(".pile.far.sealed .playing-card")).to_have_count(2)
        pictures.append(table.page.locator(".board").inner_html())
    assert pictures[0] == pictures[1]
    table.shot("cards-one-screen")


def test_the_rule_page_has_diagrams_and_marks_house_rulings(visit):
    screen = visit("/games/cards/rules", device=PHONE)
    expect(screen.page.locator(".diagram svg")).to_have_count(9)
    expect(screen.page.locator("em.house", has_text="after five ties")).to_be_visible()
    assert screen.page.evaluate("document.documentElement.scrollWidth") <= 360
    screen.shot("cards-rules", full_page=True)
