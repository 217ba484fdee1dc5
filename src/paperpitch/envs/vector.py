"""Gymnasium's vector environment, over a `Batch`."""

from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from paperpitch.bots.contract import Level
from paperpitch.bots.own import OwnPlayer
from paperpitch.envs.batch import Batch, Step
from paperpitch.envs.contract import Array
from paperpitch.envs.episode import action_space, given_start, observation_space
from paperpitch.envs.opponent import Opponent
from paperpitch.i18n.message import Message, quoted
from paperpitch.rules.contract import SEATS
from paperpitch.rules.errors import IllegalMove, InvalidOptions


class BatchEnv(VectorEnv[Array, Array, Array]):
    """Many games against a bot. "random" plays at the batch's speed, and others game by game."""

    metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP, "render_modes": []}  # noqa: RUF012

    def __init__(
        self,
        game: str,
        num_envs: int = 1,
        *,
        opponent: Level | OwnPlayer = "random",
        seconds: float | None = None,
        nodes: int | None = None,
        seat: int | None = None,
        threads: int = 1,
        **options: Any,
    ) -> None:
        if seat not in (None, *SEATS):
            raise InvalidOptions(Message("the seats are 0 and 1, not {seat}", seat=quoted(seat)))
        self._batch = Batch(game, num_envs, threads=threads, **options)
        self._arrays, self.num_envs = self._batch.encoding, self._batch.size
        self._opponent = Opponent(self._arrays.start, opponent, seconds, nodes)
        self.single_observation_space = observation_space(self._arrays)
        self.single_action_space = action_space(self._arrays)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._fixed_seat, self._rows = seat, np.arange(self.num_envs)
        self._seats = np.zeros(self.num_envs, np.int8)
        self._ended = np.zeros(self.num_envs, np.bool_)
        self._now: Step | None = None

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        """A state among the options starts the first episode of every game."""
        super().reset(seed=seed)
        state = given_start(self._arrays, options)
        self._opponent.begin(int(self.np_random.integers(2**63)))
        self._batch.reset(int(self.np_random.integers(2**63)))
        if state is not None:
            self._batch.put(self._rows, Batch.from_states([state]).take(0 * self._rows))
        self._draw_seats(self._rows)
        self._ended[:] = False
        self._now = self._after_replies(self._batch.observe())
        return self._observations(self._now), self._info()

    def step(self, actions: Array) -> tuple[Array, Array, Array, Array, dict[str, Any]]:
        if self._now is None:
            raise IllegalMove(Message("reset the environment before its first step"))
        chosen, forfeits = self._playable(np.asarray(actions))
        if self._arrays.together:
            pairs = self._replies(self._batch, self._now, self._seats)
            pairs[self._rows, self._seats] = chosen
            chosen = pairs
        step = self._batch.step(chosen, reset=False)
        if len(ended := np.flatnonzero(self._ended)):
            fresh = self._batch.take(ended)
            _write(step, ended, fresh.reset())
            self._batch.put(ended, fresh)
            self._draw_seats(ended)
        # A game that the opponent ended before the learner's first move has not been told yet.
        step.rewards[self._now.done & ~self._ended] = self._now.rewards[
            self._now.done & ~self._ended
        ]
        self._now = step = self._after_replies(step)
        rewards = np.where(forfeits, np.float32(-1), step.rewards[self._rows, self._seats])
        self._ended = (step.done | forfeits) & ~self._ended
        truncated = np.zeros(self.num_envs, np.bool_)
        return self._observations(step), rewards, self._ended.copy(), truncated, self._info()

    def action_masks(self) -> Array:
        assert self._now is not None
        return self._own(self._now.masks) & ~self._ended[:, None]

    def _playable(self, actions: Array) -> tuple[Array, NDArray[np.bool_]]:
        """The actions, each made legal, and the games in which a masked one has lost."""
        assert self._now is not None
        count, idle = self._arrays.actions, self._ended | self._now.done
        if actions.shape != self.action_space.shape or (
            count and not self.action_space.contains(actions)
        ):
            raise IllegalMove(
                Message("the actions are not in {space}", space=repr(self.action_space))
            )
        if not count:
            return actions, np.zeros_like(idle)
        masks = self._own(self._now.masks)
        forbidden = ~masks[self._rows, actions]
        return np.where(forbidden, masks.argmax(axis=1), actions), forbidden & ~idle

    def _after_replies(self, step: Step) -> Step:
        """Play for the opponent wherever it alone is to act."""
        rows = self._rows[:0] if self._arrays.together else self._waiting(step, self._rows)
        while len(rows):
            part = self._batch.take(rows)
            before = Step._make(field[rows] for field in step)
            _write(
                step, rows, part.step(self._replies(part, before, self._seats[rows]), reset=False)
            )
            self._batch.put(rows, part)
            rows = self._waiting(step, rows)
        return step

    def _waiting(self, step: Step, rows: Array) -> Array:
        return np.asarray(rows[(step.seats[rows] != self._seats[rows]) & ~step.done[rows]])

    def _replies(self, batch: Batch, step: Step, learners: Array) -> Array:
        """An action for each actor, of which the opponent's are its own choice."""
        actions = batch.random_actions()
        for row in () if self._opponent.is_random else np.flatnonzero(~step.done).tolist():
            state, seat = batch.state(row), 1 - int(learners[row])
            if seat in state.to_move:
                first_step = self._arrays.steps(self._opponent.move(state, seat))[0]
                place = (row, seat) if self._arrays.together else row
                actions[place] = self._arrays.action(state, seat, first_step)
        return actions

    def _draw_seats(self, rows: Array) -> None:
        fixed = self._fixed_seat
        self._seats[rows] = self.np_random.integers(2, size=len(rows)) if fixed is None else fixed

    def _observations(self, step: Step) -> Array:
        """A batch shows a finished game from the side of whoever would be next."""
        seen = self._own(step.observations)
        for row in () if self._arrays.together else np.flatnonzero(step.seats != self._seats):
            seen[row] = self._arrays.observe(self._batch.state(int(row)), int(self._seats[row]))
        return seen

    def _own(self, array: Array) -> Array:
        return array[self._rows, self._seats] if self._arrays.together else array.copy()

    def _info(self) -> dict[str, Any]:
        values = {"seat": self._seats.copy(), "action_mask": self.action_masks()}
        return values | {f"_{name}": np.ones(self.num_envs, np.bool_) for name in values}


def _write(step: Step, rows: Array, part: Step) -> None:
    for name in Step._fields:
        getattr(step, name)[rows] = getattr(part, name)
