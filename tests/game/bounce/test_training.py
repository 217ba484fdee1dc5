import csv

import numpy as np
import pytest
from typer.testing import CliRunner

from paperpitch.cli import app
from paperpitch.game.bounce.bots.features import DOTS, FEATURES
from paperpitch.game.bounce.bots.net import load_weights, shipped_weights
from paperpitch.game.bounce.kernel.board import board_of
from paperpitch.game.bounce.training.samples import SAMPLE, encode
from paperpitch.game.bounce.training.selfplay import self_play
from tests.game.bounce.positions import after
from tests.needs import NEEDS_TORCH

pytestmark = pytest.mark.training


def test_a_mirrored_sample_is_the_sample_of_the_mirrored_game():
    turns = "2 0 53 4 7 4 16141 4 720 0 5257"
    samples, features = np.zeros(2, SAMPLE), np.zeros(2, FEATURES)
    for index, path in enumerate((turns, turns.translate(str.maketrans("123567", "765321")))):
        board = board_of(after(path))
        samples[index] = (0, 0, board["ball"], board["mover"], board["exits"][:DOTS])
    assert samples[0] != samples[1]
    encode(samples, np.array([True, False]), features)
    assert samples[0] == samples[1]
    assert features[0] == features[1]


def test_self_play_repeats_with_its_seed_and_labels_from_the_movers_side():
    samples = self_play(shipped_weights(), 100, 20, 1)
    assert samples.tobytes() == self_play(shipped_weights(), 100, 20, 1).tobytes()
    assert abs(samples["value"]).max() == 1
    northward = samples["ball"].astype(int) // 9 - 6
    toward_the_goal = np.where(samples["mover"] == 0, northward, -northward)
    assert np.corrcoef(toward_the_goal, samples["value"])[0, 1] > 0.1


def test_the_fitted_net_computes_what_the_engine_runs_and_learns():
    fitting = pytest.importorskip("paperpitch.game.bounce.training.fitting", reason=NEEDS_TORCH)
    net = fitting.ValueNet()
    net.adopt(shipped_weights())
    for name, value in net.weights().items():
        assert np.array_equal(value, shipped_weights()[name])
    batch = self_play(shipped_weights(), 1, 80, 1)[: fitting.BATCH].copy()
    features = np.zeros(len(batch), FEATURES)
    encode(batch, np.zeros(len(batch), bool), features)
    error = (net(features).detach().tanh().numpy() - batch["value"]) ** 2
    assert error.mean() < batch["value"].var() / 2

    learner = fitting.Learner(seed=1, start=None)
    errors = [learner.fit(batch.copy, steps=15, rate=0.003) for _ in range(3)]
    assert errors[2] < errors[0] / 2


def test_a_run_that_dies_in_a_generation_goes_on_from_the_one_before(tmp_path, monkeypatch):
    run = pytest.importorskip("paperpitch.game.bounce.training.run", reason=NEEDS_TORCH)

    def train(generations):
        flags = f"--games 60 --gate-games 2 --from-shipped --generations {generations}"
        return CliRunner().invoke(app, ["train", "bounce", "--folder", tmp_path, *flags.split()])

    def curve():
        return list(csv.DictReader((tmp_path / "curve.csv").read_text().splitlines()))

    def die(*_):
        raise KeyboardInterrupt

    assert train(1).exit_code == 0
    first = curve()
    with monkeypatch.context() as patch:
        patch.setattr(run, "duel", die)
        assert train(2).exit_code == 130
    assert curve() == first
    shown = train(2).stdout.splitlines()
    assert [line.split()[:2] for line in shown[1:]] == [["1", "60"], ["2", "120"]]
    assert curve()[0] == first[0]
    assert load_weights(tmp_path / "best.npz").keys() == shipped_weights().keys()


def test_a_net_that_loses_its_gating_match_is_not_kept(tmp_path, monkeypatch):
    run = pytest.importorskip("paperpitch.game.bounce.training.run", reason=NEEDS_TORCH)
    training = run.Run(tmp_path, 1, shipped_weights())
    for wins, kept in ((4, False), (6, True)):
        monkeypatch.setattr(run, "duel", lambda *_, wins=wins: wins)
        point = training.advance(run.Plan(60, 1, 0.01, 10), None, lambda *_: None)
        best = load_weights(tmp_path / "best.npz")["first"]
        assert (point.score, point.promoted) == (wins / 10, kept)
        assert np.array_equal(best, shipped_weights()["first"]) != kept


@pytest.mark.parametrize("content", [b"", b"my notes", b"PK\x03\x04 cut short"])
def test_a_damaged_run_is_refused_and_left_alone(tmp_path, content):
    pytest.importorskip("torch", reason=NEEDS_TORCH)
    (tmp_path / "run.pt").write_bytes(content)
    result = CliRunner().invoke(app, ["train", "bounce", "--folder", tmp_path])
    assert "run.pt is damaged" in result.stderr
    assert (tmp_path / "run.pt").read_bytes() == content
