"""The picture that a chat app shows beside a table's link."""

from paperpitch import registry
from paperpitch.drawing import paper, raster
from paperpitch.drawing.paper import Box
from paperpitch.rules.contract import View

WIDTH, HEIGHT = 1200, 630
"""The size that Open Graph's readers crop least."""

_CELL = 30
_PITCH = Box(50, 30, 470, 570)
_WORDS = Box(570, 0, 590, HEIGHT)


def png(game: str, view: View, title: str, news: str) -> bytes:
    position = registry.drawing(game).svg(view)
    pitch = Box.of(position).fitted(_PITCH)
    sheet = paper.squared_paper(0, 0, WIDTH // _CELL, HEIGHT // _CELL)
    left, top, width, height = pitch
    parts = [
        f'<g transform="scale({_CELL})">{sheet}</g>',
        f'<rect x="{left + 4}" y="{top + 6}" width="{width}" height="{height}" opacity=".2"/>',
        paper.placed(position, pitch),
        f'<rect x="{left}" y="{top}" width="{width}" height="{height}" fill="none" stroke="#aaa"/>',
    ]
    baseline = 120.0
    for text, size, colour in ((title, 92, paper.INKS[0]), (news, 54, paper.PENCIL)):
        for line in _lines(text, size):
            baseline += size * 1.1
            parts.append(paper.writing(line, (_WORDS.left, baseline), size, colour))
        baseline += 25
    parts.append(paper.writing("paperpitch", (WIDTH - 45, HEIGHT - 45), 48, paper.INKS[1], "end"))
    return raster.png(paper.document((0, 0, WIDTH, HEIGHT), 1, parts), HEIGHT)


def _lines(text: str, size: int) -> list[str]:
    from PIL import ImageFont

    font = ImageFont.truetype(paper.HAND_FILE, size)
    lines: list[str] = []
    for word in text.split():
        if lines and font.getlength(f"{lines[-1]} {word}") <= _WORDS.width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines
