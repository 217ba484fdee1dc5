import json

import pytest

import paperpitch
from paperpitch import IllegalMove, InvalidOptions, Outcome
from paperpitch.game.longline.rules.kicks import Penalty, flight
from paperpitch.game.longline.rules.pitch import dot_at
from tests import needs
from tests.playthroughs import playthrough

SMALL = {"width": 8, "height": 8}
# Blue is shut in at (1, 7), so Red kicks.
TRAP = "766 106"


def after(moves, **options):
    state = paperpitch.new("longline", **options)
    for move in moves.split():
        state = state.play(move)
    return state


def refusal(moves, **options):
    with pytest.raises(IllegalMove) as refused:
        after(moves, **options)
    return str(refused.value)


def kicks(state):
    return {kick["move"]: kick for kick in state.view()["penalty"]["kicks"]}


def lines_in(text):
    words = (word.split(":") for word in text.split())
    return sorted(stem + last for stem, lasts in words for last in lasts)


def test_openings_played_elsewhere_agree():
    openings = needs.outside_games("longline-openings.jsonl")
    for case in map(json.loads, openings.read_text(encoding="utf-8").splitlines()):
        state = paperpitch.new("longline", **case["options"])
        for seat, move, choices in case["moves"]:
            assert len(state.legal_moves(seat)) == choices
            state = state.play(move, seat)
        assert list(state.to_move) == case["to_move"]
        assert tuple(state.outcome or (None, None)) == (case["winner"], case["reason"])


@pytest.mark.parametrize(("width", "gate"), [(8, 2), (10, 2), (12, 4), (18, 4), (20, 6), (60, 16)])
def test_the_gate_is_the_even_number_nearest_a_quarter_of_the_width_ties_up(width, gate):
    assert after("", width=width, height=60).options["gate"] == gate


def test_a_pitch_wider_than_long_or_a_gate_without_room_for_posts_is_refused():
    with pytest.raises(InvalidOptions, match="width must be no more than the height of 30"):
        after("", width=32)
    with pytest.raises(InvalidOptions, match="gate must be at most 18"):
        after("", gate=20)


def test_rule_1_the_ball_starts_on_the_centre_dot_which_counts_as_used():
    assert after("").view()["ball"] == [10, 15]
    assert "used dot" in refusal("025")


def test_rule_1_dots_between_the_posts_are_ordinary_and_the_posts_are_boundary():
    assert after("000 722", **SMALL, gate=4).view()["ball"] == [5, 8]
    assert refusal("000 766", **SMALL, gate=4) == (
        "span 2 of 766: a line may not touch the boundary"
    )


def test_rule_2_a_line_has_three_spans_bent_or_straight():
    assert len(after("").legal_moves()) == 360
    assert after("012").view()["ball"] == [12, 17]
    assert after("012").to_move == (1,)
    for wrong in ("01", "0122", "018", "０１２"):
        assert "a line is 3 digits" in refusal(wrong)


def test_rule_2_a_line_of_four_spans_has_no_diagonals():
    assert len(after("", spans=4).legal_moves()) == 100
    assert "no diagonals" in refusal("0012", spans=4)


def test_rule_2_a_line_may_not_touch_a_used_dot_its_own_included():
    assert refusal("000 256") == "span 2 of 256: a line may not touch a used dot"
    assert refusal("004") == "span 3 of 004: a line may not touch a used dot"


def test_rule_2_a_line_may_not_cross_a_diagonal_its_own_included():
    assert refusal("001 633") == "span 2 of 633: a line may not cross a diagonal"
    assert refusal("163") == "span 3 of 163: a line may not cross a diagonal"


def test_rule_2_a_line_may_not_even_touch_the_boundary():
    assert refusal("222 177", **SMALL) == "span 1 of 177: a line may not touch the boundary"


def test_rule_3_a_line_across_a_gate_is_a_goal_even_if_it_ends_behind_a_post():
    for line in ("000", "001", "007"):
        assert after(f"221 676 {line}", **SMALL).outcome == Outcome(0, "goal")


def test_rule_3_a_scoring_line_stops_at_the_gate():
    assert after("221 776 00", **SMALL).outcome == Outcome(0, "goal")
    assert "stops where it crosses" in refusal("221 776 000", **SMALL)


def test_rule_3_the_point_is_against_the_defender_even_if_they_drew_it():
    state = after("000 00", **SMALL)
    assert (state.outcome, state.score) == (Outcome(0, "own-goal"), (1, 0))


def test_rule_4_a_player_with_no_line_concedes_a_penalty():
    state = after(TRAP, **SMALL)
    assert (state.to_move, state.view()["penalty"]["why"]) == ((1,), "stuck")
    assert "a penalty is due" in refusal(f"{TRAP} 012", **SMALL)
    assert "no penalty is due" in refusal("p0")


def test_rule_4_a_kick_flies_straight_over_old_lines_and_along_them():
    state = after(f"{TRAP} p3", **SMALL, penalty=4)
    assert (state.view()["ball"], state.to_move) == ([5, 3], (0,))


def test_rule_4_a_kicks_dots_become_used_and_its_diagonals_drawn():
    assert "used dot" in refusal(f"{TRAP} p2 500", **SMALL, penalty=4)
    assert "cross a diagonal" in refusal(f"{TRAP} p3 054", **SMALL, penalty=4)


def test_rule_4_a_kick_may_be_diagonal_when_lines_may_not():
    assert "p7" in after("4222 4642", **SMALL, spans=4, penalty=4).legal_moves()


def test_rule_4_a_kick_may_not_touch_the_boundary():
    assert refusal(f"{TRAP} p6", **SMALL) == "a kick may not touch the boundary"


