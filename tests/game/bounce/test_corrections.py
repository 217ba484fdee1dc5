import numpy as np

from paperpitch.bots.contract import Budget
from paperpitch.game.bounce.bots.corrections import (
    CORRECTION,
    CORRECTIONS,
    correction,
    remember,
    stops_key,
)
from paperpitch.game.bounce.bots.engine import Engine
from paperpitch.game.bounce.bots.tree import EDGE, NODE, forget
from paperpitch.game.bounce.bots.weights import NoNet
from paperpitch.game.bounce.kernel.board import board_of
from paperpitch.jit.machine import kernel, new_record
from tests.game.bounce.positions import after

RISK = 0.2


@kernel
def expected_after(table, board, before, node, edge, error):
    node.stops = stops_key(before)
    if error:
        remember(table, board, node, edge, error)
    return correction(table, board, node, edge, RISK)


def expected(table, turns, turn, error=0.0):
    before, board = board_of(after(turns)), board_of(after(turns).play(turn))
    edge = new_record(EDGE)
    edge["key"], edge["risk"], edge["visits"] = before["key"] ^ board["key"], RISK, 16
    return expected_after(table, board, before, new_record(NODE), edge, error)


def test_an_error_is_expected_again_of_turns_that_are_alike_and_of_no_others():
    table, turns = np.zeros(CORRECTIONS, CORRECTION), "0 2 4"
    same = expected(table, turns, "66", error=-0.4)
    by_another_path = expected(table, turns, "75")
    assert -0.4 < same < by_another_path < -0.1
    assert expected(table, turns, "2") == 0


def test_a_search_learns_errors_only_of_a_net_and_forgets_them_with_its_tree():
    with_net, without = (Engine(Budget(nodes=500), 1, nets) for nets in (None, NoNet()))
    for engine in (with_net, without):
        engine.think(after("0 2 4"))
    assert with_net.tree.corrections["key"].any()
    assert not without.tree.corrections["key"].any()
    forget(with_net.tree)
    assert not with_net.tree.corrections["key"].any()
