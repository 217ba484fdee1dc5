"""An HTTPS address for a laptop's server, from one of Cloudflare's quick tunnels."""

import logging
import re
import shutil
import subprocess
import threading
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager

logger = logging.getLogger(__name__)

LOOPBACK = ("127.0.0.1", "::1")
"""Where the tunnel's requests come from, each with its visitor's address."""

_HOW_TO_GET_IT = """--share needs the program cloudflared, which is free and needs no account.
  macOS    brew install cloudflared
  Windows  winget install --id Cloudflare.cloudflared
  Linux    https://github.com/cloudflare/cloudflared/releases"""

# Its errors name api.trycloudflare.com, which is where it asks for a tunnel.
_ADDRESS = re.compile(r"https://(?!api\.)[a-z0-9-]+\.trycloudflare\.com")
_PATIENCE_SECONDS = 45


class NoTunnel(Exception):
    pass


@contextmanager
def tunnel(local_url: str, patience: float = _PATIENCE_SECONDS) -> Iterator[str]:
    """Gives the public address, which leads to `local_url` until the block ends."""
    program = shutil.which("cloudflared")
    if program is None:
        raise NoTunnel(_HOW_TO_GET_IT)
    try:
        cloudflared = _Cloudflared([program, "tunnel", "--no-autoupdate", "--url", local_url])
    except OSError as error:
        raise NoTunnel(f"{program} cannot be started: {error}") from None
    try:
        yield cloudflared.address(patience)
    finally:
        cloudflared.stop()


class _Cloudflared:
    def __init__(self, command: list[str]) -> None:
        self._process = subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )
        self._last_lines: deque[str] = deque(maxlen=5)
        self._address: Future[str | None] = Future()
        self._stopping = threading.Event()
        threading.Thread(target=self._read, daemon=True).start()

    def address(self, patience: float) -> str:
        try:
            address = self._address.result(patience)
        except TimeoutError:
            raise NoTunnel(self._report(f"gave no address in {patience:g} seconds")) from None
        if address is None:
            raise NoTunnel(self._report("stopped before it gave an address"))
        return address

    def stop(self) -> None:
        self._stopping.set()
        # Asked politely, it would wait half a minute for sockets that are already closed.
        self._process.kill()
        self._process.wait()

    def _read(self) -> None:
        """Reads to the end, since a full pipe would freeze the tunnel."""
        assert self._process.stdout
        with self._process.stdout as lines:
            for line in lines:
                self._last_lines.append(line.rstrip())
                if not self._address.done() and (found := _ADDRESS.search(line)):
                    self._address.set_result(found[0])
        if not self._address.done():
            self._address.set_result(None)
        # Ctrl-C reaches cloudflared too, and it may be the first to stop.
        elif self._process.wait() != 0 and not self._stopping.is_set():
            logger.error(self._report("has stopped, so invitations no longer work"))

    def _report(self, what: str) -> str:
        said = "".join(f"\n  {line}" for line in list(self._last_lines))
        return f"cloudflared {what}." + (f" It last said:{said}" if said else "")
