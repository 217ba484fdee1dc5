"""What a table's page costs a phone: bytes, requests, and the wait until a move shows.

    python -m benchmarks.pages

Chromium goes through a proxy with a round trip of 200 ms and 1.6 Mbit/s, over HTTP/1.1. The bytes
are all that the proxy passes to the browser, with headers, sockets and the service worker's own.
It needs the extra "test".
"""

import argparse
import json
import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

import paperpitch
from tests.browser.fixtures import launch_chromium
from tests.browser.playing import FIRST_CONTROL, make_first_move
from tests.browser.screen import PHONE, TableScreen
from tests.browser.slow_line import SlowLine
from tests.serving import Guest, Server, seated_pair

SETTLING_MS = 4000

# A task that is queued in an animation frame runs once that frame has been painted.
WATCHING = """
new MutationObserver((_, observer) => {
  if (!document.querySelector("#table[data-seq] %s")) return;
  observer.disconnect();
  requestAnimationFrame(() => (window.readyAt = performance.now()));
}).observe(document, { subtree: true, childList: true, attributes: true });

addEventListener("pointerup", ({ timeStamp }) => {
  const observer = new MutationObserver(() => {
    if (!document.querySelector("#table[data-busy]")) return;
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => (window.shownIn = performance.now() - timeStamp)));
  });
  const anything = { subtree: true, childList: true, attributes: true };
  observer.observe(document.querySelector("#board"), anything);
}, true);
"""


def visit(browser, server, game, locale):
    table, guests = seated_pair(server, game)
    with SlowLine(server, 0.2, 1.6e6) as line:
        context = browser.new_context(**PHONE, base_url=line.url, locale=locale)
        context.add_init_script(WATCHING % FIRST_CONTROL[game])
        screen = TableScreen(context, touch=True)
        page = screen.page
        screen.become(guests[0])
        page.goto(f"/t/{table}")
        ready = page.wait_for_function("() => window.readyAt").json_value()
        page.wait_for_timeout(SETTLING_MS)
        first = {"first_kb": line.received / 1000, "first_requests": len(line.requests)}
        if game == "paperball":
            screen.attach(table, guests, 0).feed("formation:2-2", "formation:2-2")
            flick(screen)
        else:
            make_first_move(game, screen)
        shown = page.wait_for_function("() => window.shownIn").json_value()

        again = guests[0].open(game)
        guests[1].sit(again)
        line.requests.clear()
        page.goto(f"/t/{again}")
        page.wait_for_timeout(SETTLING_MS)
        context.close()
    # The table's socket and the summons' are no requests for the page.
    requests = [path for path in line.requests if "/socket" not in path]
    return {**first, "can_move_ms": ready, "shown_ms": shown, "second_requests": len(requests)}


def flick(screen):
    screen.page.wait_for_timeout(600)
    x, y = screen.centre(".piece[data-seat='0'] >> nth=0")
    screen.drag([(x, y), (x, y + 70)])


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--quick", action="store_true", help="1 visit, not the median of 3")
    parser.add_argument("--locale", default="pl", help="Polish is the heavier page")
    given = parser.parse_args()
    figures = {}
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder)) as server,
        sync_playwright() as playwright,
    ):
        browser = launch_chromium(playwright)
        for game in paperpitch.games():
            # A server that has just started has yet to read its templates.
            warming = Guest(server, headers={"Accept-Language": given.locale})
            warming.get(f"/t/{warming.open(game)}")
            visits = [
                visit(browser, server, game, given.locale) for _ in range(1 if given.quick else 3)
            ]
            figures[game] = {
                key: round(statistics.median(one[key] for one in visits)) for key in visits[0]
            }
            print(game, figures[game])
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
