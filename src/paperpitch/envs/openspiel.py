"""The discrete games for OpenSpiel. Importing this registers them."""

import json
import math
from typing import Any, ClassVar, Self

import numpy as np

from paperpitch import registry
from paperpitch.envs.contract import Encoding, encoding
from paperpitch.envs.extra import from_the_extra
from paperpitch.i18n.message import Message
from paperpitch.rules import from_text
from paperpitch.rules.contract import SEATS, State
from paperpitch.rules.errors import IllegalMove

with from_the_extra():
    import pyspiel
    from open_spiel.python.observation import IIGObserverForPublicInfoGame

__all__ = ["SpielState"]

_USUAL = 0
"""OpenSpiel wants a constant default, so this stands for one that follows from other options."""


def _game_type(name: str) -> Any:
    rules, arrays, kinds = registry.rules(name), encoding(name), pyspiel.GameType
    return pyspiel.GameType(
        short_name=f"paperpitch_{name}_v{arrays.version}",
        long_name=str(rules.title),
        dynamics=kinds.Dynamics.SIMULTANEOUS if arrays.together else kinds.Dynamics.SEQUENTIAL,
        chance_mode=kinds.ChanceMode.DETERMINISTIC,
        information=kinds.Information.PERFECT_INFORMATION,
        utility=kinds.Utility.ZERO_SUM,
        reward_model=kinds.RewardModel.TERMINAL,
        max_num_players=len(SEATS),
        min_num_players=len(SEATS),
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification={
            option.name: _USUAL if callable(option.default) else option.default
            for option in rules.options
        },
    )


class SpielGame(pyspiel.Game):  # type: ignore[misc]
    name: ClassVar[str]

    def __init__(self, params: dict[str, Any] | None = None) -> None:
        kind, params = _game_type(self.name), params or {}
        defaults = kind.parameter_specification
        options = {key: value for key, value in params.items() if value != defaults.get(key)}
        self.encoding = encoding(self.name, **options)
        facts = pyspiel.GameInfo(
            num_distinct_actions=self.encoding.actions,
            max_chance_outcomes=0,
            num_players=len(SEATS),
            min_utility=-1.0,
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=self.encoding.longest,
        )
        super().__init__(kind, facts, params)

    def __reduce__(self) -> tuple[object, ...]:
        """OpenSpiel's own pickling restores its half of a game, and none of the fields above."""
        return type(self), (self.get_parameters(),)

    def new_initial_state(self, position: str | None = None) -> "SpielState":
        """From the usual start, or from a position's text."""
        start = self.encoding.start if position is None else from_text(position)
        self.encoding.check_alike(start)
        return SpielState(self, start)

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> Any:
        if iig_obs_type is None or (iig_obs_type.public_info and not iig_obs_type.perfect_recall):
            return _Observer(self.encoding)
        return IIGObserverForPublicInfoGame(iig_obs_type, params)


class _Shared:
    """OpenSpiel clones a state by copying its fields deeply, which an immutable one can skip."""

    def __init__(self, state: State) -> None:
        self.state = state

    def __deepcopy__(self, memo: object) -> Self:
        return self


class SpielState(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: SpielGame, start: State) -> None:
        super().__init__(game)
        self._shared = _Shared(start)

    @property
    def position(self) -> State:
        """The same position, as the rest of paperpitch takes it."""
        return self._shared.state

    def current_player(self) -> Any:
        to_move = self.position.to_move
        if len(to_move) == 1:
            return to_move[0]
        return pyspiel.PlayerId.SIMULTANEOUS if to_move else pyspiel.PlayerId.TERMINAL

    def _legal_actions(self, player: int) -> list[int]:
        if player == pyspiel.PlayerId.SIMULTANEOUS:
            return list(range(math.prod(len(self._legal_actions(seat)) for seat in SEATS)))
        mask = self.get_game().encoding.mask(self.position, player)
        actions: list[int] = np.flatnonzero(mask).tolist()
        return actions

    def _apply_action(self, action: int) -> None:
        if self.is_simultaneous_node():
            self._apply_actions(self._unflattened(action))
        else:
            self._play({self.position.mover(): action})

    def _unflattened(self, joint: int) -> list[int]:
        """OpenSpiel numbers the pairs of legal actions, with the first seat's changing fastest."""
        first, second = map(self._legal_actions, SEATS)
        if not 0 <= joint < len(first) * len(second):
            raise IllegalMove(Message("there is no joint action {number}", number=joint))
        return [first[joint % len(first)], second[joint // len(first)]]

    def _apply_actions(self, actions: list[int]) -> None:
        self._play(dict(enumerate(actions)))

    def _play(self, actions: dict[int, int]) -> None:
        state = self.position
        for seat, action in actions.items():
            state = state.play(self._action_to_string(seat, action), seat)
        self._shared = _Shared(state)

    def _action_to_string(self, player: int, action: int) -> str:
        if player == pyspiel.PlayerId.SIMULTANEOUS:
            return " ".join(map(self._action_to_string, SEATS, self._unflattened(action)))
        return str(self.get_game().encoding.move(self.position, player, action))

    def is_terminal(self) -> bool:
        return self.position.outcome is not None

    def returns(self) -> list[float]:
        winner = self.position.outcome and self.position.outcome.winner
        return [0.0 if winner is None else 1.0 if seat == winner else -1.0 for seat in SEATS]

    def __str__(self) -> str:
        return str(self.position)


class _Observer:
    def __init__(self, arrays: Encoding) -> None:
        self._arrays = arrays
        self.tensor = np.zeros(arrays.low.size, np.float32)
        self.dict = {"observation": self.tensor.reshape(arrays.low.shape)}

    def set_from(self, state: SpielState, player: int) -> None:
        self.dict["observation"][:] = self._arrays.observe(state.position, player)

    def string_from(self, state: SpielState, player: int) -> str:
        return json.dumps(state.position.view(), separators=(",", ":"))


def _register(name: str) -> None:
    # OpenSpiel keeps the factory until after Python has shut down, which only a class survives.
    title = f"{name.title()}Game"
    globals()[title] = type(title, (SpielGame,), {"name": name, "__module__": __name__})
    pyspiel.register_game(_game_type(name), globals()[title])


for _name in registry.having("encoding"):
    if registry.rules(_name).discrete:
        _register(_name)
