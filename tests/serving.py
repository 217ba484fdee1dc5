"""`paperpitch serve` in a process of its own, and people who use its API."""

import json
import os
import re
import subprocess
import sys
import time

import httpx
from websockets.sync.client import connect

from paperpitch.server.web.caller import COOKIE
from tests import needs

PATIENCE = 300
"""Seconds. A game may have to be compiled, on a busy machine."""


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.02)
    return result


def environment(**settings):
    """This process's, with these settings in place of any that it has."""
    others = {key: value for key, value in os.environ.items() if not key.startswith("PAPERPITCH_")}
    return others | {f"PAPERPITCH_{name}": value for name, value in settings.items()}


_UNBORN_WORKER = re.compile(
    r"Traceback .*\n(?:  .*\n)+? +preparation_data = .*\n(?:  .*\n)*EOFError: Ran out of input\n"
)
"""Python writes this, before any code of ours runs, in a worker whose parent was killed between
starting it and sending it its first bytes."""


class Server:
    def __init__(
        self, folder, *flags, database=None, program=(sys.executable, "-m", "paperpitch"), env=None
    ):
        needs.slow("a server outside the test")
        folder.mkdir(exist_ok=True)
        self.database = database or folder / "games.db"
        self._log = folder / "server.log"
        self._command = [*program, "serve", "--no-warm-up", "--database", self.database, *flags]
        self._env = env
        self._was_killed = False
        self.port = 0
        self.start()

    def start(self):
        """A restart takes the same port."""
        with self._log.open("w") as log:
            command = [*self._command, "--port", str(self.port)]
            self.process = subprocess.Popen(command, stdout=log, stderr=log, env=self._env)
        ready = re.compile(r'Ctrl-C|"paperpitch is at .*\n')
        eventually(lambda: ready.search(self.output) or self.process.poll() is not None)
        assert self.process.poll() is None, self.output
        self.port = int(re.search(r"paperpitch is at http://.*:(\d+)", self.output)[1])
        self.url = f"http://127.0.0.1:{self.port}"

    @property
    def output(self):
        text = self._log.read_text(encoding="utf-8", errors="replace")
        return _UNBORN_WORKER.sub("", text) if self._was_killed else text

    def kill(self):
        """As `kill -9` does."""
        self._was_killed = True
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.wait()


class Guest(httpx.Client):
    """One person, with a cookie jar of their own."""

    def __init__(self, server, **settings):
        # Loading the certificates takes longer than most tests, and none uses TLS.
        super().__init__(
            base_url=server.url, timeout=PATIENCE, trust_env=False, verify=False, **settings
        )

    def at(self, server):
        """The same person, at another process of the same arcade."""
        return Guest(server, cookies=self.cookies, headers=self.headers)

    def open(self, game="bounce", options=None, opponent="friend"):
        body = {"game": game, "options": options or {}, "opponent": opponent}
        return self.post("/api/tables", json=body).raise_for_status().json()["id"]

    def sit(self, table):
        return self.post(f"/api/tables/{table}/seats")

    def look(self, table, seat=None):
        query = {} if seat is None else {"seat": seat}
        return self.get(f"/api/tables/{table}", params=query).raise_for_status().json()

    def move(self, table, move, number=None, seat=None):
        if number is None:
            number = self.look(table, seat)["next_number"]
        body = {"move": move, "number": number, "seat": seat}
        return self.post(f"/api/tables/{table}/moves", json=body)

    def socket(self, table, after=None, **settings):
        address = self.base_url.copy_with(scheme="ws", path=f"/api/tables/{table}/socket")
        query = "" if after is None else f"?after={after}"
        cookie = {"Cookie": f"{COOKIE}={self.cookies.get(COOKIE, '')}"}
        return connect(f"{address}{query}", additional_headers=cookie, proxy=None, **settings)


def seated_pair(server, game="bounce", options=None):
    """A table's id, and its two players by seat. The host is there when the guest sits down."""
    host, guest = Guest(server), Guest(server)
    table = host.open(game, options)
    with host.socket(table) as socket:
        next_frame(socket, "heartbeat")
        seat = guest.sit(table).json()["seat"]
    return table, (guest, host) if seat == 0 else (host, guest)


def next_frame(socket, *types):
    while (frame := json.loads(socket.recv(PATIENCE)))["type"] not in types:
        pass
    return frame
