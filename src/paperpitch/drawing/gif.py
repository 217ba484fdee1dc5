"""A film as an animated GIF, in which each frame holds only what has changed."""

import io
from collections.abc import Callable, Iterable

from PIL import GifImagePlugin, Image

from paperpitch import registry
from paperpitch.drawing import paper, raster
from paperpitch.drawing.film import Frame
from paperpitch.drawing.layers import Canvas, layers_of, union
from paperpitch.drawing.paper import Box

_WIDTH, _CAPTION = 100, 11
"""In the units of a frame."""
_UNCHANGED = 255
"""The palette's transparent entry."""
_KEEP = 1
"""GIF's disposal method that leaves a frame in place under the next."""
_SAMPLE_PIXELS = 300
_TRAILER = b";"


def gif(
    game: str,
    frames: list[Frame],
    pixels: int,
    tracked: Callable[[list[Frame]], Iterable[Frame]] = iter,
) -> bytes:
    drawing = registry.drawing(game)
    shown = Box.of(drawing.svg(frames[0].view))
    height = _WIDTH * shown.height / shown.width

    def layers(frame: Frame) -> list[str]:
        position = drawing.svg(frame.view, frame.since)
        return [*layers_of(position, _WIDTH, height), *_caption(frame, height)]

    samples = [layers(frames[len(frames) * third // 3 - 1]) for third in (1, 2, 3)]
    palette = _palette(samples, height + _CAPTION)
    canvas = Canvas(_WIDTH, height + _CAPTION, pixels)
    sheet = Image.new("P", canvas.size)
    sheet.putpalette([*(palette.getpalette() or ()), *[0] * 768][:768])
    chunks = [*GifImagePlugin.getheader(sheet, info={"loop": 0})[0]]
    for frame in tracked(frames):
        areas = canvas.show(layers(frame)) or [(0, 0, 1, 1)]
        left, top, right, bottom = union(areas)
        patch = Image.new("P", (right - left, bottom - top), _UNCHANGED)
        for area in areas:
            part = canvas.part(area).quantize(palette=palette, dither=Image.Dither.NONE)
            patch.paste(part, (area[0] - left, area[1] - top))
        chunks += GifImagePlugin.getdata(
            patch,
            (left, top),
            duration=round(1000 * frame.seconds),
            transparency=_UNCHANGED,
            disposal=_KEEP,
        )
    return b"".join([*chunks, _TRAILER])


def _palette(samples: list[list[str]], height: float) -> Image.Image:
    """One for the whole film, so that nothing flickers."""
    background = f'<rect width="100%" height="100%" fill="{paper.PAPER}"/>'
    pictures = (
        f'<g transform="translate({_WIDTH * place})">{"".join(layers)}</g>'
        for place, layers in enumerate(samples)
    )
    strip = paper.document((0, 0, _WIDTH * len(samples), height), 10, [background, *pictures])
    image = Image.open(io.BytesIO(raster.png(strip, _SAMPLE_PIXELS))).convert("RGB")
    return image.quantize(_UNCHANGED, Image.Quantize.MAXCOVERAGE)


def _caption(frame: Frame, top: float) -> list[str]:
    """Under the pitch stand the turn's number and the score."""
    score = "{} : {}".format(*frame.view["score"])
    return [
        paper.writing(f"{frame.turn}.", (4, top + 7.5), 6, paper.PENCIL),
        paper.writing(score, (_WIDTH / 2, top + 8), 8, paper.PENCIL, "middle"),
    ]
