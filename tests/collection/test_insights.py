import json
import random
from datetime import date, timedelta

import pytest
from typer.testing import CliRunner

import paperpitch
from paperpitch import Record
from paperpitch.analysis.mistakes import mistakes_in
from paperpitch.analysis.review import review
from paperpitch.cli import app
from paperpitch.collection.insights import Played, insights
from tests.analysis.lost_game import LOSER, MISSED_STEP, TURNS
from tests.collection.games import as_file, season, short


def history(count, chance, seed=0):
    """`chance` is given a game's number, seat, opponent and opening."""
    rng, games = random.Random(seed), []
    for number in range(count):
        seat, opponent = rng.randrange(2), rng.choice(["Jan", "Ewa", "Piotr", "Zofia"])
        opening = rng.choice(["0 0", "1 1", "7 7", "2 2"])
        won = rng.random() < chance(number, seat, opponent, opening)
        record = short(f"{opening} 1", seat if won else 1 - seat)
        games.append(
            Played(str(number), record, seat, opponent, date(2026, 1, 1) + timedelta(number))
        )
    return games


def claims(games):
    """Every sentence but the plain overall score."""
    return [str(sentence) for insight in insights(games) for sentence in insight.sentences][1:]


def test_a_few_games_say_nothing():
    assert insights(history(9, lambda *_: 1)) == []


def test_chance_alone_is_seldom_put_into_words():
    # Four topics are each tested at 5%.
    said = [claims(history(120, lambda *_: 0.5, seed)) for seed in range(60)]
    assert sum(map(len, said)) / len(said) < 0.3


@pytest.mark.parametrize(
    ("chance", "words"),
    [
        (lambda number, seat, opponent, opening: 0.3 + 0.4 * seat, "better as Red"),
        (lambda number, seat, opponent, opening: 0.1 if opponent == "Ewa" else 0.6, "Against Ewa"),
        (lambda number, seat, opponent, opening: 0.05 if opening == "0 0" else 0.7, "After 0 0"),
        (lambda number, seat, opponent, opening: 0.2 + number / 400, "later half"),
    ],
)
def test_a_real_difference_is_told(chance, words):
    assert any(words in claim for claim in claims(history(240, chance)))


def test_mirrored_openings_are_one():
    (openings,) = (i for i in insights(history(200, lambda *_: 0.5)) if i.topic == "openings")
    assert len(openings.bars) == 6
    assert sum(bar.sample for bar in openings.bars) == 200


@pytest.mark.parametrize(
    ("turns", "seat", "kind"),
    [
        ("0 0 0 0 0 0", 1, "own-goal"),
        ("4 4 4 4 4 1", 1, "missed-goal"),
        ("4 4 4 4 4 4", 0, "open-goal"),
    ],
)
def test_the_kind_of_a_mistake(turns, seat, kind):
    record = Record("bounce", {}, turns.split())
    assert [each.kind for each in mistakes_in(record, review(record), seat)][-1] == kind


def test_a_step_into_the_corner_is_a_dead_end():
    record = Record("bounce", {}, ["0", "1", "1", "1", "1"])
    assert record.outcome == (1, "blocked")
    assert [each.kind for each in mistakes_in(record, review(record), 0)][-1] == "dead-end"


def test_a_missed_win_is_found():
    record = Record("bounce", {}, TURNS)
    assert list(mistakes_in(record, review(record, quick=False), LOSER))[-1].move == MISSED_STEP


def test_the_command_gives_positions_in_which_its_better_moves_are_legal(tmp_path):
    (tmp_path / "games.pgn").write_text(as_file(games := season()[:12]), encoding="utf-8")
    words = ["insights", str(tmp_path), "--player", "ola"]
    told = json.loads(CliRunner().invoke(app, [*words, "--json"]).stdout)
    topics = {insight["topic"]: insight for insight in told["insights"]}
    won = sum(game.outcome.winner == number % 2 for number, game in enumerate(games))
    assert topics["sides"]["bars"][0]["value"] == round(won / 12, 4)
    for slip in topics["mistakes"]["bars"][0]["positions"]:
        state = paperpitch.from_text(slip["position"])
        assert state.play(slip["best"]).key != state.play(slip["played"]).key
    assert "bounce.1.8_10." in CliRunner().invoke(app, [*words, "--positions"]).stdout
