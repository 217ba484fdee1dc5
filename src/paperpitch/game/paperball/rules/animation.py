"""A flick as a browser plays it: a track of timed poses for each body that moves."""

from typing import TYPE_CHECKING

from paperpitch.game.paperball.physics.constants import BALL
from paperpitch.game.paperball.physics.shots import Hit, Shot
from paperpitch.game.paperball.rules import results
from paperpitch.game.paperball.rules.handling import shot_of
from paperpitch.game.paperball.rules.layout import Pose, bodies_of
from paperpitch.game.paperball.rules.moves import Flick, Swing
from paperpitch.game.paperball.rules.results import Result
from paperpitch.rules.contract import View

if TYPE_CHECKING:
    from paperpitch.game.paperball.rules.state import PaperballState

Key = list[float]
"""Seconds, x, y and angle. A body goes straight and evenly from one key to the next."""

_GLIDE_KEYS = 12
# Hits softer than this many units a second, or closer together in seconds, are not heard.
_QUIETEST, _QUICKEST = 3.0, 0.02


def animation(
    state: "PaperballState", seat: int, move: Flick | Swing, stored: Result | None
) -> View | None:
    """The flick simulated again or, if that no longer gives its stored result, a glide to it."""
    shot = shot_of(state, seat, move, film=True)
    stroke = {
        "body": bodies_of(seat, state.team_size)[move.piece],
        "power": move.power,
        "pin": list(move.pin) if isinstance(move, Swing) else None,
    }
    if shot and (stored is None or stored.rest == results.changes(state.poses, shot.rest)):
        return stroke | _filmed(state.poses, shot)
    return None if stored is None else stroke | _glide(state.poses, stored)


def _filmed(before: tuple[Pose, ...], shot: Shot) -> View:
    tracks = []
    for body, start in enumerate(before):
        poses = shot.frames["poses"][:, body].tolist()
        if any(pose != start for pose in poses):
            times = shot.frames["time"].tolist()
            keys = [_key(time, pose) for time, pose in zip(times, poses, strict=True)]
            tracks.append({"body": body, "keys": _without_pauses(keys)})
    return {
        "seconds": round(shot.seconds, 3),
        "tracks": tracks,
        "hits": _heard(shot.hits),
        "crossing": shot.crossing and round(shot.crossing.time, 3),
    }


def _key(time: float, pose: Pose) -> Key:
    x, y, angle = pose
    return [round(time, 3), round(x, 2), round(y, 2), round(angle, 1)]


def _without_pauses(keys: list[Key]) -> list[Key]:
    """Drop each key that only repeats the pose of its neighbours."""
    return [
        key
        for index, key in enumerate(keys)
        if index == 0 or any(key[1:] != near[1:] for near in keys[index - 1 : index + 2])
    ]


def _heard(hits: tuple[Hit, ...]) -> list[View]:
    heard: list[View] = []
    for hit in hits:
        if hit.speed >= _QUIETEST and not (heard and hit.time - heard[-1]["time"] < _QUICKEST):
            kind = hit.second if isinstance(hit.second, str) else "piece"
            kind = "ball" if hit.first == BALL and kind == "piece" else kind
            heard.append({"time": round(hit.time, 3), "kind": kind, "speed": round(hit.speed)})
    return heard


def _glide(before: tuple[Pose, ...], stored: Result) -> View:
    seconds = stored.milliseconds / 1000
    tracks = []
    for body, (x, y, angle) in stored.rest:
        from_x, from_y, from_angle = before[body]
        turn = (angle - from_angle + 180) % 360 - 180
        keys = []
        for step in range(_GLIDE_KEYS + 1):
            left = (1 - step / _GLIDE_KEYS) ** 2
            pose = x + (from_x - x) * left, y + (from_y - y) * left, from_angle + turn * (1 - left)
            keys.append(_key(seconds * step / _GLIDE_KEYS, pose))
        tracks.append({"body": body, "keys": keys})
    crossing = seconds if stored.placed else None
    return {"seconds": seconds, "tracks": tracks, "hits": [], "crossing": crossing}
