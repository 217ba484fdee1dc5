"""The course of a Long Line match: who moves next, penalties, dead balls and goals."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from paperpitch.game.longline.rules.kicks import Penalty, flight, legal_kicks
from paperpitch.game.longline.rules.lines import check_line, is_stuck, legal_lines
from paperpitch.game.longline.rules.pitch import Pitch, pitch_of, point_of
from paperpitch.game.longline.rules.sheet import Sheet, Stroke, runs_of
from paperpitch.game.longline.rules.text import as_text
from paperpitch.game.longline.rules.view import lines_view, sheet_view
from paperpitch.rules import pencil, position_text
from paperpitch.rules.contract import Outcome, State, View
from paperpitch.rules.options import Options

DEAD_BALLS = 3
"""How many end a match."""
_PAUSE_SECONDS = 1.8
"""How long a board dwells on a goal or a dead ball before play starts again."""


class LastMove(NamedTuple):
    stroke: Stroke
    scorer: int | None = None
    dead_ball: bool = False


@dataclass(frozen=True, slots=True, repr=False)
class LongLineState(State):
    game = "longline"

    options: Options
    sheet: Sheet
    ball: int
    """The dot that the ball is on."""
    to_move: tuple[int, ...]
    penalty: Penalty | None
    score: tuple[int, int]
    dead_balls: int
    turns: int
    last: LastMove | None
    outcome: Outcome | None

    @classmethod
    def start(cls, options: Options) -> Self:
        pitch = pitch_of(options)
        return cls(options, Sheet.fresh(pitch), pitch.centre, (0,), None, (0, 0), 0, 0, None, None)

    @property
    def pitch(self) -> Pitch:
        return pitch_of(self.options)

    @property
    def watch_seconds(self) -> float:
        restarted = self.last and (self.last.scorer is not None or self.last.dead_ball)
        return _PAUSE_SECONDS if restarted else 0.0

    @property
    def key(self) -> Hashable:
        barred = self.penalty and tuple(sorted(self.penalty.starts))
        paper = self.sheet.used, self.sheet.crossed, self.ball, barred
        match = self.to_move, self.score, self.dead_balls, self.outcome
        return self.game, self.options, *paper, *match

    def _fields(self) -> list[str]:
        pitch, listed, penalty = self.pitch, position_text.listed, self.penalty
        earlier = [n for dot in penalty.starts[:-1] for n in point_of(dot)] if penalty else []
        return [
            pencil.written(runs_of(pitch, self.sheet.spans), point_of(pitch.centre)),
            listed(point_of(self.ball)),
            listed(self.score),
            str(self.dead_balls),
            str(self.turns),
            listed([penalty.why, *earlier] if penalty else []),
            str(self.acting_seat),
        ]

    @property
    def acting_seat(self) -> int:
        """The seat to move, or once a goal has ended the match, the one that put the ball in."""
        if self.outcome is None:
            return self.to_move[0]
        winner, reason = self.outcome
        return 0 if winner is None else winner ^ (reason == "own-goal")

    def _play(self, move: str, seat: int) -> Self:
        pitch = self.pitch
        if self.penalty:
            stroke = Stroke(seat, self.ball, flight(pitch, self.penalty, move), kick=True)
        else:
            check_line(pitch, self.sheet, self.ball, move)
            stroke = Stroke(seat, self.ball, move, kick=False)
        drawn = replace(
            self,
            sheet=self.sheet.with_stroke(pitch, stroke),
            ball=stroke.dots[-1],
            penalty=None,
            turns=self.turns + 1,
            last=LastMove(stroke),
        )
        if drawn.ball in pitch.nets:
            return drawn._goal(stroke, against=pitch.nets[drawn.ball])
        if self.penalty is None:
            return drawn._turn_of(1 - seat)
        why = self._why_kick_again(stroke)
        if why is None:
            return replace(drawn, to_move=(1 - seat,))
        return drawn._kick_for(seat, Penalty(why, (*self.penalty.starts, drawn.ball)))

    def _turn_of(self, seat: int) -> Self:
        """Rule 4: a player who has no legal line concedes a penalty."""
        if is_stuck(self.pitch, self.sheet, self.ball):
            return self._kick_for(1 - seat, Penalty("stuck", (self.ball,)))
        return replace(self, to_move=(seat,))

    def _why_kick_again(self, kick: Stroke) -> str | None:
        """Rule 6: a kick onto a used dot, or one that leaves no line, is followed by another."""
        *passed, end = kick.dots
        if self.sheet.is_used(end) or end in passed:
            return "used-dot"
        if is_stuck(self.pitch, self.sheet.with_stroke(self.pitch, kick), end):
            return "still-stuck"
        return None

    def _kick_for(self, kicker: int, penalty: Penalty) -> Self:
        if legal_kicks(self.pitch, penalty):
            return replace(self, to_move=(kicker,), penalty=penalty)
        return self._dead_ball(stuck=1 - kicker)

    def _dead_ball(self, stuck: int) -> Self:
        """Rule 8: the stuck player starts a fresh sheet, but the third dead ball ends the match."""
        last = self.last and self.last._replace(dead_ball=True)
        dead = replace(self, dead_balls=self.dead_balls + 1, last=last)
        if dead.dead_balls == DEAD_BALLS:
            blue, red = self.score
            leader = None if blue == red else int(red > blue)
            return replace(dead, to_move=(), outcome=Outcome(leader, "dead-ball"))
        return dead._restart(stuck, Sheet.fresh(self.pitch))

    def _goal(self, stroke: Stroke, against: int) -> Self:
        """Rule 9: the first to `goals` wins. After any other goal its loser starts."""
        scorer = 1 - against
        score = (self.score[0] + (scorer == 0), self.score[1] + (scorer == 1))
        scored = replace(self, score=score, last=LastMove(stroke, scorer))
        if score[scorer] == self.options["goals"]:
            reason = "goal" if stroke.seat == scorer else "own-goal"
            return replace(scored, to_move=(), outcome=Outcome(scorer, reason))
        same = self.options["restart"] == "same"
        return scored._restart(against, self.sheet if same else Sheet.fresh(self.pitch))

    def _restart(self, seat: int, sheet: Sheet) -> Self:
        return replace(self, sheet=sheet, ball=self.pitch.centre)._turn_of(seat)

    def _legal_moves(self, seat: int) -> list[str]:
        if self.penalty:
            return list(legal_kicks(self.pitch, self.penalty))
        return [line for line, _ in legal_lines(self.pitch, self.sheet, self.ball)]

    def _view(self, seat: int | None) -> View:
        pitch = self.pitch
        drawing = self.to_move and not self.penalty
        lines = dict(legal_lines(pitch, self.sheet, self.ball)) if drawing else {}
        return {
            "width": pitch.width,
            "height": pitch.height,
            "gate": pitch.gate,
            "spans": pitch.spans,
            "goals": self.options["goals"],
            "dead_balls": self.dead_balls,
            "ball": list(point_of(self.ball)),
            "sheet": sheet_view(self.sheet, pitch.centre),
            **lines_view(pitch, lines, self.to_move),
            "penalty": self.penalty and self._penalty_view(self.penalty),
            "last": self.last and _last_view(self.last),
        }

    def _penalty_view(self, penalty: Penalty) -> View:
        return {
            "why": penalty.why,
            "starts": [list(point_of(dot)) for dot in penalty.starts],
            "kicks": [
                {"move": kick, "spans": spans, "result": self._result_of(kick)}
                for kick, spans in legal_kicks(self.pitch, penalty).items()
            ],
        }

    def _result_of(self, kick: str) -> str:
        after = self.play(kick)
        if after.score != self.score:
            kicker = self.mover()
            return "goal" if after.score[kicker] > self.score[kicker] else "own-goal"
        if after.dead_balls > self.dead_balls:
            return "dead-ball"
        return after.penalty.why if after.penalty else "lands"

    def __str__(self) -> str:
        return as_text(self.pitch, self.sheet, self.ball)

    def __repr__(self) -> str:
        pitch, (blue, red) = self.pitch, self.score
        return f"<Long Line {pitch.width}×{pitch.height}, {blue}:{red} after {self.turns} turns>"


def _last_view(last: LastMove) -> View:
    stroke = last.stroke
    return {
        "seat": stroke.seat,
        "start": list(point_of(stroke.start)),
        "spans": stroke.spans,
        "kick": stroke.kick,
        "scorer": last.scorer,
        "dead_ball": last.dead_ball,
    }
