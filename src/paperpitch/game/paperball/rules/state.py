"""The rules of Paperball: whose move it is, and what a result does to the game."""

import random
from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import Self

from paperpitch.game.paperball.physics.constants import VERSION
from paperpitch.game.paperball.rules import referee, results, showing
from paperpitch.game.paperball.rules.chance import random_move
from paperpitch.game.paperball.rules.layout import FORMATIONS, Pose, bodies_of, team
from paperpitch.game.paperball.rules.moves import Arrangement, Flick, Formation, Swing, parse
from paperpitch.game.paperball.rules.referee import Boundary, Phase
from paperpitch.game.paperball.rules.results import Result
from paperpitch.i18n.message import Message, quoted
from paperpitch.rules import position_text
from paperpitch.rules.contract import SEATS, Move, Outcome, State, View
from paperpitch.rules.errors import IllegalMove
from paperpitch.rules.options import Options

# Beyond the flick itself: putting pieces down by hand, and a goal with its replay.
_PLACING_SECONDS = 1.0
_GOAL_SECONDS = 4.0


@dataclass(frozen=True, slots=True, repr=False)
class PaperballState(State):
    game = "paperball"

    options: Options
    phase: Phase
    to_move: tuple[int, ...]
    poses: tuple[Pose, ...]
    """The ball, then seat 0's pieces, then seat 1's. Only the ball until the teams line up."""
    formations: tuple[str | None, ...] = (None, None)
    score: tuple[int, int] = (0, 0)
    turns: int = 0
    outcome: Outcome | None = None
    last: Result | None = None
    """What the last move led to."""

    @classmethod
    def start(cls, options: Options) -> Self:
        return cls(options, Phase.FORMATION, SEATS, (_placed_ball(options, Phase.KICKOFF, 0),))

    @property
    def team_size(self) -> int:
        return int(self.options["team_size"])

    @property
    def corks(self) -> bool:
        return self.options["pieces"] == "cork"

    @property
    def target(self) -> int:
        return referee.TARGETS[str(self.options["ending"])]

    @property
    def flick_limit(self) -> int:
        timed = self.options["ending"] == "timed"
        return int(self.options["flicks"]) if timed else referee.MOST_FLICKS

    @property
    def secret(self) -> bool:
        return self.phase == Phase.FORMATION

    @property
    def stored_result(self) -> str | None:
        return None if self.last is None else str(self.last)

    @property
    def watch_seconds(self) -> float:
        if self.last is None:
            return 0.0
        goal = self.last.line in (Boundary.SOUTH_GOAL, Boundary.NORTH_GOAL)
        pauses = _PLACING_SECONDS * bool(self.last.placed) + _GOAL_SECONDS * goal
        return self.last.milliseconds / 1000 + pauses

    @property
    def key(self) -> Hashable:
        course = self.phase, self.to_move, self.score, self.turns, self.outcome
        return self.game, self.options, self.poses, self.formations, *course

    @property
    def opening_key(self) -> Hashable:
        """The seed says only where the lump of a placed ball points."""
        ball, *pieces = self.poses
        options = Options({**self.options, "seed": 0})
        return replace(self, options=options, poses=((*ball[:2], 0.0), *pieces)).key

    def _fields(self) -> list[str]:
        if self.phase == Phase.FORMATION:
            return [self.phase.word]
        listed = position_text.listed
        return [
            listed(self.formations),
            listed(place for pose in self.poses for place in results.places_of(pose)),
            listed(self.score),
            str(self.turns),
            self.phase.word,
            str(min(self.to_move, default=0)),
        ]

    def pieces(self, seat: int) -> tuple[Pose, ...]:
        bodies = bodies_of(seat, self.team_size)
        return self.poses[bodies.start : bodies.stop]

    def seen_by(self, seat: int) -> Self:
        if self.sealed != (1 - seat,):
            return self
        return replace(self, to_move=SEATS, formations=(None, None))

    def line_up(self, flicks: int) -> tuple[Pose, ...]:
        """Rule 2: the ball on the centre spot and both teams in their formations."""
        teams = (team(self.team_size, str(self.formations[seat]), seat) for seat in SEATS)
        return sum(teams, (_placed_ball(self.options, Phase.KICKOFF, flicks),))

    def ball_for(self, phase: Phase, x: float, y: float) -> Pose:
        """The ball as it is placed if the next flick sends it out at (x, y)."""
        return _placed_ball(self.options, phase, self.turns + 1, x, y)

    def animation(self, move: Move) -> View | None:
        stroke = self._checked(move.text)
        if not isinstance(stroke, Flick | Swing):
            return None
        from paperpitch.game.paperball.rules.animation import animation

        stored = None if move.result is None else results.read(move.result, len(self.poses))
        return animation(self, self.mover(move.seat), stroke, stored)

    def _play(self, move: str, seat: int) -> Self:
        parsed = self._checked(move)
        if isinstance(parsed, Formation):
            return self._formed(parsed, seat, None)
        from paperpitch.game.paperball.rules import handling

        if isinstance(parsed, Arrangement):
            return self._arranged(seat, handling.arranged(self, seat, parsed))
        return self._flicked(seat, handling.flicked(self, seat, parsed))

    def _restore(self, move: str, seat: int, result: str) -> Self:
        parsed = self._checked(move)
        stored = results.read(result, 1 + 2 * self.team_size)
        if isinstance(parsed, Flick | Swing):
            return self._flicked(seat, stored)
        if stored != Result(stored.version, placed=stored.placed):
            raise results.misfit()
        if isinstance(parsed, Formation):
            return self._formed(parsed, seat, stored)
        if not {body for body, _ in stored.placed} <= set(bodies_of(seat, self.team_size)):
            raise results.misfit()
        return self._arranged(seat, stored)

    def _checked(self, move: str) -> Formation | Flick | Swing | Arrangement:
        """The move, if it is of the kind that is due."""
        parsed = parse(move, self.team_size)
        if self.phase == Phase.FORMATION:
            if not isinstance(parsed, Formation):
                raise IllegalMove(Message("both sides pick a formation first"))
            if parsed.name not in FORMATIONS[self.team_size]:
                raise IllegalMove(
                    Message(
                        "the formations are {names}, not {name}",
                        names=", ".join(FORMATIONS[self.team_size]),
                        name=quoted(parsed.name),
                    )
                )
        elif isinstance(parsed, Formation):
            raise IllegalMove(Message("the formations have been picked"))
        elif self.phase == Phase.ARRANGE and not isinstance(parsed, Arrangement):
            raise IllegalMove(Message("the defender arranges before a corner"))
        elif self.phase != Phase.ARRANGE and isinstance(parsed, Arrangement):
            raise IllegalMove(Message("pieces are arranged only before a corner"))
        elif isinstance(parsed, Swing) and self.corks:
            raise IllegalMove(Message("only paper can swing"))
        elif isinstance(parsed, Swing) and referee.is_set_play(self.phase):
            raise IllegalMove(Message("a set play is a flick, not a swing"))
        return parsed

    def _formed(self, formation: Formation, seat: int, stored: Result | None) -> Self:
        """Rule 2. The second choice stores the line-up; the first has nothing to give away."""
        formations = tuple(formation.name if s == seat else self.formations[s] for s in SEATS)
        chosen = replace(self, to_move=(1 - seat,), formations=formations)
        if stored and (None in formations or len(stored.placed) != 1 + 2 * self.team_size):
            raise results.misfit()
        if None in formations:
            return chosen
        result = stored or Result(VERSION, placed=tuple(enumerate(chosen.line_up(0))))
        poses = results.applied((), result.placed)
        return replace(chosen, phase=Phase.KICKOFF, to_move=(0,), poses=poses, last=result)

    def _arranged(self, seat: int, result: Result) -> Self:
        """Rule 11. Arranging is no flick."""
        poses = results.applied(self.poses, result.placed)
        return replace(self, phase=Phase.CORNER, to_move=(1 - seat,), poses=poses, last=result)

    def _flicked(self, seat: int, result: Result) -> Self:
        """Rules 9 and 12."""
        if not self._can_cross(result.line) or (result.line != Boundary.NONE) != bool(
            result.placed
        ):
            raise results.misfit()
        phase, taker, scorer = referee.award(result.line, result.touch, seat)
        score = (self.score[0] + (scorer == 0), self.score[1] + (scorer == 1))
        poses = results.applied(self.poses, result.rest)
        after = replace(self, poses=poses, score=score, turns=self.turns + 1, last=result)
        if outcome := after.ending():
            return replace(after, phase=Phase.OVER, to_move=(), outcome=outcome)
        if phase == Phase.CORNER:
            phase, taker = Phase.ARRANGE, 1 - taker
        poses = results.applied(poses, result.placed)
        return replace(after, phase=phase, to_move=(taker,), poses=poses)

    def ending(self) -> Outcome | None:
        """Rule 12: reaching the target wins, and after the last flick the score decides."""
        leader = referee.leader(*self.score)
        winner = None if leader == referee.NOBODY else leader
        if max(self.score) >= self.target:
            return Outcome(winner, "goal")
        return Outcome(winner, "flick-limit") if self.turns >= self.flick_limit else None

    def _can_cross(self, line: Boundary) -> bool:
        if line in (Boundary.SOUTH_END, Boundary.NORTH_END):
            return bool(self.options["corners"])
        return line != Boundary.SIDE or bool(self.options["throw_ins"])

    def _legal_moves(self, seat: int) -> list[str]:
        if self.phase != Phase.FORMATION:
            raise IllegalMove(Message("flicks and arrangements are too many to list"))
        return [str(Formation(name)) for name in FORMATIONS[self.team_size]]

    def _random_move(self, rng: random.Random, seat: int) -> str:
        return str(random_move(self, rng, seat))

    def _view(self, seat: int | None) -> View:
        return showing.view(self, seat)

    def __str__(self) -> str:
        return showing.as_text(self)

    def __repr__(self) -> str:
        return "<Paperball {}:{} after {} flicks, {}>".format(
            *self.score, self.turns, self.phase.word
        )


def _placed_ball(options: Options, phase: Phase, flicks: int, x: float = 0, y: float = 0) -> Pose:
    return (*referee.restart_spot(phase, x, y), referee.lump(int(options["seed"]), flicks))
