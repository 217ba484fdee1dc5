import numpy as np
import pytest
from typer.testing import CliRunner

from paperpitch.cli import app
from paperpitch.game.cards.bots import network
from paperpitch.game.cards.kernel import encoded
from tests.game.cards.positions import WHITE, position
from tests.needs import NEEDS_TORCH

torch = pytest.importorskip("torch", reason=NEEDS_TORCH)

pytestmark = pytest.mark.training


def test_the_network_that_is_trained_is_the_one_that_plays():
    from paperpitch.game.cards.training.fitting import Model

    torch.manual_seed(0)
    model, scratch = Model(), np.zeros(1, network.SCRATCH)[0]
    played = network.assembled(model.weights())
    for state, facing in ((position(), 1), (position(black={2: None}, holder=(WHITE, 4)), -1)):
        judged = network.evaluate(played, encoded(state), scratch)
        trained = model(torch.from_numpy(scratch["active"].astype(np.int64))[None]).item()
        assert judged == pytest.approx(facing * trained, abs=1e-4)


def train(game, folder, *flags):
    return CliRunner().invoke(app, ["train", game, "--folder", str(folder), *flags])


def test_a_run_learns_goes_on_from_its_folder_and_is_no_other_games(tmp_path, monkeypatch):
    from paperpitch.game.cards.training import run

    for name, value in (("_ROUNDS", 2), ("_POSITIONS_A_ROUND", 200), ("_BATCHES_A_ROUND", 4)):
        monkeypatch.setattr(run, name, value)
    first = train("cards", tmp_path, "--generations=1").stdout.splitlines()
    before = dict(np.load(tmp_path / "best.npz"))
    second = train("cards", tmp_path, "--generations=2").stdout.splitlines()
    assert (second[:2], second[2].split()[:2]) == (first, ["2", "800"])
    after = dict(np.load(tmp_path / "best.npz"))
    assert 0 < np.abs(after["second"] - before["second"]).max() < 0.05
    assert network.assembled(after)[0].shape == network.shipped()[0].shape
    assert "is not a run of this net" in train("bounce", tmp_path).stderr


def test_paper_soccers_flags_are_refused(tmp_path):
    result = train("cards", tmp_path / "run", "--games=5")
    assert (result.exit_code, "Paper Soccer (bounce) only" in result.stderr) == (2, True)
    assert not (tmp_path / "run").exists()
