import pytest

from paperpitch.game.bounce.kernel import turns
from paperpitch.game.bounce.kernel.board import PLAYING, as_digits, board_of, winner
from paperpitch.game.bounce.kernel.reach import (
    CUT_OFF,
    REACH,
    reach_both_nets,
    reach_this_turn,
    shortest_way,
)
from paperpitch.jit.machine import new_record
from tests.game.bounce.positions import after, wandering, whole_turns
from tests.playthroughs import playthrough

SIZES = [(4, 4), (8, 10), (10, 6)]


def walked(state, most):
    board, walk = board_of(state), new_record(turns.WALK)
    turns.begin(walk, board, most)
    found = []
    while len(found) < most and turns.next_turn(walk, board):
        found.append(as_digits(walk["path"][: walk["length"]]))
    turns.take_back(walk, board)
    assert board.tobytes() == board_of(state).tobytes()
    return found, walk["complete"]


@pytest.mark.parametrize("seed", range(20))
def test_the_board_follows_the_plain_rules(seed):
    for _, _, state in playthrough("bounce", seed):
        board = board_of(state)
        assert winner(board) == (state.outcome.winner if state.outcome else PLAYING)
        if state.to_move:
            exits = board["exits"][board["ball"]]
            assert [str(way) for way in range(8) if exits >> way & 1] == state.legal_moves()
            assert board["mover"] == state.mover()


@pytest.mark.parametrize(("width", "height"), SIZES)
def test_the_walk_finds_each_distinct_turn_once_and_reach_is_exact(width, height):
    reach, checked = new_record(REACH), 0
    for seed in range(4):
        for state in list(wandering(seed, width=width, height=height))[::3]:
            ends = whole_turns(state, most=400)
            if ends is None:
                continue
            found, complete = walked(state, 4096)
            going_on = {drawn for drawn, end in ends.items() if end.to_move}
            assert complete
            assert sorted(state.play(turn).drawn for turn in found) == sorted(going_on)

            board, mover = board_of(state), state.mover()
            reach_this_turn(reach, board)
            scores = any(end.outcome == (mover, "goal") for end in ends.values())
            assert (reach["net_turns"][1 - mover] == 0) == scores
            assert reach["end_count"] == len({ends[drawn].ball for drawn in going_on})
            checked += 1
    assert checked > 20


def test_a_position_with_too_many_turns_gives_a_sample_and_says_so():
    crowded = next(state for state in wandering(1) if whole_turns(state) is None)
    found, complete = walked(crowded, 50)
    assert not complete
    assert len({crowded.play(turn).drawn for turn in found}) == 50


def test_nets_are_measured_in_turns_with_a_way_to_each_dot():
    state, reach, walk = after("0 0"), new_record(REACH), new_record(turns.WALK)
    board = board_of(state)
    reach_this_turn(reach, board)
    for end in reach["ends"][: reach["end_count"]]:
        length = shortest_way(reach, board, int(end), walk["path"])
        assert state.play(as_digits(walk["path"][:length])).to_move == (1,)
    reach_both_nets(reach, board)
    assert reach["net_turns"][1] == 2


def test_a_net_is_cut_off_exactly_when_no_free_segments_lead_to_it():
    reach, cut_off = new_record(REACH), 0
    for seed in range(40):
        for state in wandering(seed, width=4, height=6):
            pitch, seen, waiting = state.pitch, {state.ball}, [state.ball]
            while waiting:
                for way in pitch.exits[waiting.pop()].values():
                    if not state.drawn & way.segment and way.dot not in seen:
                        seen.add(way.dot)
                        waiting += [way.dot] * (pitch.defender[way.dot] is None)
            board = board_of(state)
            reach_this_turn(reach, board)
            reach_both_nets(reach, board)
            open_nets = {seat for seat in (0, 1) if reach["net_turns"][seat] != CUT_OFF}
            assert open_nets == {pitch.defender[dot] for dot in seen} - {None}
            cut_off += len(open_nets) == 1
    assert cut_off > 10
