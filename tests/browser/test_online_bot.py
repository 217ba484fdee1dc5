from contextlib import closing

from playwright.sync_api import expect

import paperpitch
from tests.browser.playing import step
from tests.browser.screen import TableScreen
from tests.online_bots import OnlineBot, program
from tests.server.services.players.people import account
from tests.serving import eventually


def play_a_turn(table):
    state = table.state
    for digit in paperpitch.bot("bounce", "greedy", seed=1).choose(state):
        step(table, digit)
        if digit in state.view()["losing"]:
            table.press("#question [value=yes]")
        state = state.play(digit)
        eventually(lambda: table.api()["view"]["path"].startswith(state.path))  # noqa: B023
        if state.mid_turn:
            table.settle()


def test_the_starter_bot_finishes_a_game_through_a_dropped_connection(server, new_screen, tmp_path):
    bot, person, table = OnlineBot(server, tmp_path), account(server), new_screen(kind=TableScreen)
    with closing(bot.line), bot.connected(program("cmd", "starter_bot.py"), "--timeout=300"):
        table.become(person)
        table.page.goto("/lobby")
        table.press(f"[data-challenge*='{bot.name}']")
        table.page.wait_for_url("**/t/*")
        table_id = table.page.url.rpartition("/")[2]
        seat = person.look(table_id)["seat"]
        table.show(table_id, [None if seat else person, person if seat else None], seat)
        play_a_turn(table)
        table.settle()

        bot.line.cut()
        play_a_turn(table)
        eventually(lambda: bot.line.turned_away >= 3)
        assert table.api()["to_move"] == [1 - seat]
        bot.line.mend()

        table.settle()
        while not table.state.outcome:
            play_a_turn(table)
            table.settle()
        winner, reason = table.state.outcome
        expect(table.page.locator("#headline")).to_have_text(
            "You win!" if winner == seat else "You lose"
        )
        eventually(lambda: f"{'lost' if winner == seat else 'won'} ({reason})" in bot.output)
        eventually(lambda: bot.output.count("in the lobby") == 2)
        assert "No connection" in bot.output
