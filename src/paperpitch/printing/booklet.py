"""Pages, and what is written and drawn on them. Lengths are millimetres, and type sizes points."""

import io
from typing import Literal, NamedTuple

from paperpitch.drawing import paper
from paperpitch.drawing.paper import Box
from paperpitch.i18n import catalogue
from paperpitch.i18n.message import Message

Size = Literal["a4", "letter"]
SIZES: dict[Size, tuple[float, float]] = {"a4": (210, 297), "letter": (215.9, 279.4)}

# Home printers cannot reach the outer 6 mm or so.
_MARGIN = 10
_HEADING = 11
_LINE_PER_POINT = 0.42

# A photocopier drops the screen's pale blue, and a tinted sheet wastes ink.
_FOR_PRINT = {paper.PAPER: "#ffffff", paper.GRID: "#adc1d6", paper.MARKER: "#ffdf45"}


class Stationery(NamedTuple):
    size: Size = "a4"
    language: str = catalogue.ENGLISH

    def room(self, landscape: bool = False) -> Box:
        """What a page has free under its heading."""
        width, height = sorted(SIZES[self.size], reverse=landscape)
        return Box(
            _MARGIN, _MARGIN + _HEADING, width - 2 * _MARGIN, height - 2 * _MARGIN - _HEADING
        )


def cells(room: Box, columns: int, rows: int, gap: float = 0) -> list[Box]:
    """Equal parts of `room`, in reading order."""
    width, height = (room.width + gap) / columns, (room.height + gap) / rows
    return [
        Box(room.left + column * width, room.top + row * height, width - gap, height - gap)
        for row in range(rows)
        for column in range(columns)
    ]


class Booklet:
    def __init__(self, title: Message, stationery: Stationery) -> None:
        from fpdf import FPDF

        self.stationery = stationery
        self._gettext = catalogue.languages().negotiate(stationery.language).translations.gettext
        self._pdf = pdf = FPDF(format=SIZES[stationery.size])
        pdf.add_font(paper.HAND, fname=paper.HAND_FILE)
        pdf.set_font(paper.HAND)
        pdf.set_auto_page_break(False)
        pdf.set_title(title.translated(self._gettext))
        pdf.set_creator("paperpitch")
        pdf.set_lang(stationery.language)
        pdf.c_margin = 0

    def page(self, heading: Message, landscape: bool = False) -> Box:
        """Starts a page, and gives the room on it."""
        self._pdf.add_page("L" if landscape else "P")
        room = self.stationery.room(landscape)
        self.write(heading, room._replace(top=_MARGIN), 20, paper.INKS[0])
        self.write("paperpitch", room._replace(top=_MARGIN + 2), 12, paper.INKS[1], "R")
        return room

    def write(
        self,
        words: Message | str,
        room: Box,
        size: float,
        colour: str = paper.PENCIL,
        align: Literal["L", "C", "R"] = "L",
    ) -> Box:
        """Writes from the top of `room`, in as many lines as it takes. Gives the room left."""
        pdf = self._pdf
        pdf.set_font_size(size)
        pdf.set_text_color(colour)
        pdf.set_xy(room.left, room.top)
        text = words.translated(self._gettext) if isinstance(words, Message) else words
        pdf.multi_cell(room.width, size * _LINE_PER_POINT, text, align=align)
        return below(room, pdf.y - room.top)

    def picture(self, svg: str, room: Box) -> Box:
        """Draws it as large as fits, and gives its place."""
        place = Box.of(svg).fitted(room)
        for screen, printed in _FOR_PRINT.items():
            svg = svg.replace(screen, printed)
        self._pdf.image(io.BytesIO(svg.encode()), *place)
        return place

    def box(
        self, place: Box, fill: str | None = None, line: float = 0.3, rounding: float = 0
    ) -> None:
        pdf = self._pdf
        pdf.set_draw_color(paper.PENCIL)
        pdf.set_fill_color(fill or "#ffffff")
        pdf.set_line_width(line)
        pdf.rect(*place, "DF" if fill else "D", bool(rounding), rounding)

    def disc(self, place: Box, fill: str) -> None:
        pdf = self._pdf
        pdf.set_draw_color(paper.PENCIL)
        pdf.set_fill_color(fill)
        pdf.set_line_width(0.4)
        pdf.ellipse(*place, "DF")

    def label(self, words: Message | str, place: Box, size: float, colour: str) -> None:
        """One line, in the middle of `place`."""
        top = place.top + (place.height - size * _LINE_PER_POINT) / 2
        self.write(words, place._replace(top=top), size, colour, "C")

    def bound(self) -> bytes:
        return bytes(self._pdf.output())


def below(room: Box, depth: float) -> Box:
    return room._replace(top=room.top + depth, height=room.height - depth)


def inside(room: Box, margin: float) -> Box:
    left, top, width, height = room
    return Box(left + margin, top + margin, width - 2 * margin, height - 2 * margin)
