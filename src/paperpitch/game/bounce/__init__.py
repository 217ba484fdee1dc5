"""Paper Soccer."""

from paperpitch.registry import Manifest

MANIFEST = Manifest(
    package=__name__,
    place=1,
    rules="rules",
    drawing="drawing",
    bots="bots",
    lines="bots.lines",
    people="people",
    encoding="encoding",
    analysis="analysis",
    lesson="lesson",
    printing="printing",
    terminal="terminal",
    training="training.trainer",
    extras="extras",
    static="static",
    templates="templates",
    puzzles="puzzles.jsonl",
)
