"""Card Soccer."""

from paperpitch.registry import Manifest

MANIFEST = Manifest(
    package=__name__,
    place=4,
    rules="rules",
    drawing="drawing",
    bots="bots",
    lines="bots.lines",
    encoding="encoding",
    analysis="analysis",
    lesson="lesson",
    printing="printing",
    terminal="terminal",
    training="training.trainer",
    static="static",
    templates="templates",
    puzzles="puzzles.jsonl",
)
