"""Which net judges which pitch, and nets that version 0.1.0 trained."""

from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np

from paperpitch.bots.nets import Weights, as_record, check_fit, read_weights, shapes_of
from paperpitch.game.bounce.bots.features.dot_sets import HEIGHT, WIDTH
from paperpitch.game.bounce.bots.features.reading import ANY_PITCH, BY_DISTANCE, STANDARD
from paperpitch.game.bounce.bots.features.rows import ROWS
from paperpitch.game.bounce.bots.features.standard import mirrored_rows
from paperpitch.game.bounce.bots.net import FIRST, NET, SECOND
from paperpitch.game.bounce.rules.pitch import Pitch
from paperpitch.i18n.message import Message
from paperpitch.jit.machine import Record, new_record
from paperpitch.rules.errors import InvalidOptions

_FILES = {STANDARD: "net.npz", ANY_PITCH: "any_pitch.npz"}
_NARROW = {
    "first": (ROWS, FIRST // 2),
    "first_bias": (FIRST // 2,),
    "second": (FIRST // 2, SECOND // 2),
    "second_bias": (SECOND // 2,),
    "last": (SECOND // 2,),
    "direct": (FIRST // 2,),
}
"""The shapes of version 0.1.0's net."""
_NO_RISKS = {
    name: np.zeros(shape, np.float32) for name, shape in shapes_of(NET).items() if "risk" in name
}
"""A net without these arrays is equally unsure of every position."""


class Net:
    """One set of weights. Those for any pitch have an array named `any_pitch`."""

    def __init__(self, weights: Weights) -> None:
        self.weights = {**_NO_RISKS, **upgraded(weights)}
        check_fit(self.weights, shapes_of(NET))
        self.judge = ANY_PITCH if "any_pitch" in weights else STANDARD
        self.has_policy = bool(self.weights["slots"].any())

    def __reduce__(self) -> tuple[Any, ...]:
        return Net, (self.weights,)

    @cached_property
    def record(self) -> Record:
        return as_record(self.weights, NET)

    def for_pitch(self, pitch: Pitch) -> "Net":
        if self.judge == STANDARD and judge_for(pitch) != STANDARD:
            raise InvalidOptions(
                Message(
                    "this net is for the 8×10 pitch alone, not for {width}×{height}",
                    width=pitch.width,
                    height=pitch.height,
                )
            )
        return self


class Shipped:
    """The package's own nets, each loaded when a pitch first needs it."""

    def for_pitch(self, pitch: Pitch) -> Net:
        return shipped(judge_for(pitch))


class NoNet:
    """For judging by distance."""

    judge, has_policy = BY_DISTANCE, False

    @property
    def record(self) -> Record:
        return _blank()

    def for_pitch(self, pitch: Pitch) -> "NoNet":
        return self


Nets = Net | Shipped | NoNet


def judge_for(pitch: Pitch) -> int:
    return STANDARD if (pitch.width, pitch.height) == (WIDTH, HEIGHT) else ANY_PITCH


@cache
def shipped(judge: int) -> Net:
    return Net(read_weights(Path(__file__).with_name(_FILES[judge])))


@cache
def _blank() -> Record:
    return new_record(NET)


def upgraded(weights: Weights) -> Weights:
    """A net of version 0.1.0 is half as wide, and has no third layer and no policy. It becomes the
    mean of itself and its mirror image."""
    if "direct" not in weights:
        return weights
    check_fit(weights, _NARROW)
    wide = {name: np.zeros(NET[name].shape, NET[name].base) for name in shapes_of(NET)}
    wide["first"][:] = np.hstack([weights["first"], weights["first"][mirrored_rows()]])
    wide["second"][:] = np.kron(np.eye(2), weights["second"])
    for name in ("first_bias", "second_bias"):
        wide[name][:] = np.tile(weights[name], 2)
    wide["first_out"][:] = np.tile(weights["direct"] / 2, 2)
    wide["second_out"][:] = np.tile(weights["last"] / 2, 2)
    return wide
