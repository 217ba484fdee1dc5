import numpy as np
import pytest

from paperpitch.game.bounce.bots.features.reading import ANY_PITCH, STANDARD
from paperpitch.game.bounce.bots.net import PLAIN_RISK
from paperpitch.game.bounce.bots.weights import shipped
from paperpitch.game.bounce.training.selfplay import self_play
from tests.game.bounce.test_net import plain_risk, plain_value
from tests.needs import NEEDS_TORCH

pytestmark = pytest.mark.training

KINDS = [(STANDARD, [(8, 10)]), (ANY_PITCH, [(4, 4), (10, 12)])]


def test_self_play_repeats_with_its_seed_and_labels_from_the_movers_side():
    weights = shipped(STANDARD).weights
    samples = self_play([(8, 10)], weights, 30, 20, 1)
    assert samples.tobytes() == self_play([(8, 10)], weights, 30, 20, 1).tobytes()
    assert abs(samples["value"]).max() == 1
    northward = samples["ball"].astype(int) // 9 - 6
    toward_the_goal = np.where(samples["mover"] == 0, northward, -northward)
    assert np.corrcoef(toward_the_goal, samples["value"])[0, 1] > 0.1


@pytest.mark.parametrize(("judge", "sizes"), KINDS)
def test_the_fitted_net_is_the_one_that_plays_and_its_policy_finds_the_best_turn(judge, sizes):
    fitting = pytest.importorskip("paperpitch.game.bounce.training.fitting", reason=NEEDS_TORCH)
    net, weights = fitting.ValueNet(judge), shipped(judge).weights
    net.adopt(weights)
    samples = self_play(sizes, weights, 1, 20, 1).copy()
    lists, slots = net.inputs(samples)
    layers = net.layers(lists)
    values = net.value(layers).detach().tanh().numpy()
    risks = PLAIN_RISK * net.risk(layers).detach().exp().numpy()
    for value, risk, listed in zip(values[::40], risks[::40], lists[::40], strict=True):
        rows = listed["rows"][: listed["count"]]
        assert value == pytest.approx(plain_value(weights, rows), abs=1e-4)
        assert risk == pytest.approx(plain_risk(weights, rows), rel=1e-3)
    assert np.corrcoef(risks, abs(values - samples["value"]))[0, 1] > 0.4
    assert ((values - samples["value"]) ** 2).mean() < samples["value"].var() / 2

    teaching = samples["turns"][:, 0] != 0
    scores = net.turn_scores(layers["first"][teaching], slots).detach().numpy()
    offered = samples["turns"][teaching] != 0
    first = np.where(offered, scores, -np.inf).argmax(axis=1) == 0
    assert first.mean() > 1.5 * (1 / offered.sum(axis=1)).mean()


def test_outlooks_are_of_played_positions_and_lie_nearer_to_a_result_than_values():
    samples = self_play([(6, 8)], shipped(ANY_PITCH).weights, 30, 20, 1)
    played = samples[~np.isnan(samples["outlook"])]
    assert 0 < len(played) < len(samples) / 2
    assert abs(played["outlook"]).max() == 1
    assert abs(played["outlook"]).mean() > abs(played["value"]).mean() + 0.05
    assert np.corrcoef(played["outlook"], played["value"])[0, 1] > 0.7


def test_outlooks_move_the_net_that_plays_and_leave_its_layers_alone():
    fitting = pytest.importorskip("paperpitch.game.bounce.training.fitting", reason=NEEDS_TORCH)
    torch = pytest.importorskip("torch", reason=NEEDS_TORCH)
    net, weights = fitting.ValueNet(ANY_PITCH), shipped(ANY_PITCH).weights
    net.adopt(weights)
    lists, _ = net.inputs(self_play([(6, 8)], weights, 1, 20, 1)[:200].copy())
    layers = net.layers(lists)
    net.outlook_loss(layers, net.value(layers), torch.ones(len(lists))).backward()
    with torch.no_grad():
        for parameter in net.parameters():
            if parameter.grad is not None:
                parameter -= 0.01 * parameter.grad
    taught = net.weights()
    changed = {name for name in weights if not np.array_equal(weights[name], taught[name])}
    assert changed == {"first_out", "second_out", "third_out"}
    rows = [listed["rows"][: listed["count"]] for listed in lists]
    assert np.mean([plain_value(taught, row) - plain_value(weights, row) for row in rows]) > 0
