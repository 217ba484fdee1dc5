"""Drawing a series of SVG pictures that differ little, by rendering each element only once."""

import io
import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple
from xml.parsers import expat

from PIL import Image

from paperpitch.drawing import paper, raster

Area = tuple[int, int, int, int]
"""Left, top, right and bottom, in pixels."""

_PROBE_PIXELS = 60
"""An element is first rendered on a sheet so tall, which is quick, to find where it lies."""
_PROBE = (
    '<filter id="flood" x="0" y="0" width="1" height="1"><feFlood/></filter>'
    '<g id="probed">{}</g><use href="#probed" filter="url(#flood)"/>'
)
"""A thin shape would vanish there, so its bounding box, which leaves out strokes, is filled too."""


class _Sprite(NamedTuple):
    area: Area
    pixels: Image.Image


def layers_of(svg: str, width: float, height: float) -> list[str]:
    """Each top-level element, with what it refers to, as a picture of that size."""
    source, parser = svg.encode(), expat.ParserCreate()
    open_tags: list[dict[str, str]] = []
    starts: list[int] = []
    named: set[int] = set()
    box = []

    def begin(tag: str, attributes: dict[str, str]) -> None:
        if not open_tags:
            box.append(attributes["viewBox"])
        elif len(open_tags) == 1:
            starts.append(parser.CurrentByteIndex)
        if open_tags and ("id" in attributes or tag == "style"):
            named.add(len(starts) - 1)
        open_tags.append(attributes)

    parser.StartElementHandler, parser.EndElementHandler = begin, lambda _: open_tags.pop()
    parser.Parse(source, True)
    elements = [source[a:b].decode() for a, b in pairwise([*starts, source.rindex(b"</")])]
    shared = "".join(elements[number] for number in sorted(named))
    styled = "<style" in shared
    frame = f'<svg width="{width:g}" height="{height:g}" viewBox="{box[0]}" overflow="visible">'
    return [
        f"{frame}<defs>{shared * (styled or 'href' in each or 'url(' in each)}</defs>{each}</svg>"
        for each in elements
    ]


class Canvas:
    """A sheet of `width` by `height` units, which is `pixels` tall."""

    def __init__(self, width: float, height: float, pixels: int) -> None:
        self._scale = pixels / height
        self.size = round(width * self._scale), pixels
        self._layers: Sequence[str] = ()
        self._sprites: dict[str, _Sprite | None] = {}

    def show(self, layers: Sequence[str]) -> list[Area]:
        """Takes the next picture, and gives the areas in which it may differ from the last."""
        old = self._sprites
        new = {layer: old[layer] if layer in old else self._sprite(layer) for layer in layers}
        in_order = [x for x in self._layers if x in new] == [x for x in layers if x in old]
        self._layers, self._sprites = layers, new
        if not (old and in_order):
            return [(0, 0, *self.size)]
        changed = (old.get(layer) or new.get(layer) for layer in old.keys() ^ new.keys())
        return _merged(sorted(sprite.area for sprite in changed if sprite))

    def part(self, area: Area) -> Image.Image:
        left, top, right, bottom = area
        part = Image.new("RGB", (right - left, bottom - top), paper.PAPER)
        for layer in self._layers:
            sprite = self._sprites[layer]
            if sprite and _overlap(sprite.area, area):
                corner = sprite.area[0] - left, sprite.area[1] - top
                part.paste(sprite.pixels, corner, sprite.pixels)
        return part

    def _sprite(self, layer: str) -> _Sprite | None:
        width, height = self.size
        cell = math.ceil(height / _PROBE_PIXELS)
        cells = 0, 0, math.ceil(width / cell), math.ceil(height / cell)
        found = _rendered(_PROBE.format(layer), self._scale / cell, cells).getbbox()
        if found is None:
            return None
        # An edge may reach a little way into a cell without colouring it.
        margin = cell // 2 + 1
        left, top = (max(side * cell - margin, 0) for side in found[:2])
        right, bottom = min(found[2] * cell + margin, width), min(found[3] * cell + margin, height)
        area = left, top, right, bottom
        return _Sprite(area, _rendered(layer, self._scale, area))


def union(areas: Sequence[Area]) -> Area:
    lefts, tops, rights, bottoms = zip(*areas, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def _rendered(layer: str, scale: float, area: Area) -> Image.Image:
    left, top, right, bottom = area
    scaled = f'<g transform="scale({scale})">{layer}</g>'
    svg = paper.document((left, top, right - left, bottom - top), 1, [scaled])
    return Image.open(io.BytesIO(raster.png(svg, bottom - top)), formats=["PNG"]).convert("RGBA")


def _overlap(one: Area, other: Area) -> bool:
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]


def _merged(areas: Sequence[Area]) -> list[Area]:
    """Where a thing was and where it is now mostly overlap, and are then drawn as one."""
    merged: list[Area] = []
    for area in areas:
        touched = [other for other in merged if _overlap(area, other)]
        merged = [*(other for other in merged if other not in touched), union([area, *touched])]
    return merged
