"""One game at a time through the plain rules, as Gymnasium and PettingZoo both need it."""

import io
import random
from typing import Any

import numpy as np
from gymnasium import spaces

from paperpitch import registry
from paperpitch.arena.openings import drawn_start
from paperpitch.envs.contract import Array, Encoding, encoding
from paperpitch.i18n.message import Message, quoted
from paperpitch.records import Record
from paperpitch.records.record import from_state
from paperpitch.rules.contract import Move, Outcome, State
from paperpitch.rules.errors import IllegalMove, InvalidOptions

RENDER_MODES = ["human", "ansi", "rgb_array"]
METADATA = {"render_modes": RENDER_MODES, "render_fps": 4}
_PICTURE_HEIGHT = 480


def env_id(game: str, kind: str = "") -> str:
    return f"paperpitch/{game}{kind}-v{encoding(game).version}"


def observation_space(arrays: Encoding) -> spaces.Box:
    return spaces.Box(arrays.low, arrays.high, dtype=arrays.low.dtype.type)


def action_space(arrays: Encoding) -> spaces.Space[Any]:
    if arrays.action_shape:
        return spaces.Box(-1, 1, arrays.action_shape, np.float32)
    return spaces.Discrete(arrays.actions)


def given_start(arrays: Encoding, options: dict[str, Any] | None) -> State | None:
    """The state among the options of `reset`, if any."""
    # PettingZoo's own test of an environment passes {"options": 1}.
    if unknown := (options or {}).keys() - {"state", "options"}:
        raise InvalidOptions(
            Message(
                "the only option of reset is state, not {name}; a game's options are given"
                " when the environment is made",
                name=quoted(min(map(str, unknown))),
            )
        )
    state: State | None = (options or {}).get("state")
    if state is not None:
        arrays.observe(state, 0)
        if state.outcome or state.sealed:
            raise InvalidOptions(
                Message("an episode cannot start in a finished game, or with a secret pending")
            )
    return state


class Episode:
    def __init__(self, game: str, render_mode: str | None, options: dict[str, Any]) -> None:
        if render_mode not in (None, *RENDER_MODES):
            raise InvalidOptions(
                Message(
                    "render_mode must be one of {modes}, not {mode}",
                    modes=", ".join(RENDER_MODES),
                    mode=quoted(render_mode),
                )
            )
        self.encoding = encoding(game, **options)
        self._options, self._render_mode = options, render_mode
        self._begin(self.encoding.start)

    def reset(self, rng: np.random.Generator, options: dict[str, Any] | None) -> None:
        dice = random.Random(int(rng.integers(2**63)))
        given = given_start(self.encoding, options)
        self._begin(given or drawn_start(self.state.game, self._options, dice))

    def _begin(self, start: State) -> None:
        self.state = self._start = start
        self.outcome: Outcome | None = None
        self._moves: list[Move] = []
        self._refusal: str | None = None

    def to_move(self) -> tuple[int, ...]:
        return () if self.outcome else self.state.to_move

    def observe(self, seat: int) -> Array:
        return self.encoding.observe(self.state, seat)

    def mask(self, seat: int) -> Array:
        return self.encoding.mask(self.state, seat) & (self.outcome is None)

    def act(self, actions: dict[int, Any]) -> None:
        """By seat. An action outside its space is an error, and one that is masked loses."""
        if self.outcome:
            raise IllegalMove(Message("the game is over"))
        moves = {seat: self.encoding.move(self.state, seat, actions[seat]) for seat in actions}
        offenders = []
        for seat, move in moves.items():
            try:
                self.play(move, seat)
            except IllegalMove as error:
                offenders.append(seat)
                self._refusal = f"{move}: {error}"
        if offenders:
            self.outcome = Outcome(1 - offenders[0] if len(offenders) == 1 else None, "declared")

    def play(self, move: str, seat: int) -> None:
        self.state = self.state.play(move, seat)
        self._moves.append(Move(seat, move, self.state.stored_result))
        self.outcome = self.state.outcome

    def reward(self, seat: int) -> float:
        if self.outcome is None or self.outcome.winner is None:
            return 0.0
        return 1.0 if self.outcome.winner == seat else -1.0

    def info(self) -> dict[str, Any]:
        return {"illegal": self._refusal} if self._refusal else {}

    def record(self) -> Record:
        revealed = self._moves[: len(self._moves) - len(self.state.sealed)]
        return from_state(self._start, revealed, outcome=self.outcome)

    def show(self) -> None:
        """Both libraries draw a "human" environment after every step, unasked."""
        if self._render_mode == "human":
            self.render()

    def render(self) -> Any:
        if self._render_mode == "rgb_array":
            return self._picture()
        if self._render_mode == "human":
            print(self.state, end="\n\n")
        return str(self.state) if self._render_mode == "ansi" else None

    def _picture(self) -> Array:
        import resvg_py
        from PIL import Image

        svg = registry.drawing(self.state.game).svg(self.state.view())
        png = resvg_py.svg_to_bytes(svg_string=svg, height=_PICTURE_HEIGHT, background="white")
        return np.array(Image.open(io.BytesIO(png)).convert("RGB"))
