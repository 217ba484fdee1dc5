from paperpitch import registry
from tests.server.faults import run


def test_one_fault_of_each_kind_loses_no_move_and_no_chip(tmp_path):
    figures = run.run(tmp_path, len(run.KINDS), 1, run.STAKED + run.AGAINST_COMPUTERS[:1])
    assert figures["faults"] == dict.fromkeys(run.KINDS, 1)
    assert figures["games"].keys() == set(registry.names())
