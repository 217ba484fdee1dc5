"""Rules 2 and 3: which lines may be drawn."""

from collections.abc import Iterator

from paperpitch.game.longline.rules.pitch import OFFSETS, Pitch
from paperpitch.game.longline.rules.sheet import Sheet, cell_crossed
from paperpitch.i18n.message import Message, quoted
from paperpitch.rules.compass import DIGITS
from paperpitch.rules.errors import IllegalMove

_BOUNDARY = Message("a line may not touch the boundary")
_USED = Message("a line may not touch a used dot")
_CROSSING = Message("a line may not cross a diagonal")


def legal_lines(pitch: Pitch, sheet: Sheet, ball: int) -> Iterator[tuple[str, int]]:
    """Each line from the ball, with the dot on which it ends."""

    def finish(line: str, dot: int, used: int, crossed: int) -> Iterator[tuple[str, int]]:
        for direction in pitch.directions:
            if _obstacle(pitch, used, crossed, dot, direction):
                continue
            longer, end = line + DIGITS[direction], dot + OFFSETS[direction]
            if len(longer) == pitch.spans or end in pitch.nets:
                yield longer, end
            else:
                cell = cell_crossed(dot, direction)
                yield from finish(longer, end, used | 1 << end, crossed | cell)

    return finish("", ball, sheet.used, sheet.crossed)


def is_stuck(pitch: Pitch, sheet: Sheet, ball: int) -> bool:
    return next(legal_lines(pitch, sheet, ball), None) is None


def check_line(pitch: Pitch, sheet: Sheet, ball: int, line: str) -> None:
    """Raise `IllegalMove`, naming the span at fault, unless the line is legal."""
    if line.startswith("p"):
        raise IllegalMove(Message("no penalty is due, so draw a line"))
    if not line or line.strip(DIGITS) or len(line) > pitch.spans:
        raise IllegalMove(_malformed(pitch, line))
    dot, used, crossed = ball, sheet.used, sheet.crossed
    for number, direction in enumerate(map(int, line), start=1):
        cause: Message | None
        if dot in pitch.nets:
            cause = Message("a line stops where it crosses a gate")
        elif direction not in pitch.directions:
            cause = Message("lines of four spans have no diagonals")
        else:
            cause = _obstacle(pitch, used, crossed, dot, direction)
        if cause:
            raise IllegalMove(
                Message("span {number} of {move}: {cause}", number=number, move=line, cause=cause)
            )
        crossed |= cell_crossed(dot, direction)
        dot += OFFSETS[direction]
        used |= 1 << dot
    if len(line) < pitch.spans and dot not in pitch.nets:
        raise IllegalMove(_malformed(pitch, line))


def _obstacle(pitch: Pitch, used: int, crossed: int, dot: int, direction: int) -> Message | None:
    end = dot + OFFSETS[direction]
    if end in pitch.boundary:
        return _BOUNDARY
    if used >> end & 1:
        return _USED
    if crossed & cell_crossed(dot, direction):
        return _CROSSING
    return None


def _malformed(pitch: Pitch, line: str) -> Message:
    return Message(
        "a line is {spans} digits from 0 to 7, or fewer if it scores, not {move}",
        spans=pitch.spans,
        move=quoted(line),
    )
