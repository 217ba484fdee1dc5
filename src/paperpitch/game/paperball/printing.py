"""Paperball on a desk: a pitch that fills the page, and squares to fold."""

from paperpitch import registry
from paperpitch.drawing import paper
from paperpitch.drawing.paper import Box
from paperpitch.i18n.message import Message
from paperpitch.printing.booklet import Booklet, below, cells
from paperpitch.rules.contract import SEATS, State

CONTENTS = Message("A pitch for the desk, and two teams to cut out and fold.")
OPTIONS = ("team_size",)

_SIDE = 12
"""Of a folded piece, in millimetres: about its size on the printed pitch."""
_FOLDS = 8


def draw(booklet: Booklet, start: State) -> None:
    game = registry.rules(start.game)
    bare = start.view() | {"line_ups": None}
    booklet.picture(registry.drawing(game.name).svg(bare), booklet.page(game.title))

    room = booklet.page(Message("The teams"))
    advice = Message(
        "Cut out each strip, and fold it over and over from its plain end, so that the number is on"
        " top. Fix it with a dab of glue. For the ball, crumple a scrap of paper to the size of a"
        " pea. Tape the pitch to the desk, and stand books along its sides for walls."
    )
    room = below(booklet.write(advice, room, 13), 6)
    size = int(start.options["team_size"])
    strips = cells(Box(room.left, room.top, _SIDE * _FOLDS, 17 * 2 * size), 1, 2 * size, 5)
    for seat in SEATS:
        for number in range(size):
            first, *others = cells(strips[seat * size + number], _FOLDS, 1)
            for square in others:
                booklet.box(square, line=0.15)
            fill, figure = ("#ffffff", paper.INKS[seat]) if seat else (paper.INKS[seat], "#ffffff")
            booklet.box(first, fill)
            booklet.label(str(number), first, 22, figure)
