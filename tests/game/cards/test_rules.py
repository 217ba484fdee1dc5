"""Card Soccer, rule by rule."""

from dataclasses import replace

import pytest

import paperpitch
from paperpitch import IllegalMove
from tests.game.cards.positions import BLACK, WHITE, position, turn
from tests.playthroughs import playthrough


def space(state, seat, player):
    return state.board.teams[seat][player]


def holder(state):
    return state.board.side, state.board.holder


def happened(state):
    return [event.kind for event in state.events]


def assert_refused(state, seat, move, reason):
    assert move not in state.legal_moves(seat)
    with pytest.raises(IllegalMove, match=reason):
        state.play(move, seat)


def after_a_ball_war(**options):
    """White's centre has taken the ball on (2, 4), and Black's is on timeout."""
    return turn(position(white={1: (2, 5)}, **options), white="run:up:1")


def test_rule_1_white_lines_up_as_black_does_turned_half_round():
    assert paperpitch.new("cards").view()["players"] == [
        [[2, 0], [2, 4], [1, 2], [4, 2], [4, 3]],
        [[3, 9], [3, 5], [4, 7], [1, 7], [1, 6]],
    ]


@pytest.mark.parametrize(
    ("winning", "losing"), [("rock", "scissors"), ("paper", "rock"), ("scissors", "paper")]
)
def test_rule_2_the_centre_of_the_side_that_wins_the_toss_gets_the_ball(winning, losing):
    start = paperpitch.new("cards")
    assert holder(turn(start, winning, losing)) == (BLACK, 1)
    assert holder(turn(start, losing, winning)) == (WHITE, 1)


def test_rule_2_a_tie_is_replayed_and_after_five_seat_0_gets_the_ball():
    state = paperpitch.new("cards")
    for _ in range(5):
        assert state.legal_moves(WHITE) == ["rock", "paper", "scissors"]
        state = turn(state, "rock", "rock")
    assert (holder(state), state.phase, state.turns) == ((BLACK, 1), "orders", 0)


def test_rule_3_directions_are_as_the_owner_sees_them():
    state = turn(turn(position(), "run:up:2", "run:up:2"), "run:right:2", "run:right:2")
    assert (space(state, BLACK, 2), space(state, WHITE, 2)) == ((2, 3), (3, 6))


def test_rule_3_the_other_side_learns_only_that_an_order_was_given():
    stays, runs = position().play("stay", BLACK), position().play("run:up:1", BLACK)
    told = {**position().view(WHITE), "sealed": [BLACK], "to_move": [WHITE]}
    assert stays.view(WHITE) == runs.view(WHITE) == told
    assert (stays.view(BLACK)["pending"], runs.view(BLACK)["pending"]) == ("stay", "run:up:1")


def test_rule_3_it_does_not_matter_whose_order_comes_first():
    white_first = position().play("run:right:1", WHITE).play("run:up:1", BLACK)
    assert white_first == turn(position(), "run:up:1", "run:right:1")
    assert white_first.turns == 1


def test_rule_4_a_run_goes_one_space_and_a_long_run_two_carrying_the_ball():
    assert turn(position(), "run:left:1").board.ball == (1, 4)
    assert turn(position(), "longrun:left:1").board.ball == (0, 4)


def test_rule_4_nothing_blocks_a_run_and_spaces_can_be_shared():
    state = turn(position(black={2: (2, 6)}, white={1: (2, 5)}), "longrun:up:1")
    assert space(state, BLACK, 1) == space(state, BLACK, 2) == (2, 6)
    assert holder(state) == (BLACK, 1)


def test_rule_4_the_goalie_only_runs_one_space_left_or_right():
    assert space(turn(position(), "run:left:0"), BLACK, 0) == (1, 0)
    for order in ("run:up:0", "run:down:0", "longrun:left:0"):
        assert_refused(position(), BLACK, order, "one space left or right")


def test_rule_4_a_run_off_the_board_or_into_a_net_is_illegal_not_shortened():
    state = position(black={0: (0, 0), 3: (4, 8)})
    for order in ("longrun:left:2", "run:left:0", "longrun:up:3"):
        assert_refused(state, BLACK, order, "off the board")
    for order in ("longrun:down:2", "run:up:3"):
        assert_refused(state, BLACK, order, "only a goalie stands in a net")


def test_rule_5_only_the_holder_passes_three_spaces_or_four():
    assert turn(position(), "pass:up:1").board.ball == (2, 7)
    assert turn(position(), "longpass:up:1").board.ball == (2, 8)
    assert_refused(position(), BLACK, "pass:up:2", "only the player with the ball")
    assert_refused(position(), WHITE, "pass:up:1", "only the player with the ball")


