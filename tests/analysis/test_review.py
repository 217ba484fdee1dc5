import pytest

import paperpitch
from paperpitch import records
from paperpitch.analysis.puzzles import shipped
from paperpitch.analysis.review import Judged, conclude, judge_part, report, worst
from paperpitch.rules.contract import Move
from tests.analysis.lost_game import LOSER, MISSED_STEP, TURNS


def reviewed(record, learners=()):
    judged, missed = [], []
    while len(judged) < len(record.moves):
        part = judge_part(records.write(record), len(judged), True, learners)
        judged += part.judged
        missed += part.missed
    return judged, missed


def self_play(game, level, most, seed=0, **options):
    state, moves = paperpitch.new(game, **options), []
    player = paperpitch.bot(game, level, seed=seed)
    while state.to_move and (len(moves) < most or state.sealed):
        moves.append(Move(state.to_move[0], player.choose(state, state.to_move[0])))
        state = state.restore(moves[-1])
    return records.Record(game, options, moves)


def test_a_missed_win_is_a_turning_point_and_becomes_its_players_puzzle():
    record = records.Record("bounce", {}, TURNS)
    judged, missed = reviewed(record, learners=[LOSER])
    found = report(judged, complete=True)
    assert {"step": MISSED_STEP, "kind": "missed-win", "seat": LOSER} in found["turning_points"]
    assert found["chances"][MISSED_STEP] == 1 - LOSER
    assert found["chances"][MISSED_STEP + 1 :] == [LOSER] * (len(TURNS) - MISSED_STEP)
    assert worst(judged, [LOSER]).step == MISSED_STEP
    assert {puzzle.seat for puzzle in missed} == {LOSER}
    assert missed[-1].position.moves == record.moves[:MISSED_STEP]


def test_a_mistake_comes_with_the_share_of_people_who_would_find_better():
    record = records.Record("bounce", {}, ["0", "0", "0", "0", "2", "4"])
    judged = conclude(records.write(record), reviewed(record)[0], True, ()).judged
    assert [move.found_by is not None for move in judged] == [bool(move.mark) for move in judged]
    assert judged[4].mark == "missed-win"
    assert list(judged[4].found_by) == [str(rating) for rating in range(1100, 1900, 100)]
    assert 0.2 < judged[4].found_by["1100"] < 0.8 < judged[4].found_by["1800"]


def test_a_mistake_that_people_see_comes_before_a_larger_one_that_they_do_not():
    def mistake(step, after, share):
        fields = "0", 0.9, after, False, False, "blunder", None, False, None
        return Judged(step, step, 0, *fields, {"1300": share})

    assert worst([mistake(0, 0.5, 0.6), mistake(1, 0.0, 0.02)], [0]).step == 0
    assert worst([mistake(0, 0.5, 0.6), mistake(1, 0.0, 0.5)], [0]).step == 1


def test_a_missed_open_goal_in_paperball_becomes_a_puzzle():
    easy = next(p for p in shipped().values() if (p.game, p.grade) == ("paperball", 1))
    moves = easy.position.moves
    record = easy.position._replace(moves=(*moves, Move(easy.seat, "flick:0:90:1:0"))).record()
    (judged,), (puzzle,) = judge_part(records.write(record), len(moves), False, [easy.seat])
    assert judged.mark
    assert puzzle.id == easy.id


@pytest.mark.parametrize("game", paperpitch.games())
def test_every_game_gets_a_chance_for_each_position_and_a_legal_best_move(game):
    record = self_play(game, "greedy", 8)
    judged, _ = reviewed(record)
    found = report(judged, complete=True)
    positions = list(record.positions())
    assert len(found["chances"]) == sum(not state.sealed for state in positions)
    assert all(0 <= chance <= 1 for chance in found["chances"])
    for state, move in zip(positions, judged, strict=False):
        assert state.play(move.best, move.seat) != state


def test_an_order_is_judged_the_same_whatever_the_other_side_guessed():
    opening = self_play("cards", "greedy", 4)
    assert opening.final.secret
    own, verdicts = opening.final.legal_moves(0)[0], []
    for guess in opening.final.legal_moves(1)[:3]:
        record = records.Record("cards", {}, [*opening.moves, Move(1, guess), Move(0, own)])
        (judged,) = judge_part(records.write(record), len(opening.moves) + 1, True, ()).judged
        verdicts.append((judged.played_chance, judged.mark, judged.mix))
    assert verdicts == verdicts[:1] * 3
    assert sum(verdicts[0][2].values()) == pytest.approx(1, abs=0.05)


def test_a_goal_conceded_with_a_sound_order_is_a_guess_and_no_mistake():
    def order(seat, chance, result):
        mix = {"stay": 0.5, "run:up:1": 0.5}
        return Judged(0, 1, seat, "stay", chance, chance, False, False, None, mix, True, result)

    found = report([order(0, 0.5, None), order(1, 0.5, 0.0)], complete=True)
    assert found["chances"] == [0.5, 0.0]
    assert found["turning_points"] == [{"step": 0, "kind": "guess", "seat": None}]


def test_a_turn_that_was_broken_off_is_not_marked():
    judged, _ = reviewed(records.Record("bounce", {}, ["2", "0", "5"]))
    assert (judged[-1].mark, judged[-1].loss) == (None, 0)
