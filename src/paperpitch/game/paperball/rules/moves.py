"""Reading and writing moves. Whether one fits the position is for the state to say."""

import re
from typing import NamedTuple

from paperpitch.i18n.message import Message, quoted
from paperpitch.rules.errors import IllegalMove

Point = tuple[float, float]

_DECIMAL = re.compile(r"[-+]?(?:[0-9]{1,6}(?:\.[0-9]{0,20})?|\.[0-9]{1,20})")
_WHOLE = re.compile(r"[0-9]{1,6}")
_FORMS = {
    "formation": "formation:NAME",
    "flick": "flick:PIECE:ANGLE:POWER:TOUCH",
    "swing": "swing:PIECE:PINX,PINY:HITX,HITY:ANGLE:POWER",
    "arrange": "arrange:PIECE@X,Y:PIECE@X,Y",
}
_LONGEST = 400


class Formation(NamedTuple):
    name: str

    def __str__(self) -> str:
        return f"formation:{self.name}"


class Flick(NamedTuple):
    piece: int
    angle: float
    power: int
    touch: float

    def __str__(self) -> str:
        return f"flick:{self.piece}:{_text(self.angle)}:{self.power}:{_text(self.touch)}"


class Swing(NamedTuple):
    piece: int
    pin: Point
    hit: Point
    angle: float
    power: int

    def __str__(self) -> str:
        points = f"{_pair(self.pin)}:{_pair(self.hit)}"
        return f"swing:{self.piece}:{points}:{_text(self.angle)}:{self.power}"


class Arrangement(NamedTuple):
    places: dict[int, Point]

    def __str__(self) -> str:
        return "arrange" + "".join(f":{piece}@{_pair(at)}" for piece, at in self.places.items())


def parse(move: str, team_size: int) -> Formation | Flick | Swing | Arrangement:
    if len(move) > _LONGEST:
        raise IllegalMove(Message("a move has at most {most} characters", most=_LONGEST))
    match move.split(":"):
        case ["formation", name]:
            return Formation(name)
        case ["flick", piece, angle, power, touch]:
            return Flick(_piece(piece, team_size), _angle(angle), _power(power), _touch(touch))
        case ["swing", piece, pin, hit, angle, power]:
            points = _on_square(pin), _on_square(hit)
            return Swing(_piece(piece, team_size), *points, _angle(angle), _power(power))
        case ["arrange", *placings]:
            return Arrangement(_places(placings, team_size))
        case [kind, *_] if kind in _FORMS:
            raise _malformed(kind, move)
    raise IllegalMove(
        Message(
            "a move starts with one of {kinds}, not {move}",
            kinds=", ".join(_FORMS),
            move=quoted(move),
        )
    )


def _malformed(kind: str, text: str) -> IllegalMove:
    return IllegalMove(
        Message("the form is {form}, not {text}", form=_FORMS[kind], text=quoted(text))
    )


def _piece(text: str, team_size: int) -> int:
    if _WHOLE.fullmatch(text) and int(text) < team_size:
        return int(text)
    raise IllegalMove(
        Message("the pieces are 0 to {last}, not {text}", last=team_size - 1, text=quoted(text))
    )


def _power(text: str) -> int:
    if _WHOLE.fullmatch(text) and 1 <= int(text) <= 100:
        return int(text)
    raise IllegalMove(
        Message("power is a whole number from 1 to 100, not {text}", text=quoted(text))
    )


def _has_three_decimals_at_most(text: str) -> bool:
    return bool(_DECIMAL.fullmatch(text)) and len(text.partition(".")[2]) <= 3


def _angle(text: str) -> float:
    if _has_three_decimals_at_most(text) and 0 <= float(text) <= 360:
        return float(text) % 360
    raise IllegalMove(
        Message("an angle is 0 to 360, with up to three decimals, not {text}", text=quoted(text))
    )


def _touch(text: str) -> float:
    if _has_three_decimals_at_most(text) and abs(float(text)) <= 1:
        return float(text)
    raise IllegalMove(
        Message("touch is -1 to 1, with up to three decimals, not {text}", text=quoted(text))
    )


def _point(text: str) -> Point | None:
    x, _, y = text.partition(",")
    return (float(x), float(y)) if _DECIMAL.fullmatch(x) and _DECIMAL.fullmatch(y) else None


def _on_square(text: str) -> Point:
    point = _point(text)
    if point is None or max(map(abs, point)) > 1:
        raise IllegalMove(
            Message("a point of a square is X,Y, each from -1 to 1, not {text}", text=quoted(text))
        )
    return point


def _places(placings: list[str], team_size: int) -> dict[int, Point]:
    places: dict[int, Point] = {}
    for placing in placings:
        number, _, where = placing.partition("@")
        point = _point(where)
        if point is None:
            raise _malformed("arrange", placing)
        piece = _piece(number, team_size)
        if piece in places:
            raise IllegalMove(Message("piece {piece} is placed twice", piece=piece))
        places[piece] = point
    return places


def _text(number: float) -> str:
    return f"{round(number, 3) + 0.0:g}"


def _pair(point: Point) -> str:
    return ",".join(map(_text, point))