def test_rule_5_a_pass_over_a_side_is_illegal_and_one_past_a_net_row_stops_in_it():
    assert_refused(position(), BLACK, "pass:left:1", "over the side")
    assert_refused(position(), BLACK, "longpass:right:1", "over the side")
    assert turn(position(black={1: (0, 8)}), "pass:up:1").board.ball == (0, 9)


def test_rule_5_nobody_intercepts_on_the_way():
    state = turn(position(black={2: (2, 7)}, white={1: (2, 5), 4: (2, 6)}), "pass:up:1")
    assert holder(state) == (BLACK, 2)


def test_rule_6_a_pass_escapes_a_tackle_made_in_the_same_turn():
    state = turn(position(black={2: (5, 4)}, white={1: (2, 5)}), "pass:right:1", "run:up:1")
    assert happened(state) == ["run", "pass", "pick-up"]
    assert holder(state) == (BLACK, 2)


def test_rule_7_a_shot_is_a_goal_unless_the_goalie_is_there_after_the_runs():
    beside, facing = position(black={1: (2, 6)}), position(black={1: (3, 6)})
    assert turn(beside, "pass:up:1").outcome == (BLACK, "goal")
    assert turn(facing, "pass:up:1", "run:left:0").outcome == (BLACK, "goal")
    for saved in (turn(beside, "pass:up:1", "run:right:0"), turn(facing, "pass:up:1")):
        assert (happened(saved)[-1], holder(saved), saved.score) == ("save", (WHITE, 0), (0, 0))


def test_rule_7_a_long_pass_that_reaches_the_net_row_goes_to_the_goalie():
    state = turn(position(black={1: (0, 5)}), "longpass:up:1")
    assert (holder(state), state.board.ball) == ((WHITE, 0), (3, 9))


@pytest.mark.parametrize("order", ["pass:down:1", "longpass:down:1"])
def test_rule_7_a_pass_to_your_own_net_row_goes_to_your_own_goalie(order):
    state = turn(position(black={1: (5, 3)}), order)
    assert (holder(state), state.board.ball, state.score) == ((BLACK, 0), (2, 0), (0, 0))


def test_rule_8_a_loose_ball_stays_until_somebody_is_on_its_space():
    loose = turn(turn(position(), "pass:up:1"))
    assert (loose.board.ball, loose.board.holder) == ((2, 7), None)
    assert holder(turn(loose, white="run:left:3")) == (WHITE, 3)


def test_rule_8_a_loose_ball_goes_to_the_lowest_numbered_player_there():
    assert holder(turn(position(black={3: (2, 7), 4: (2, 7)}), "pass:up:1")) == (BLACK, 3)


def test_rule_9_a_challenger_who_runs_onto_the_ball_takes_it_and_its_holder_goes_on_timeout():
    state = after_a_ball_war()
    assert (holder(state), space(state, BLACK, 1)) == ((WHITE, 1), None)
    assert happened(state) == ["run", "ball-war", "timeout"]


def test_rule_9_a_holder_who_runs_onto_a_challenger_loses_the_ball_too():
    state = turn(position(white={1: (2, 5)}), "run:up:1")
    assert (holder(state), space(state, BLACK, 1)) == ((WHITE, 1), None)


def test_rule_9_there_is_no_war_unless_a_challenger_or_the_holder_ran_in():
    state = turn(position(black={2: (2, 3)}, white={1: (2, 4)}), "run:up:2")
    assert (holder(state), happened(state)) == ((BLACK, 1), ["run"])


def test_rule_9_players_who_swap_spaces_do_not_meet():
    state = turn(position(white={1: (2, 5)}), "run:up:1", "run:up:1")
    assert holder(state) == (BLACK, 1)


def test_rule_9_the_lowest_numbered_challenger_takes_the_ball_whoever_ran_in():
    state = turn(position(white={2: (2, 4), 4: (2, 6)}), white="longrun:up:4")
    assert holder(state) == (WHITE, 2)


def test_rule_9_a_war_over_a_loose_ball_sends_off_the_other_sides_lowest_numbered_player():
    state = turn(position(black={3: (2, 7), 4: (2, 7)}, white={4: (2, 7)}), "pass:up:1")
    assert holder(state) == (WHITE, 4)
    assert state.board.teams[BLACK][3:] == (None, (2, 7))


