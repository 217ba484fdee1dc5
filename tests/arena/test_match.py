import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

import paperpitch
from paperpitch import InvalidOptions, Outcome, Record, registry
from paperpitch.arena.contract import Fault
from paperpitch.arena.match import Effort, Match, Played, play
from paperpitch.arena.openings import Opening
from paperpitch.arena.outside import Limits
from paperpitch.arena.sides import BotPlayer, BuiltIn, side_named
from paperpitch.arena.tally import Tally
from paperpitch.bots.contract import Budget
from paperpitch.records import read, write
from tests.playthroughs import random_start

every_game = pytest.mark.parametrize("game", paperpitch.games())
SIDES = (BuiltIn("greedy", "greedy", Budget()), BuiltIn("random", "random", Budget()))


def short_match(game, games=4):
    return Match(game, SIDES, games, 7, dict(random_start(game, random.Random(0)).options))


def opening_of(record, turns):
    states = list(record.positions())[1:]
    return [move for move, after in zip(record.moves, states, strict=True) if after.turns <= turns]


@every_game
def test_a_pair_shares_its_opening_and_swaps_seats(game):
    records = [played.record for played in play(short_match(game))]
    assert [record.tags["Seat0"] for record in records] == ["greedy", "random"] * 2
    first, second, third, fourth = (opening_of(record, 2) for record in records)
    assert first == second != third == fourth
    assert all(record.outcome == record.final.outcome is not None for record in records)
    assert read("".join(map(write, records))) == records


@every_game
def test_the_games_depend_on_the_seed_and_not_on_the_executor(game):
    match = short_match(game, games=3)
    alone = [played.record for played in play(match)]
    with ThreadPoolExecutor(3) as executor:
        assert [played.record for played in play(match, executor)] == alone
    assert next(play(replace(match, seed=8))).record.moves != alone[0].moves


@every_game
def test_no_player_is_shown_a_pending_secret(game, monkeypatch):
    answer_as_usual = BotPlayer.answer

    def answer(self, question):
        state, moves = question.state, question.moves
        assert state.sealed == ()
        assert len(moves) > 8 or Record(game, state.options, moves).final == state
        return answer_as_usual(self, question)

    monkeypatch.setattr(BotPlayer, "answer", answer)
    match = replace(short_match(game), opening_turns=0)
    played = next(play(match))
    assert sum(len(effort.answer_seconds) for effort in played.efforts) == len(played.record.moves)


@every_game
def test_an_option_that_tables_draw_is_drawn_for_each_pair(game):
    starts = [Opening(game, {}, 0, seed, None).start for seed in ("1", "1", "2")]
    differing = {k for k, value in starts[0].options.items() if starts[2].options[k] != value}
    assert starts[0] == starts[1]
    assert differing == {o.name for o in registry.rules(game).options if getattr(o, "drawn", False)}


def test_an_opening_never_leaves_a_goal_on_offer():
    greedy = paperpitch.bot("bounce", "greedy", seed=0)
    for seed in range(40):
        opening = Opening("bounce", {"width": 4, "height": 4}, 6, str(seed), None)
        state = opening.start
        while turn := opening.turn(state, state.mover()):
            state = state.play(turn)
            assert state.play(greedy.choose(state)).score == (0, 0)
        assert 0 < state.turns <= 6


@pytest.mark.parametrize(
    ("text", "level", "budget"),
    [
        ("greedy", "greedy", Budget(seconds=9)),
        ("Level3", 3, Budget(seconds=9)),
        ("level5:nodes=20000", 5, Budget(nodes=20000)),
        ("level5:nodes=5,seconds=0.5", 5, Budget(0.5, 5)),
    ],
)
def test_a_sides_own_settings_replace_the_matchs(text, level, budget):
    side = side_named(text, paperpitch.new("bounce"), Budget(seconds=9), Limits())
    assert side == BuiltIn(text, level, budget)


@pytest.mark.parametrize(
    "text",
    ["level6", "", "level5:depth=3", "level5:nodes=0", "level5:nodes=1.5", "level5:seconds=nan"],
)
def test_a_side_that_makes_no_sense_is_refused(text):
    with pytest.raises(InvalidOptions):
        side_named(text, paperpitch.new("bounce"), Budget(), Limits())


def test_the_summary_counts_each_game_for_the_right_side_and_seat():
    tally = Tally(Match("bounce", SIDES, 5, 0))
    hang = Fault("hang", "asleep")
    games = [("0", 0, None), ("0", None, None), ("1", 0, hang), ("2", 1, None), ("3 0", 1, None)]
    for number, (moves, winner, fault) in enumerate(games, 1):
        record = Record("bounce", {}, moves.split(), Outcome(winner, "declared"))
        efforts = (Effort([number] * 20, 10, None), Effort([], None, b""))
        tally.add(Played(number, record, efforts, fault))
    summary = tally.summary()
    assert [summary[key] for key in ("games", "wins", "losses", "draws")] == [5, 3, 1, 1]
    assert (summary["score"], summary["elo"], summary["distinct"]) == (0.7, 147.2, 4)
    assert summary["wins_by_seat"] == [2, 2]
    assert summary["turns"] == {"min": 1, "median": 1, "mean": 1.2, "max": 2}
    a, b = summary["a"], summary["b"]
    assert (a["wins_by_seat"], a["nodes"], a["seconds"], a["p99_seconds"]) == ([2, 1], 50, 300, 5)
    assert (b["wins_by_seat"], b["nodes"], b["faults"]) == ([0, 1], None, {"hang": 1})
    assert summary["faults"] == [
        {"game": 3, "side": "b", "cause": "hang", "detail": "asleep", "replay": None}
    ]
    assert (summary["without_faults"]["games"], summary["without_faults"]["score"]) == (3, 0.5)
