"""A real `paperpitch connect`, behind a line that can be cut."""

import os
import shlex
import socket
import subprocess
import sys
import threading
from contextlib import contextmanager, suppress
from pathlib import Path

from tests.server.services.players.people import account, bot_token, fresh
from tests.serving import eventually

EXAMPLES = Path(__file__).parents[1] / "examples"


def program(kind, example):
    return f"{kind}:{shlex.join([sys.executable, str(EXAMPLES / example)])}"


class Line:
    """Passes connections on to a server, unless it is down."""

    def __init__(self, server):
        self._target, self._open = ("127.0.0.1", server.port), []
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        self._lock, self._down, self.turned_away = threading.Lock(), False, 0
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        with suppress(OSError):
            while near := self._listener.accept()[0]:
                with self._lock:
                    if self._down:
                        self.turned_away += 1
                        near.close()
                        continue
                    far = socket.create_connection(self._target)
                    self._open += [near, far]
                for ends in ((near, far), (far, near)):
                    threading.Thread(target=_pump, args=ends, daemon=True).start()

    def cut(self):
        with self._lock:
            self._down = True
            while self._open:
                with self._open.pop() as end, suppress(OSError):
                    end.shutdown(socket.SHUT_RDWR)

    def mend(self):
        self._down = False

    def close(self):
        self.cut()
        self._listener.close()


def _pump(source, sink):
    with suppress(OSError):
        while data := source.recv(2**16):
            sink.sendall(data)
        sink.shutdown(socket.SHUT_WR)


class OnlineBot:
    def __init__(self, server, folder):
        self.name, self.line, self._log = fresh("Bot"), Line(server), folder / "bot.log"
        self.token = bot_token(account(server), self.name)

    @property
    def output(self):
        return self._log.read_text(encoding="utf-8")

    @contextmanager
    def connected(self, side, *flags):
        command = [sys.executable, "-m", "paperpitch", "connect", self.line.url, side, *flags]
        env = {**os.environ, "PAPERPITCH_TOKEN": self.token, "no_proxy": "*"}
        with self._log.open("w") as log:
            process = subprocess.Popen(command, stdout=log, stderr=log, env=env)
        try:
            eventually(lambda: "in the lobby" in self.output or process.poll() is not None)
            assert process.poll() is None, self.output
            yield process
        finally:
            process.kill()
            process.wait()
        assert "Traceback" not in self.output
