import pytest

import paperpitch
from paperpitch.bots.calibration import is_calibrated
from paperpitch.game.bounce.bots.analyst import winning_chance
from tests.game.bounce.positions import exhaustive_winner, wandering
from tests.game.paperball.positions import lined_up, position
from tests.playthroughs import playthrough


@pytest.mark.parametrize("game", paperpitch.games())
def test_lines_are_distinct_legal_whole_turns_and_repeat(game):
    steps = list(playthrough(game, seed=3))
    for state, move, _ in steps[:2] + steps[2 :: max(len(steps) // 4, 1)]:
        found = paperpitch.evaluate(state, move.seat, nodes=600)
        assert found == paperpitch.evaluate(state, move.seat, nodes=600)
        assert 1 <= len({line.moves[0] for line in found.lines}) == len(found.lines) <= 3
        for line in found.lines:
            formation = line.moves[0].startswith("formation")
            shown = not formation and (line.proven or is_calibrated(state))
            assert 0 <= line.chance <= 1 if shown else line.chance is None
            assert (line.share is not None) == (state.secret and not formation)
            following = state.play(line.moves[0], move.seat)
            for turn in line.moves[1:]:
                assert not following.mid_turn
                following = following.play(turn)


def test_where_nothing_was_calibrated_there_is_no_chance_but_a_proof():
    found = paperpitch.evaluate(paperpitch.new("bounce", width=14, height=18), nodes=2000)
    assert [found.chance, *(line.chance for line in found.lines)] == [None] * 4
    assert 0.4 < paperpitch.evaluate(paperpitch.new("bounce"), nodes=2000).chance < 0.6


@pytest.mark.parametrize(("height", "behind", "ahead"), [(10, 0.274, 0.677), (12, 0.377, 0.592)])
def test_each_net_of_paper_soccer_has_its_own_scale_of_chances(height, behind, ahead):
    state = paperpitch.new("bounce", height=height)
    chances = [winning_chance(state, value) for value in (-1, -0.2, 0, 0.2, 1)]
    assert chances == pytest.approx([0, behind, 0.5, ahead, 1], abs=0.001)


def test_the_same_value_means_more_on_a_pitch_that_has_filled():
    states = max((list(wandering(seed, width=6, height=8)) for seed in range(5)), key=len)
    assert winning_chance(states[-1], 0.2) > winning_chance(states[0], 0.2) + 0.02


def test_a_proof_in_paper_soccer_is_true_and_its_line_is_won():
    proofs, known = 0, {}
    for state in [s for seed in range(6) for s in list(wandering(seed, width=4, height=4))[-12:]]:
        found = paperpitch.evaluate(state, nodes=3000)
        if found.proven:
            proofs += 1
            winner = exhaustive_winner(state, known)
            assert found.chance == (winner == state.mover())
            for turn in found.lines[0].moves:
                state = state.play(turn)
                assert exhaustive_winner(state, known) == winner
    assert proofs > 30


def test_long_line_gives_the_goals_first_and_no_more_lines_than_there_are_moves():
    state = paperpitch.new("longline", width=8, height=8, spans=4).play("0002").play("2244")
    found = paperpitch.evaluate(state, lines=100, nodes=2000)
    assert sorted(line.moves[0] for line in found.lines) == sorted(state.legal_moves())
    near = paperpitch.new("longline", width=8, height=8).play("444")
    found = paperpitch.evaluate(near, nodes=2000)
    assert (found.chance, found.proven) == (1, True)
    assert near.play(found.lines[0].moves[0]).outcome == (1, "goal")


def test_a_secret_order_changes_nothing_and_the_mix_adds_up():
    state = paperpitch.new("cards").play("rock", 0).play("scissors", 1)
    found = paperpitch.evaluate(state, 1, lines=100, nodes=3000)
    assert found == paperpitch.evaluate(state.play("run:up:1", 0), lines=100, nodes=3000)
    assert sum(line.share for line in found.lines) == pytest.approx(1, abs=1e-5)


def test_paperball_sees_an_open_goal_and_arranges_for_a_corner():
    state = position((30, 90), [(30, 82)])
    found = paperpitch.evaluate(state, nodes=900)
    assert state.play(found.lines[0].moves[0]).score == (1, 0)
    assert found.chance > 0.6
    corner = position((48, 92), [(48, 78)], [(48, 86)]).play("flick:0:0:70:0")
    for line in paperpitch.evaluate(corner, nodes=300).lines:
        assert corner.play(line.moves[0]).view()["phase"] == "corner"


@pytest.mark.parametrize("settings", [{"lines": 0}, {"lines": 101}, {"lines": 2.0}, {"nodes": 0}])
def test_bad_settings_are_refused(settings):
    with pytest.raises(paperpitch.InvalidOptions, match=next(iter(settings))):
        paperpitch.evaluate(paperpitch.new("bounce"), **settings)


def test_a_flight_ends_where_the_ball_left_the_pitch_and_not_at_the_restart():
    state = position((30, 90), [(30, 82)])
    flight = paperpitch.simulate(state, "flick:0:0:60:0")
    assert flight.after == state.play("flick:0:0:60:0")
    assert flight.poses[0].tolist() == [list(pose) for pose in state.poses]
    assert flight.poses[-1, 0, 1] > 100 > flight.after.view()["ball"][1]
    assert flight.times.tolist() == sorted(flight.times)
    assert flight.hits[0][2:] == (0, 1)


@pytest.mark.parametrize(
    ("state", "move", "cause"),
    [
        (lambda: paperpitch.new("bounce"), "0", "only Paperball"),
        (lambda: paperpitch.new("paperball"), "formation:2-2", "not a flick"),
        (lined_up, "flick:9:0:60:0", "the pieces are 0 to 4"),
    ],
)
def test_only_a_legal_flick_is_simulated(state, move, cause):
    with pytest.raises(ValueError, match=cause):
        paperpitch.simulate(state(), move)
