"""Keeps an engine's estimates from being shown as chances where they have not been measured."""

from paperpitch import registry
from paperpitch.rules.contract import State

_DOUBT = 0.001


def is_calibrated(state: State) -> bool:
    measured = registry.bots(state.game).CALIBRATED
    return measured is not None and all(state.options[n] in measured[n] for n in measured)


def shown_chance(state: State, chance: float | None, proven: bool) -> float | None:
    """A proof, a calibrated estimate, or else None. Only a proof is 0 or 1."""
    if proven or chance is None:
        return chance
    return min(max(chance, _DOUBT), 1 - _DOUBT) if is_calibrated(state) else None
