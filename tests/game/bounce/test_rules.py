import random
from collections import Counter

import pytest

from paperpitch import IllegalMove, InvalidOptions, Outcome
from tests.game.bounce.positions import after


def count_turn_sequences(state, counts, depth, done=0):
    for step in state.legal_moves():
        following = state.play(step)
        if following.mid_turn:
            count_turn_sequences(following, counts, depth, done)
            continue
        counts[done + 1] += 1
        if done + 1 < depth:
            count_turn_sequences(following, counts, depth, done + 1)


def test_the_counts_of_turn_sequences_are_the_rule_books():
    counts = Counter()
    count_turn_sequences(after(""), counts, depth=5)
    assert [counts[n] for n in range(1, 6)] == [8, 56, 512, 5478, 82434]


@pytest.mark.parametrize(("width", "height"), [(4, 4), (8, 10), (40, 4), (40, 40)])
def test_the_ball_starts_on_the_centre_dot(width, height):
    assert after("", width=width, height=height).view()["ball"] == [width // 2, height // 2]


@pytest.mark.parametrize("width", [2, 7, 42, True, "8"])
def test_a_side_is_an_even_number_from_4_to_40(width):
    with pytest.raises(InvalidOptions, match="width must be an even number from 4 to 40"):
        after("", width=width)


@pytest.mark.parametrize(
    ("turns", "move", "cause"),
    [
        ("2", "6", "^that segment is already drawn"),
        ("2 2 2 2", "0", "along the border"),
        ("2 2 2 2", "2", "leaves the pitch"),
        ("", "22", "step 2 of '22': the turn has already ended"),
        ("0 0 0 0 0", "00", "step 2 of '00': the turn has already ended"),
        ("", "8", "digits from 0 to 7"),
        ("", "2 0", "digits from 0 to 7"),
        ("", "", "digits from 0 to 7"),
    ],
)
def test_an_illegal_move_is_explained(turns, move, cause):
    with pytest.raises(IllegalMove, match=cause):
        after(turns).play(move)


def test_diagonals_may_cross():
    assert after("1 6 3").view()["ball"] == [5, 5]


@pytest.mark.parametrize("turns", ["2 0 5", "2 2 2 2"], ids=["old line", "border"])
def test_a_bounce_leaves_the_same_seat_to_move(turns):
    before, state = after(turns[:-1]), after(turns)
    assert (state.to_move, state.mid_turn) == (before.to_move, True)
    assert turns[-1] in before.view()["bouncing"]


def test_a_turn_counts_once_however_it_is_split():
    assert after("2 0 5 3") == after("2 0 53")
    assert after("2 0 5").turns == after("2 0 53").turns == 3


@pytest.mark.parametrize(
    ("turns", "legal", "bounces"),
    [
        ("0 0 0 0 0", "0123567", False),
        ("0 0 0 0 1", "3467", True),
        ("0 0 0 0 7", "1245", True),
        ("4 4 4 4 4", "1234567", False),
        ("4 4 4 4 3", "0156", True),
        ("4 4 4 4 5", "0237", True),
        ("1 1 0 0 0", "35", True),
    ],
    ids=["north", "north-east", "north-west", "south", "south-east", "south-west", "beside"],
)
def test_every_segment_around_the_goals(turns, legal, bounces):
    state = after(turns)
    assert ("".join(state.legal_moves()), state.mid_turn) == (legal, bounces)


@pytest.mark.parametrize(
    ("turns", "outcome", "score"),
    [
        ("0 0 0 0 17", Outcome(0, "goal"), (1, 0)),
        ("0 0 0 0 0 7", Outcome(0, "own-goal"), (1, 0)),
        ("4 4 4 4 4 3", Outcome(1, "goal"), (0, 1)),
        ("0 1 1 1 1", Outcome(1, "blocked"), (0, 0)),
    ],
)
def test_a_net_or_a_dead_end_ends_the_game(turns, outcome, score):
    state = after(turns)
    assert (state.outcome, state.score, state.to_move) == (outcome, score, ())


def test_the_view_marks_the_steps_that_lose():
    assert after("0 0 0 0 0").view()["losing"] == "017"
    assert after("0 1 1 1").view()["losing"] == "1"
    assert after("4 4 4 4 4").view()["losing"] == ""


@pytest.mark.parametrize("size", [4, 6, 10])
def test_the_view_foretells_each_step(size):
    rng = random.Random(size)
    for _ in range(60):
        state = after("", width=size, height=size)
        while state.to_move:
            ahead = {step: state.play(step) for step in state.legal_moves()}
            other = 1 - state.to_move[0]
            view = state.view()
            assert view["legal"] == "".join(ahead)
            assert view["bouncing"] == "".join(s for s, then in ahead.items() if then.mid_turn)
            lost = (s for s, then in ahead.items() if then.outcome and then.outcome.winner == other)
            assert view["losing"] == "".join(lost)
            state = rng.choice([*ahead.values()])
        assert state.view()["legal"] == ""


def test_the_text_shows_lines_ball_and_outline():
    assert str(after("1 6 3", width=4, height=4)).splitlines()[2:7] == [
        "#   #   .   #   #",
        "",
        "#   .   .---.   #",
        "          X",
        "#   .   .   O   #",
    ]
