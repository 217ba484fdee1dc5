"""A mistake from a player's own game, set as a puzzle: to find a move that is no mistake."""

from collections.abc import Sequence
from dataclasses import dataclass

from paperpitch import records
from paperpitch.analysis import judging
from paperpitch.analysis.contract import Answer, Task, analysis_of
from paperpitch.analysis.position import Position
from paperpitch.analysis.puzzles import Puzzle
from paperpitch.analysis.review import Judged
from paperpitch.bots.contract import Budget
from paperpitch.rules.contract import Move, State


@dataclass(frozen=True)
class Correction(Puzzle):
    played: str
    """The move that was the mistake."""

    @property
    def task(self) -> Task:
        return "improve"

    @property
    def theme_name(self) -> None:
        return None

    def _judged(self, start: State, moves: Sequence[Move], state: State) -> Answer:
        """Any move will do that a review would leave unmarked, unless it is the mistake again."""
        move, (best,) = moves[0], self.solution
        if len(moves) > 1 or state.key == start.play(self.played, move.seat).key:
            return Answer("wrong")
        if state.key == start.play(best.text, move.seat).key:
            return Answer("solved")
        analyst = judging.analyst(self.game, Budget(nodes=analysis_of(self.game).nodes))
        seen = judging.judgement_of(start, move, state, analyst.assess(start, move.seat, move.text))
        known = seen.assessment.played_chance is not None
        sound = known and judging.chance_lost(move.text, seen.assessment) < judging.INACCURACY
        return Answer("solved" if sound else "wrong")


def correction(text: str, index: int, judged: Judged) -> Correction:
    """For the move at `index` of a record, which has a better one."""
    (record,) = records.read(text)
    sealed = Position.in_record(record, index).state().sealed
    # A secret move that was in is no part of the puzzle.
    position = Position.in_record(record, index - len(sealed))
    best = Move(judged.seat, str(judged.best))
    return Correction(position, (best,), 0, None, record.moves[index].text)
