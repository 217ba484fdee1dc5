"""Paper Soccer in a terminal."""

from paperpitch.rules.contract import State
from paperpitch.terminal import COMPASS, Notation, compass_digits, goal_of


def _steps(state: State, seat: int) -> list[str]:
    view = state.view(seat)
    kinds = {"Steps": "legal", "These bounce": "bouncing", "These lose": "losing"}
    lists = [f"{name}: {' '.join(view[key])}." for name, key in kinds.items() if view[key]]
    return ["Bounce! Step again."] * state.mid_turn + [" ".join(lists)]


NOTATION = Notation(
    guide=lambda seat: f"{goal_of(seat)} Type a step, or several (07, or n nw):\n\n{COMPASS}",
    read=lambda words, _: compass_digits(words),
    news=_steps,
)
