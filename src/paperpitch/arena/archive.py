"""The folder in which a match is saved, game by game, so that it can go on after any stop.

A game is saved once its line in `journal.jsonl` is whole. The first line has the settings.
"""

import errno
import json
import os
import shlex
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from paperpitch.arena.contract import Fault
from paperpitch.arena.match import Effort, Played
from paperpitch.arena.tally import SIDES
from paperpitch.i18n.message import ExplainedError, Message
from paperpitch.records import BadRecord, read, write

Pairing = tuple[int, int]
Saved = tuple[Pairing | None, Played]
"""The pairing tells apart the matches of a tournament."""

MOST_INPUT = 256 << 20
"""Bytes of bots' input that one run saves of games without a fault."""


class Archive:
    def __init__(self, folder: Path, keeps_all_input: bool) -> None:
        self.folder = folder
        self._games, self._summary = folder / "games.pgn", folder / "summary.json"
        self._journal = folder / "journal.jsonl"
        self._input_room = MOST_INPUT if keeps_all_input else 0
        self._made_folder = self._began = False
        self._size = 0

    def settings(self) -> dict[str, Any] | None:
        """Those of the match that it holds, if any."""
        entries = self._entries()
        return entries[0] if entries else None

    def begin(self, settings: Mapping[str, Any]) -> None:
        """Raises `FileExistsError` if the folder already holds a match."""
        self._made_folder = not self.folder.exists()
        self.folder.mkdir(parents=True, exist_ok=True)
        if self._summary.exists():
            raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST), str(self._summary))
        self._games.touch(exist_ok=False)
        self._began = True
        self._journal.write_text(json.dumps(settings) + "\n", encoding="utf-8")

    def resume(self) -> list[Saved]:
        """The games so far. What a kill left half written is cut off."""
        entries, saved = self._entries()[1:], []
        try:
            with self._games.open("rb") as games:
                for entry in entries:
                    (record,) = read(games.read(entry["end"] - games.tell()).decode())
                    efforts = tuple(Effort(*effort) for effort in entry["efforts"])
                    fault = entry["fault"] and Fault(*entry["fault"])
                    played = Played(entry["number"], record, efforts, fault, {}, entry["replay"])
                    saved.append((entry["pairing"] and tuple(entry["pairing"]), played))
                self._size = games.tell()
                unsaved = games.read()
            if unsaved.count(b"[Format ") > 1:
                raise self._damaged()
        except (BadRecord, KeyError, TypeError, ValueError, FileNotFoundError) as error:
            raise self._damaged() from error
        os.truncate(self._games, self._size)
        os.truncate(self._journal, self._journal.read_bytes().rfind(b"\n") + 1)
        return saved

    def _entries(self) -> list[dict[str, Any]]:
        try:
            *whole, _ = self._journal.read_bytes().split(b"\n")
            entries = [json.loads(line) for line in whole]
        except (FileNotFoundError, NotADirectoryError):
            return []
        except ValueError as error:
            raise self._damaged() from error
        if not all(isinstance(entry, dict) for entry in entries):
            raise self._damaged()
        return entries

    def _damaged(self) -> ExplainedError:
        return ExplainedError(
            Message(
                "the match in {folder} cannot go on, since its games or its journal were changed",
                folder=str(self.folder),
            )
        )

    def add(self, played: Played, pairing: Pairing | None = None) -> Played:
        """Returns the game, with the command that replays its fault."""
        if self._games.stat().st_size != self._size:
            raise OSError(errno.EBUSY, "something else is writing to it", str(self._games))
        played = played._replace(replay=self._save_transcripts(played, pairing))
        text = write(played.record).encode()
        entry = {
            "number": played.number,
            "pairing": pairing,
            "end": self._size + len(text),
            "efforts": [
                ([round(one, 6) for one in effort.answer_seconds], effort.nodes)
                for effort in played.efforts
            ],
            "fault": played.fault and (played.fault.cause, played.fault.detail),
            "replay": played.replay,
        }
        journal_size = self._journal.stat().st_size
        try:
            for path, content in ((self._games, text), (self._journal, json.dumps(entry).encode())):
                with path.open("ab") as file:
                    file.write(content + b"\n" * (path == self._journal))
        except BaseException:
            # Half a game would make the whole file unreadable.
            os.truncate(self._journal, journal_size)
            os.truncate(self._games, self._size)
            raise
        self._size += len(text)
        return played

    def _save_transcripts(self, played: Played, pairing: Pairing | None) -> str | None:
        match, replay = f"{pairing[0] + 1}v{pairing[1] + 1}-" if pairing else "", None
        for index, effort in enumerate(played.efforts):
            if effort.transcript:
                command, given, errors = effort.transcript
                name = f"{match}{played.number:04}-{SIDES[index]}.txt"
                at_fault = played.fault is not None and played.winning_side != index
                if errors:
                    (self.folder / f"stderr-{name}").write_bytes(errors)
                if given and (at_fault or len(given) <= self._input_room):
                    (self.folder / f"stdin-{name}").write_bytes(given)
                    self._input_room -= len(given)
                    if at_fault:
                        replay = f"{command} < {shlex.quote(str(self.folder / f'stdin-{name}'))}"
        return replay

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
            if self._began and self._games.stat().st_size == 0:
                self._games.unlink()
                self._journal.unlink(missing_ok=True)
                if self._made_folder:
                    self.folder.rmdir()
