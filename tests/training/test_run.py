"""The loop that trains every game's nets."""

import csv
from dataclasses import replace

import numpy as np
import pytest
from typer.testing import CliRunner

import paperpitch
from paperpitch import registry
from paperpitch.bots.nets import read_weights
from paperpitch.cli import app
from tests.needs import NEEDS_TORCH

run = pytest.importorskip("paperpitch.training.run", reason=NEEDS_TORCH)

pytestmark = pytest.mark.training

RECIPES = {
    (game, kind): recipe
    for game in registry.having("training")
    for kind, recipe in registry.module(game, "training").RECIPES.items()
}
every_net = pytest.mark.parametrize(("game", "kind"), RECIPES)


def train(game, folder, flags=""):
    small = "--games 4 --gate-games 2 --nodes 20 --generations 1"
    return CliRunner().invoke(app, ["train", game, "--folder", folder, *f"{small} {flags}".split()])


def curve(folder):
    return list(csv.DictReader((folder / "curve.csv").read_text().splitlines()))


def test_every_built_in_game_learns():
    assert {game for game, _ in RECIPES} >= {"bounce", "longline", "paperball", "cards"}


@every_net
def test_a_freshly_trained_net_plays_the_shipped_one_in_the_same_install(game, kind, tmp_path):
    result = train(game, tmp_path, f"--kind {kind}")
    assert result.exit_code == 0, result.output
    options = {"ending": "timed", "flicks": 20} if game == "paperball" else {}
    sides = f"fresh=level5:net={tmp_path / 'best.npz'}", "shipped=level5"
    played = paperpitch.match(game, *sides, games=6, nodes=300, seed=1, **options)
    assert played.summary["a"]["name"] == "fresh"
    assert played.losses > played.wins
    assert (
        "is not a run of this net"
        in train("cards" if game != "cards" else "bounce", tmp_path).stderr
    )


@every_net
def test_a_model_gives_back_the_net_that_it_adopted_and_fits_its_own_games(game, kind):
    teacher = RECIPES[game, kind].teacher()
    model, shipped = teacher.model(), teacher.shipped()
    samples = teacher.self_play()(shipped, 20, 6, 1).copy()
    again = teacher.self_play()(shipped, 20, 6, 1)
    for field in samples.dtype.names:
        np.testing.assert_array_equal(samples[field], again[field])
    untrained = model.loss(samples).error
    learner = run.Learner(teacher.model())
    learner.fit(lambda: samples, steps=60, rate=0.005)
    assert learner.net.loss(samples).error < 0.7 * untrained
    model.adopt(shipped)
    assert model.loss(samples).error < untrained
    assert model.weights().keys() == shipped.keys()
    assert all(np.array_equal(value, shipped[name]) for name, value in model.weights().items())


def test_a_run_that_dies_in_a_generation_goes_on_from_the_one_before(tmp_path, monkeypatch):
    def die(*_):
        raise KeyboardInterrupt

    assert train("bounce", tmp_path, "--from-shipped").exit_code == 0
    first = curve(tmp_path)
    with monkeypatch.context() as patch:
        patch.setattr(run, "duel", die)
        assert train("bounce", tmp_path, "--generations 2").exit_code == 130
    assert curve(tmp_path) == first
    shown = train("bounce", tmp_path, "--generations 2").stdout.splitlines()
    assert [line.split()[:2] for line in shown[1:]] == [["1", "4"], ["2", "8"]]
    assert curve(tmp_path)[0] == first[0]


def test_a_net_that_loses_its_gating_match_is_only_the_latest(tmp_path, monkeypatch):
    recipe = RECIPES["longline", "value"]
    shipped, plan = recipe.teacher().shipped(), replace(recipe.plan, games=4, gate_games=10)
    training = run.Run("value", recipe, tmp_path, 1, shipped)
    for wins, kept in ((4, False), (6, True)):
        monkeypatch.setattr(run, "duel", lambda *_, wins=wins: wins)
        point = training.advance(plan, None, lambda *_: None)
        best, latest = (
            read_weights(tmp_path / f"{name}.npz")["first"] for name in ("best", "latest")
        )
        assert (point.score, point.promoted) == (wins / 10, kept)
        assert np.array_equal(best, latest if kept else shipped["first"])
        assert not np.array_equal(latest, shipped["first"])


@pytest.mark.parametrize("content", [b"", b"my notes", b"PK\x03\x04 cut short"])
def test_a_damaged_run_is_refused_and_left_alone(tmp_path, content):
    (tmp_path / "run.pt").write_bytes(content)
    assert "run.pt is damaged" in train("bounce", tmp_path).stderr
    assert (tmp_path / "run.pt").read_bytes() == content


@pytest.mark.parametrize(
    ("game", "flags", "cause"),
    [
        ("cards", "--kind any-pitch", "--kind is value for cards"),
        ("bounce", "--from-shipped --from-net x.npz", "either"),
        ("bounce", "--from-net missing.npz", "cannot read missing.npz"),
        ("longline", "--from-net src/paperpitch/game/paperball/bots/net.npz", "does not fit"),
        ("bounce", "--from-net src/paperpitch/game/bounce/bots/any_pitch.npz", "other kind"),
    ],
)
def test_flags_that_do_not_fit_are_refused_before_a_folder_is_made(game, flags, cause, tmp_path):
    result = train(game, tmp_path / "run", flags)
    assert (result.exit_code, cause in result.stderr) == (2, True), result.stderr
    assert not (tmp_path / "run").exists()
