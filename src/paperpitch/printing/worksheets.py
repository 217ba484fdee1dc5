"""Puzzles to solve with a pen, and their answers on pages of their own."""

import math
import random
from collections.abc import Callable, Sequence
from itertools import groupby, zip_longest
from typing import NamedTuple

from paperpitch import registry
from paperpitch.analysis.contract import analysis_of
from paperpitch.analysis.puzzles import Puzzle, shipped
from paperpitch.drawing import paper
from paperpitch.drawing.paper import Box
from paperpitch.i18n.message import ExplainedError, Message
from paperpitch.printing.booklet import Booklet, Stationery, below, cells

USUAL_COUNT, MOST = 12, 48
MOST_SETS = 9999

_INTRODUCTION, _CAPTION = 14, 15
_GRIDS = ((False, 3, 2), (False, 2, 2), (True, 3, 1), (False, 1, 1))
"""Whether the page lies on its side, and its columns and rows."""
_SMALLEST_CELL = 3.7


def games() -> list[str]:
    """Those whose puzzles are wins that can be drawn, unlike a flick or a secret order."""
    setters = {game: analysis_of(game).setter for game in registry.having("puzzles")}
    return [game for game, setter in setters.items() if setter and setter.task == "win"]


class Worksheet(NamedTuple):
    puzzles: Sequence[Puzzle]
    number: int
    sets: int
    """How many sets the same choice gives."""
    asked: int

    @property
    def shortfall(self) -> Message | None:
        if len(self.puzzles) == self.asked:
            return None
        return Message(
            "Only {count} of the {asked} puzzles asked for are left for this set.",
            count=len(self.puzzles),
            asked=self.asked,
        )


def chosen(game: str | None, grade: int | None, count: int, number: int) -> Worksheet:
    """Set `number`, easiest first. No puzzle is in two sets, so the last set may be short."""
    wanted = [name for name in games() if game in (None, name)]
    if not wanted:
        names = ", ".join(games())
        raise ExplainedError(Message("the games with worksheets are {names}", names=names))
    fitting = [p for p in shipped().values() if p.game in wanted and grade in (None, p.grade)]
    if not fitting:
        raise ExplainedError(Message("that game has no puzzles of that grade"))
    random.Random(0).shuffle(fitting)
    # The games take turns, so that a mixed set has as many of each and fills its pages.
    by_game = ([puzzle for puzzle in fitting if puzzle.game == name] for name in wanted)
    fitting = [puzzle for row in zip_longest(*by_game) for puzzle in row if puzzle]
    sets = math.ceil(len(fitting) / count)
    if number > sets:
        raise ExplainedError(
            Message(
                "there is no set {number}: such puzzles number {count}, so the last set is {sets}",
                number=number,
                count=len(fitting),
                sets=sets,
            )
        )
    some = fitting[(number - 1) * count : number * count]
    some.sort(key=lambda puzzle: (wanted.index(puzzle.game), puzzle.grade, puzzle.turns))
    return Worksheet(some, number, sets, count)


def pdf(sheet: Worksheet, stationery: Stationery) -> bytes:
    booklet = Booklet(Message("Puzzles"), stationery)
    task = Message(
        "Draw a way to win, whatever the other side does. Blue has the solid lines and attacks the"
        " top goal; Red has the dashed ones. More stars mean a harder puzzle."
    )
    key = Message(
        "One way to win is highlighted, with the other side's replies. Its moves are written as"
        " compass digits: 0 is up, 2 is right, 4 is down and 6 is left. A kick starts with p."
    )
    if sheet.shortfall:
        task = Message("{first} {second}", first=task, second=sheet.shortfall)
    place = {"number": sheet.number, "sets": sheet.sets}

    def questions(game: Message) -> Message:
        return Message("{game}: puzzles, set {number} of {sets}", game=game, **place)

    def answers(game: Message) -> Message:
        return Message("{game}: answers, set {number} of {sets}", game=game, **place)

    _pages(booklet, sheet.puzzles, questions, task, _question)
    _pages(booklet, sheet.puzzles, answers, key, _answer)
    return booklet.bound()


def _pages(
    booklet: Booklet,
    puzzles: Sequence[Puzzle],
    heading: Callable[[Message], Message],
    introduction: Message,
    draw: Callable[[Booklet, Box, int, Puzzle], None],
) -> None:
    for game, group in groupby(enumerate(puzzles, 1), lambda numbered: numbered[1].game):
        numbered = list(group)
        landscape, places = _layout(booklet.stationery, [puzzle for _, puzzle in numbered])
        for index, (number, puzzle) in enumerate(numbered):
            if index % len(places) == 0:
                room = booklet.page(heading(registry.rules(game).title), landscape)
                booklet.write(introduction, room, 11)
            draw(booklet, places[index % len(places)], number, puzzle)


def _layout(stationery: Stationery, puzzles: list[Puzzle]) -> tuple[bool, list[Box]]:
    """As many to a page as leave the largest of them room for a pen."""
    sheets = [Box.of(puzzle.position.state()._repr_svg_()) for puzzle in puzzles]
    for landscape, columns, rows in _GRIDS:
        places = cells(below(stationery.room(landscape), _INTRODUCTION), columns, rows, gap=6)
        free = below(places[0], _CAPTION)
        if all(sheet.fitted(free).width / sheet.width >= _SMALLEST_CELL for sheet in sheets):
            break
    return landscape, places


def _question(booklet: Booklet, place: Box, number: int, puzzle: Puzzle) -> None:
    side = registry.rules(puzzle.game).sides[puzzle.seat]
    task = Message("{number}. {side} to play and win", number=number, side=side)
    rest = booklet.write(task, place, 12, paper.INKS[puzzle.seat])
    booklet.write("* " * puzzle.grade, rest, 14, align="R")
    rest = booklet.write(Message("Own turns: {turns}", turns=puzzle.turns), rest, 10)
    state = puzzle.position.state()
    if caption := analysis_of(puzzle.game).puzzle_caption:
        booklet.write(caption(state), rest, 10)
    _pitch(booklet, below(place, _CAPTION), state._repr_svg_())


def _answer(booklet: Booklet, place: Box, number: int, puzzle: Puzzle) -> None:
    before = after = puzzle.position.state()
    for move in puzzle.solution:
        after = after.restore(move)
    booklet.write(f"{number}.", place, 12, paper.INKS[puzzle.seat])
    svg = registry.drawing(puzzle.game).svg(after.view(), before.view())
    pitch = _pitch(booklet, below(place, 6)._replace(height=place.height - 6 - _CAPTION), svg)
    moves = [m.text if m.seat == puzzle.seat else f"({m.text})" for m in puzzle.solution]
    booklet.write("  ".join(moves), below(place, pitch.top + pitch.height + 1 - place.top), 11)


def _pitch(booklet: Booklet, room: Box, svg: str) -> Box:
    """It stands right under its caption."""
    return booklet.picture(svg, Box.of(svg).fitted(room)._replace(left=room.left, top=room.top))
