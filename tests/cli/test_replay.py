import csv
import json
import os
import subprocess
import sys

from typer.testing import CliRunner

from paperpitch.cli import _reading, app
from paperpitch.records import write_playok
from paperpitch.records.reader import entries_at
from tests import needs


def replay(*arguments, **settings):
    return CliRunner().invoke(app, ["replay", *map(str, arguments)], **settings)


def endings(result):
    games = map(json.loads, result.stdout.splitlines())
    return [{key: game[key] for key in ("game", "turns", "winner", "reason")} for game in games]


def test_the_real_games_end_as_listed_and_are_written_back_word_for_word(monkeypatch):
    playok = needs.outside_games("playok-2014-09-22.pgn")
    written = []

    def scan_and_write(path):
        for record in entries_at(path):
            written.append(write_playok(record))
            yield record

    monkeypatch.setattr(_reading, "entries_at", scan_and_write)
    with playok.with_suffix(".tsv").open(encoding="utf-8") as file:
        listed = [
            {"game": "bounce", **row, "turns": int(row["turns"]), "winner": int(row["winner"])}
            for row in csv.DictReader(file, delimiter="\t")
        ]
    result = replay(playok, "--json")
    assert (result.exit_code, len(listed)) == (0, 4599)
    assert endings(result) == listed
    assert "".join(written).split() == playok.read_text(encoding="utf-8").split()


def test_bad_games_and_files_are_reported_and_the_good_ones_still_come_out(tmp_path):
    games = tmp_path / "games.txt"
    games.write_text("1. 2 0\n1. 2 6\n1. 2 0-1\n", encoding="utf-8")
    result = replay(tmp_path / "absent.txt", games, "--json")
    assert result.exit_code == 1
    assert endings(result) == [
        {"game": "bounce", "turns": 2, "winner": None, "reason": None},
        {"game": "bounce", "turns": 1, "winner": 0, "reason": "declared"},
    ]
    assert "absent.txt: No such file" in result.stderr
    assert f"{games}: game 2 (line 2): turn 2: that segment is already drawn" in result.stderr


def test_a_list_can_be_piped_in():
    result = replay("-", input="0 0 0 0 0 0")
    assert result.exit_code == 0
    assert result.stdout == "game 1: bounce, 6 turns, a win for seat 0 (own-goal)\n"


def test_a_name_that_the_output_cannot_spell_is_escaped(tmp_path):
    (tmp_path / "żak.txt").write_text("1. 2")
    line = [sys.executable, "-m", "paperpitch", "replay", *[tmp_path / "żak.txt"] * 2]
    done = subprocess.run(
        line, capture_output=True, env={**os.environ, "PYTHONIOENCODING": "cp1252"}
    )
    assert done.stdout.count(rb"\u017cak.txt: game 1") == 2
