"""A picture that is patched frame by frame is the picture that one rendering gives."""

import io
from itertools import islice

import numpy as np
import pytest
from PIL import Image

import paperpitch
from paperpitch import Record, registry
from paperpitch.drawing import film, paper, raster
from paperpitch.drawing.gif import gif
from paperpitch.drawing.layers import Canvas, layers_of
from paperpitch.drawing.paper import Box
from tests.playthroughs import playthrough

PIXELS = 600


def whole(svg, size):
    background = f'<rect width="200%" height="200%" fill="{paper.PAPER}"/>'
    shown = Box.of(svg)
    placed = paper.placed(svg, Box(0, 0, PIXELS * shown.width / shown.height, PIXELS))
    png = raster.png(paper.document((0, 0, *size), 1, [background, placed]), PIXELS)
    return Image.open(io.BytesIO(png)).convert("RGB")


def difference(one, other):
    return np.abs(np.asarray(one, int) - np.asarray(other, int)).max()


def patched(pictures):
    shown = Box.of(pictures[0])
    canvas = Canvas(shown.width, shown.height, PIXELS)
    sheet = Image.new("RGB", canvas.size)
    for svg in pictures:
        for area in canvas.show(layers_of(svg, shown.width, shown.height)):
            sheet.paste(canvas.part(area), area[:2])
    return sheet


def frames_of(game):
    steps = list(islice(playthrough(game, 1), 12))
    record = Record(game, steps[0][0].options, [move for _, move, _ in steps])
    return film.frames_of(record, record.turns)


@pytest.mark.parametrize("game", paperpitch.games())
def test_a_game_leaves_no_trail_and_loses_no_line(game):
    pictures = [registry.drawing(game).svg(frame.view, frame.since) for frame in frames_of(game)]
    sheet = patched(pictures)
    assert difference(sheet, patched(pictures[-1:])) == 0
    # Smoothing differs a little with the corner from which an edge is drawn.
    assert difference(sheet, whole(pictures[-1], sheet.size)) < 70


@pytest.mark.parametrize(
    "speck",
    [
        '<circle cx="{}" cy="31" r="0.15"/>',
        '<rect x="{}" y="10" width="0.1" height="50"/>',
        '<path d="M{} 10v50" stroke="#000" stroke-width="0.1"/>',
    ],
)
def test_nothing_is_too_thin_to_be_drawn(speck):
    for tenth in range(0, 20, 3):
        sheet = patched([paper.document((0, 0, 40, 100), 1, [speck.format(20 + tenth / 10)])])
        assert min(sheet.convert("L").getextrema()) < 200


def test_elements_may_change_places_and_refer_to_each_other():
    red = '<g><rect id="red" width="6" height="6" fill="red"/></g>'
    copy, blue = '<use href="#red" x="4" y="4"/>', '<rect class="b" y="3" width="9" height="4"/>'
    style = "<style>.b { fill: blue }</style>"
    orders = [red, copy, blue, style], [blue, red, copy, style]
    pictures = [paper.document((0, 0, 10, 10), 1, parts) for parts in orders]
    sheet = patched(pictures)
    assert difference(sheet, whole(pictures[-1], sheet.size)) == 0
    assert [sheet.getpixel(at) for at in ((500, 300), (500, 200))] == [(255, 0, 0), (0, 0, 255)]


def test_a_gif_of_patches_ends_on_the_last_position():
    frames = frames_of("paperball")
    long = Image.open(io.BytesIO(gif("paperball", frames, PIXELS)))
    long.seek(len(frames) - 1)
    alone = Image.open(io.BytesIO(gif("paperball", frames[-1:], PIXELS)))
    # Each file has a palette of its own.
    assert difference(long.convert("RGB"), alone.convert("RGB")) < 40
