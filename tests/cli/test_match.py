import json
import os
import shlex
import subprocess
import sys

import pytest
from typer.testing import CliRunner

import paperpitch
from paperpitch.arena import match as arena
from paperpitch.cli import app
from paperpitch.pool import WorkersFailed
from paperpitch.records import read_file
from tests.full_disk import files_of_at_most

OPENS_THEN_CRASHES = "input() == '0' and print(0, flush=True); exit('[bold]oh {no}')"
CRASHER = "cmd:" + shlex.join([sys.executable, "-c", OPENS_THEN_CRASHES])


def match(line, *more):
    return CliRunner().invoke(app, ["match", *line.split(), *map(str, more)])


def test_a_match_is_summed_up_and_saved_alike_with_any_number_of_jobs(tmp_path):
    line = "bounce greedy random --games 7 --seed 3 --width 6 --json --save"
    summary = json.loads(match(line, tmp_path / "one").stdout)
    assert match(line, tmp_path / "two", "--jobs=2").exit_code == 0
    records = read_file(tmp_path / "one" / "games.pgn")
    assert records == read_file(tmp_path / "two" / "games.pgn")
    won = sum(record.tags[f"Seat{record.outcome.winner}"] == "greedy" for record in records)
    assert (summary["wins"], summary["losses"], summary["draws"]) == (won, 7 - won, 0)
    assert {record.options["width"] for record in records} == {6}
    assert json.loads((tmp_path / "one" / "summary.json").read_text()) == summary

    again = match(line, tmp_path / "one")
    assert (again.exit_code, "already exists" in again.stderr) == (2, True)
    assert read_file(tmp_path / "one" / "games.pgn") == records


@pytest.mark.parametrize("game", paperpitch.games())
def test_every_option_that_players_choose_is_a_flag(game):
    options = dict(paperpitch.new(game).options)
    options.pop("seed", None)
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in options.items()]
    result = match(f"{game} random random --games 1 --json", *flags)
    assert json.loads(result.stdout)["options"] == options


@pytest.mark.parametrize(("sides", "verdict"), [("greedy random", "H1"), ("random greedy", "H0")])
def test_a_sequential_test_stops_at_its_verdict(sides, verdict):
    summary = json.loads(match(f"bounce {sides} --sprt 0,100 --seed 1 --json").stdout)
    assert summary["sprt"]["verdict"] == verdict
    assert summary["games"] in range(2, 60, 2)


def test_faults_are_listed_and_standard_error_is_saved(tmp_path):
    result = match("bounce greedy --games 2 --timeout 120 --save", tmp_path, CRASHER)
    assert result.exit_code == 0
    assert "Faults B crash 2" in result.stdout
    assert (
        "game 2, B, crash: it exited with status 1, after saying '[bold]oh {no}'" in result.stdout
    )
    assert (tmp_path / "stderr-0002-b.txt").read_text() == "[bold]oh {no}\n"
    assert result.stderr.count(f"{CRASHER} lost a game (crash): it exited with status 1") == 1


def test_no_engine_is_compiled_unless_a_side_or_the_rules_need_it(monkeypatch):
    warmed = set()
    monkeypatch.setattr(arena, "warm_up", warmed.add)
    for line in (
        "longline greedy random",
        "bounce level1 random",
        "paperball random random --ending timed --flicks 20",
    ):
        assert match(line, "--games=1").exit_code == 0
    assert warmed == {"bounce", "paperball"}


def test_a_match_that_stops_before_its_first_game_leaves_its_folder_as_it_was(
    tmp_path, monkeypatch
):
    def play_game(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(arena, "play_game", play_game)
    for folder in (tmp_path, tmp_path / "new"):
        assert match("bounce random random --save", folder).exit_code == 130
    assert list(tmp_path.iterdir()) == []
    (tmp_path / "summary.json").write_text("my notes")
    assert "summary.json already exists" in match("bounce random random --save", tmp_path).stderr
    assert [file.read_text() for file in tmp_path.iterdir()] == ["my notes"]


@pytest.mark.skipif(sys.platform == "win32", reason="a closed pipe is another error there")
def test_a_reader_that_has_gone_is_no_error_and_the_match_is_still_saved(tmp_path):
    reading, writing = os.pipe()
    os.close(reading)
    line = ["-m", "paperpitch", "match", "bounce", "random", "random", "--games=1", "--save"]
    with os.fdopen(writing, "w") as closed:
        done = subprocess.run(
            [sys.executable, *line, tmp_path], stdout=closed, stderr=subprocess.PIPE
        )
    assert (done.stderr, (tmp_path / "summary.json").exists()) == (b"", True)


def test_a_script_that_cannot_be_run_by_itself_is_told_from_a_missing_one(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bot.py").touch()
    assert "put python" in match("cards random json:bot.py").stderr


def test_an_interrupted_match_reports_the_games_that_were_finished(monkeypatch):
    def play_game(settings, number, real=arena.play_game):
        if number == 4:
            raise KeyboardInterrupt
        return real(settings, number)

    monkeypatch.setattr(arena, "play_game", play_game)
    result = match("bounce random random --json")
    assert (result.exit_code, json.loads(result.stdout)["games"]) == (130, 3)


def test_a_match_whose_workers_keep_dying_reports_its_games_and_the_cause(monkeypatch):
    def play_game(settings, number, real=arena.play_game):
        if number == 3:
            raise WorkersFailed("a worker died")
        return real(settings, number)

    monkeypatch.setattr(arena, "play_game", play_game)
    result = match("bounce random random --json")
    assert (result.exit_code, json.loads(result.stdout)["games"]) == (1, 2)
    assert result.stderr == "Error: stopped early: a worker died\n"


def test_a_full_disk_ends_a_match_with_its_cause_and_leaves_whole_games(tmp_path):
    with files_of_at_most(1500):
        result = match("bounce random random --json --save", tmp_path)
    assert (result.exit_code, result.stderr) == (1, "Error: stopped early: File too large\n")
    assert 0 < len(read_file(tmp_path / "games.pgn")) == json.loads(result.stdout)["games"] < 100


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("chess random random", "no game called 'chess'"),
        ("bounce random clever", "not 'clever'"),
        ("bounce random random --width 7", "width must be an even number"),
        ("bounce random random --seconds 0", "seconds must be"),
        ("bounce random random --sprt 20,0", "lower first"),
        ("bounce random cmd:./no-such-bot", "no program './no-such-bot'"),
        ("cards random json:./no-such-bot", "no program './no-such-bot'"),
        ("bounce random random --jobs 2 --scheduler tcp://127.0.0.1:1", "not both"),
        ("bounce random cmd:", "no program ''"),
        ("bounce random cmd:python --width 6", "8×10"),
    ],
)
def test_bad_settings_are_refused_before_any_game(line, cause):
    result = match(line)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr
