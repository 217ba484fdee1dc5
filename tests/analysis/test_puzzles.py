import json
import os
import random
from collections import Counter
from datetime import UTC, date, datetime, timedelta

import pytest
from sqlalchemy import select
from typer.testing import CliRunner

import paperpitch
from paperpitch.analysis.contract import analysis_of
from paperpitch.analysis.puzzles import GRADES, Puzzle, of_the_day, shipped
from paperpitch.bots.contract import Budget
from paperpitch.cli import app
from paperpitch.collection import mirrored
from paperpitch.game.cards.analysis import CLEAR
from paperpitch.game.cards.bots.search import search
from paperpitch.game.paperball.analysis import scoring_share
from paperpitch.game.paperball.rules.moves import parse
from paperpitch.rules.contract import Move
from paperpitch.rules.errors import IllegalMove
from paperpitch.server.services.analysis.progress import Progress, Result
from paperpitch.server.store.puzzles import note_try, puzzle_results
from tests.game.bounce.positions import exhaustive_winner, wandering, whole_turns

SAMPLE = None if os.environ.get("EVERY_PUZZLE") else 25
"""How many of each game's puzzles are checked. With `EVERY_PUZZLE=1`, all of them are."""


def of_game(game):
    return [puzzle for puzzle in shipped().values() if puzzle.game == game]


def sampled(game):
    return random.Random(0).sample(of_game(game), SAMPLE or len(of_game(game)))


def test_2000_ship_with_60_of_every_game_and_grade_and_each_has_a_theme():
    assert len(shipped()) >= 2000
    counts = Counter((puzzle.game, puzzle.grade) for puzzle in shipped().values())
    assert min(counts[game, grade] for game in paperpitch.games() for grade in GRADES) >= 60
    assert all(puzzle.theme_name for puzzle in shipped().values())


@pytest.mark.parametrize("game", paperpitch.games())
def test_no_puzzle_is_another_or_its_mirror_image(game):
    puzzles = of_game(game)
    assert len({p.setter.likeness(p.position.state()) for p in puzzles}) == len(puzzles)


def test_likeness_sees_through_a_mirror():
    for game in ("bounce", "longline"):
        puzzle = of_game(game)[0]
        image = mirrored(puzzle.position.record()).final
        assert puzzle.setter.likeness(image) == puzzle.setter.likeness(puzzle.position.state())
    one, image = (
        paperpitch.from_text(f"cards.1.1_200.{teams}.0_held_1.0_0.3.orders")
        for teams in ("20_14_12_42_43.39_35_47_17_16", "30_44_42_12_13.29_25_17_47_46")
    )
    assert analysis_of("cards").setter.likeness(one) == analysis_of("cards").setter.likeness(image)


def test_every_order_that_is_set_is_accepted_and_no_rival_is():
    for puzzle in sampled("cards"):
        state, played = puzzle.position.state(), []
        while len(played) < len(puzzle.solution):
            played.append(puzzle.solution[len(played)])
            verdict, replies = puzzle.answer(played)
            played += replies
        assert verdict == "solved", puzzle.id
        if puzzle.theme.endswith("goal"):
            assert scores_within(state, puzzle.seat, puzzle.turns), puzzle.id
            continue
        # A deeper search than the one that judges, with a margin for another processor's rounding.
        found = search(state, puzzle.seat, Budget(nodes=400_000))
        (second, _), (best, order) = sorted(zip(found.values, found.moves, strict=True))[-2:]
        assert (order, best - second > CLEAR / 2) == (played[0].text, True), puzzle.id
        rival = next(move for move in found.moves if move != order)
        assert puzzle.answer([Move(puzzle.seat, rival)]).verdict == "wrong"


def scores_within(state, seat, turns):
    """By playing every reply through the public rules."""

    def holds(order):
        sealed = state.play(order, seat)
        for reply in sealed.legal_moves(1 - seat):
            after = sealed.play(reply, 1 - seat)
            after = after.play("place:3") if after.to_move == (1 - seat,) else after
            scored = after.score[seat] > state.score[seat]
            if not scored and not (turns > 1 and scores_within(after, seat, turns - 1)):
                return False
        return True

    orders = state.legal_moves(seat)
    return any(holds(order) for order in orders if turns > 1 or order.startswith("pass"))


def test_a_first_puzzle_is_one_short_turn_or_one_forgiving_shot():
    first = {game: Progress({}).next_puzzle(game, None, None, {}) for game in paperpitch.games()}
    assert {puzzle.grade for puzzle in first.values()} == {1}
    assert len(first["bounce"].solution) == 1
    assert len(first["bounce"].solution[0].text) <= 3
    assert len(first["longline"].solution) <= 2
    assert (first["cards"].theme, first["paperball"].theme) == ("open-goal", "straight")


@pytest.mark.parametrize("game", ["bounce", "longline"])
def test_every_shipped_win_is_proven_again_and_its_solution_accepted(game):
    for puzzle in sampled(game):
        state, setter = puzzle.position.state(), puzzle.setter
        # A puzzle is mined because one engine proved it quickly, and a later one may need longer.
        assert setter.search(state, 100 * setter.nodes).winner == puzzle.seat, puzzle.id
        played = []
        while len(played) < len(puzzle.solution):
            played.append(puzzle.solution[len(played)])
            verdict, replies = puzzle.answer(played)
            played += replies
            assert verdict == ("solved" if len(played) == len(puzzle.solution) else "winning")
        assert tuple(played) == puzzle.solution, puzzle.id
        start = state
        for move in played:
            state = state.restore(move)
            if move.seat == puzzle.seat:
                assert setter.answer(start, state).verdict in ("winning", "solved"), puzzle.id
        assert state.outcome.winner == puzzle.seat, puzzle.id


