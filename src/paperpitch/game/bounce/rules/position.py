"""A Paper Soccer position in a line of text: its lines, and whose move it is."""

from collections.abc import Sequence
from dataclasses import replace

from paperpitch.game.bounce.rules.state import BounceState
from paperpitch.game.bounce.rules.trail import trail
from paperpitch.i18n.message import Message
from paperpitch.rules import compass, pencil, position_text
from paperpitch.rules.errors import BadPosition
from paperpitch.rules.options import Options


def from_fields(options: Options, fields: Sequence[str]) -> BounceState:
    position_text.check_count(fields, 2)
    pitch, seat = BounceState.start(options).pitch, position_text.number("seat", fields[1], 1)
    spans = pencil.read(fields[0], pitch.points[pitch.centre])
    drawable = {pencil.span_of(pitch.points[a], pitch.points[b]) for a, b in pitch.segments}
    if spans - drawable:
        raise pencil.off_the_pitch(min(spans - drawable))
    if sum(pitch.defender[pitch.dots[end]] is not None for span in spans for end in span) > 1:
        raise BadPosition(Message("only one line can go into a net"))
    return from_spans(options, spans, seat)


def from_spans(options: Options, spans: set[pencil.Span], seat: int) -> BounceState:
    start = BounceState.start(options)
    steps = trail(spans, start.pitch.points[start.ball])
    state = _played(start, steps)
    if state.acting_seat != seat:
        state = _played(_red_first(start), steps)
    return replace(state, given=len(steps))


def mirrored(state: BounceState) -> BounceState:
    start = BounceState.start(state.options)
    start = _red_first(start) if state.path.startswith(" ") else start
    steps = compass.mirrored(state.path.replace(" ", ""))
    return replace(_played(start, steps), given=state.given)


def _red_first(start: BounceState) -> BounceState:
    """Blue's first turn is left empty, so that the path still tells whose each turn is."""
    return replace(start, path=" ", to_move=(1,))


def _played(state: BounceState, steps: str) -> BounceState:
    for digit in steps:
        state = state.play(digit)
    return state
