"""Paperball."""

from paperpitch.registry import Manifest

MANIFEST = Manifest(
    package=__name__,
    place=3,
    rules="rules",
    drawing="drawing",
    bots="bots",
    lines="bots.lines",
    encoding="encoding",
    analysis="analysis",
    lesson="lesson",
    printing="printing",
    training="training.trainer",
    extras="extras",
    static="static",
    templates="templates",
    puzzles="puzzles.jsonl",
)