def test_rule_4_a_kick_scores_as_a_line_does():
    assert after("134 661 p4 p5", width=8, height=10).outcome == Outcome(1, "goal")


def test_rule_5_a_post_mirrors_a_kick_and_leaves_its_length():
    assert kicks(after(TRAP, **SMALL, gate=4))["p1"]["spans"] == "133333"
    assert "p1" not in after(TRAP, **SMALL, gate=4, post_bounce=False).legal_moves()


def test_rule_5_a_kick_may_not_end_on_a_post():
    assert "end on a post" in refusal("221 752 p5", **SMALL, gate=6, penalty=5)


def test_rule_5_a_kick_may_not_meet_a_post_running_east_or_west():
    pitch = after("", gate=10).pitch
    in_the_gate = Penalty("used-dot", (dot_at(7, 30),))
    assert flight(pitch, in_the_gate, "p2") == "222222"
    with pytest.raises(IllegalMove, match="east or west"):
        flight(pitch, in_the_gate, "p6")


def test_rule_6_a_kick_onto_a_used_dot_is_followed_by_another():
    state = after("220 752 p0", width=8, height=10)
    assert (state.to_move, state.view()["penalty"]["why"]) == ((1,), "used-dot")


def test_rule_6_a_dot_used_earlier_in_the_same_kick_counts():
    before = after("665 316", **SMALL, gate=4, penalty=4)
    state = before.play("p4")
    assert not before.sheet.is_used(state.ball)
    assert (state.to_move, state.view()["penalty"]["why"]) == ((1,), "used-dot")


def test_rule_6_a_kick_that_leaves_no_line_is_followed_by_another():
    state = after("547 012 120 661 230 p5", width=8, height=10, penalty=4)
    assert (state.to_move, state.view()["penalty"]["why"]) == ((0,), "still-stuck")


def test_rule_7_a_kick_may_not_end_where_one_of_its_series_started():
    assert "same series" in refusal("013 460 p0 p0", **SMALL, penalty=5)
    assert "same series" in refusal("0066 4420 p0", **SMALL, spans=4)


def test_rule_7_a_line_ends_a_series():
    state = after("010 125 420 p6 330", width=8, height=10)
    assert state.penalty.starts == (state.ball,)


def test_rule_8_with_no_legal_kick_the_stuck_player_starts_a_fresh_sheet():
    state = after(TRAP, **SMALL, penalty=13, goals=2, restart="same")
    assert (state.to_move, state.score, state.view()["sheet"]) == ((0,), (0, 0), "")
    assert state.view()["last"]["dead_ball"]
    assert after("067 533 307 p4", **SMALL).to_move == (1,)


def test_rule_8_the_third_dead_ball_ends_the_match_on_the_score():
    three = f"{TRAP} {TRAP} {TRAP}"
    assert after(three, **SMALL, penalty=13).outcome == Outcome(None, "dead-ball")
    assert after(f"000 00 {three}", **SMALL, penalty=13, goals=2).outcome == Outcome(0, "dead-ball")


def test_rule_9_the_first_to_the_goals_wins_and_a_goals_loser_starts_a_fresh_sheet():
    state = after("000 00", **SMALL, goals=2)
    assert (state.to_move, state.score, state.view()["ball"]) == ((1,), (1, 0), [4, 4])
    assert len(state.legal_moves()) == 360
    assert state.play("000").play("00").outcome == Outcome(0, "goal")


def test_rule_9_on_the_same_sheet_the_scoring_line_stays_but_not_beyond_the_gate():
    same = {**SMALL, "gate": 4, "goals": 2, "restart": "same"}
    assert "used dot" in refusal("000 01 110 760", **same)
    for over_the_old_goal in ("77", "70"):
        assert after(f"000 01 110 {over_the_old_goal}", **same).outcome == Outcome(0, "goal")


def test_rule_9_a_player_stuck_at_a_restart_concedes_a_penalty():
    state = after("632 010 656 166 100", **SMALL, gate=4, penalty=4, goals=2, restart="same")
    assert state.score == (1, 0)
    assert (state.to_move, state.view()["penalty"]["starts"]) == ((0,), [[4, 4]])


def test_the_view_lists_the_legal_moves_and_what_each_leads_to():
    start = after("", **SMALL, gate=4, penalty=4, goals=10, restart="same")
    for state, _, _ in playthrough("longline", 1, start):
        view, seat = state.view(), state.mover()
        scores = {move: state.play(move).score for move in state.legal_moves()}
        scoring = [move for move in scores if scores[move][seat] > state.score[seat]]
        losing = [move for move in scores if scores[move][1 - seat] > state.score[1 - seat]]
        if state.penalty:
            results = {move: kick["result"] for move, kick in kicks(state).items()}
            assert list(results) == list(scores)
            assert [move for move in results if results[move] == "goal"] == scoring
            assert [move for move in results if results[move] == "own-goal"] == losing
        else:
            assert lines_in(view["lines"]) == list(scores)
            assert (lines_in(view["scoring"]), lines_in(view["losing"])) == (scoring, losing)


def test_the_view_spells_the_sheet_with_seats_kicks_and_restarts():
    assert after(f"{TRAP} p1", **SMALL, gate=4).view()["sheet"] == "a766 b106 B133333"
    same = {**SMALL, "goals": 2, "restart": "same"}
    assert after("000 01 110", **same).view()["sheet"] == "a000 b01 / b110"


def test_a_position_prints_with_north_at_the_top():
    assert str(after(TRAP, **SMALL)).splitlines()[:7] == [
        "# # # @ . @ # # #",
        "",
        "# O-+ . . . . . #",
        "    |",
        "# . + . . . . . #",
        "   /",
        "# +-+-+ . . . . #",
    ]