def test_rule_10_a_player_on_timeout_misses_a_turn_and_then_his_owner_alone_places_him():
    state = after_a_ball_war()
    assert_refused(state, BLACK, "run:up:1", "on timeout")
    state = turn(state)
    assert (state.to_move, state.secret) == ((BLACK,), False)
    assert state.legal_moves() == [f"place:{column}" for column in range(6)]
    placed = state.play("place:5")
    assert (space(placed, BLACK, 1), placed.to_move, placed.turns) == ((5, 1), (0, 1), state.turns)


def test_rule_10_white_places_on_row_8_by_the_boards_column():
    state = turn(position(black={1: (3, 4)}, holder=(WHITE, 1)), "run:up:1")
    assert space(turn(state).play("place:0"), WHITE, 1) == (0, 8)


def test_rule_10_placing_never_moves_the_ball():
    placed = turn(after_a_ball_war(), white="pass:up:1").play("place:2")
    assert (placed.board.ball, space(placed, BLACK, 1)) == ((2, 1), (2, 1))
    assert placed.board.holder is None
    assert holder(turn(placed)) == (BLACK, 1)


def test_rule_10_of_two_players_on_timeout_each_comes_back_in_his_turn():
    state = turn(turn(position(black={2: (2, 3)}, white={1: (2, 5)}), white="run:up:1"), "run:up:2")
    assert (space(state, BLACK, 1), space(state, WHITE, 1)) == (None, None)
    assert state.to_move == (BLACK,)
    assert turn(state.play("place:0")).to_move == (WHITE,)


def test_rule_11_a_goalie_with_the_ball_does_not_run_and_passes_only_up():
    state = position(holder=(BLACK, 0))
    assert_refused(state, BLACK, "run:left:0", "does not run")
    assert_refused(state, BLACK, "pass:right:0", "only passes up")
    assert turn(state, "longpass:up:0").board.ball == (2, 4)


@pytest.mark.parametrize("first", ["stay", "run:up:2"])
def test_rule_11_after_one_other_order_the_next_must_be_the_goalies_pass(first):
    state = turn(position(holder=(BLACK, 0)), first)
    assert state.legal_moves(BLACK) == ["pass:up:0", "longpass:up:0"]
    assert_refused(state, BLACK, "stay", "must pass now")
    assert "stay" in state.legal_moves(WHITE)
    assert "stay" in turn(state, "pass:up:0").legal_moves(BLACK)


def test_rule_12_after_a_goal_everyone_goes_back_and_the_side_that_conceded_has_the_ball():
    state = turn(position(black={1: (0, 6)}, white={2: None}, goals=2), "pass:up:1")
    assert (state.score, state.to_move) == ((1, 0), (0, 1))
    assert state.board == position(holder=(WHITE, 1)).board


@pytest.mark.parametrize(("score", "winner"), [((0, 0), None), ((1, 0), BLACK), ((1, 2), WHITE)])
def test_rule_12_at_the_turn_limit_the_score_decides_before_any_placing(score, winner):
    state = replace(after_a_ball_war(goals=3, turn_limit=20), resolved=19, score=score)
    assert turn(state).outcome == (winner, "turn-limit")


def test_rule_12_a_goal_on_the_last_turn_counts():
    for goals, reason in ((1, "goal"), (2, "turn-limit")):
        state = replace(position(black={1: (0, 6)}, goals=goals, turn_limit=20), resolved=19)
        assert turn(state, "pass:up:1").outcome == (BLACK, reason)


def test_a_move_of_the_wrong_kind_is_told_what_is_wanted():
    assert_refused(paperpitch.new("cards"), BLACK, "stay", "rock, paper or scissors")
    assert_refused(position(), BLACK, "run:north:1", "as in run:up:1")
    assert_refused(turn(after_a_ball_war()), BLACK, "place:6", "place:0 to place:5")


def test_the_view_gives_every_order_its_end_or_the_reason_that_play_would():
    for state, move, _ in list(playthrough("cards", 3))[::3]:
        view = state.view(move.seat)
        assert list(view["legal"]) == state.legal_moves(move.seat)
        refused = [(order, why) for why, orders in view["refused"].items() for order in orders]
        assert state.phase != "orders" or len(refused) + len(view["legal"]) == 81
        for order, why in refused:
            with pytest.raises(IllegalMove, match=why):
                state.play(order, move.seat)
    assert position().view(WHITE)["legal"]["longrun:left:1"] == [5, 5]


def test_the_text_shows_shared_spaces_the_ball_and_the_timeout():
    lines = str(turn(position(black={2: (2, 4)}, white={1: (2, 5)}), white="run:up:1")).splitlines()
    assert lines[5].split() == ["4", ".", ".", "B2W1*", ".", ".", "."]
    assert lines[-1] == "timeout: B1"
