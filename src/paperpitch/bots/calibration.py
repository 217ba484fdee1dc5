"""The options under which an engine's estimates have been measured to be winning chances.

Under any others, the engine still plays, but only what it proves is shown. The measurements are in
docs/benchmarks.md, and `benchmarks/chances.py` makes them.
"""

from collections.abc import Container, Mapping

from paperpitch.rules.contract import State

_MEASURED: Mapping[str, Mapping[str, Container[object]]] = {
    # The net judges no other pitch.
    "bounce": {"width": (8,), "height": (10,)},
    "longline": {
        "width": range(20, 31),
        "height": range(30, 41),
        "gate": range(6, 9),
        "goals": range(1, 4),
    },
    "paperball": {},
    "cards": {"goals": range(1, 4), "turn_limit": range(200, 1001)},
}
"""An option that is not listed was measured over its whole range."""
_DOUBT = 0.001


def is_calibrated(state: State) -> bool:
    measured = _MEASURED.get(state.game)
    return measured is not None and all(state.options[n] in measured[n] for n in measured)


def shown_chance(state: State, chance: float | None, proven: bool) -> float | None:
    """A proof, a calibrated estimate, or else None. Only a proof is 0 or 1."""
    if proven or chance is None:
        return chance
    return min(max(chance, _DOUBT), 1 - _DOUBT) if is_calibrated(state) else None
