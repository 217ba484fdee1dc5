import itertools
import pickle
import random

import pytest

import paperpitch
from paperpitch import IllegalMove, InvalidOptions, records
from paperpitch.game.bounce.bots.people.player import People
from paperpitch.game.bounce.training.rated_games import decisions, rated_games
from tests import needs
from tests.game.bounce.positions import after, wandering


def test_any_position_gets_distinct_whole_turns_best_first():
    set_up = paperpitch.from_text(after("2 0").to_text()[:-1] + "1")
    for state in [set_up, *itertools.chain(*(list(wandering(seed))[::3] for seed in range(4)))]:
        turns, chances = zip(*paperpitch.predict(state, rating=1500), strict=True)
        reached = [state.play(turn) for turn in turns]
        assert not any(one.mid_turn for one in reached)
        assert len({one.key for one in reached}) == len(turns)
        assert list(chances) == sorted(chances, reverse=True)
        assert 0 < sum(chances) <= 1 + 1e-9


def test_people_take_a_plain_goal_and_the_stronger_more_often_a_long_one():
    def scoring(state, rating):
        turns = paperpitch.predict(state, rating)
        return sum(share for turn, share in turns if state.play(turn).outcome == (0, "goal"))

    assert scoring(after("2 7 0 0 0 0"), 1100) > 0.8
    off_the_post = after("0 0 0 0")
    assert scoring(off_the_post, 1800) > 0.8 > scoring(off_the_post, 1100)
    far = after("2 0 53 4 7 4 16141 4 720 0 5257 445 2212 35 4 57 41 65 67 2 506 0 71 4")
    far = far.play("7271").play("4").play("7271").play("4").play("721").play("6")
    assert scoring(far, 1800) > scoring(far, 1100) > 0.3


def test_a_prediction_does_not_depend_on_what_was_asked_before():
    state = after("2 0 53 4 7 4 16141 4 720 0 5257")
    first = paperpitch.predict(state)
    paperpitch.predict(after("0 1"), 1800)
    assert paperpitch.predict(state, 1300) == first


def test_a_rated_bot_repeats_with_its_seed_under_either_name_and_when_pickled():
    def game(bot):
        state = paperpitch.new("bounce")
        while state.to_move:
            state = state.play(bot.choose(state))
        return state

    bot = paperpitch.bot("bounce", rating=1400, seed=1)
    others = pickle.loads(pickle.dumps(bot)), paperpitch.bot("bounce", "rating1400", seed=1)
    assert game(bot) == game(others[0]) == game(others[1])
    assert game(bot) != game(paperpitch.bot("bounce", rating=1400, seed=2))


def test_a_much_higher_rating_wins_most_games():
    result = paperpitch.match("bounce", "rating1800", "rating1100", games=24, openings=0, seed=1)
    assert result.wins >= 18


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: paperpitch.predict(after("", width=6)), "only for width=8 height=10"),
        (lambda: paperpitch.predict(paperpitch.new("cards")), "how people play cards"),
        (lambda: paperpitch.predict(after(""), 300), "from 1000 to 2000, not 300"),
        (lambda: paperpitch.predict(after(""), 1300.5), "whole number"),
        (lambda: paperpitch.bot("bounce", 3, rating=1300), "not both"),
        (lambda: paperpitch.bot("bounce", "rating99"), "not 99"),
        (lambda: paperpitch.bot("bounce", rating=1300).choose(after("", height=12)), "only for"),
        (lambda: paperpitch.match("bounce", "rating1300", 1, width=6), "only for"),
    ],
)
def test_what_is_not_known_of_people_is_refused_with_the_cause(call, cause):
    with pytest.raises(InvalidOptions, match=cause):
        call()


def test_a_finished_game_has_no_next_turn():
    with pytest.raises(IllegalMove, match="over"):
        paperpitch.predict(after("0 0 0 0 0 0"))


def test_the_first_turn_is_a_real_players_a_quarter_of_the_time(tmp_path):
    text = needs.outside_games("playok-2014-09-25.pgn").read_text(encoding="utf-8")
    (tmp_path / "some.pgn").write_text("[Event".join(text.split("[Event")[:31]), encoding="utf-8")
    games = rated_games([tmp_path / "some.pgn"])
    hits = [
        state.play(paperpitch.predict(state, min(max(rating, 1000), 2000))[0][0]).key
        == state.play(played).key
        for game in games
        for state, rating, played in decisions(game)
        if state.turns >= 10
    ]
    assert sum(hits) / len(hits) > 0.25


@pytest.mark.training
def test_imitation_learns_a_habit_from_rated_games(tmp_path):
    imitation = pytest.importorskip(
        "paperpitch.game.bounce.training.imitation", reason=needs.NEEDS_TORCH
    )
    rng, written = random.Random(0), []
    for _ in range(40):
        state, turns = after("2"), ["2"]
        while state.to_move and state.turns < 6:
            turns.append(rng.choice(list(paperpitch.turn_ends(state).values())))
            state = state.play(turns[-1])
        tags = {"Seat0Elo": "1200", "Seat1Elo": "1600"}
        written.append(records.write(paperpitch.Record("bounce", moves=turns, tags=tags)))
    unrated = records.write(paperpitch.Record("bounce", moves=["4"]))
    (tmp_path / "games.pgn").write_text("".join([*written, unrated]), encoding="utf-8")
    games = rated_games([tmp_path / "games.pgn"])
    assert len(games) == 40
    weights = imitation.learn(games, passes=200, seed=0)
    assert People(weights).predict(after(""), 1200)[0][0] == "2"
