"""A page of blank pitches, for the games that need only a pen."""

from itertools import product

from paperpitch import registry
from paperpitch.drawing.paper import Box
from paperpitch.printing.booklet import Booklet, Stationery, cells
from paperpitch.rules.contract import State

_SMALLEST_CELL = 5
"""Millimetres, as in an exercise book."""
_GAP = 4
_MOST_IN_A_ROW = 7


def draw(booklet: Booklet, start: State) -> None:
    svg = start._repr_svg_()
    landscape, places = layout(Box.of(svg), booklet.stationery)
    booklet.page(registry.rules(start.game).title, landscape)
    for place in places:
        booklet.picture(svg, place)


def layout(sheet: Box, stationery: Stationery) -> tuple[bool, list[Box]]:
    """As many as fit with room to draw in, or else one. `sheet` is measured in cells."""

    def merit(way: tuple[bool, list[Box]]) -> tuple[int, float]:
        places = way[1]
        cell = sheet.fitted(places[0]).width / sheet.width
        return len(places) if cell >= _SMALLEST_CELL else 0, round(cell, 1)

    counts = range(1, _MOST_IN_A_ROW + 1)
    ways = [
        (landscape, cells(stationery.room(landscape), columns, rows, _GAP))
        for landscape, columns, rows in product((False, True), counts, counts)
    ]
    return max(ways, key=merit)
