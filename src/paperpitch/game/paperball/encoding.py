"""Paperball as arrays. An action is ten numbers, which `actions` reads."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from paperpitch.envs.contract import DRAWN, GOING_ON, Array, Encoding, ending_in
from paperpitch.game.paperball import actions as hand
from paperpitch.game.paperball.kernel import (
    POSITION,
    Position,
    begin,
    first_body,
    leader,
    move_of,
    play_formation,
    position_of,
)
from paperpitch.game.paperball.physics.constants import BALL, LENGTH, WIDTH
from paperpitch.game.paperball.physics.desk import Desk, new_desk
from paperpitch.game.paperball.rules import layout, referee
from paperpitch.game.paperball.rules.moves import Arrangement, Formation, parse
from paperpitch.game.paperball.rules.referee import Phase
from paperpitch.game.paperball.rules.state import PaperballState
from paperpitch.i18n.message import Message, quoted
from paperpitch.jit import compiled
from paperpitch.rules.contract import SEATS
from paperpitch.rules.errors import IllegalMove
from paperpitch.rules.options import Options

_PHASES = len(Phase)
_BEYOND_THE_LINES = 1.5
"""A game can end with the ball out."""


class PaperballEncoding(Encoding):
    action_shape = (hand.SIZE,)

    def __init__(self, start: PaperballState) -> None:
        super().__init__(start)
        size, most_goals = start.team_size, min(start.target, start.flick_limit)
        self.longest = len(SEATS) + 2 * start.flick_limit
        bodies = np.tile([_BEYOND_THE_LINES, _BEYOND_THE_LINES, 1, 1], 1 + 2 * size)
        self.high = np.array([*bodies, *[1] * _PHASES, most_goals, most_goals, 1], np.float32)
        self.low = np.zeros_like(self.high)
        self.low[: len(bodies)] = -bodies
        self._phases = len(bodies)
        """Where they start in an observation."""
        self._names = list(layout.FORMATIONS[size])
        self._line_ups = np.array(
            [[layout.team(size, name, seat) for name in self._names] for seat in SEATS]
        )

    def _observation(self, state: PaperballState, seat: int) -> Array:
        observation = np.empty_like(self.low)
        _observe(self._position(state)[0], seat, observation)
        return observation

    def _move(self, state: PaperballState, seat: int, action: Any) -> str:
        numbers, position, scratch = self._numbers(action), self._position(state), hand.scratch()
        if state.phase == Phase.FORMATION:
            return str(Formation(self._names[hand.choice(numbers[0], len(self._names))]))
        # Whether a swing has leverage, or a place is free, shows only when it is tried.
        hand.play(position[0], numbers, scratch, new_desk())
        if state.phase != Phase.ARRANGE:
            return str(move_of(scratch.flicks[0]))
        moved = zip(state.pieces(seat), scratch.places.tolist(), strict=False)
        places = {piece: (x, y) for piece, (old, (x, y)) in enumerate(moved) if old[:2] != (x, y)}
        return str(Arrangement(places))

    def _action(self, state: PaperballState, seat: int, move: str) -> Array:
        return hand.numbers_for(parse(move, state.team_size), state, seat)

    def _numbers(self, action: Any) -> Array:
        try:
            numbers = np.array(action, np.float64)
            if numbers.shape == self.action_shape and np.isfinite(numbers).all():
                return numbers.clip(-1, 1).astype(np.float32)
        except (TypeError, ValueError):
            pass
        raise IllegalMove(
            Message(
                "an action is {size} finite numbers, not {action}",
                size=hand.SIZE,
                action=quoted(action),
            )
        )

    def _position(self, state: PaperballState) -> Array:
        """A record needs a line-up even before one is picked. Nothing reads it until then."""
        if state.phase == Phase.FORMATION:
            state = replace(state, formations=(self._names[0],) * 2)
            state = replace(state, poses=state.line_up(0))
        return position_of(state)

    def _mirror_observations(self, observations: Array) -> Array:
        mirrored = observations.copy()
        mirrored[..., : self._phases : 2] *= -1
        return mirrored

    def _mirror_order(self) -> Array:
        return np.arange(0)

    def mirror_actions(self, actions: ArrayLike, observations: ArrayLike | None = None) -> Array:
        if observations is None:
            raise ValueError("mirroring Paperball's actions needs their observations")
        seen = ending_in(self.low.shape, "observations", observations)
        phases = seen[..., self._phases : self._phases + _PHASES].argmax(axis=-1)
        signs = hand.mirror_signs()[phases]
        return np.asarray(ending_in(self.action_shape, "actions", actions) * signs)

    def _games_from(self, states: Sequence[PaperballState]) -> Array:
        games = np.concatenate([self._position(state) for state in states], dtype=POSITION)
        for game, state in zip(games, states, strict=True):
            if state.sealed == (1,):
                raise ValueError("in a batch, seat 0 picks its formation first")
            if state.sealed:
                game["mover"] = 0
                play_formation(game, self._line_ups[0, self._names.index(str(state.formations[0]))])
        return games

    def state_of(self, game: Array) -> PaperballState:
        position, size = game[0], self.start.team_size
        options = Options({**self.start.options, "seed": int(position["seed"])})
        phase, mover = Phase(position["phase"]), int(position["mover"])
        teams = np.array(position["line_up"][1 : 1 + 2 * size].tolist()).reshape(2, 1, size, 3)
        names = [self._names[n] for n in (teams == self._line_ups).all(axis=(2, 3)).argmax(axis=1)]
        if phase == Phase.FORMATION:
            start = PaperballState.start(options)
            return start.play(str(Formation(names[0])), 0) if mover else start
        poses, score = position["poses"][: 1 + 2 * size].tolist(), position["score"].tolist()
        state = PaperballState(
            options,
            phase,
            (mover,),
            tuple(poses),
            tuple(names),
            tuple(score),
            int(position["flicks"]),
        )
        return replace(state, to_move=(), outcome=state.ending()) if phase == Phase.OVER else state

    def chance(self, size: int, rng: np.random.Generator) -> Array:
        """The seed of each game's successor."""
        return rng.integers(2**32, size=size)

    def advance(self, games: Array, actions: Array, results: Array) -> None:
        _advance(games, actions, results, self._line_ups, hand.scratch(), new_desk())

    def restart(self, games: Array, rows: Array, chance: Array) -> None:
        _restart(games, rows, chance)

    def show(self, games: Array, observations: Array, masks: Array, seats: Array) -> None:
        _show(games, observations, seats)


