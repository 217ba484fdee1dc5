"""An HTTPS address for a laptop's server, from one of Cloudflare's quick tunnels."""

import logging
import os
import re
import shutil
import subprocess
import tempfile
import threading
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from pathlib import Path

logger = logging.getLogger(__name__)

LOOPBACK = ("127.0.0.1", "::1")
"""Where the tunnel's requests come from, each with its visitor's address."""

_HOW_TO_GET_IT = """--share needs the program cloudflared, which is free and needs no account.
  macOS    brew install cloudflared
  Windows  winget install --id Cloudflare.cloudflared
  Linux    https://github.com/cloudflare/cloudflared/releases"""

# Its errors name api.trycloudflare.com, which is where it asks for a tunnel.
_ADDRESS = re.compile(r"https://(?!api\.)[a-z0-9-]+\.trycloudflare\.com")
_CONNECTED = "Registered tunnel connection"
_PATIENCE_SECONDS = 45


class NoTunnel(Exception):
    pass


@contextmanager
def tunnel(local_url: str, patience: float = _PATIENCE_SECONDS) -> Iterator[str]:
    """Gives the public address, which leads to `local_url` until the block ends."""
    program = shutil.which("cloudflared")
    if program is None:
        raise NoTunnel(_HOW_TO_GET_IT)
    with tempfile.TemporaryDirectory() as folder:
        # The user's own configuration would override --url, and could expose another service.
        configuration = Path(folder, "config.yml")
        configuration.write_text("no-autoupdate: true\n", encoding="utf-8")
        # By itself a quick tunnel tries only QUIC, which schools and offices often block.
        flags = ["--config", str(configuration), "--protocol", "http2", "--url", local_url]
        try:
            cloudflared = _Cloudflared([program, "tunnel", "--no-autoupdate", *flags])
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
            # Each of its flags can also be set by a variable.
            env={
                name: value for name, value in os.environ.items() if not name.startswith("TUNNEL_")
            },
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
            raise NoTunnel(self._report(f"did not connect in {patience:g} seconds")) from None
        if address is None:
            raise NoTunnel(self._report("stopped before it had connected"))
        return address

    def stop(self) -> None:
        self._stopping.set()
        # Asked politely, it would wait half a minute for sockets that are already closed.
        self._process.kill()
        self._process.wait()

    def _read(self) -> None:
        """Reads to the end, since a full pipe would freeze the tunnel."""
        assert self._process.stdout
        address = None
        with self._process.stdout as lines:
            for line in lines:
                self._last_lines.append(line.rstrip())
                if found := _ADDRESS.search(line):
                    address = address or found[0]
                # The address comes first, and leads nowhere until this line.
                if address and _CONNECTED in line and not self._address.done():
                    self._address.set_result(address)
        if not self._address.done():
            self._address.set_result(None)
        # Ctrl-C reaches cloudflared too, and it may be the first to stop.
        elif self._process.wait() != 0 and not self._stopping.is_set():
            logger.error(self._report("has stopped, so invitations no longer work"))

    def _report(self, what: str) -> str:
        said = "".join(f"\n  {line}" for line in list(self._last_lines))
        return f"cloudflared {what}." + (f" It last said:{said}" if said else "")
