import json
import shlex
import sys

import numpy as np
import pytest
from typer.testing import CliRunner

import paperpitch
from paperpitch.cli import app
from paperpitch.envs import encoding
from paperpitch.envs import selfplay as exporting
from tests.full_disk import files_of_at_most


def selfplay(line, output, *more):
    return CliRunner().invoke(app, ["selfplay", *line.split(), *more, "--output", str(output)])


@pytest.mark.parametrize("game", ["bounce", "longline", "cards"])
def test_the_rows_replay_as_games_with_their_results(game, tmp_path):
    flags = "--width 8 --height 8" if game == "longline" else ""
    selfplay(f"{game} greedy --games 3 --openings 0 --seed 1 {flags}", tmp_path / "games.npz")
    saved = dict(np.load(tmp_path / "games.npz"))
    about = json.loads(str(saved["about"]))
    assert (about["game"], about["version"], about["bot"]) == (game, 0, "greedy")
    arrays = encoding(game, **about["options"])
    assert about["options"] == dict(arrays.start.options)
    for number in range(3):
        state, rows = arrays.start, np.flatnonzero(saved["games"] == number)
        for row in rows:
            seat = int(saved["seats"][row])
            assert np.array_equal(saved["observations"][row], arrays.observe(state, seat))
            assert np.array_equal(saved["masks"][row], arrays.mask(state, seat))
            state = state.play(arrays.move(state, seat, saved["actions"][row]), seat)
        won = np.where(saved["seats"][rows] == state.outcome.winner, 1, -1)
        assert np.array_equal(saved["results"][rows], won * (state.outcome.winner is not None))


@pytest.mark.parametrize("game", ["bounce", "longline", "cards"])
def test_a_searchs_policy_and_value_are_saved(game, tmp_path):
    selfplay(f"{game} level5:nodes=1600 --games 6 --seed 1", tmp_path / "games.npz")
    saved = dict(np.load(tmp_path / "games.npz"))
    policies, values = saved["policies"], saved["values"]
    assert np.allclose(policies.sum(axis=1), 1, atol=1e-5)
    assert not policies[~saved["masks"]].any()
    assert policies[np.arange(len(values)), saved["actions"]].min() > 0
    assert (policies.max(axis=1) < 0.9).any() == (game != "longline")
    assert abs(values).max() <= 1
    assert np.corrcoef(values, saved["results"])[0, 1] > 0.1


def test_flicks_are_saved_as_continuous_actions(tmp_path):
    selfplay("paperball random --games 1 --openings 0 --ending timed --flicks 20", tmp_path / "a")
    saved = np.load(tmp_path / "a")
    rows = len(saved["seats"])
    assert (saved["actions"].shape, saved["masks"].shape) == ((rows, 10), (rows, 0))
    assert (saved["policies"].shape, np.isnan(saved["values"]).all()) == ((rows, 0), True)
    assert (rows >= 22, saved["actions"].dtype) == (True, np.float32)


def test_random_openings_differ_and_are_left_out(tmp_path):
    selfplay("bounce greedy --games 4 --openings 6 --seed 1", tmp_path / "games.npz")
    saved = np.load(tmp_path / "games.npz")
    firsts = saved["observations"][np.unique(saved["games"], return_index=True)[1]]
    start = encoding("bounce").observe(paperpitch.new("bounce"), 0)
    assert len({seen.tobytes() for seen in (start, *firsts)}) == 5


def test_an_interrupted_run_saves_the_games_that_were_finished(tmp_path, monkeypatch):
    def play_game(match, number, real=exporting.play_game):
        if number > 4:
            raise KeyboardInterrupt
        return real(match, number)

    monkeypatch.setattr(exporting, "play_game", play_game)
    assert selfplay("bounce greedy --seed 1", tmp_path / "games.npz").exit_code == 130
    assert set(np.load(tmp_path / "games.npz")["games"]) == {0, 1}


def test_no_file_is_overwritten_or_left_half_written(tmp_path):
    (tmp_path / "mine.npz").write_text("my notes")
    assert "already exists" in selfplay("bounce random", tmp_path / "mine.npz").stderr
    assert "cannot write" in selfplay("bounce random", tmp_path / "no" / "games.npz").stderr
    crasher = "json:" + shlex.join([sys.executable, "-S", "-c", "1/0"])
    result = selfplay("bounce --games 1", tmp_path / "games.npz", crasher)
    assert (result.exit_code, "ZeroDivisionError" in result.stderr) == (1, True)
    selfplay("bounce random --games 1", tmp_path / "compiled.npz")
    with files_of_at_most(100):
        result = selfplay("bounce random", tmp_path / "games.npz")
    assert (result.exit_code, result.stderr) == (1, "Error: stopped early: File too large\n")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["compiled.npz", "mine.npz"]
    assert (tmp_path / "mine.npz").read_text() == "my notes"
