"""Matches as engine authors run them: killed and resumed, replayed, from a book, in a gauntlet."""

import json
import subprocess
import sys

import pytest

import paperpitch
from paperpitch import records
from tests.cli.test_outside_bots import only_posix, python, run
from tests.online_bots import program
from tests.serving import eventually

MATCH = "match bounce new=greedy old=random --json"


def without_times(summary):
    for match in summary.get("matches", [summary]):
        for side in "ab":
            match[side] = {key: value for key, value in match[side].items() if "seconds" not in key}
    return summary | {"saved": None}


def test_a_match_that_is_killed_and_resumed_gives_the_same_games(tmp_path):
    killed, whole = tmp_path / "killed", tmp_path / "whole"
    command = [sys.executable, "-m", "paperpitch", *MATCH.split(), "--save", killed, "--resume"]
    with subprocess.Popen([*command, "--games=100000"]) as process:
        journal = killed / "journal.jsonl"
        eventually(lambda: journal.exists() and journal.read_text().count("\n") > 20)
        process.kill()
    games = f"--games={journal.read_text().count(chr(10)) + 10}"
    resumed = json.loads(run(MATCH, games, "--save", killed, "--resume").stdout)
    straight = json.loads(run(MATCH, games, "--save", whole, "--seed", resumed["seed"]).stdout)
    assert (killed / "games.pgn").read_bytes() == (whole / "games.pgn").read_bytes()
    assert without_times(resumed) == without_times(straight)


@pytest.mark.parametrize("line", [MATCH, "tournament bounce a=greedy b=random c=random --json"])
@pytest.mark.parametrize("torn", ["games.pgn", "journal.jsonl"])
def test_what_a_kill_left_half_written_is_played_again(line, torn, tmp_path):
    line += " --seed 1 --save"
    straight = json.loads(run(line, tmp_path / "whole", "--games=8").stdout)
    run(line, tmp_path / "torn", "--games=4")
    games, journal = tmp_path / "torn/games.pgn", tmp_path / "torn/journal.jsonl"
    lines = journal.read_bytes().splitlines(keepends=True)
    journal.write_bytes(b"".join(lines[:-1]) + (lines[-1][:30] if torn == journal.name else b""))
    games.write_bytes(games.read_bytes()[: -40 if torn == games.name else None])
    resumed = json.loads(run(line, tmp_path / "torn", "--games=8", "--resume").stdout)
    assert games.read_bytes() == (tmp_path / "whole/games.pgn").read_bytes()
    assert without_times(resumed) == without_times(straight)


def test_a_match_goes_on_only_as_it_began(tmp_path):
    run(MATCH, "--games=4", "--seed=1", "--save", tmp_path)
    before = (tmp_path / "games.pgn").read_text()
    for line, cause in [
        (f"{MATCH} --resume --seed 2", "has seed 1, not 2"),
        (f"{MATCH} --resume --width 6", "has options"),
        ("match bounce new=greedy old=greedy --resume", "has sides"),
        (MATCH, "or add --resume"),
    ]:
        assert cause in run(line, "--save", tmp_path).stderr
    assert "needs --save" in run(MATCH, "--resume").stderr
    assert json.loads(run(MATCH, "--games=2", "--resume", "--save", tmp_path).stdout)["games"] == 4
    assert (tmp_path / "games.pgn").read_text() == before
    for edited in (before[9:], before * 2):
        (tmp_path / "games.pgn").write_text(edited)
        assert "were changed" in run(MATCH, "--resume", "--save", tmp_path).stderr
        assert (tmp_path / "games.pgn").read_text() == edited


def test_a_sequential_test_that_has_its_verdict_plays_no_more(tmp_path):
    line = f"{MATCH} --seed 1 --sprt 0,200 --resume --save {tmp_path}"
    first, again = (json.loads(run(line).stdout) for _ in range(2))
    assert (again["games"], again["sprt"]["verdict"]) == (first["games"], "H1")


@only_posix
def test_one_command_replays_a_crash(tmp_path):
    script = """
import json, sys
for line in sys.stdin:
    turn = json.loads(line)
    assert len(turn["moves"]) < 8, f"too long: {turn['moves'][-1]}"
    print(json.dumps({"move": turn["legal"][0], "score": 35, "comment": "deep"}), flush=True)
"""
    folder = tmp_path / "a folder"
    side = "mine=" + python("-c", script, kind="json")
    result = run("match bounce --games 1 --seed 1 --json --save", folder, side, "level2")
    (fault,) = json.loads(result.stdout)["faults"]
    assert f"To replay it: {fault['replay']}" in result.stderr
    replayed = subprocess.run(fault["replay"], shell=True, capture_output=True, check=False)
    assert replayed.stderr == (folder / "stderr-0001-a.txt").read_bytes()
    assert b"too long" in replayed.stderr
    (record,) = records.read_file(folder / "games.pgn")
    assert (record.tags["Seat0"], record.notes[4].comment) == ("mine", "+35 deep")


def test_outside_bots_are_told_a_books_openings_and_the_clock(tmp_path):
    red_first = paperpitch.new("bounce").play("2").play("0").to_text()[:-1] + "1"
    book = [
        paperpitch.Record("bounce", position=red_first),
        paperpitch.Record("bounce", moves=["2", "0", "53", "4"]),
    ]
    (tmp_path / "book.pgn").write_text("".join(map(records.write, book)))
    ours = f"{sys.executable} -m paperpitch bot bounce --level greedy"
    line = f"tournament bounce --gauntlet --games 4 --clock 600+1 --json --book {tmp_path}/book.pgn"
    sides = "random", f"cg=cmd+:{ours}", f"lines=json:{ours} --protocol json"
    summary = json.loads(run(line, "--save", tmp_path / "saved", *sides).stdout)
    assert [(one["a"]["name"], one["b"]["name"], one["faults"]) for one in summary["matches"]] == [
        ("random", name, []) for name in ("cg", "lines")
    ]
    questions = [
        json.loads(file.read_text().partition("\n")[0])
        for file in (tmp_path / "saved").glob("stdin-1v3-*")
    ]
    assert {question["position"] for question in questions} == {None, red_first}
    assert all(question["clock"]["increment"] == 1 for question in questions)
    refused = run(line, "random", program("cmd", "starter_bot.py"))
    told = run(
        "match bounce --games 2 --openings 5 --json", *[program("cmd+", "starter_bot.py")] * 2
    )
    assert [json.loads(told.stdout)[key] for key in ("faults", "openings_ignored")] == [[], False]
    assert "cmd+: in place of cmd: can" in refused.stderr
