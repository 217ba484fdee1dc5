"""Each release's nets, training folders, self-play arrays and matches."""

import csv
import json
import shutil

import numpy as np
import pytest
from typer.testing import CliRunner

import paperpitch
from paperpitch.bots.nets import read_weights
from paperpitch.cli import app
from paperpitch.envs import encoding
from paperpitch.game.bounce.bots.features.reading import STANDARD
from paperpitch.game.bounce.bots.net import UNIT
from paperpitch.game.bounce.bots.weights import Net
from tests.game.bounce.positions import after, wandering
from tests.game.bounce.test_net import plain_value, rows_of
from tests.needs import NEEDS_TORCH
from tests.old_data.test_old_data import RELEASES, each_release


def unpacked(release, tmp_path):
    shutil.unpack_archive(release / "training.tar.xz", tmp_path)
    return sorted(file.parent for file in tmp_path.glob("*/run.pt"))


def curve(folder):
    return list(csv.DictReader((folder / "curve.csv").read_text().splitlines()))


@each_release
def test_its_nets_play(release, tmp_path):
    runs = unpacked(release, tmp_path)
    assert {run.name for run in runs} >= {"bounce", "cards"}
    for run in runs:
        state, bot = (
            paperpitch.new(run.name),
            paperpitch.bot(run.name, nodes=50, net=run / "best.npz"),
        )
        while state.to_move and state.turns < 3:
            state = state.play(bot.choose(state, state.to_move[0]), state.to_move[0])
        assert bot.nodes > 0


@pytest.mark.training
@each_release
def test_its_runs_go_on_with_their_weights_and_curves(release, tmp_path):
    pytest.importorskip("torch", reason=NEEDS_TORCH)
    for run in unpacked(release, tmp_path):
        before, (first,) = read_weights(run / "best.npz"), curve(run)
        flags = "--generations 2 --games 2 --gate-games 2 --nodes 20 --rate 1e-9"
        result = CliRunner().invoke(app, ["train", run.name, "--folder", run, *flags.split()])
        assert result.exit_code == 0, result.output
        assert [row["number"] for row in curve(run)] == ["1", "2"]
        assert curve(run)[0]["seconds"] == first["seconds"]
        width = before["first"].shape[1]
        # The best net was a running average of the one that goes on, and both are rounded.
        step = 1 if before["first"].dtype.kind == "i" else 1e-6
        kept = abs(read_weights(run / "latest.npz")["first"][:, :width] - before["first"]) <= step
        # A unit that never fires is started afresh.
        assert kept.all(axis=0).mean() > 0.3


@each_release
def test_its_self_play_arrays_mean_what_they_meant(release, tmp_path):
    unpacked(release, tmp_path)
    saved = dict(np.load(tmp_path / "selfplay.npz"))
    about = json.loads(str(saved["about"]))
    arrays = encoding(about["game"], **about["options"])
    assert (about["version"], saved["observations"].shape[1:]) == (arrays.version, arrays.low.shape)
    assert saved["masks"][np.arange(len(saved["actions"])), saved["actions"]].all()


@pytest.mark.parametrize("release", RELEASES[1:], ids=lambda folder: folder.name)
def test_its_match_goes_on(release, tmp_path):
    unpacked(release, tmp_path)
    line = f"match bounce greedy random --games 6 --json --resume --save {tmp_path / 'match'}"
    assert json.loads(CliRunner().invoke(app, line.split()).stdout)["games"] == 6


def test_a_narrow_net_judges_as_the_mean_of_a_position_and_its_mirror_image(tmp_path):
    unpacked(RELEASES[0], tmp_path)
    narrow, rng = dict(read_weights(tmp_path / "bounce/best.npz")), np.random.default_rng(0)
    narrow["first"] = rng.integers(-20, 21, narrow["first"].shape, np.int16)

    def before_tanh(rows):
        first = np.maximum((narrow["first"][rows].sum(axis=0) + narrow["first_bias"]) / UNIT, 0)
        second = np.maximum(first @ narrow["second"] + narrow["second_bias"], 0)
        return second @ narrow["last"] + first @ narrow["direct"]

    wide, mirror, checked = Net(narrow).weights, str.maketrans("123567", "765321"), 0
    # On the middle line, a net sees a position and its mirror image as they are.
    for state in (
        one for seed in range(8) for one in wandering(seed) if one.view()["ball"][0] == 4
    ):
        if rows := rows_of(STANDARD, state):
            other = rows_of(STANDARD, after(state.path.translate(mirror)))
            expected = np.tanh((before_tanh(rows) + before_tanh(other)) / 2)
            assert plain_value(wide, rows) == pytest.approx(expected, abs=1e-5)
            checked += 1
    assert checked > 20
