"""Real WebKit and Firefox, which Playwright drives only in builds of its own.

WebKit speaks WebDriver over HTTP. Firefox takes the same commands over Marionette's socket.
"""

import base64
import json
import os
import signal
import socket
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx

from tests import needs
from tests.backends import free_port
from tests.browser.screen import SHOTS
from tests.serving import PATIENCE, eventually

WINDOW = {"width": 500, "height": 900}
"""Neither makes a window much narrower."""

_ADDRESSES = {
    "Navigate": ("POST", "url"),
    "ExecuteScript": ("POST", "execute/sync"),
    "PerformActions": ("POST", "actions"),
    "SetWindowRect": ("POST", "window/rect"),
    "TakeScreenshot": ("GET", "screenshot"),
}


class Window:
    def __init__(self, command):
        self._command = command
        command("SetWindowRect", WINDOW)

    def goto(self, url):
        self._command("Navigate", {"url": url})

    def evaluate(self, function, argument=None):
        script = f"return ({function})(arguments[0])"
        return self._command("ExecuteScript", {"script": script, "args": [argument]})

    def tap(self, x, y):
        self.drag([(x, y)])

    def drag(self, points):
        first, *others = ({"type": "pointerMove", "x": round(x), "y": round(y)} for x, y in points)
        steps = [
            first,
            {"type": "pointerDown", "button": 0},
            *others,
            {"type": "pointerUp", "button": 0},
        ]
        self._command(
            "PerformActions", {"actions": [{"type": "pointer", "id": "mouse", "actions": steps}]}
        )

    def shot(self, name):
        if SHOTS:
            picture = base64.b64decode(self._command("TakeScreenshot", {"full": False}))
            (Path(SHOTS) / f"{name}.png").write_bytes(picture)


@contextmanager
def _running(command, folder, port):
    """The browser's whole family of processes, with a home of its own and no proxy."""
    env = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
    env |= {
        "HOME": str(folder),
        "XDG_CONFIG_HOME": str(folder),
        "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
    }
    with (folder / "log").open("w") as log:
        process = subprocess.Popen(command, stdout=log, stderr=log, env=env, start_new_session=True)
    try:
        eventually(lambda: process.poll() is not None or _listens(port))
        assert process.poll() is None, (folder / "log").read_text()
        yield
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGTERM)
        process.wait()


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def webkit(folder):
    driver, screen, port = needs.program("WebKitWebDriver"), needs.program("xvfb-run"), free_port()
    (folder / "gtk-3.0").mkdir()
    (folder / "gtk-3.0" / "settings.ini").write_text("[Settings]\ngtk-enable-animations=false\n")
    binary = next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"))
    flags = ["--automation"]
    wanted = {"webkitgtk:browserOptions": {"binary": str(binary), "args": flags}}
    with (
        _running([screen, "--auto-servernum", driver, f"--port={port}"], folder, port),
        httpx.Client(
            base_url=f"http://127.0.0.1:{port}", timeout=PATIENCE, trust_env=False
        ) as client,
    ):
        opened = client.post("/session", json={"capabilities": {"alwaysMatch": wanted}})
        session = opened.raise_for_status().json()["value"]["sessionId"]

        def command(name, given):
            method, path = _ADDRESSES[name]
            answer = client.request(
                method, f"/session/{session}/{path}", json=given if method == "POST" else None
            )
            assert answer.is_success, answer.text
            return answer.json()["value"]

        yield Window(command)


@contextmanager
def firefox(folder):
    program, port = needs.program("firefox-esr"), free_port()
    preferences = {
        "marionette.port": port,
        "ui.prefersReducedMotion": 1,
        # It would ask its makers' servers for several things. Loopback alone bypasses a proxy.
        "network.proxy.type": 1,
        "network.proxy.socks": "127.0.0.1",
        "network.proxy.socks_port": free_port(),
        "network.proxy.failover_direct": False,
        "network.proxy.allow_bypass": False,
    }
    lines = [
        f"user_pref({json.dumps(name)}, {json.dumps(value)});"
        for name, value in preferences.items()
    ]
    (folder / "user.js").write_text("\n".join(lines))
    with (
        _running([program, "--headless", "--marionette", "--profile", folder], folder, port),
        socket.create_connection(("127.0.0.1", port), PATIENCE) as connection,
        connection.makefile("rb") as stream,
    ):

        def receive():
            length = b"".join(iter(lambda: stream.read(1) or b":", b":"))
            return json.loads(stream.read(int(length)))

        def command(name, given):
            message = json.dumps([0, 0, f"WebDriver:{name}", given]).encode()
            connection.sendall(b"%d:%b" % (len(message), message))
            *_, error, result = receive()
            assert error is None, error
            return result.get("value")

        receive()
        command("NewSession", {})
        yield Window(command)
