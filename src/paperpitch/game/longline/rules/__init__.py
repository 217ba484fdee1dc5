"""The rules and options of Long Line."""

from collections.abc import Mapping

from paperpitch.game.longline.rules import position
from paperpitch.game.longline.rules.pitch import LARGEST
from paperpitch.game.longline.rules.state import LongLineState
from paperpitch.i18n.message import Message
from paperpitch.rules import compass
from paperpitch.rules.contract import Game, Mirror
from paperpitch.rules.options import Choice, Flag, Number, Preset, Value


def _usual_gate(options: Mapping[str, Value]) -> int:
    """The even number nearest a quarter of the width, ties up."""
    return (int(options["width"]) + 4) // 8 * 2


GAME = Game(
    name="longline",
    title=Message("Long Line"),
    summary=Message("Draw lines that never touch, and shut your opponent in to win a penalty."),
    sides=(Message("Blue"), Message("Red")),
    options=(
        Number(name="width", label=Message("Width"), default=20, low=8, high=LARGEST, even=True),
        Number(
            name="height",
            label=Message("Height"),
            hint=Message("No less than the width."),
            default=30,
            low=8,
            high=LARGEST,
            even=True,
        ),
        Number(
            name="gate",
            label=Message("Gate"),
            hint=Message("About a quarter of the width, and narrower than the pitch."),
            default=_usual_gate,
            low=2,
            high=LARGEST - 2,
            even=True,
        ),
        Choice(
            name="spans",
            label=Message("Spans in a line"),
            default=3,
            labels={3: Message("Three, with diagonals"), 4: Message("Four, without diagonals")},
        ),
        Number(
            name="penalty",
            label=Message("Spans in a penalty kick"),
            hint=Message("6 and 13 are the traditional lengths."),
            default=6,
            low=4,
            high=13,
        ),
        Flag(name="post_bounce", label=Message("Kicks bounce off the posts"), default=True),
        Number(name="goals", label=Message("Goals to win"), default=1, low=1, high=10),
        Choice(
            name="restart",
            label=Message("After a goal"),
            default="fresh",
            labels={"fresh": Message("A fresh sheet"), "same": Message("The same sheet")},
        ),
    ),
    start=LongLineState.start,
    from_fields=position.from_fields,
    mirror=Mirror(position.mirrored, compass.mirrored),
    rated_minimums={"width": 20, "height": 30},
    one_view=True,
    reasons={
        "goal": Message("a goal"),
        "own-goal": Message("an own goal"),
        "dead-ball": Message("the third dead ball ended the match"),
    },
    presets=(
        Preset("three-spans", Message("Three spans, kicks of 6"), {}),
        Preset("four-spans", Message("Four spans, no diagonals"), {"spans": 4}),
        Preset("long-kicks", Message("Kicks of 13"), {"penalty": 13}),
        Preset(
            "whole-page",
            Message("A whole page with a gate of 6"),
            {"width": 30, "height": 40, "gate": 6},
        ),
        Preset("match", Message("First to 3, on fresh sheets"), {"goals": 3}),
        Preset("one-sheet", Message("First to 3, on one sheet"), {"goals": 3, "restart": "same"}),
    ),
)
