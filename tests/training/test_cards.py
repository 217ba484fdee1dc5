import numpy as np
import pytest

from paperpitch.bots.cards import network
from paperpitch.kernels.cards import encoded
from tests.cards_positions import WHITE, position

torch = pytest.importorskip("torch")


def test_the_network_that_is_trained_is_the_one_that_plays():
    from paperpitch.training.cards import _Model

    torch.manual_seed(0)
    model, scratch = _Model(), np.zeros(1, network.SCRATCH)[0]
    played = network.assembled(model.weights())
    for state, facing in ((position(), 1), (position(black={2: None}, holder=(WHITE, 4)), -1)):
        judged = network.evaluate(played, encoded(state), scratch)
        trained = model(torch.from_numpy(scratch["active"].astype(np.int64))[None]).item()
        assert judged == pytest.approx(facing * trained, abs=1e-4)
