import numpy as np
import pytest

import paperpitch
from tests.playthroughs import playthrough


def test_neither_seat_gains_by_leaving_its_mix():
    states = [state for seed in range(3) for state, _, _ in playthrough("cards", seed)]
    phases = set()
    for state in [*states[:4], *states[::9], *(one for one in states if one.phase == "place")]:
        moves, payoffs, (rows, columns), value = paperpitch.equilibrium(state, nodes=2000)
        open_ = state.seen_by(0).seen_by(1)
        assert [list(own) for own in moves] == [open_.legal_moves(s) or ["stay"] for s in (0, 1)]
        assert (rows.sum(), columns.sum()) == pytest.approx((1, 1))
        assert (payoffs @ columns).max() == pytest.approx(value, abs=1e-3)
        assert (rows @ payoffs).min() == pytest.approx(value, abs=1e-3)
        assert np.array_equal(payoffs, paperpitch.equilibrium(open_, nodes=2000).payoffs)
        phases.add(state.phase)
    assert phases >= {"toss", "orders"}


def test_paper_beats_rock_and_other_games_have_no_matrix():
    toss = paperpitch.equilibrium(paperpitch.new("cards"))
    assert toss.payoffs[toss.moves[0].index("paper"), toss.moves[1].index("rock")] > 0
    with pytest.raises(paperpitch.InvalidOptions, match="only Card Soccer"):
        paperpitch.equilibrium(paperpitch.new("bounce"))
