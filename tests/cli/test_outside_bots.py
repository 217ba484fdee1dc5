"""Matches and tournaments of outside programs: their figures, and how they end."""

import json
import os
import shlex
import signal
import socket
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from paperpitch.cli import app
from tests.serving import PATIENCE

only_posix = pytest.mark.skipif(sys.platform == "win32", reason="it needs signals and a shell")


def run(line, *more):
    return CliRunner().invoke(app, [*line.split(), *map(str, more)])


def python(*arguments, kind="cmd"):
    return f"{kind}:{shlex.join([sys.executable, '-S', *arguments])}"


def running(direction):
    """A bot that always makes the same step. Two that run north reach the net there."""
    script = f"read seat; while read length && read turn; do echo {direction}; done"
    return f"cmd:{shlex.join(['sh', '-c', script])}"


@only_posix
def test_a_pair_that_repeats_is_counted_once_and_gives_no_verdict():
    sides = running(0), f"{running(0)} again"
    line = "match bounce --sprt 0,20 --openings 8 --json"
    result, once = run(line, *sides), json.loads(run(line, "--games=2", *sides).stdout)
    summary = json.loads(result.stdout)
    assert summary["sprt"] == once["sprt"]
    assert (summary["sprt"]["verdict"], summary["elo_interval"]) == (None, once["elo_interval"])
    assert (summary["games"], summary["counted"], summary["openings_ignored"]) == (102, 2, True)
    assert "--openings does nothing" in result.stderr
    text = run("match bounce --games 7", *sides).stdout
    assert "2 of the 7 games" in text
    assert "--openings does nothing" in text


@only_posix
def test_repeating_a_tournaments_games_does_not_narrow_its_intervals():
    sides = running(0), f"{running(0)} again"
    short, long = (run(f"tournament bounce --games {games} --json", *sides) for games in (2, 12))
    tables = [json.loads(result.stdout)["table"] for result in (short, long)]
    assert [row["elo_interval"] for row in tables[0]] == [row["elo_interval"] for row in tables[1]]
    assert "rest on 2 of the 4 games" in run("tournament bounce --games 4", *sides).stdout


@pytest.mark.parametrize(
    ("line", "side", "cause"),
    [
        ("match bounce greedy", python("no-such-bot.py"), "can't open file"),
        ("match bounce --games 1 greedy", python("no-such-bot.py"), "can't open file"),
        ("match cards --jobs 2 greedy", python("-c", "import nope", kind="json"), "Traceback"),
        ("match bounce greedy", python("-c", "print('Ready!')"), "it answered 'Ready!'"),
        ("match bounce --games 4 --timeout 0.1 greedy", python("-c", "while 1: input()"), "flush"),
        ("tournament bounce greedy random", python("no-such-bot.py"), "can't open file"),
    ],
    ids=["missing", "one game", "import", "banner", "silent", "tournament"],
)
def test_a_side_that_never_makes_a_move_gives_an_error_and_no_result(tmp_path, line, side, cause):
    result = run(line, side, "--save", tmp_path / "saved")
    assert (result.exit_code, result.stdout) == (2, "")
    assert f"Error: {side} never made a move" in result.stderr
    assert cause in result.stderr
    assert (tmp_path / "saved").exists() == line.startswith("tournament")


@only_posix
@pytest.mark.parametrize(
    ("line", "name", "status"),
    [
        ("match bounce greedy", "SIGTERM", 143),
        ("match bounce greedy", "SIGKILL", -9),
        ("match bounce --jobs 2 greedy", "SIGTERM", 143),
        ("tournament bounce greedy random", "SIGHUP", 129),
    ],
)
def test_a_thinking_bot_and_its_children_end_with_the_command(tmp_path, line, name, status):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.settimeout(PATIENCE)
        thinker = (
            f"import os, socket; input(); link = socket.create_connection({listener.getsockname()})"
            "; os.fork(); link.recv(1)"
        )
        flags = [python("-c", thinker), "--timeout=600", "--json", f"--save={tmp_path}"]
        with subprocess.Popen(
            [sys.executable, "-m", "paperpitch", *line.split(), *flags],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),
        ) as command:
            with listener.accept()[0] as link:
                os.kill(command.pid, getattr(signal, name))
                link.settimeout(30)
                assert link.recv(1) == b""
            output, errors = command.communicate()
    assert (command.returncode, errors) == (status, b"")
    if line.startswith("tournament"):
        assert json.loads(output)["games"] == 2
