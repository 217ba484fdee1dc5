import numpy as np
import pytest

from paperpitch.game.cards.bots import network
from paperpitch.game.cards.kernel import encoded
from tests.game.cards.positions import WHITE, position
from tests.needs import NEEDS_TORCH

torch = pytest.importorskip("torch", reason=NEEDS_TORCH)

pytestmark = pytest.mark.training


def test_the_network_that_is_trained_is_the_one_that_plays():
    from paperpitch.game.cards.training.fitting import Judge

    torch.manual_seed(0)
    model, scratch = Judge(), np.zeros(1, network.SCRATCH)[0]
    played = network.Net(model.weights()).record
    for state, facing in ((position(), 1), (position(black={2: None}, holder=(WHITE, 4)), -1)):
        judged = network.evaluate(played, encoded(state), scratch)
        trained = model(torch.from_numpy(scratch["active"].astype(np.int64))[None]).item()
        assert judged == pytest.approx(facing * trained, abs=1e-4)
