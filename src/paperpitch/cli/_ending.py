"""How a long command ends: by a signal, a full disk or lost workers, as well as by finishing."""

import json
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import typer

if TYPE_CHECKING:
    from paperpitch.arena.archive import Archive

_FAILED_STATUS = 1
_SIGNALLED_STATUS = 128
"""Shells add the signal's number to this."""
_STOP_SIGNALS = [signal.SIGTERM] if sys.platform == "win32" else [signal.SIGTERM, signal.SIGHUP]


class Ending:
    """Lets a command report what it has finished, whatever stopped it."""

    def __init__(self) -> None:
        self._status = 0
        self._cause: str | None = None

    @contextmanager
    def guard(self) -> Iterator[None]:
        from paperpitch.pool import WorkersFailed

        try:
            with self._stopping_as_by_ctrl_c():
                yield
        except KeyboardInterrupt:
            self._status = self._status or _SIGNALLED_STATUS + signal.SIGINT
        except WorkersFailed as error:
            self.fail(str(error))
        except OSError as error:
            self.fail(_cause_of(error))

    @contextmanager
    def _stopping_as_by_ctrl_c(self) -> Iterator[None]:
        def interrupt(number: int, _frame: object) -> None:
            # A closed terminal sends its signal twice, and the second must not cut the clean-up.
            if self._status < _SIGNALLED_STATUS:
                self._status = _SIGNALLED_STATUS + number
                raise KeyboardInterrupt

        # A signal that is ignored, as under `nohup`, stays so.
        taken = [number for number in _STOP_SIGNALS if signal.getsignal(number) == signal.SIG_DFL]
        if threading.current_thread() is not threading.main_thread():
            taken = []
        for number in taken:
            signal.signal(number, interrupt)
        try:
            yield
        finally:
            for number in taken:
                signal.signal(number, signal.SIG_DFL)

    def fail(self, cause: str) -> None:
        self._status, self._cause = _FAILED_STATUS, self._cause or cause

    def report(
        self,
        summary: dict[str, Any],
        archive: "Archive | None",
        as_text: Callable[[dict[str, Any]], Iterable[str]] | None,
    ) -> None:
        """Each of the two is tried, since either may be on a full disk."""
        summary = {**summary, "saved": archive and str(archive.folder)}
        with self.guard():
            if archive:
                archive.finish(summary)
        try:
            print("\n".join(as_text(summary)) if as_text else json.dumps(summary), flush=True)
        except BrokenPipeError:
            raise  # The reader has seen enough, and Typer then leaves without a word.
        except OSError as error:
            self.fail(_cause_of(error))

    def leave(self) -> None:
        if self._cause:
            print(f"Error: stopped early: {self._cause}", file=sys.stderr)
        if self._status:
            raise typer.Exit(self._status)


def _cause_of(error: OSError) -> str:
    place = f"{error.filename}: " if error.filename else ""
    return f"{place}{error.strerror or error}"
