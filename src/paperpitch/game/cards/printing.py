"""Card Soccer as a board game: the board, each side's nine cards, and the tokens."""

from typing import NamedTuple

from paperpitch.drawing import paper
from paperpitch.drawing.paper import Box
from paperpitch.game.cards.rules import GAME
from paperpitch.game.cards.rules.board import COLUMNS, GOALIE, LINE_UP, NET_ROWS, ROWS, TEAM_SIZE
from paperpitch.game.cards.rules.orders import REACH
from paperpitch.i18n.message import Message
from paperpitch.printing.booklet import Booklet, below, cells, inside
from paperpitch.rules.contract import SEATS, State

CONTENTS = Message("The board, all 18 cards and the tokens, with the rules in short.")
OPTIONS = ()

_TEAMS = (("#23262d", "#ffffff"), ("#ffffff", "#23262d"))
"""Each seat's fill and figures."""
_TOKEN, _BALL = 16, 10

_RUNNER = "M19 14l-4 10l7 4l-2 8M15 24l-3 6l-7 1M9 18l5-4h5l4 6h6M25 7a3 3 0 1 1-6 0a3 3 0 1 1 6 0"
_KICKED = "M36 26a6.5 6.5 0 1 1-13 0a6.5 6.5 0 1 1 13 0M29.5 24.5l1.5 2.5h-3z"
_STANDING = "M20 13v12m-5 11l5-11l5 11M12 24l2-9h12l2 9M23 7a3 3 0 1 1-6 0a3 3 0 1 1 6 0M8 37h24"
_ARROW = "M20 35V7M9 18L20 6l11 12"


class Face(NamedTuple):
    name: Message
    picture: str
    """A line drawing in a square of 40, as on the arcade's cards."""
    turn: int | None = None
    """Of a direction's arrow, in degrees."""


FACES = {
    "run": Face(Message("Run"), _RUNNER),
    "longrun": Face(Message("Long Run"), f"{_RUNNER}M2 9h9M0 15h5M1 24h7"),
    "pass": Face(Message("Pass"), f"{_KICKED}M4 26h4m4 0h5"),
    "longpass": Face(Message("Long Pass"), f"{_KICKED}M2 32l1-5m1-5l2-5m3-4l4-3m5 0l4 3"),
    "stay": Face(Message("Stay"), _STANDING),
    "left": Face(Message("Left"), _ARROW, 270),
    "up": Face(Message("Up"), _ARROW, 0),
    "down": Face(Message("Down"), _ARROW, 180),
    "right": Face(Message("Right"), _ARROW, 90),
}

_RULES = (
    Message(
        "Put each player on the space with his number. Play rock, paper, scissors: the winner's"
        " player 1 gets the ball."
    ),
    Message(
        "Each turn, both lay an action, a direction and a number face down, and flip them"
        " together. With Stay, the other two are a bluff. Up is away from your own net."
    ),
    Message(
        "Runs happen first, then the pass. The corner of the card says how many spaces it goes."
        " A loose ball goes to whoever stands on it."
    ),
    Message(
        "Run onto the ball to take it. Its holder sits out the next turn, and then comes back on"
        " any space next to his own net."
    ),
    Message(
        "A Pass that reaches the other net is a goal, unless the goalie is in that column. A Long"
        " Pass always goes to the goalie."
    ),
    Message(
        "The goalie, number 0, stays in his net and runs one space left or right. With the ball he"
        " does not run, and must pass up in this turn or the next."
    ),
)


def draw(booklet: Booklet, start: State) -> None:
    _board(booklet)
    for seat in SEATS:
        room = booklet.page(Message("Cards for {side}", side=GAME.sides[seat]))
        for place, card in zip(cells(room, 3, 3), FACES, strict=True):
            _card(booklet, place, card, seat)
    room = _tokens(booklet, booklet.page(Message("Tokens")))
    room = booklet.write(Message("The rules in short"), room, 18, paper.INKS[1])
    for rule in _RULES:
        room = booklet.write(rule, below(room, 2.5), 13)


def _board(booklet: Booklet) -> None:
    board = Box(0, 0, COLUMNS, ROWS).fitted(booklet.page(GAME.title))
    spaces = cells(board, COLUMNS, ROWS)

    def space(column: int, row: int) -> Box:
        return spaces[(ROWS - 1 - row) * COLUMNS + column]

    for row in range(ROWS):
        for column in range(COLUMNS):
            booklet.box(space(column, row), "#e3edd9" if row in NET_ROWS else None, 0.2)
    for first, count in ((ROWS - 1, ROWS // 2), (ROWS // 2 - 1, ROWS // 2), (ROWS - 2, ROWS - 2)):
        corner = space(0, first)
        booklet.box(corner._replace(width=board.width, height=count * corner.height), line=0.8)
    for seat in SEATS:
        for number, start in enumerate(LINE_UP[seat]):
            place = space(*start)
            _player(booklet, inside(place, 0.32 * place.width), seat, number, 15)


def _card(booklet: Booklet, place: Box, card: str, seat: int) -> None:
    """Neighbours share their cutting lines."""
    name, picture, turn = FACES[card]
    ink = paper.INKS[turn is None]
    face = inside(place, 4)
    booklet.box(place, line=0.1)
    booklet.box(face, rounding=4)
    path = (
        f'<path d="{picture}" transform="rotate({turn or 0} 20 20)" fill="none" stroke="{ink}"'
        ' stroke-width="2.2" stroke-linecap="round" stroke-linejoin="round"/>'
    )
    drawing = paper.document((-2, -2, 44, 44), 1, [path])
    booklet.picture(drawing, below(face, 14)._replace(height=40))
    booklet.write(name, below(inside(face, 2), 55), 20, align="C")
    booklet.write(str(REACH.get(card, "")), inside(face, 3.5), 26, ink, "R")
    booklet.disc(inside(face, 4)._replace(width=7, height=7), _TEAMS[seat][0])


def _tokens(booklet: Booklet, room: Box) -> Box:
    """Gives the room left under them."""
    rows = (Message("The players and the ball."), Message("The numbers, to lay face down."))
    for is_number, words in enumerate(rows):
        room = below(booklet.write(words, room, 13), 3)
        for seat in SEATS:
            for number in range(TEAM_SIZE):
                place = Box(room.left + number * (_TOKEN + 5), room.top, _TOKEN, _TOKEN)
                if is_number:
                    booklet.box(place)
                    booklet.label(str(number), place, 26, paper.PENCIL)
                    booklet.disc(inside(place, 1)._replace(width=3, height=3), _TEAMS[seat][0])
                else:
                    _player(booklet, place, seat, number, 26)
            room = below(room, _TOKEN + 4)
        if not is_number:
            left = room.left + TEAM_SIZE * (_TOKEN + 5) + 5
            booklet.disc(Box(left, room.top - _TOKEN - 11, _BALL, _BALL), "#ff7a1a")
    return below(room, 4)


def _player(booklet: Booklet, place: Box, seat: int, number: int, size: float) -> None:
    fill, figures = _TEAMS[seat]
    if number == GOALIE:
        booklet.box(place, fill, 0.4, place.width / 6)
    else:
        booklet.disc(place, fill)
    booklet.label(str(number), place, size, figures)
