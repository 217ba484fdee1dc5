"""The two servers: how each is started, and how its clients speak."""

import asyncio
import json
import os
import re
import secrets
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

import psutil

from load.generator import Player
from paperpitch.server.web.caller import COOKIE

PEER = "boardgame.io@0.50.2"

_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class Running:
    def __init__(self, command, folder, env=None):
        log = folder / f"{self.name}.log"
        with log.open("w") as output:
            self.process = psutil.Popen(command, stdout=output, stderr=output, env=env)
        while not (found := re.search(r"is at http://(\S+)\n", log.read_text())):
            if self.process.poll() is not None:
                raise SystemExit(log.read_text())
            time.sleep(0.05)
        self.address = found[1]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.wait()

    def cpu_seconds(self):
        return sum(self.process.cpu_times()[:2])

    def megabytes(self):
        """Resident, with its worker processes."""
        family = [self.process, *self.process.children(recursive=True)]
        return sum(process.memory_info().rss for process in family) / 1e6

    async def post(self, path, body, headers=None):
        request = urllib.request.Request(
            f"http://{self.address}{path}",
            json.dumps(body).encode(),
            {"Content-Type": "application/json", **(headers or {})},
        )

        def ask():
            with _DIRECT.open(request) as answer:
                return json.load(answer)

        return await asyncio.to_thread(ask)


class Arcade(Running):
    """`paperpitch serve`, with the default clock and guards."""

    name = "paperpitch"

    def __init__(self, folder, *flags):
        command = [sys.executable, "-m", "paperpitch", "serve", "--port", "0"]
        super().__init__([*command, "--database", folder / "games.db", *flags], folder)

    def await_warm_up(self):
        """Each game is compiled in a worker that then exits."""
        seen = None
        while (family := {p.pid: p.cpu_times()[:2] for p in self.process.children()}) != seen:
            seen = family
            time.sleep(2)

    async def seat(self, table):
        cookies = [{"Cookie": f"{COOKIE}={secrets.token_urlsafe(32)}"} for _ in range(2)]
        opened = await self.post("/api/tables", {"game": "bounce"}, cookies[0])
        path = f"/api/tables/{opened['id']}"
        if (await self.post(f"{path}/seats", {}, cookies[1]))["seat"] == 0:
            cookies.reverse()
        for cookie in cookies:
            url = f"ws://{self.address}{path}/socket"
            table.players.append(await _ArcadePlayer(table).connect(url, cookie))
        table.answers = 3
        table.commands = [
            _compact({"type": "move", "move": step.digit, "number": step.number, "id": index})
            for index, step in enumerate(table.script)
        ]

    def is_over(self, update):
        return json.loads(update)["table"]["status"] == "over"


class _ArcadePlayer(Player):
    def hear(self, frame):
        if frame.startswith(b'{"type":"event"'):
            self.last_update = frame
            self.table.answered()
        elif frame.startswith(b'{"type":"ack"'):
            self.table.answered()
        elif frame.startswith(b'{"type":"heartbeat"'):
            self.greet()
        elif frame.startswith(b'{"type":"refused"'):
            self.table.fail(frame.decode())


class Peer(Running):
    """boardgame.io in production mode, spoken to as its own client does over a WebSocket."""

    name = "boardgame.io"

    def __init__(self, folder, home):
        if not (home / "node_modules" / "boardgame.io").exists():
            install = ["npm", "install", "--no-audit", "--no-fund", "--ignore-scripts"]
            subprocess.run([*install, "--prefix", home, PEER], check=True, stdout=sys.stderr)
        env = {**os.environ, "NODE_ENV": "production", "NODE_PATH": str(home / "node_modules")}
        super().__init__(["node", Path(__file__).with_name("peer.cjs")], folder, env)

    async def seat(self, table):
        match = (await self.post("/games/bounce/create", {"numPlayers": 2}))["matchID"]
        keys = []
        for seat in "01":
            body = {"playerID": seat, "playerName": f"seat {seat}"}
            keys.append((await self.post(f"/games/bounce/{match}/join", body))["playerCredentials"])
            player = _PeerPlayer(table)
            player.sync = _emitted("sync", match, seat, keys[-1], 2)
            url = f"ws://{self.address}/socket.io/?EIO=4&transport=websocket"
            table.players.append(await player.connect(url))
        table.answers = 2
        for index, (seat, _, digit) in enumerate(table.script):
            move = {"type": "step", "args": [int(digit)]}
            payload = {**move, "playerID": str(seat), "credentials": keys[seat]}
            action = {"type": "MAKE_MOVE", "payload": payload}
            table.commands.append(_emitted("update", action, index, match, str(seat)))

    def is_over(self, update):
        return "gameover" in json.loads(update.removeprefix(_EVENT))[2]["ctx"]


# Engine.IO's packets are 0 (open), 2 (ping), 3 (pong) and 4, which holds one of Socket.IO's:
# 0 (connect) or 2 (event).
_CONNECT, _EVENT = b"40/bounce,", b"42/bounce,"


class _PeerPlayer(Player):
    def hear(self, frame):
        if frame.startswith(_EVENT + b'["update"'):
            self.last_update = frame
            self.table.answered()
        elif frame == b"2":
            self.send(b"3")
        elif frame.startswith(b"0"):
            self.send(_CONNECT)
        elif frame.startswith(_CONNECT):
            self.send(self.sync)
        elif frame.startswith(_EVENT + b'["sync"'):
            self.greet()


def _emitted(*arguments):
    return _EVENT + _compact(arguments)


def _compact(value):
    return json.dumps(value, separators=(",", ":")).encode()
