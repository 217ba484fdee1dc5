"""A browser window on a phone or a laptop, and a table shown in one."""

import math
import os
import time
from itertools import pairwise
from pathlib import Path

from paperpitch import records
from paperpitch.server.web.caller import COOKIE
from tests.serving import PATIENCE

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1280, "height": 800}}

SHOTS = os.environ.get("PAPERPITCH_SHOTS")
"""The folder for screenshots. None are taken without it."""
_DOUBLE_TAP_SECONDS, _DOUBLE_TAP_PIXELS = 0.55, 15


class Screen:
    """Points are in the page's pixels. A phone is touched; a laptop has a mouse."""

    def __init__(self, context, touch):
        self.context = context
        self.page = context.new_page()
        self._devtools = context.new_cdp_session(self.page) if touch else None
        self._tapped_at, self._tapped_spot = -math.inf, (0, 0)

    def become(self, guest):
        cookie = {"name": COOKIE, "value": guest.cookies[COOKIE], "url": str(guest.base_url)}
        self.context.add_cookies([cookie])

    def centre(self, selector):
        box = self.page.locator(selector).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def tap(self, x, y):
        (self.page.touchscreen.tap if self._devtools else self.page.mouse.click)(x, y)
        self._tapped_at, self._tapped_spot = time.monotonic(), (x, y)

    def outwait_double_tap(self, x, y):
        if math.dist((x, y), self._tapped_spot) <= _DOUBLE_TAP_PIXELS:
            time.sleep(max(0, self._tapped_at + _DOUBLE_TAP_SECONDS - time.monotonic()))

    def press(self, selector):
        target = self.page.locator(selector)
        (target.tap if self._devtools else target.click)()

    def double_tap(self, selector, between, leftwards=0):
        """The second tap lands on the same spot 200 ms later, by which time `between` shows."""
        (x, y), now = self.centre(selector), self.page.evaluate("Date.now()")
        spot = x - leftwards, y
        self.page.clock.set_fixed_time(now / 1000)
        self.tap(*spot)
        self.page.wait_for_selector(between)
        self.page.clock.set_fixed_time((now + 200) / 1000)
        self.tap(*spot)
        self.page.clock.set_system_time((now + 3000) / 1000)

    def choose(self, item):
        """From a table's menu, which a phone keeps closed."""
        if self.page.locator("#menu-button").is_visible():
            self.press("#menu-button")
        self.press(item)

    def hide(self, hidden=True):
        """As when the player turns to another tab or app. A headless page is never hidden."""
        self.page.evaluate(
            """value => {
                Object.defineProperty(document, "hidden", { value, configurable: true });
                document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )

    def drag(self, points, release=True, steps=3):
        """Presses at the first point and slides through the others."""
        path = [
            _between(a, b, (step + 1) / steps) for a, b in pairwise(points) for step in range(steps)
        ]
        if self._devtools:
            self._touch("touchStart", points[0])
            for point in path:
                self._touch("touchMove", point)
        else:
            self.page.mouse.move(*points[0])
            self.page.mouse.down()
            for point in path:
                self.page.mouse.move(*point)
        if release:
            self.release()

    def release(self):
        if self._devtools:
            self._touch("touchEnd")
        else:
            self.page.mouse.up()

    def pinch(self, first, second, steps=4):
        """Each finger is a (from, to) pair of points."""
        self._touch("touchStart", first[0], second[0])
        for step in range(steps):
            share = (step + 1) / steps
            self._touch("touchMove", _between(*first, share), _between(*second, share))
        self._touch("touchEnd")

    def shot(self, name, **settings):
        if SHOTS:
            self.page.evaluate("document.fonts.ready")
            self.page.screenshot(path=Path(SHOTS) / f"{name}.png", **settings)

    def _touch(self, kind, *points):
        fingers = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(points)]
        self._devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})


class TableScreen(Screen):
    """`guests` are the API's clients for each seat, and None for a computer."""

    def show(self, table, guests, seat):
        if seat is not None:
            self.become(guests[seat])
        self.page.goto(f"/t/{table}")
        return self.attach(table, guests, seat)

    def attach(self, table, guests, seat):
        """For a page that is at the table already."""
        self.id, self.guests, self.seat = table, guests, seat
        self._anyone = next(filter(None, guests))
        self.settle()
        return self

    def api(self, seat=None):
        """The table as a seat sees it; by default, as this screen's does."""
        if seat is None:
            return self.guests[self.seat or 0].look(self.id)
        return self.guests[seat].look(self.id, seat)

    @property
    def state(self):
        """The position after the revealed moves."""
        (record,) = records.read(self._anyone.get(f"/api/tables/{self.id}/record").text)
        return record.final

    def feed(self, *moves, seat=None):
        """Plays through the API, by default for the first seat that is to move."""
        for move in moves:
            mover = self.api()["to_move"][0] if seat is None else seat
            answer = self.guests[mover].move(self.id, move, seat=mover)
            assert answer.is_success, answer.text
        self.settle()

    def settle(self):
        """Waits until nothing is pending, no computer is to move, and all has been shown."""
        while True:
            table = self.api()
            self.page.wait_for_function(
                """seq => Number(document.querySelector("#table:not([data-busy])")?.dataset.seq)
                    >= seq""",
                arg=table["seq"],
                timeout=PATIENCE * 1000,
            )
            if not all(self.guests[seat] for seat in table["to_move"]):
                later = f"#table:not([data-seq='{table['seq']}'])"
                self.page.wait_for_selector(later, state="attached", timeout=PATIENCE * 1000)
            elif self.api()["seq"] == table["seq"]:
                return


def _between(a, b, share):
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share
