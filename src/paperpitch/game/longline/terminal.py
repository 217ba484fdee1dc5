"""Long Line in a terminal."""

from paperpitch.rules.contract import State
from paperpitch.terminal import COMPASS, Notation, compass_digits, goal_of


def _line_or_kick(words: list[str], state: State) -> str:
    move = compass_digits(words)
    return f"p{move}" if state.view()["penalty"] and move.isdigit() else move


_KICKS = {
    "goal": "scores",
    "own-goal": "is an own goal",
    "used-dot": "lands on a used dot, so you kick again",
    "still-stuck": "leaves no line, so you kick again",
    "dead-ball": "leaves no kick: a dead ball",
    "lands": "ends the penalty",
}


def _penalty(state: State, seat: int) -> list[str]:
    view = state.view(seat)
    if not view["penalty"]:
        return [f"Draw a line of {view['spans']} spans."] if state.to_move else []
    kicks = [f"  {kick['move']} {_KICKS[kick['result']]}" for kick in view["penalty"]["kicks"]]
    return ["The other side has no line, so you kick a penalty:", *kicks]


def _guide(seat: int) -> str:
    return f"{goal_of(seat)} Type each span of your line (012, or n ne e):\n\n{COMPASS}"


NOTATION = Notation(guide=_guide, read=_line_or_kick, news=_penalty)
