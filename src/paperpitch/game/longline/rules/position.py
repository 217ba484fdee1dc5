"""A Long Line position in a line of text."""

from collections.abc import Sequence
from dataclasses import replace

from paperpitch.game.longline.rules.kicks import REASONS, Penalty, legal_kicks
from paperpitch.game.longline.rules.lines import is_stuck
from paperpitch.game.longline.rules.pitch import ROW, Pitch, dot_at, pitch_of, point_of
from paperpitch.game.longline.rules.sheet import Sheet, Stroke, runs_of
from paperpitch.game.longline.rules.state import DEAD_BALLS, LongLineState
from paperpitch.i18n.message import Message
from paperpitch.rules import compass, pencil, position_text
from paperpitch.rules.contract import Outcome
from paperpitch.rules.errors import BadPosition
from paperpitch.rules.options import Options

_LONGEST_STROKE = 12
"""The kernels pack a stroke's spans into one number."""
_MOST_TURNS = 999_999


def from_fields(options: Options, fields: Sequence[str]) -> LongLineState:
    position_text.check_count(fields, 7)
    centre = point_of(pitch_of(options).centre)
    return from_parts(options, pencil.read(fields[0], centre), fields[1:])


def from_parts(options: Options, spans: set[pencil.Span], fields: Sequence[str]) -> LongLineState:
    """`fields` are those after the lines."""
    ball, score, dead_balls, turns, penalty, acting = fields
    pitch, seat = pitch_of(options), position_text.number("seat", acting, 1)
    state = LongLineState(
        options,
        _sheet(pitch, spans),
        _dots(pitch, "ball", ball, 1)[0],
        (seat,),
        None,
        position_text.score_of(score, int(options["goals"])),
        position_text.number("dead balls", dead_balls, DEAD_BALLS),
        position_text.number("turns", turns, _MOST_TURNS),
        None,
        None,
    )
    if outcome := _outcome(state, seat):
        if penalty != position_text.NOTHING:
            raise position_text.malformed("penalty", penalty)
        return replace(state, to_move=(), outcome=outcome)
    _check_in_play(state)
    if penalty != position_text.NOTHING:
        return _with_penalty(state, penalty)
    if is_stuck(pitch, state.sheet, state.ball):
        raise BadPosition(Message("no line can be drawn from the ball, so a penalty is due"))
    return state


def _dots(pitch: Pitch, name: str, field: str, count: int) -> list[int]:
    numbers = position_text.numbers(name, field, 2 * count, -1, pitch.height + 1)
    points = list(zip(numbers[::2], numbers[1::2], strict=True))
    if not all(_can_be_reached(pitch, point) for point in points):
        raise position_text.malformed(name, field)
    return [dot_at(*point) for point in points]


def _can_be_reached(pitch: Pitch, point: pencil.Point) -> bool:
    (x, y), dot = point, dot_at(*point)
    if not (0 < x < pitch.width and -1 <= y <= pitch.height + 1):
        return False
    if dot in pitch.boundary:
        return dot in pitch.posts and pitch.post_bounce
    return 0 <= y <= pitch.height or dot in pitch.nets


def _sheet(pitch: Pitch, spans: set[pencil.Span]) -> Sheet:
    for span in sorted(spans):
        ends = {dot_at(*end) for end in span}
        past_a_gate = ends & pitch.nets.keys() and ends <= pitch.nets.keys() | pitch.posts
        along_the_end = ends & pitch.posts and span[0][1] == span[1][1]
        if past_a_gate or along_the_end or not all(_can_be_reached(pitch, end) for end in span):
            raise pencil.off_the_pitch(span)
    sheet = Sheet.fresh(pitch)
    for start, digits in runs_of(pitch, spans):
        dot = dot_at(*start)
        for first in range(0, len(digits), _LONGEST_STROKE):
            stroke = Stroke(None, dot, digits[first : first + _LONGEST_STROKE], kick=False)
            sheet, dot = sheet.with_stroke(pitch, stroke), stroke.dots[-1]
    return sheet


def _outcome(state: LongLineState, last_mover: int) -> Outcome | None:
    blue, red = state.score
    leader = None if blue == red else int(red > blue)
    if max(state.score) == state.options["goals"]:
        if leader is None or state.pitch.nets.get(state.ball) != 1 - leader:
            raise BadPosition(Message("a match that is won ends with the ball in the loser's net"))
        return Outcome(leader, "goal" if last_mover == leader else "own-goal")
    return Outcome(leader, "dead-ball") if state.dead_balls == DEAD_BALLS else None


def _check_in_play(state: LongLineState) -> None:
    pitch, sheet = state.pitch, state.sheet
    if not sheet.is_used(state.ball) or state.ball in pitch.posts:
        raise BadPosition(Message("the ball must be on a line, inside the pitch"))
    scored_here = state.options["restart"] == "same" and any(state.score)
    if not scored_here and any(stroke.dots[-1] in pitch.nets for stroke in sheet.strokes):
        raise BadPosition(Message("a line goes into a net, but no goal was scored on this sheet"))


def _with_penalty(state: LongLineState, field: str) -> LongLineState:
    pitch, (why, *earlier) = state.pitch, position_text.items_of(field)
    if why not in REASONS:
        raise position_text.malformed("penalty", field)
    starts = _dots(pitch, "penalty", position_text.listed(earlier), len(earlier) // 2)
    if (why == "stuck") == bool(starts) or not all(map(state.sheet.is_used, starts)):
        raise position_text.malformed("penalty", field)
    if why != "used-dot" and not is_stuck(pitch, state.sheet, state.ball):
        raise BadPosition(Message("a line can be drawn from the ball, so no penalty is due"))
    penalty = Penalty(why, (*starts, state.ball))
    if not legal_kicks(pitch, penalty):
        raise BadPosition(Message("no kick can be taken, so the ball is dead"))
    return replace(state, penalty=penalty)


def mirrored(state: LongLineState) -> LongLineState:
    pitch = state.pitch

    def across(dot: int) -> int:
        return dot + pitch.width - 2 * (dot % ROW)

    def turned(stroke: Stroke) -> Stroke:
        return stroke._replace(start=across(stroke.start), spans=compass.mirrored(stroke.spans))

    sheet, penalty, last = Sheet.fresh(pitch), state.penalty, state.last
    for stroke in state.sheet.strokes:
        sheet = sheet.with_stroke(pitch, turned(stroke))
    return replace(
        state,
        sheet=sheet,
        ball=across(state.ball),
        penalty=penalty and penalty._replace(starts=tuple(map(across, penalty.starts))),
        last=last and last._replace(stroke=turned(last.stroke)),
    )
