"""A game as an animated GIF."""

import io
import math
from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import NamedTuple

from paperpitch import registry
from paperpitch.drawing import paper, raster
from paperpitch.drawing.paper import Box
from paperpitch.records import Record
from paperpitch.rules.contract import State, View

MOST_FRAMES = 1200
"""Every frame is in memory until the file is written."""

_TURN_SECONDS, _END_SECONDS = 0.7, 4.0
_WIDTH, _CAPTION = 100, 11
"""In the units of a frame."""


class Frame(NamedTuple):
    view: View
    since: View | None
    turn: int
    seconds: float
    at_rest: bool = True


def frames_of(record: Record, last_turn: int) -> list[Frame]:
    under_way = getattr(registry.drawing(record.game), "under_way", lambda before, move: ())
    frames = [Frame(record.start.view(), None, record.start.turns, _TURN_SECONDS)]
    for move, (before, after) in zip(record.moves, pairwise(record.positions()), strict=True):
        if after.turns > last_turn:
            break
        if not after.sealed:
            since = before.view()
            for view, seconds in under_way(before, move):
                frames.append(Frame(view, since, after.turns, seconds, at_rest=False))
            frames.append(Frame(after.view(), since, after.turns, _TURN_SECONDS))
    return [*_thinned(frames[:-1]), frames[-1]._replace(seconds=_END_SECONDS)]


def _thinned(frames: list[Frame]) -> list[Frame]:
    """A long game loses some frames of its moves under way; a very long one, whole turns."""
    resting = [frame for frame in frames if frame.at_rest]
    spare = MOST_FRAMES - 1 - len(resting)
    if spare <= 0:
        return resting[:: math.ceil(len(resting) / (MOST_FRAMES - 1))]
    moving = [index for index, frame in enumerate(frames) if not frame.at_rest]
    stride = math.ceil(len(moving) / spare) or 1
    kept = set(moving[::stride])
    return [
        frame if frame.at_rest else frame._replace(seconds=frame.seconds * min(stride, 3))
        for index, frame in enumerate(frames)
        if frame.at_rest or index in kept
    ]


def position_after(record: Record, turn: int) -> State:
    """Turn 0 ends with the set-up moves, such as the toss."""
    return [state for state in record.positions() if state.turns <= turn][-1]


def gif(
    game: str,
    frames: list[Frame],
    height: int,
    tracked: Callable[[list[Frame]], Iterable[Frame]] = iter,
) -> bytes:
    from PIL import Image

    def pixels(frame: Frame) -> Image.Image:
        return Image.open(io.BytesIO(raster.png(_captioned(game, frame), height))).convert("RGB")

    # One palette for all, so that nothing flickers and a frame stores only what has changed.
    samples = [pixels(frames[len(frames) * third // 3 - 1]) for third in (1, 2, 3)]
    strip = Image.new("RGB", (samples[0].width, height * len(samples)))
    for place, sample in enumerate(samples):
        strip.paste(sample, (0, height * place))
    palette = strip.quantize(255, Image.Quantize.MAXCOVERAGE)
    pictures = (
        pixels(frame).quantize(palette=palette, dither=Image.Dither.NONE)
        for frame in tracked(frames)
    )
    file = io.BytesIO()
    durations = [round(1000 * frame.seconds) for frame in frames]
    next(pictures).save(
        file, "GIF", save_all=True, append_images=pictures, duration=durations, loop=0
    )
    return file.getvalue()


def _captioned(game: str, frame: Frame) -> str:
    """Under the pitch stand the turn's number and the score."""
    position = registry.drawing(game).svg(frame.view, frame.since)
    shown = Box.of(position)
    height = _WIDTH * shown.height / shown.width
    score = "{} : {}".format(*frame.view["score"])
    parts = [
        f'<rect x="-1" y="-1" width="200%" height="200%" fill="{paper.PAPER}"/>',
        paper.placed(position, Box(0, 0, _WIDTH, height)),
        paper.writing(f"{frame.turn}.", (4, height + 7.5), 6, paper.PENCIL),
        paper.writing(score, (_WIDTH / 2, height + 8), 8, paper.PENCIL, "middle"),
    ]
    return paper.document((0, 0, _WIDTH, height + _CAPTION), 10, parts)
