"""The folder in which a match is saved, game by game, so that an interruption loses nothing."""

import json
import os
from pathlib import Path
from typing import Any

from paperpitch.arena.match import Played
from paperpitch.arena.tally import SIDES
from paperpitch.records import write


class Archive:
    def __init__(self, folder: Path) -> None:
        """Raises `FileExistsError` if the folder already holds a match."""
        self.folder = folder
        self._games = folder / "games.pgn"
        folder.mkdir(parents=True, exist_ok=True)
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
        file = self.folder / "summary.json"
        try:
            file.write_text(text, encoding="utf-8")
        except OSError:
            file.unlink(missing_ok=True)
            raise
