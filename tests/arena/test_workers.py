"""A lost worker costs no result and counts none twice."""

import json
import socket
import subprocess
import sys
from contextlib import ExitStack

import pytest
from distributed import Client, LocalCluster, SchedulerPlugin
from typer.testing import CliRunner

from paperpitch.arena import cluster
from paperpitch.arena.match import local_pool, warm_up
from paperpitch.cli import app
from paperpitch.pool import WorkersFailed
from paperpitch.records import read_file
from tests import needs
from tests.serving import PATIENCE

DIE = "__import__('os')._exit(9)"


def run(line, *more):
    return CliRunner().invoke(app, [*line.split(), *map(str, more)])


def test_a_local_worker_that_dies_is_replaced_until_one_job_keeps_killing_them(tmp_path):
    marker = f"__import__('pathlib').Path({str(tmp_path / 'died')!r})"
    jobs = [str(number) for number in range(80)]
    jobs[7] = f"7 if {marker}.exists() else ({marker}.touch(), {DIE})"
    with local_pool(2) as pool:
        assert list(pool.map(eval, jobs)) == list(range(80))
        assert (tmp_path / "died").exists()
        with pytest.raises(WorkersFailed, match="died 3 times"):
            list(pool.map(eval, [DIE]))


def test_local_workers_end_when_their_parent_is_killed():
    program = (
        "import os; from paperpitch.arena.match import local_pool\n"
        "with local_pool(2) as pool: print(*pool.map(abs, [-1]), flush=True); os._exit(9)"
    )
    # The workers share the pipes, which therefore stay open for as long as one of them lives.
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=PATIENCE)
    assert (done.returncode, done.stdout.strip()) == (9, b"1")


class Killer(SchedulerPlugin):
    """Kills the worker that has just finished its third game, before the result is fetched."""

    def __init__(self, scheduler, processes):
        self.scheduler, self.processes = scheduler, processes
        self.finished, self.games_left = [], None

    def transition(self, key, start, finish, *args, worker=None, **details):
        if (start, finish) == ("processing", "memory") and self.games_left is None:
            name = self.scheduler.workers[worker].name
            self.finished.append(name)
            if self.finished.count(name) == 3:
                self.processes[name].kill()
                self.games_left = 24 - len(self.finished)


@pytest.mark.filterwarnings("ignore::ResourceWarning")
def test_two_dask_workers_with_one_killed_midway_play_the_games_of_the_local_pool(tmp_path):
    needs.slow("a server outside the test")
    line = "match bounce level5:nodes=40 level3:nodes=20 --games 24 --seed 1 --json --save"
    expected = json.loads(run(line, tmp_path / "local", "--jobs=2").stdout)
    with ExitStack() as stack:
        settings = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": "127.0.0.1:0"}
        local = stack.enter_context(LocalCluster(n_workers=0, **settings))
        address, processes = local.scheduler_address, {}
        for name in ("one", "two"):
            flags = f"--no-nanny --no-dashboard --nthreads 1 --host 127.0.0.1 --name {name}"
            command = [sys.executable, "-m", "dask", "worker", address, *flags.split()]
            processes[name] = stack.enter_context(subprocess.Popen(command))
            stack.callback(processes[name].kill)
        with Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=PATIENCE)
            client.run(warm_up, "bounce")
        killer = Killer(local.scheduler, processes)
        local.scheduler.add_plugin(killer)

        summary = json.loads(run(line, tmp_path / "dask", "--scheduler", address).stdout)
        assert killer.games_left > 12
        assert sorted(process.poll() is None for process in processes.values()) == [False, True]
        rated = run("tournament bounce greedy random --games 4 --json --scheduler", address)
        saved = run("selfplay bounce random --games 4 -o", tmp_path / "a", "--scheduler", address)

    assert read_file(tmp_path / "dask/games.pgn") == read_file(tmp_path / "local/games.pgn")
    for key in ("games", "wins", "losses", "distinct", "score_interval"):
        assert summary[key] == expected[key]
    assert json.loads(rated.stdout)["games"] == 4
    assert "from 4 games" in saved.stdout


def test_a_scheduler_that_is_not_there_is_named(monkeypatch):
    monkeypatch.setattr(cluster, "_CONNECT_SECONDS", 0.2)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        for address in (f"tcp://127.0.0.1:{unused.getsockname()[1]}", "nonsense://127.0.0.1"):
            result = run("match bounce random random --scheduler", address)
            assert (result.exit_code, result.stdout) == (1, "")
            assert f"cannot reach a Dask scheduler at {address}" in result.stderr