def test_every_shipped_shot_scores_and_survives_other_shakes_than_it_was_chosen_with():
    shares = []
    for puzzle in sampled("paperball"):
        state, (shot,) = puzzle.position.state(), puzzle.solution
        after = state.play(shot.text)
        assert after.score[puzzle.seat] == state.score[puzzle.seat] + 1, puzzle.id
        assert puzzle.answer([shot]).verdict == "solved"
        shares.append(scoring_share(state, parse(shot.text, state.team_size), random.Random(7)))
    # Half of 100 tries had to score, and another 100 may fall three standard errors short.
    assert min(shares) >= 0.35
    assert sum(shares) / len(shares) >= 0.6


def test_a_shot_is_judged_by_simulating_it_whatever_result_comes_with_it():
    puzzle = of_game("paperball")[0]
    (shot,) = puzzle.solution
    assert puzzle.answer([shot._replace(text="flick:0:0:1:0")]).verdict == "wrong"


def test_every_winning_turn_is_accepted_and_every_losing_one_refuted():
    setter, known, verdicts = analysis_of("bounce").setter, {}, Counter()
    for seed in range(4):
        starts = [state for state in wandering(seed, width=4, height=4) if not state.mid_turn]
        for state in starts[3:]:
            turns = whole_turns(state, most=100) or {}
            for after in list(turns.values())[:8]:
                wins = exhaustive_winner(after, known) == state.mover()
                verdict = setter.answer(state, after).verdict
                assert verdict in (("solved", "winning") if wins else ("wrong",))
                verdicts[verdict] += 1
    assert verdicts.keys() == {"solved", "winning", "wrong"}


def test_a_turn_that_the_solver_cannot_decide_is_not_called_wrong():
    start = paperpitch.new("longline")
    verdict, replies = analysis_of("longline").setter.answer(start, start.play("000"))
    assert (verdict, [reply.seat for reply in replies]) == ("unproven", [1])


def test_an_answer_is_a_whole_turn_of_the_solver():
    puzzle = next(each for each in of_game("bounce") if len(each.solution[0].text) > 1)
    for moves in ([], [Move(puzzle.seat, puzzle.solution[0].text[0])]):
        with pytest.raises(IllegalMove, match="whole turn of your own"):
            puzzle.answer(moves)


def test_the_command_mines_proven_puzzles_in_the_shipped_form(tmp_path):
    file = tmp_path / "mined.jsonl"
    arguments = ["puzzles", "bounce", "--count", "2", "--seed", "1", "--output", str(file)]
    assert CliRunner().invoke(app, arguments).exit_code == 0
    lines = file.read_text().splitlines()
    assert [Puzzle.from_line(line).as_line() for line in lines] == lines
    for puzzle in map(Puzzle.from_line, lines):
        assert puzzle.setter.puzzle_at(puzzle.position.state()).moves == puzzle.solution
    fields = {"game", "grade", "rating", "theme", "options", "moves", "solution"}
    assert json.loads(lines[0]).keys() == fields

    again = CliRunner().invoke(app, arguments)
    assert (again.exit_code, file.read_text().splitlines()) == (2, lines)
    assert "File exists" in again.output
    assert "not 'chess'" in CliRunner().invoke(app, ["puzzles", "chess"]).output


def test_each_puzzle_has_its_day_before_any_comes_again():
    days = (date(2030, 1, 1) + timedelta(days=day) for day in range(len(shipped())))
    assert {of_the_day(day).id for day in days} == shipped().keys()


def test_a_streak_counts_days_whose_puzzle_was_solved_on_the_day():
    def solved(day, on):
        noon = datetime(2030, 1, on, 12, tzinfo=UTC).timestamp()
        return {of_the_day(date(2030, 1, day)).id: Result(True, noon, daily=day == on)}

    progress = Progress(solved(1, on=2) | solved(2, on=2) | solved(3, on=3))
    assert [progress.streak(date(2030, 1, day)) for day in (3, 4, 5)] == [2, 2, 0]


def test_solving_a_puzzle_again_moves_its_date_only_on_its_own_day(engine):
    tries, dates = [(False, False), (True, False), (True, True), (True, False)], []
    with engine.begin() as connection:
        for now, (solved, its_day) in enumerate(tries):
            note_try(connection, "player", "puzzle", solved, its_day, now)
            dates.append(connection.scalar(select(puzzle_results.c.solved_at)))
    assert dates == [None, 1, 2, 2]


def test_the_next_puzzle_is_new_and_gets_harder_with_clean_solutions():
    results, grades = {}, []
    for _ in range(40):
        puzzle = Progress(results).next_puzzle("bounce", None, None, {})
        assert puzzle.id not in results
        results[puzzle.id] = Result(True, 1.0)
        grades.append(puzzle.grade)
    assert grades == sorted(grades)
    assert (grades[0], grades[-1]) == (1, 5)


def test_skipping_walks_through_a_whole_grade():
    wanted, seen, after = {p.id for p in of_game("longline") if p.grade == 3}, set(), None
    for _ in wanted:
        after = Progress({}).next_puzzle("longline", 3, after, {}).id
        seen.add(after)
    assert seen == wanted


def test_a_puzzle_that_was_stored_with_only_a_grade_keeps_it_and_its_id():
    puzzle = of_game("bounce")[0]
    fields = json.loads(puzzle.as_line())
    stored = Puzzle.from_line(
        json.dumps({k: fields[k] for k in fields.keys() - {"rating", "theme"}})
    )
    assert (stored.id, stored.grade, stored.theme_name) == (puzzle.id, puzzle.grade, None)