ENCODING = PaperballEncoding


@compiled(_nrt=False)
def _observe(position: Position, seat: int, observation: Array) -> None:
    size, facing = position.team_size, 1 - 2 * seat
    observation[:] = 0
    for shown in range(1 if position.phase == Phase.FORMATION else 1 + 2 * size):
        side, piece = divmod(shown - 1, size)
        pose = position.poses[first_body(position, side ^ seat) + piece if shown else BALL]
        # A piece looks the same turned half round, but the ball's lump does not.
        turned, angle = 1 if shown else facing, math.radians(pose.angle)
        observation[4 * shown] = facing * (2 * pose.x / WIDTH - 1)
        observation[4 * shown + 1] = facing * (2 * pose.y / LENGTH - 1)
        observation[4 * shown + 2] = turned * math.sin(angle)
        observation[4 * shown + 3] = turned * math.cos(angle)
    observation[4 * (1 + 2 * size) + position.phase] = 1
    observation[-3], observation[-2] = position.score[seat], position.score[1 - seat]
    observation[-1] = 1 - position.flicks / position.flick_limit


@compiled(nogil=True, _nrt=False)
def _show(positions: Array, observations: Array, seats: Array) -> None:
    for index in range(len(positions)):
        position = positions[index]
        seats[index] = seat = max(position.mover, 0)
        _observe(position, seat, observations[index])


@compiled(nogil=True)
def _advance(
    positions: Array,
    actions: Array,
    results: Array,
    line_ups: Array,
    scratch: hand.Scratch,
    desk: Desk,
) -> None:
    for index in range(len(positions)):
        position, numbers = positions[index], actions[index]
        if results[index] != GOING_ON:
            continue
        if position.phase == Phase.FORMATION:
            play_formation(
                position, line_ups[position.mover, hand.choice(numbers[0], line_ups.shape[1])]
            )
        else:
            hand.play(position, numbers, scratch, desk)
        if position.phase == Phase.OVER:
            winner = leader(position.score[0], position.score[1])
            results[index] = DRAWN if winner == referee.NOBODY else winner


@compiled(nogil=True, _nrt=False)
def _restart(positions: Array, rows: Array, seeds: Array) -> None:
    for row in rows:
        begin(positions[row], seeds[row])
