from itertools import islice

import pytest

import paperpitch
from tests.game.bounce.positions import after, wandering, whole_turns


def test_turns_and_their_ends_are_those_of_an_exhaustive_search():
    long_dead_ends = 0
    for seed in range(16):
        for state in wandering(seed, width=4 + seed % 2 * 2, height=6):
            if (expected := whole_turns(state, most=100)) is None:
                continue
            found = [state.play(turn).drawn for turn in paperpitch.whole_turns(state)]
            assert sorted(found) == sorted(expected)
            ends = paperpitch.turn_ends(state)
            assert set(ends) == {state.pitch.points[end.ball] for end in expected.values()}
            for point, turn in ends.items():
                end = state.play(turn)
                assert (state.pitch.points[end.ball], end.mid_turn) == (point, False)
                newly_drawn = (end.drawn ^ state.drawn) & state.pitch.around[end.ball]
                long_dead_ends += newly_drawn.bit_count() > 1
    assert long_dead_ends > 10


def test_a_position_with_countless_turns_gives_its_first_at_once():
    crowded = max(
        (state for seed in range(5) for state in wandering(seed, width=20, height=20)),
        key=lambda state: state.drawn.bit_count() % 400 * (len(state.legal_moves()) > 3),
    )
    turns = list(islice(paperpitch.whole_turns(crowded), 500))
    assert len({crowded.play(turn).drawn for turn in turns}) == 500


def test_a_finished_game_has_no_turns_and_other_games_are_refused():
    over = after("0 0 0", width=4, height=4)
    assert (list(paperpitch.whole_turns(over)), paperpitch.turn_ends(over)) == ([], {})
    for call in (paperpitch.whole_turns, paperpitch.turn_ends):
        with pytest.raises(paperpitch.InvalidOptions, match="only Paper Soccer"):
            call(paperpitch.new("cards"))
