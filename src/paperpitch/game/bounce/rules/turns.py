"""Whole turns of Paper Soccer, for bot writers and for showing where the ball can stop."""

from collections.abc import Iterator

from paperpitch.game.bounce.rules.pitch import Pitch, Point
from paperpitch.game.bounce.rules.state import BounceState, bounces
from paperpitch.i18n.message import Message
from paperpitch.rules.contract import State, check_state
from paperpitch.rules.errors import InvalidOptions

_Ways = dict[int, list[tuple[str, int, int]]]
"""For each dot from which the ball goes on: the digit, far dot and segment of each free exit."""


def whole_turns(state: State) -> Iterator[str]:
    """One way to each position in which the mover's turn can end, worked out as it is asked for."""
    return _distinct_turns(_paper_soccer(state))


def turn_ends(state: State) -> dict[Point, str]:
    """Each dot on which the mover's turn can end, with a turn that ends there.

    That is a shortest one, except into a dead end.
    """
    position = _paper_soccer(state)
    if position.outcome:
        return {}
    shortest, ways = _spread(position)
    ends = {dot: turn for dot, turn in shortest.items() if dot not in ways}
    for dot in ways:
        if (segments := _using_up(ways, dot, position.ball)) is not None:
            ends[dot] = _trail(ways, position.ball, segments)
    return {position.pitch.points[dot]: turn for dot, turn in ends.items()}


def _paper_soccer(state: State) -> BounceState:
    check_state(state)
    if not isinstance(state, BounceState):
        raise InvalidOptions(Message("only Paper Soccer (bounce) has turns of several steps"))
    return state


def _goes_on(pitch: Pitch, drawn: int, dot: int) -> bool:
    return pitch.defender[dot] is None and bounces(pitch, drawn, dot)


def _distinct_turns(state: BounceState) -> Iterator[str]:
    # The drawn segments settle where the ball is, so they alone tell positions apart.
    pitch, seen = state.pitch, set()
    waiting = [] if state.outcome else [("", state.ball, state.drawn)]
    while waiting:
        turn, ball, drawn = waiting.pop()
        for digit, (dot, segment) in pitch.exits[ball].items():
            after = drawn | segment
            if after != drawn and after not in seen:
                seen.add(after)
                if _goes_on(pitch, drawn, dot) and pitch.around[dot] & ~after:
                    waiting.append((turn + digit, dot, after))
                else:
                    yield turn + digit


def _spread(state: BounceState) -> tuple[dict[int, str], _Ways]:
    """The shortest way to every dot in reach, and the free exits of those that bounce."""
    pitch, shortest, queue = state.pitch, {state.ball: ""}, [state.ball]
    ways: _Ways = {}
    for start in queue:
        exits = pitch.exits[start].items()
        ways[start] = [(digit, *way) for digit, way in exits if not state.drawn & way.segment]
        for digit, dot, _ in ways[start]:
            if dot not in shortest:
                shortest[dot] = shortest[start] + digit
                if _goes_on(pitch, state.drawn, dot):
                    queue.append(dot)
    return shortest, ways


def _using_up(ways: _Ways, dead_end: int, ball: int) -> int | None:
    """The segments of a turn that uses every exit of a dot and stops on it, if there is one.

    A turn meets each dot but its two ends an even number of times. The dead end's own segments
    leave some dots odd, and those must be joined in pairs by ways that avoid it.
    """
    exits = ways[dead_end]
    if len(exits) % 2 == (dead_end == ball) or any(dot not in ways for _, dot, _ in exits):
        return None
    segments = sum(segment for _, _, segment in exits)
    odd = {dot for _, dot, _ in exits} ^ ({ball} - {dead_end})
    while odd:
        start = min(odd)
        odd.remove(start)
        joining, queue = {start: 0}, [start]
        for here in queue:
            for _, dot, segment in ways[here]:
                if dot in ways and dot != dead_end and dot not in joining:
                    joining[dot] = joining[here] | segment
                    queue.append(dot)
        partner = next((dot for dot in queue if dot in odd), None)
        if partner is None:
            return None
        odd.remove(partner)
        segments ^= joining[partner]
    return segments


def _trail(ways: _Ways, ball: int, segments: int) -> str:
    """Hierholzer's walk over all of the segments that are connected to the ball."""
    path, backwards = [("", ball)], []
    while path:
        way = next((way for way in ways[path[-1][1]] if segments & way[2]), None)
        if way is None:
            backwards.append(path.pop()[0])
        else:
            digit, dot, segment = way
            segments ^= segment
            path.append((digit, dot))
    return "".join(reversed(backwards))
