"""An outside program that is asked for one line at a time, and may do anything instead."""

import contextlib
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from queue import Empty, SimpleQueue
from typing import IO, cast

from paperpitch.arena.contract import Fault

_LONGEST_LINE = 2**16
_LONGEST_LOG = 2**20
"""Bytes of standard error that are kept for one game: the last ones, which tell of a crash."""
_GRACE_SECONDS = 0.25
"""For a program to print its last words after its input ends."""
_SPELL_SECONDS = 0.2

_TETHER = 'read line; kill -s KILL -- "-$0"'
"""Waits for its input to close, which happens however this process ends, and kills a group."""

_running: set["Process"] = set()


class Process:
    def __init__(self, arguments: Sequence[str] | str) -> None:
        pipe = subprocess.PIPE
        try:
            # A session of its own lets us end its children with it. Windows ignores the setting.
            self._popen = subprocess.Popen(
                arguments, bufsize=0, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True
            )
        except OSError as error:
            raise Fault("crash", f"it could not be started: {error}") from None
        _running.add(self)
        self._tether = _tether(self._popen.pid)
        self._input = cast(IO[bytes], self._popen.stdin)
        self._output = cast(IO[bytes], self._popen.stdout)
        self.log = bytearray()
        self._logger = threading.Thread(target=self._keep_log, daemon=True)
        self._logger.start()

    def ask(self, question: str, seconds: float) -> str | None:
        """The next line that it prints, or None if that takes too long."""
        lines: SimpleQueue[bytes] = SimpleQueue()

        def exchange() -> None:
            self._write(question)
            with contextlib.suppress(OSError, ValueError):
                lines.put(self._output.readline(_LONGEST_LINE))

        threading.Thread(target=exchange, daemon=True).start()
        line = _wait_for(lines, seconds)
        if line is None:
            return None
        if not line:
            raise Fault("crash", self._last_words())
        return line.decode(errors="replace").strip()

    def check_running(self, seconds: float) -> None:
        """Raises a `Fault` if it fails within this time, before it is asked anything."""
        with contextlib.suppress(subprocess.TimeoutExpired):
            if self._popen.wait(seconds):
                raise Fault("crash", self._last_words())

    def tell(self, news: str) -> None:
        """Wait only briefly, since a program that has stopped reading would block the write."""
        writer = threading.Thread(target=self._write, args=(news,), daemon=True)
        writer.start()
        writer.join(_GRACE_SECONDS)

    def _write(self, text: str) -> None:
        # A program that has ended may still have left an answer behind.
        with contextlib.suppress(OSError, ValueError):
            self._input.write(text.encode())

    def close(self) -> None:
        if self in _running:
            self._input.close()
            with contextlib.suppress(subprocess.TimeoutExpired):
                self._popen.wait(_GRACE_SECONDS)
            self.kill()
            self._popen.wait()
            if self._tether:
                self._tether.kill()
                self._tether.communicate()
            self._logger.join(timeout=5)
            self._output.close()
            _running.discard(self)

    def kill(self) -> None:
        if sys.platform != "win32":
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(self._popen.pid, signal.SIGKILL)
        self._popen.kill()

    def _keep_log(self) -> None:
        with cast(IO[bytes], self._popen.stderr) as errors:
            while chunk := errors.read(2**16):
                self.log += chunk
                del self.log[:-_LONGEST_LOG]

    def _last_words(self) -> str:
        try:
            ending = f"it exited with status {self._popen.wait(timeout=2)}"
        except subprocess.TimeoutExpired:
            ending = "it closed its standard output"
        self.close()
        said = self.log.decode(errors="replace").strip().rpartition("\n")[2][:200]
        return f"{ending}, after saying {said!r}" if said else ending


def _wait_for(lines: SimpleQueue[bytes], seconds: float) -> bytes | None:
    """Waits in short spells, since a signal that comes just before a wait does not end it."""
    deadline = time.monotonic() + seconds
    while True:
        left = max(deadline - time.monotonic(), 0)
        try:
            return lines.get(timeout=min(left, _SPELL_SECONDS))
        except Empty:
            if left <= _SPELL_SECONDS:
                return None


def _tether(group: int) -> "subprocess.Popen[bytes] | None":
    """Ends a program even when we are killed outright, and so cannot clean up."""
    if sys.platform != "win32":
        with contextlib.suppress(OSError):
            nowhere = subprocess.DEVNULL
            return subprocess.Popen(
                ["/bin/sh", "-c", _TETHER, str(group)],
                stdin=subprocess.PIPE,
                stdout=nowhere,
                stderr=nowhere,
                start_new_session=True,
            )
    return None


def kill_all() -> None:
    """For a worker that must exit at once: its programs do not hear the terminal's Ctrl-C."""
    for process in list(_running):
        process.kill()
