import pytest

import paperpitch
from paperpitch import Record
from paperpitch.analysis.judging import judgements, mark_for
from paperpitch.bots.contract import Assessment
from tests.playthroughs import playthrough


@pytest.mark.parametrize(
    ("assessment", "mark"),
    [
        (Assessment("best", 0.60, 0.46), None),
        (Assessment("best", 0.60, 0.45), "mistake"),
        (Assessment("best", 0.60, 0.31), "mistake"),
        (Assessment("best", 0.60, 0.30), "blunder"),
        (Assessment("best", 0.40, 0.70), None),
        (Assessment("played", 0.90, 0.10), None),
        (Assessment("best", 1.0, 0.92, proven=True), "missed-win"),
        (Assessment("best", 1.0, 0.95, proven=True), None),
        (Assessment("best", 1.0, 0.0, proven=True, played_proven=True), "missed-win"),
        (Assessment("best", 1.0, 1.0, proven=True, played_proven=True), None),
        (Assessment("best", 1.0, 0.95), None),
        (Assessment("best", 1.0, 0.0, played_proven=True), "blunder"),
        (Assessment("best", 0.5, 0.0, proven=True, played_proven=True), "blunder"),
        (Assessment("best", 0.0, 0.0, proven=True, played_proven=True), None),
        (Assessment("best", 0.7, 0.3, mix={"best": 0.9, "played": 0.1}), None),
        (Assessment("best", 0.7, 0.3, mix={"best": 1.0, "played": 0.0}), "blunder"),
    ],
)
def test_a_mark_follows_the_chance_lost_and_a_missed_win_needs_a_proof(assessment, mark):
    assert mark_for("played", assessment) == mark


class Scold:
    """Finds every move a blunder, and notes what it was asked."""

    def __init__(self):
        self.asked = []

    def assess(self, state, seat, played):
        self.asked.append((state, seat, played))
        return Assessment("better", 0.9, 0.1)


@pytest.mark.parametrize("game", paperpitch.games())
def test_each_move_is_judged_on_what_its_player_could_know(game):
    steps = list(playthrough(game, 0, paperpitch.new(game)))
    record = Record(game, steps[0][0].options, [move for _, move, _ in steps])
    analyst = Scold()
    judged = list(judgements(record, analyst))
    assert [(each.move, each.mark) for each in judged] == [(m, "blunder") for m in record.moves]
    assert judged[-1].turn == record.turns
    for (state, seat, played), move, real in zip(
        analyst.asked, record.moves, record.positions(), strict=False
    ):
        assert (state, state.sealed) == (real.seen_by(seat), ())
        assert (seat, played) == (move.seat, move.text)


def test_a_turn_that_was_broken_off_gets_a_best_turn_but_no_mark():
    analyst = Scold()
    *_, last = judgements(Record("bounce", {}, ["2", "0", "5"]), analyst)
    state, seat, played = analyst.asked[-1]
    assert (last.turn, last.finished, last.mark, last.assessment.best) == (3, False, None, "better")
    assert not state.play(played, seat).mid_turn
