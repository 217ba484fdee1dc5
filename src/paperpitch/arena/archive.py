"""The folder in which a match is saved, game by game, so that an interruption loses nothing."""

import errno
import json
import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from paperpitch.arena.match import Played
from paperpitch.arena.tally import SIDES
from paperpitch.records import write


class Archive:
    def __init__(self, folder: Path) -> None:
        """Raises `FileExistsError` if the folder already holds a match."""
        self.folder = folder
        self._games, self._summary = folder / "games.pgn", folder / "summary.json"
        self._made_folder = not folder.exists()
        folder.mkdir(parents=True, exist_ok=True)
        if self._summary.exists():
            raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST), str(self._summary))
        self._games.touch(exist_ok=False)

    def add(self, played: Played, pairing: str = "") -> None:
        """`pairing` tells apart the matches of a tournament."""
        for side, effort in zip(SIDES, played.efforts, strict=True):
            if effort.log:
                name = f"stderr-{pairing}{played.number:04}-{side}.txt"
                (self.folder / name).write_bytes(effort.log)
        size = self._games.stat().st_size
        try:
            with self._games.open("a", encoding="utf-8") as file:
                file.write(write(played.record))
        except OSError:
            # Half a game would make the whole file unreadable.
            os.truncate(self._games, size)
            raise

    def finish(self, summary: dict[str, Any]) -> None:
        text = json.dumps(summary, indent=2) + "\n"
        try:
            self._summary.write_text(text, encoding="utf-8")
        except OSError:
            self._summary.unlink(missing_ok=True)
            raise

    def close(self) -> None:
        """A match that stopped before its first game leaves the name free for another try."""
        with suppress(OSError):
            if self._games.stat().st_size == 0:
                self._games.unlink()
                if self._made_folder:
                    self.folder.rmdir()
